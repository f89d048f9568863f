// The index's entries, and the two flags that hide a file's edits from `git status`.
import type { Disk } from "./disk.ts";
import { encodePathList } from "./paths.ts";
import type { Git } from "./run.ts";
import { readStatus } from "./status.ts";
import type { Entry } from "./trees.ts";

export const INDEX_FLAGS = ["assume-unchanged", "skip-worktree"] as const;
export type IndexFlag = (typeof INDEX_FLAGS)[number];
export type FlagsByPath = Map<string, IndexFlag[]>;

export interface IndexListing {
  flags: FlagsByPath;
  getEntry(path: string): Entry;
}

const FLAGS_BY_TAG: Record<string, IndexFlag[]> = {
  h: ["assume-unchanged"],
  S: ["skip-worktree"],
  s: ["assume-unchanged", "skip-worktree"],
};

export async function readIndex(git: Git): Promise<IndexListing> {
  const listing = `\0${(await git.bytes(["ls-files", "-z", "-v", "--stage"])).toString("latin1")}`;
  const flagged = listing.matchAll(/\0([hSs]) \w+ \w+ 0\t([^\0]+)/g);
  let entries: Map<string, Entry> | undefined;
  return {
    flags: new Map(flagged.map(([, tag = "", path = ""]) => [path, FLAGS_BY_TAG[tag] ?? []])),
    getEntry(path) {
      entries ??= new Map(
        listing
          .matchAll(/\0. (\w+ \w+) 0\t([^\0]+)/g)
          .map(([, entry = "", entryPath = ""]) => [entryPath, entry]),
      );
      return entries.get(path) ?? "";
    },
  };
}

export async function writeIndexFlags(
  git: Git,
  flags: FlagsByPath,
  action: "set" | "clear",
): Promise<void> {
  for (const flag of INDEX_FLAGS) {
    const paths = [...flags.keys()].filter((path) => flags.get(path)?.includes(flag));
    if (paths.length === 0) continue;
    const option = action === "set" ? `--${flag}` : `--no-${flag}`;
    await git.text(["update-index", option, "-z", "--stdin"], { input: encodePathList(paths) });
  }
}

/** The flagged paths that can hold an edit: all but those that a sparse checkout leaves out. */
export const selectEditablePaths = (flags: FlagsByPath, disk: Disk): FlagsByPath =>
  new Map(
    flags
      .entries()
      .filter(([path, set]) => !set.includes("skip-worktree") || disk.getKind(path) !== "absent"),
  );

/** `git` must have a copy of the index to itself, since the flags are cleared in it. */
export async function findHiddenEdits(git: Git, flags: FlagsByPath, disk: Disk): Promise<string[]> {
  await writeIndexFlags(git, flags, "clear");
  const { changes } = await readStatus(git, "--untracked-files=no");
  return changes
    .filter(({ path, unstaged }) => flags.has(path) && unstaged !== ".")
    .filter(({ path, sameModeEntry }) => !disk.hasContent(path, sameModeEntry))
    .map(({ path }) => path);
}
