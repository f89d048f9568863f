import { dirname } from "node:path";
import { BatonError } from "@baton/shared/errors";
import type { Env } from "../home.ts";
import { Git } from "./run.ts";

/** The first release with `rev-parse --path-format` and `GIT_CONFIG_COUNT`. */
const MIN_VERSION = [2, 31] as const;

/** Returns the version of the git on the PATH, and fails if Baton cannot use it. */
export async function requireGitVersion(env: Env): Promise<string> {
  const output = await new Git(dirname(process.execPath), env).text(["version"]);
  const [version = output, major = 0, minor = 0] = /(\d+)\.(\d+)\S*/.exec(output) ?? [];
  if ((Number(major) - MIN_VERSION[0] || Number(minor) - MIN_VERSION[1]) >= 0) return version;
  throw new BatonError(
    "failed",
    `Baton needs git ${MIN_VERSION.join(".")} or later, and this is ${version}. Upgrade git.`,
  );
}
