// Decides which files and index entries an update changes. Pure: it reads the disk only through `DiskView`.
import type { DiskView } from "../disk.ts";
import type { FlagsByPath, IndexFlag } from "../index-entries.ts";
import { decodePath, listAncestors } from "../paths.ts";
import { type Entry, isFile, isSubmodule } from "../trees.ts";

/** A path whose index entry or file differs between the checkout and the target. */
export interface PathFacts {
  path: string;
  before: { head: Entry; index: Entry; work: Entry };
  target: { index: Entry; work: Entry };
  flags: IndexFlag[];
  isOutsideCone: boolean;
  /** Set if the target's author never saw this checkout's file: `known` is the version that they had. */
  local?: { known: Entry | null } | undefined;
  /** Set if the target's author could not see their own file: `known` is the last version that travelled. */
  unseenBySender?: { known: Entry | null } | undefined;
  /** What an invisible file here holds, if that is the target's version or one that it grew from. */
  replaceable?: Entry | undefined;
  /** Whether undo takes the path back to a state in which the sparse checkout left it out. */
  wasLeftOut?: boolean | undefined;
  /** Whether undo has the former file's own bytes to put back. */
  hasBackup?: boolean | undefined;
}

export interface FilePlan {
  /** Files to move out of the checkout, followed by the emptied directories that a file replaces. */
  removals: string[];
  /** Outermost first. */
  directories: string[];
  writes: Map<string, Entry>;
  indexEntries: Map<string, Entry>;
  indexFlags: FlagsByPath;
  /** Paths that keep this checkout's version. */
  kept: string[];
  /** Submodules whose recorded commit changes. Their own checkouts are left alone. */
  submodules: string[];
  /** Files that this filesystem cannot hold beside another that differs only in letter case. */
  caseCollisions: string[];
}

export interface Blocked {
  obstacle: string;
}

export const isEmptyPlan = ({ indexEntries }: FilePlan): boolean => indexEntries.size === 0;

/** `keep` leaves the file as it is, and `conflict` means that both sides have a version of their own. */
function chooseVersion(facts: PathFacts): "target" | "keep" | "conflict" {
  const { before, target, local, unseenBySender, replaceable } = facts;
  if (target.work === before.work && !facts.hasBackup) return "target";
  const hasNewVersion = target.work !== "" && target.work !== before.head;
  if (local) {
    const isSuperseded = replaceable !== undefined && target.work !== "" && !unseenBySender;
    if (isSuperseded || replaceable === target.work) return "target";
    return (hasNewVersion && target.work !== local.known) || facts.hasBackup ? "conflict" : "keep";
  }
  if (!unseenBySender || !isFile(before.work)) return "target";
  const isUncommitted = before.work !== before.head;
  if (!hasNewVersion) return isUncommitted || unseenBySender.known !== null ? "keep" : "target";
  return isUncommitted && before.work === unseenBySender.known ? "conflict" : "target";
}

export function planFiles(
  paths: PathFacts[],
  disk: DiskView,
  ignoreCase: boolean,
): FilePlan | Blocked {
  const plan: FilePlan = {
    removals: [],
    directories: [],
    writes: new Map(),
    indexEntries: new Map(),
    indexFlags: new Map(),
    kept: [],
    submodules: [],
    caseCollisions: [],
  };
  for (const facts of paths) {
    const version = chooseVersion(facts);
    if (version === "conflict")
      return { obstacle: `its ${decodePath(facts.path)} has changes that never left this machine` };
    if (version === "target") planPath(plan, facts, disk);
    else {
      const { path, before, target, flags } = facts;
      plan.kept.push(path);
      if (target.index === before.index) continue;
      plan.indexEntries.set(path, target.index);
      if (target.index !== "") plan.indexFlags.set(path, flags);
    }
  }
  const tracked = new Set(paths.filter(({ before }) => before.index).map(({ path }) => path));
  return makeRoom(plan, tracked, disk, ignoreCase ? (path) => path.toLowerCase() : (path) => path);
}

function planPath(plan: FilePlan, facts: PathFacts, disk: DiskView): void {
  const { path, before, target, flags, hasBackup = false } = facts;
  const current = facts.replaceable ?? before.work;
  const isPresent = disk.getKind(path) === "file";
  const isChanged = current !== target.work || hasBackup || facts.wasLeftOut === true;
  const isRemoved = isChanged && isPresent && isFile(current);
  const isLeftOut = flags.includes("skip-worktree") && !isPresent && !hasBackup;
  // An unstaged change is written even outside the cone, where git then shows it like any other.
  const isUnstaged = target.work !== target.index;
  const isSparse =
    (facts.isOutsideCone || isLeftOut) &&
    !isUnstaged &&
    !hasBackup &&
    (!isPresent || facts.wasLeftOut === true);

  if (isRemoved) plan.removals.push(path);
  if (isSubmodule(target.work) && current !== target.work) plan.submodules.push(path);
  // An ignored file that a resume replaced has a backup, and is in no tree.
  if (hasBackup || (target.work !== "" && !isSparse && (isChanged || isLeftOut)))
    plan.writes.set(path, target.work);
  if (!isChanged && !isLeftOut && target.index === before.index) return;

  plan.indexEntries.set(path, target.index);
  // A flag on an unstaged change would hide it from git, and from the next handoff.
  const keptFlags = isUnstaged
    ? []
    : flags.filter((flag) => !isLeftOut || flag !== "skip-worktree");
  if (target.index !== "")
    plan.indexFlags.set(path, isSparse ? [...keptFlags, "skip-worktree"] : keptFlags);
}

/** Adds the directories that the writes need, unless something that is not planned away is in their way. */
function makeRoom(
  plan: FilePlan,
  tracked: Set<string>,
  disk: DiskView,
  foldCase: (path: string) => string,
): FilePlan | Blocked {
  const removed = new Set(plan.removals.map(foldCase));
  const directories = new Set<string>();
  const written = new Set<string>();
  const isFree = (path: string) => disk.getKind(path) === "absent" || removed.has(foldCase(path));
  const block = (path: string) => ({
    obstacle:
      disk.getKind(path) === "unreadable"
        ? `${decodePath(path)} cannot be read there`
        : `the handoff would overwrite ${decodePath(path)}, which git ignores there`,
  });

  for (const [path, entry] of plan.writes) {
    if (written.has(foldCase(path))) {
      plan.caseCollisions.push(path);
      plan.writes.delete(path);
      continue;
    }
    written.add(foldCase(path));
    for (const directory of isSubmodule(entry)
      ? [...listAncestors(path), path]
      : listAncestors(path)) {
      const kind = disk.getKind(directory);
      const isUsable = kind === "repository" && (directory === path || tracked.has(path));
      if (isFree(directory)) directories.add(directory);
      else if (kind !== "directory" && !isUsable) return block(directory);
    }
    if (isSubmodule(entry)) plan.writes.delete(path);
    else if (!isFree(path)) {
      const isEmptied =
        disk.getKind(path) === "directory" && Iterator.from(disk.listFiles(path)).every(isFree);
      if (!isEmptied) return block(path);
      plan.removals.push(path);
    }
  }
  return { ...plan, directories: [...directories] };
}
