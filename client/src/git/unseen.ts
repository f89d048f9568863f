// Absence is not deletion: a snapshot lists the paths that it could not see.
import type { Disk } from "./disk.ts";
import type { Entry, TreeDiff } from "./trees.ts";

export type UnseenReason = "ignored" | "hidden" | "unreadable" | "too-large" | "withheld";

export interface UnseenPath {
  /** The last version that travelled, which another checkout may hold. Null if none did. */
  lastSent: Entry | null;
  /** Why this checkout's file is not in the snapshot. Null if there is no such file. */
  reason: UnseenReason | null;
  /** Whether `lastSent` went missing before the work reached this checkout. */
  isInherited: boolean;
}
export type UnseenPaths = Map<string, UnseenPath>;

/**
 * The paths among `formerPaths` that are still files on disk although the snapshot lacks them.
 * `diffs` lead to the snapshot's tree, and reveal a rename that only changed letter case.
 */
export function findIgnoredFiles(
  formerPaths: Iterable<string>,
  getEntry: (path: string) => Entry,
  diffs: TreeDiff[],
  disk: Disk,
): Map<string, UnseenReason> {
  const added = diffs.flatMap((diff) => [...diff.keys()].filter((path) => !diff.get(path)?.from));
  const addedByLowerCase = new Map(added.map((path) => [path.toLowerCase(), path]));
  const found = new Map<string, UnseenReason>();
  for (const path of formerPaths) {
    const kind = getEntry(path) === "" && disk.getKind(path);
    const alias = addedByLowerCase.get(path.toLowerCase());
    if (kind === "unreadable") found.set(path, kind);
    else if (kind === "file" && (!alias || disk.stat(alias)?.ino !== disk.stat(path)?.ino))
      found.set(path, "ignored");
  }
  return found;
}

/**
 * Adds the paths that are invisible now to those of the previous snapshot. A path leaves the list
 * when its last sent version is seen again, or when the checkout that had that version sees any.
 */
export function carryUnseenPaths(
  previous: UnseenPaths,
  invisible: Map<string, UnseenReason>,
  formerEntries: Map<string, Entry>,
  getEntry: (path: string) => Entry,
): UnseenPaths {
  const unseen: UnseenPaths = new Map();
  for (const [path, { lastSent, isInherited }] of previous) {
    const entry = getEntry(path);
    const isResolved = entry === lastSent || (entry !== "" && !isInherited);
    if (lastSent !== null && (invisible.has(path) || !isResolved))
      unseen.set(path, { lastSent, isInherited, reason: invisible.get(path) ?? null });
  }
  for (const [path, reason] of invisible) {
    if (!unseen.has(path))
      unseen.set(path, { lastSent: formerEntries.get(path) || null, isInherited: false, reason });
  }
  return unseen;
}
