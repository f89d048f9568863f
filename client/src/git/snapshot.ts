import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "@baton/shared/errors";
import type { Baseline, VerbatimFile } from "./baseline.ts";
import { addFiles, classifyChanges } from "./changed-files.ts";
import { type GitConfig, makeFiltersOptional, readConfig } from "./config.ts";
import { Disk } from "./disk.ts";
import {
  type FlagsByPath,
  findHiddenEdits,
  type IndexListing,
  readIndex,
  selectEditablePaths,
} from "./index-entries.ts";
import { describeOmissions } from "./left-behind.ts";
import type { SizeLimits } from "./limits.ts";
import { decodePath, encodePathList } from "./paths.ts";
import type { Checkout } from "./project.ts";
import type { Git } from "./run.ts";
import type { Scratch } from "./scratch.ts";
import { readStatus } from "./status.ts";
import {
  diffTrees,
  type Entry,
  getObjectId,
  isFile,
  readBlobSizes,
  setIndexEntries,
  type TreeDiff,
} from "./trees.ts";
import {
  carryUnseenPaths,
  findIgnoredFiles,
  type UnseenPaths,
  type UnseenReason,
} from "./unseen.ts";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

/** What a checkout holds, as git objects. */
export interface TreeState {
  head: string | null;
  branch: string | null;
  indexTree: string;
  workTree: string;
  intentToAdd: string[];
}

export interface Snapshot extends TreeState {
  checkout: Checkout;
  /** By the system clock, for comparison with file times. */
  startedAt: number;
  upstream: string | null;
  /** From HEAD to `workTree`. */
  changes: TreeDiff;
  /** How many paths differ from HEAD, in either tree. */
  changedFileCount: number;
  unseen: UnseenPaths;
  /** The baseline's verbatim files that are still as a resume wrote them. */
  verbatimFiles: VerbatimFile[];
  config: GitConfig;
  index: IndexListing;
  /** Flagged paths, whose edits `git status` would not show. */
  editableFlags: FlagsByPath;
  ignoredPaths: string[];
  /** The merge, rebase or the like in progress, or unresolved conflicts. */
  operation: string | null;
  /** What the trees do not capture, in words. */
  leftBehind: string[];
  disk: Disk;
  /** Git with a scratch index that holds `workTree`. */
  git: Git;
}

export interface SnapshotOptions {
  limits: SizeLimits;
  /** What the checkout held before, which tells an ignored file from a deleted one. */
  baseline?: Pick<Baseline, "head" | "changes" | "unseen" | "verbatimFiles"> | null;
  /** Files to include even if they are ignored or over the limits. */
  forcedPaths?: string[];
  listsIgnored?: boolean;
  /** The settings, if they were read a moment ago. */
  knownConfig?: GitConfig;
}

