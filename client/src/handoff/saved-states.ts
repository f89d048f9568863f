// Which of the git states that were saved along a conversation is the newest.
import type { Head } from "@baton/shared/records/parts";
import { getFingerprint } from "../git/baseline.ts";
import { getLastChangeTime, includesClock, isStrictlyLater } from "../git/clock.ts";
import type { Git } from "../git/run.ts";
import { diffTrees } from "../git/trees.ts";
import type { Incoming, SavedState } from "./incoming.ts";

export interface Candidate {
  saved: SavedState;
  /** How far the conversation had come. */
  head: Head | null;
}

const getClock = ({ git }: SavedState) => git.lineage?.files;

export function getChangeTime(saved: SavedState): number {
  const clock = getClock(saved);
  return clock ? getLastChangeTime(clock) : saved.at;
}

/** Whether `later` is `earlier`, or grew from it. */
const includesState = (later: SavedState, earlier: SavedState) =>
  includesClock(getClock(later), getClock(earlier)) ||
  later.git.follows.includes(getFingerprint(earlier.git)) ||
  (getFingerprint(later.git) === getFingerprint(earlier.git) &&
    later.git.branch === earlier.git.branch);

/**
 * A state beats those that it grew from on its branch. Among the rest the one furthest along the
 * conversation wins, and wall clocks only settle a tie. `rivals` hold work that the newest lacks.
 */
export function chooseNewestState(candidates: Candidate[]): {
  newest: SavedState | undefined;
  rivals: SavedState[];
} {
  const isSuperseded = ({ saved }: Candidate) =>
    candidates.some(
      (other) =>
        other.saved.git.branch === saved.git.branch &&
        isStrictlyLater(getClock(other.saved), getClock(saved)),
    );
  const [first, ...others] = candidates
    .filter((candidate) => !isSuperseded(candidate))
    .sort(
      (a, b) =>
        (b.head?.depth ?? 0) - (a.head?.depth ?? 0) ||
        getChangeTime(b.saved) - getChangeTime(a.saved),
    )
    .map(({ saved }) => saved);
  if (!first) return { newest: undefined, rivals: [] };
  // Of two copies of one state, a handoff has the higher size limits, and the original saw the most.
  const [newest = first] = [first, ...others]
    .filter((saved) => includesState(saved, first) && includesState(first, saved))
    .sort((a, b) => Number(b.kind === "handoff") - Number(a.kind === "handoff") || a.at - b.at);
  return { newest, rivals: others.filter((saved) => !includesState(newest, saved)) };
}

/** False if the sender cleaned up after the handoff: stashed, reset or switched to another branch. */
export async function retainsWork(git: Git, earlier: Incoming, later: Incoming): Promise<boolean> {
  const [from, to] = [earlier.saved.git, later.saved.git];
  if (from.branch !== to.branch) return false;
  const [stillChanged, ancestry] = await Promise.all([
    diffTrees(git, from.head, to.workTree),
    from.head && git.maybe(["merge-base", "--is-ancestor", from.head, to.commit]),
  ]);
  return (
    (!from.head || ancestry !== null) &&
    earlier.changes.keys().every((path) => stillChanged.has(path))
  );
}
