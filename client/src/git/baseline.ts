// What Baton last saw or put in a checkout, and which saved states that grew from. All pure.
import { deriveId } from "@baton/shared/ids";
import type { Clock, GitState, Lineage } from "@baton/shared/records/git-state";
import { advanceClock, includesClock } from "./clock.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Entry } from "./trees.ts";
import type { UnseenPath } from "./unseen.ts";

const MAX_VERSIONS = 50;
const MAX_BRANCHES = 50;
const MAX_FOLLOWS = 200;

/**
 * A file that a resume wrote and that git does not read back as `entry`, because of this checkout's
 * line-ending, filter, file mode or ignore rules. It stands for `entry` until someone touches it.
 */
export interface VerbatimFile {
  path: string;
  entry: Entry;
  rawEntry: Entry;
  indexEntry: Entry;
}

/** A state that the checkout has been in. */
export interface Version {
  fingerprint: string;
  clock: Clock;
  /** Where the checkout differed from the state at `clock`, with that state's entries. */
  localPaths: [path: string, entry: Entry][];
}

/** Stored as JSON. */
export interface Baseline {
  head: string | null;
  branch: string | null;
  indexTree: string;
  /** The entries of the working tree that differ from HEAD's. */
  changes: [path: string, entry: Entry][];
  unseen: [path: string, UnseenPath][];
  verbatimFiles: VerbatimFile[];
  /** Newest first, so the first one is this baseline's own. */
  versions: Version[];
  branches: { name: string; head: string | null; clock: Clock }[];
  /** Fingerprints of the states without a lineage that the checkout has held. */
  follows: string[];
}

export const getFingerprint = ({
  head,
  indexTree,
  workTree,
}: Pick<GitState, "head" | "indexTree" | "workTree">): string =>
  deriveId(head, indexTree, workTree);

/** Whether `snapshot` equals `baseline` wherever both could see. `isSkipped` exempts more paths. */
function matchesBaseline(
  snapshot: Snapshot,
  baseline: Baseline,
  isSkipped: (path: string, entry: Entry | undefined) => boolean,
): boolean {
  if (snapshot.head !== baseline.head || snapshot.indexTree !== baseline.indexTree) return false;
  const former = new Map(baseline.changes);
  return [...former.keys(), ...snapshot.changes.keys()].every((path) => {
    const entry = snapshot.changes.get(path)?.to;
    return (
      entry === former.get(path) || snapshot.unseen.get(path)?.reason || isSkipped(path, entry)
    );
  });
}

/** The version that `snapshot` still equals and that `clock` grew from, if there is one. */
export function findAncestorVersion(
  snapshot: Snapshot,
  baseline: Baseline | null,
  clock: Clock | undefined,
): Version | undefined {
  if (!baseline) return undefined;
  const unseen = new Map(baseline.unseen);
  const fingerprints = [getFingerprint(snapshot)];
  if (matchesBaseline(snapshot, baseline, (path) => Boolean(unseen.get(path)?.reason)))
    fingerprints.push(String(baseline.versions[0]?.fingerprint));
  return baseline.versions.find(
    (version) => fingerprints.includes(version.fingerprint) && includesClock(clock, version.clock),
  );
}

/** Whether the state at `clock` had the branch at `tip`, so that its author may have rewritten those commits. */
export function ownsBranch(
  baseline: Baseline | null,
  name: string,
  tip: string,
  clock: Clock | undefined,
): boolean {
  const known = baseline?.branches.find((branch) => branch.name === name);
  return known?.head === tip && includesClock(clock, known.clock);
}

/** The baseline of `snapshot`, as the state at `lineage`. */
export function createBaseline(
  snapshot: Snapshot,
  previous: Baseline | null,
  lineage: Lineage,
  follows: string[],
  localPaths: Version["localPaths"] = [],
): Baseline {
  const { head, branch, indexTree, verbatimFiles } = snapshot;
  const version = { fingerprint: getFingerprint(snapshot), clock: lineage.files, localPaths };
  const identify = ({ fingerprint, clock }: Version) => JSON.stringify([fingerprint, clock]);
  const older = previous?.versions.filter((other) => identify(other) !== identify(version)) ?? [];
  const otherBranches = previous?.branches.filter(({ name }) => name !== branch) ?? [];
  return {
    head,
    branch,
    indexTree,
    changes: [...snapshot.changes].map(([path, { to }]) => [path, to]),
    unseen: [...snapshot.unseen],
    verbatimFiles,
    versions: [version, ...older].slice(0, MAX_VERSIONS),
    branches: [
      ...(branch === null ? [] : [{ name: branch, head, clock: lineage.branch }]),
      ...otherBranches,
    ].slice(0, MAX_BRANCHES),
    follows: [...new Set(follows)].slice(0, MAX_FOLLOWS),
  };
}

/** The lineage of `snapshot`. A clock advances to `time` only if the user changed what it covers. */
export function advanceLineage(
  snapshot: Snapshot,
  baseline: Baseline | null,
  checkoutId: string,
  time: number,
): Lineage {
  const { clock = {}, localPaths = [] } = baseline?.versions[0] ?? {};
  const unseen = new Map(baseline?.unseen);
  const isUnchanged =
    baseline?.branch === snapshot.branch &&
    localPaths.length === 0 &&
    Object.keys(clock).length > 0 &&
    matchesBaseline(snapshot, baseline, (path, entry) => {
      const former = unseen.get(path);
      return Boolean(former?.reason) && former?.lastSent === entry;
    });
  const branch = baseline?.branches.find(({ name }) => name === snapshot.branch);
  const isSameTip = branch?.head === snapshot.head && Object.keys(branch.clock).length > 0;
  return {
    files: isUnchanged ? clock : advanceClock(clock, checkoutId, time),
    branch: isSameTip ? branch.clock : advanceClock(branch?.clock ?? {}, checkoutId, time),
  };
}
