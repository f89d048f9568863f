import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BatonError, hasCode } from "@baton/shared/errors";
import type { Project } from "@baton/shared/records/parts";
import { statOf, textAt } from "../agents/common/files.ts";
import type { Baton } from "../baton.ts";
import { checkoutAt, PROJECT_FILE, placeIn, realPath } from "./project.ts";

/** Changes if the repository is replaced, or its remotes or its declared name are. */
const stampOf = (root: string, commonDir: string) =>
  [
    statOf(join(root, ".git"))?.ino,
    ...[join(commonDir, "config"), join(root, PROJECT_FILE)].map((path) => statOf(path)?.mtimeMs),
  ].join();

/** The top of the checkout that a folder is in. */
export function rootOf(folder: string): string | null {
  for (let root = realPath(folder); ; root = dirname(root)) {
    if (existsSync(join(root, ".git"))) return root;
    if (dirname(root) === root) return null;
  }
}

/** The branch that is checked out, as git's own file says. A worktree's `.git` names its folder. */
export function branchAt(root: string): string | null {
  const dot = join(root, ".git");
  const gitDir = statOf(dot)?.isFile()
    ? resolve(root, textAt(dot).replace("gitdir:", "").trim())
    : dot;
  // With reftable, the file names a branch that cannot exist.
  return /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(textAt(join(gitDir, "HEAD")))?.[1] ?? null;
}

/** A folder's project. Git, which walks the whole history for it, is asked once for each checkout. */
export async function projectHere({ store, env, cwd }: Baton, folder = cwd): Promise<Project> {
  const root = rootOf(folder);
  if (!root) return placeIn(null, folder).project;
  const known = store.checkouts.get(root);
  if (
    known?.project.rootCommit &&
    known.project.directoryId !== undefined &&
    known.seen &&
    known.seen.stamp === stampOf(root, known.seen.commonDir)
  )
    return known.project;

  const checkout = await checkoutAt(folder, env);
  if (checkout?.project.rootCommit) {
    const { commonDir } = checkout;
    try {
      store.checkouts.note(checkout, { commonDir, stamp: stampOf(checkout.root, commonDir) });
    } catch (error) {
      if (!hasCode(error, "SQLITE_BUSY")) throw error;
    }
  }
  return placeIn(checkout, folder).project;
}

export function projectsAt(baton: Baton, folders: string[] = []): Promise<Project[]> {
  const missing = folders.find((folder) => !existsSync(resolve(baton.cwd, folder)));
  if (missing) throw new BatonError("usage", `There is no folder ${missing}. Check the path.`);
  return Promise.all(folders.map((folder) => projectHere(baton, resolve(baton.cwd, folder))));
}

/** The project at `path`, for deleting or sharing. A subdirectory would select its whole repository, so it is refused. */
export async function requireProjectRoot(baton: Baton, path: string): Promise<Project> {
  const directory = realPath(resolve(baton.cwd, path));
  if (!statOf(directory)?.isDirectory())
    throw new BatonError("usage", `There is no directory ${path}. Check the path.`);
  const checkout = await checkoutAt(directory, baton.env);
  if (checkout && checkout.root !== directory)
    throw new BatonError(
      "usage",
      `${path} is a subdirectory of the project ${checkout.project.name}, not a project. To select all of ${checkout.project.name}, give ${checkout.root}.`,
    );
  return placeIn(checkout, directory).project;
}
