import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep, win32 } from "node:path";
import { hasCode } from "@baton/shared/errors";
import type { Project } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { type Env, userHome } from "../home.ts";
import { readDirectoryId } from "./directory-id.ts";
import { getIdentityKeys } from "./project-identity.ts";
import { Git } from "./run.ts";
import { requireGitVersion } from "./version.ts";

export { hasIdentity, sameProject } from "./project-identity.ts";

export const PROJECT_FILE = ".baton-project";
/** The git config key that holds a repository's `Project.sameAs`. */
const SAME_AS_KEY = "baton.sameAs";

/** One working tree of a repository on this machine. */
export interface Checkout {
  root: string;
  gitDir: string;
  commonDir: string;
  project: Project;
}

/** Where an agent ran. `root` is null outside a repository. */
export interface Place {
  cwd: string;
  root: string | null;
  subfolder: string;
  project: Project;
}

export const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : path;

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

const withoutCredentials = (remote: string) =>
  remote.replace(/^(https?:\/\/)[^/]*@/i, "$1").replace(/^([a-z+]+:\/\/[^:/@]*):[^/]*@/i, "$1@");

export const namedProject = (name: string): Project => ({
  name,
  folder: "",
  remotes: [],
  rootCommit: null,
  declared: null,
});

/** The directory that all worktrees of a repository belong to. */
function findMainDirectory({ root, gitDir, commonDir }: Omit<Checkout, "project">): string {
  if ([".git", ".bare"].includes(basename(commonDir))) return dirname(commonDir);
  const isSubmodule = commonDir.includes(`${sep}.git${sep}modules${sep}`);
  return gitDir === commonDir || isSubmodule ? root : commonDir;
}

/** `origin` is the primary remote. Without one, a remote that is named as a fork's source comes last. */
const rankRemote = (configKey: string) =>
  configKey === "remote.origin.url" ? 0 : /\.(upstream|template)\.url$/.test(configKey) ? 2 : 1;

/** Null outside a repository, in one rooted at the home folder, and where there is no git. */
export async function checkoutAt(folder: string, env: Env): Promise<Checkout | null> {
  if (!existsSync(folder)) return null;
  const git = new Git(folder, env);
  const answers = await Promise.all([
    git.maybe([
      "rev-parse",
      "--path-format=absolute",
      "--show-toplevel",
      "--git-dir",
      "--git-common-dir",
    ]),
    git.maybe(["config", "--get-regexp", `^(remote\\..*\\.url|${SAME_AS_KEY.toLowerCase()})$`]),
    git.maybe(["rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"]),
  ]).catch((error: unknown) => {
    if (hasCode(error, "not_found", "ENOTDIR", "EACCES")) return [];
    throw error;
  });
  const [paths, config, rootCommit = null] = answers;
  // A git that is too old prints the option that it does not know.
  if (paths?.startsWith("--path-format")) await requireGitVersion(env);
  const [root, gitDir, commonDir] = paths?.split("\n").map((path) => resolve(path)) ?? [];
  if (!root || !gitDir || !commonDir || root === realPath(userHome(env))) return null;

  const main = findMainDirectory({ root, gitDir, commonDir });
  const { remote: remoteEntries = [], baton: sameAsEntries } = Object.groupBy(
    (config?.split("\n") ?? []).map((line) => {
      const [key = "", ...words] = line.split(" ");
      return { key, value: words.join(" ") };
    }),
    ({ key }) => (key.startsWith("remote.") ? "remote" : "baton"),
  );
  const remotes = remoteEntries
    .sort((a, b) => rankRemote(a.key) - rankRemote(b.key))
    .map(({ value }) => withoutCredentials(value))
    .map((remote) => (remote.startsWith(".") ? resolve(main, remote) : remote));
  const file = join(root, PROJECT_FILE);
  const declared =
    (existsSync(file) &&
      new TextDecoder()
        .decode(readFileSync(file))
        .trim()
        .split(/[\r\n]/)[0]
        ?.trim()
        .slice(0, 200)) ||
    null;
  return {
    root,
    gitDir,
    commonDir,
    project: {
      name: declared ?? (main === commonDir ? basename(main, ".git") : basename(main)),
      folder: main,
      remotes,
      rootCommit,
      declared,
      directoryId: readDirectoryId(main),
      ...(sameAsEntries && { sameAs: sameAsEntries.map(({ value }) => value) }),
    },
  };
}

