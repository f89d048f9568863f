import { BatonError } from "@baton/shared/errors";
import type { VerbatimFile, Version } from "../baseline.ts";
import { getFileSignature } from "../disk.ts";
import { HANDOFF_LIMITS } from "../limits.ts";
import { describePaths, resolvePath } from "../paths.ts";
import type { Scratch } from "../scratch.ts";
import { type Snapshot, type SnapshotOptions, type TreeState, takeSnapshot } from "../snapshot.ts";
import { diffTrees, isFile } from "../trees.ts";
import type { FilePlan } from "./file-plan.ts";
import type { JournalUpdate } from "./journal.ts";

export interface Verified {
  snapshot: Snapshot;
  /** Where the checkout keeps a version of its own. */
  localPaths: Version["localPaths"];
}

/**
 * Reads the checkout again, and fails unless it holds what was planned. `expected` describes the
 * target as a baseline, and `writes` are the signatures of the files that were moved in.
 */
export async function verifyUpdate(
  scratch: Scratch,
  { before, target, files }: { before: Snapshot; target: TreeState; files: FilePlan | null },
  expected: NonNullable<SnapshotOptions["baseline"]>,
  writes: JournalUpdate["writes"],
): Promise<Verified> {
  const { checkout } = before;
  const verbatimFiles = expected.verbatimFiles.filter(({ path }) => !files?.indexEntries.has(path));
  const read = async () => {
    const baseline = { ...expected, verbatimFiles };
    const snapshot = await takeSnapshot(scratch, checkout, {
      limits: HANDOFF_LIMITS,
      baseline,
      knownConfig: before.config,
    });
    return {
      snapshot,
      differences: await diffTrees(snapshot.git, target.workTree, snapshot.workTree),
    };
  };
  let { snapshot, differences } = await read();

  const wrongPaths = writes
    .filter(([path, signature]) => getFileSignature(resolvePath(checkout.root, path)) !== signature)
    .map(([path]) => path);
  const mismatch =
    (snapshot.head !== target.head && "HEAD") ||
    (snapshot.branch !== target.branch && "the branch") ||
    (snapshot.indexTree !== target.indexTree && "the index") ||
    describePaths(wrongPaths);
  if (mismatch) {
    throw new BatonError(
      "failed",
      `After the update, ${mismatch} in ${checkout.root} did not match the plan. If another program is writing there, let it finish and run the command again.`,
    );
  }

  // What git reads back differently is the checkout's rules at work, unless the user had a hand in it.
  const kept = new Set(files?.kept);
  const misread = new Map([
    ...[...differences].map(([path, { from }]) => [path, from] as const),
    ...[...(files?.writes ?? [])].filter(([path]) => snapshot.unseen.get(path)?.reason),
  ]);
  const converted = [...misread].flatMap(([path, entry]): VerbatimFile[] => {
    const stats = snapshot.disk.stat(path);
    const isUntouched =
      files?.writes.has(path) ||
      (!kept.has(path) &&
        !before.unseen.get(path)?.reason &&
        stats &&
        stats.ctimeMs <= before.startedAt);
    const rawEntry =
      isFile(entry) && isUntouched && snapshot.disk.hashRawFile(path, target.workTree);
    return rawEntry ? [{ path, entry, rawEntry, indexEntry: snapshot.index.getEntry(path) }] : [];
  });
  if (converted.length > 0) {
    for (const file of converted) verbatimFiles.push(file);
    ({ snapshot, differences } = await read());
  }
  const localPaths = [...differences].filter(([path]) => !snapshot.unseen.get(path)?.reason);
  return { snapshot, localPaths: localPaths.map(([path, { from }]) => [path, from]) };
}
