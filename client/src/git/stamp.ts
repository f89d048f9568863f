import { join } from "node:path";
import { contentId } from "@baton/shared/ids";
import type { Env } from "../home.ts";
import { statPath } from "./disk.ts";
import { resolvePath } from "./paths.ts";
import { Git } from "./run.ts";
import { readStatus } from "./status.ts";

/** A hash that changes when a snapshot would, for the cost of one single-threaded `git status`. */
export async function readCheckoutStamp(
  { root, gitDir }: { root: string; gitDir: string },
  env: Env,
  flaggedPaths: string[],
): Promise<string> {
  const git = new Git(root, env).withConfig({ "core.preloadIndex": "false" });
  const { output, changes } = await readStatus(git);
  const files = [...changes.map(({ path }) => path), ...flaggedPaths].map((path) =>
    resolvePath(root, path),
  );
  const stamps = [join(gitDir, "index"), ...files].map((path) => {
    const stats = statPath(path);
    return `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  });
  return contentId(output + stamps.join());
}