/**
 * Records in the repository's git config that `checkout` is `project`. It then travels in every
 * description of the checkout, and is deleted with the repository.
 */
export async function confirmIdentity(
  checkout: Checkout,
  project: Project,
  env: Env,
): Promise<Checkout> {
  const { sameAs = [] } = checkout.project;
  const newKeys = getIdentityKeys(project).filter((key) => !sameAs.includes(key));
  if (newKeys.length === 0) return checkout;
  const git = new Git(checkout.root, env);
  for (const key of newKeys) await git.text(["config", "--local", "--add", SAME_AS_KEY, key]);
  return { ...checkout, project: { ...checkout.project, sameAs: [...sameAs, ...newKeys] } };
}

/** What a transcript says about a project that is not on this machine. */
export interface Clues {
  remote?: string | undefined;
  projectName?: string | undefined;
  gitBranch?: string | undefined;
}

export function placeIn(
  checkout: Checkout | null,
  cwd: string,
  { remote, projectName = "" }: Clues = {},
): Place {
  const real = realPath(cwd);
  if (!checkout) {
    const project = {
      ...namedProject(win32.basename(real) || projectName),
      folder: real,
      remotes: remote ? [withoutCredentials(remote)] : [],
      ...(real && { directoryId: readDirectoryId(real) }),
    };
    return { cwd, root: null, subfolder: "", project };
  }
  const isThere = existsSync(real) && isWithin(checkout.root, real);
  const subfolder = isThere ? relative(checkout.root, real).split(sep).join("/") : "";
  return { cwd, root: checkout.root, subfolder, project: checkout.project };
}

/** Looks each folder up once, and notes the checkouts that it finds. `known` was looked up a moment ago. */
export function placeFinder(
  { env, store }: Baton,
  known?: Checkout | null,
): (cwd: string, clues?: Clues) => Promise<Place> {
  const found = new Map<string, Checkout | null>();
  const branchesByRoot = new Map<string, string[]>();

  async function findCheckout(directory: string): Promise<Checkout | null> {
    if (!found.has(directory)) {
      const checkout = directory === known?.root ? known : await checkoutAt(directory, env);
      found.set(directory, checkout);
      if (checkout) store.checkouts.note(checkout);
    }
    return found.get(directory) ?? null;
  }

  /** Git keeps no record of a removed worktree. `shop-x` is linked to a sibling `shop` that has its branch. */
  async function findWorktreeOwner(directory: string, branch: string) {
    if (/^(main|master)$/.test(branch)) return undefined;
    const name = basename(directory);
    for (const { index } of name.matchAll(/(?<=.)[-_.]/g)) {
      const sibling = join(dirname(directory), name.slice(0, index));
      const checkout = existsSync(join(sibling, ".git")) && (await findCheckout(sibling));
      if (!checkout) continue;
      if (!branchesByRoot.has(sibling)) {
        const refs = await new Git(sibling, env).maybe([
          "for-each-ref",
          "--format=%(refname:lstrip=2)",
          "refs/heads",
        ]);
        branchesByRoot.set(sibling, refs?.split("\n") ?? []);
      }
      if (branchesByRoot.get(sibling)?.includes(branch)) return checkout.project.folder;
    }
    return undefined;
  }

  return async (cwd, clues) => {
    // A worktree that lay inside its repository and is gone still belongs to it.
    let folder = isAbsolute(cwd) ? cwd : "";
    while (folder && !existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
    const place = placeIn(await findCheckout(folder), cwd, clues);
    if (!place.root && folder && folder !== cwd && clues?.gitBranch && !clues.remote) {
      const worktreeOf = await findWorktreeOwner(cwd, clues.gitBranch);
      if (worktreeOf) place.project.worktreeOf = worktreeOf;
    }
    return place;
  };
}