/** Records a checkout's index and files as trees in `scratch`. */
export async function takeSnapshot(
  scratch: Scratch,
  checkout: Checkout,
  { limits, baseline, forcedPaths = [], listsIgnored = false, knownConfig }: SnapshotOptions,
): Promise<Snapshot> {
  const startedAt = Date.now();
  const disk = new Disk(checkout.root);
  const strictGit = scratch.openGit(checkout, "copy");
  const [status, index, config, treeAsStaged] = await Promise.all([
    readStatus(strictGit, ...(listsIgnored ? ["--ignored=matching"] : [])),
    readIndex(strictGit),
    knownConfig ?? readConfig(strictGit),
    strictGit.maybe(["write-tree"]),
  ]);
  const git = strictGit.withConfig(makeFiltersOptional(config));
  const { head, branch, upstream } = status;
  const { changes: listed = [], withheld = [] } = Object.groupBy(status.changes, ({ path }) =>
    limits.withheld?.paths.test(path) ? "withheld" : "changes",
  );

  // An index with conflicts is no tree. The conflicted files travel as unstaged changes.
  const conflicted = listed.filter(({ kind }) => kind === "conflicted");
  const unstaged = [...conflicted, ...withheld].map(({ path }) => path);
  if (unstaged.length > 0) {
    await git.text(["reset", "-q", "--pathspec-from-file=-", "--pathspec-file-nul"], {
      input: encodePathList(unstaged),
    });
  }
  const indexTree = (unstaged.length === 0 && treeAsStaged) || (await git.text(["write-tree"]));

  const verbatimFiles = await selectVerbatimFiles(git, baseline?.verbatimFiles ?? [], index, disk);
  const visiblePaths = new Set([...listed.map(({ path }) => path), ...forcedPaths]);
  const verbatim = new Map(
    verbatimFiles
      .filter(({ path, indexEntry }) => indexEntry !== "" || visiblePaths.has(path))
      .filter(({ path }) => !limits.withheld?.paths.test(path))
      .map(({ path, entry }) => [path, entry]),
  );
  const sorted = classifyChanges(
    checkout,
    listed.filter(({ path }) => !verbatim.has(path)),
    disk,
    limits,
  );
  const oversized = new Set(sorted.oversized);
  const forced = new Set(
    forcedPaths
      .filter((path) => disk.getKind(path) === "file" && !verbatim.has(path))
      .filter((path) => oversized.has(path) || index.getEntry(path) === ""),
  );
  const added = [...new Set([...sorted.added, ...forced])];
  const removals = sorted.removed.map((path): [string, Entry] => [path, ""]);
  await setIndexEntries(git, [...removals, ...verbatim], indexTree);
  const rejected = await addFiles(
    { strictGit, git, openEmptyIndex: () => scratch.openGit(checkout) },
    added,
  );
  const isModified = added.length + removals.length + verbatim.size > 0;
  const workTree = isModified ? await git.text(["write-tree"]) : indexTree;

  const editableFlags = selectEditablePaths(index.flags, disk);
  const [changes, sinceBaseline, hidden] = await Promise.all([
    isModified || listed.length > 0 ? diffTrees(git, head, workTree) : (new Map() as TreeDiff),
    diffFromFormerHead(git, baseline?.head, head, workTree),
    editableFlags.size > 0
      ? findHiddenEdits(
          scratch.openGit(checkout, "copy").withConfig(makeFiltersOptional(config)),
          editableFlags,
          disk,
        )
      : [],
  ]);

  // A path that is not in `changes` has HEAD's entry, as it has in the index unless it is listed.
  const headEntries = new Map(
    listed.filter(({ kind }) => kind === "tracked").map(({ path, headEntry }) => [path, headEntry]),
  );
  const getEntry = (path: string) =>
    changes.get(path)?.to ?? headEntries.get(path) ?? index.getEntry(path);
  const formerEntries = new Map([
    ...[...changes, ...sinceBaseline]
      .filter(([, { from, to }]) => isFile(from) && to === "")
      .map(([path, { from }]): [string, Entry] => [path, from]),
    ...(baseline?.changes ?? []).filter(([, entry]) => isFile(entry)),
  ]);
  const previous = new Map(baseline?.unseen);
  const label = (paths: string[], reason: UnseenReason) =>
    paths.map((path): [string, UnseenReason] => [path, reason]);
  const formerPaths = [...formerEntries.keys(), ...previous.keys()];
  const invisible = new Map([
    ...findIgnoredFiles(formerPaths, getEntry, [changes, sinceBaseline], disk),
    ...label(hidden, "hidden"),
    ...label([...status.unreadablePaths, ...sorted.unreadable, ...rejected], "unreadable"),
    ...label(
      sorted.oversized.filter((path) => !forced.has(path)),
      "too-large",
    ),
    ...label(
      withheld.map(({ path }) => path),
      "withheld",
    ),
  ]);
  const unseen = carryUnseenPaths(previous, invisible, formerEntries, getEntry);

  const operations = Object.entries(OPERATIONS)
    .filter(([marker]) => existsSync(join(checkout.gitDir, marker)))
    .map(([, name]) => name);
  const stagedPaths = listed.filter(({ staged }) => staged !== ".").map(({ path }) => path);
  return {
    checkout,
    startedAt,
    head,
    branch,
    upstream,
    indexTree,
    workTree,
    intentToAdd: listed
      .filter(({ unstaged, kind }) => unstaged === "A" && kind === "tracked")
      .map(({ path }) => decodePath(path)),
    changes,
    changedFileCount: new Set([...changes.keys(), ...stagedPaths]).size,
    unseen,
    verbatimFiles,
    config,
    index,
    editableFlags,
    ignoredPaths: status.ignoredPaths,
    operation: operations[0] ?? (conflicted.length > 0 ? "conflict resolution" : null),
    leftBehind: describeOmissions({ ...sorted, operations, unseen }, limits, disk),
    disk,
    git,
  };
}

/** Makes a commit shaped like a stash, which reaches both trees, HEAD and `otherParents`. */
export async function commitSnapshot(
  { git, head, indexTree, workTree }: Snapshot,
  otherParents: string[] = [],
): Promise<string> {
  const commitTree = (tree: string, message: string, parents: (string | null)[]) =>
    git.text([
      ...["commit-tree", "--no-gpg-sign", "-m", message],
      ...parents.flatMap((parent) => (parent ? ["-p", parent] : [])),
      tree,
    ]);
  const indexCommit = await commitTree(indexTree, "Index", [head]);
  return commitTree(workTree, "Files", [head, indexCommit, ...otherParents]);
}

/** Empty if HEAD has not moved, or git has pruned the former one. */
async function diffFromFormerHead(
  git: Git,
  formerHead: string | null | undefined,
  head: string | null,
  workTree: string,
): Promise<TreeDiff> {
  if (!formerHead || formerHead === head) return new Map();
  return diffTrees(git, formerHead, workTree).catch((error: unknown) =>
    hasCode(error, "failed") ? new Map() : Promise.reject(error),
  );
}

async function selectVerbatimFiles(
  git: Git,
  files: VerbatimFile[],
  index: IndexListing,
  disk: Disk,
): Promise<VerbatimFile[]> {
  const untouched = files.filter(
    ({ path, entry, rawEntry, indexEntry }) =>
      index.getEntry(path) === indexEntry &&
      disk.hashRawFile(path, getObjectId(entry)) === rawEntry,
  );
  const sizes = await readBlobSizes(
    git,
    untouched.map(({ entry }) => getObjectId(entry)),
  );
  return untouched.filter((_, position) => !Number.isNaN(sizes[position]));
}
