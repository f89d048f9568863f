// What a resume says about the files, and about newer work that it did not take.
import { decodePath, describePaths } from "../git/paths.ts";
import type { FilePlan } from "../git/restore/file-plan.ts";
import type { TreeDiff } from "../git/trees.ts";
import { iso } from "../sessions/list.ts";
import { ago, count, oneLine, shortId, someOf } from "../text.ts";
import type { SavedState } from "./incoming.ts";
import type { GitOutcome } from "./resume-git.ts";
import type { ResumePoint } from "./resume-point.ts";

export interface FileChange {
  path: string;
  change: "added" | "modified" | "deleted";
}

export interface GitReport {
  how: "unchanged" | "in-place" | "worktree" | "clone";
  root: string;
  branch: string | null;
  from: SavedState["kind"];
  savedAt: string;
  head: string | null;
  changedFiles: number;
  leftBehind: string[];
  /** The ref that holds the checkout as it was, after an update in place. */
  undo?: string;
  /** Why the checkout was left alone, and the ignored files that the new worktree lacks. */
  reason?: string;
  lacks?: string[];
  /** In a dry run: the files that would change, or that a new worktree would have uncommitted. */
  files?: FileChange[];
}

export function describeSavedState({ kind, at, git }: SavedState) {
  const { branch, head, changedFiles, leftBehind } = git;
  return { branch, from: kind, savedAt: iso(at), head, changedFiles, leftBehind };
}

function listPlannedChanges({ writes, removals }: FilePlan): FileChange[] {
  const removed = new Set(removals);
  return [...new Set([...writes.keys(), ...removals])].sort().map((path) => ({
    path: decodePath(path),
    change: !writes.has(path) ? "deleted" : removed.has(path) ? "modified" : "added",
  }));
}

const listUncommittedChanges = (changes: TreeDiff): FileChange[] =>
  [...changes].map(([path, { from, to }]) => ({
    path: decodePath(path),
    change: !to ? "deleted" : from ? "modified" : "added",
  }));

/** Null if the files were left as they are. */
export function createGitReport(outcome: GitOutcome, isDryRun: boolean): GitReport | null {
  const { plan, incoming, root, files, undoRef, lackedPaths } = outcome;
  if (plan.action === "skip") return null;
  const how = ({ unchanged: "unchanged", update: "in-place", "add-worktree": "worktree" } as const)[
    plan.action
  ];
  return {
    ...describeSavedState(incoming.saved),
    how,
    root,
    branch: plan.branch,
    ...(undoRef && { undo: undoRef }),
    ...(plan.reason && { reason: plan.reason }),
    ...(how === "worktree" && { lacks: lackedPaths }),
    ...(isDryRun && {
      files: files ? listPlannedChanges(files) : listUncommittedChanges(incoming.changes),
    }),
  };
}

const describeBranch = (branch: string | null) => branch ?? "a detached HEAD";
const describeOrigin = ({ kind, device, at }: SavedState, now: number) =>
  `${kind} from ${device}, ${ago(at, now)}`;
const suggestResume = ({ id }: { id: string }) => `baton resume ${shortId(id)}`;

/** `branch` is the one that the agent will find: undefined outside a repository. */
export function listNotices(
  point: ResumePoint,
  outcome: GitOutcome | null,
  branch: string | null | undefined,
  now: number,
): string[] {
  const { sessionBranch, laterSession, handoff } = point;
  const taken = outcome?.incoming.saved;
  const isRestored = outcome && outcome.plan.action !== "skip";
  const filesBranch = isRestored ? taken?.git.branch : branch;
  const passedOver = [point.saved, point.laterCheckpoint, ...point.rivalStates].filter(
    (saved): saved is SavedState =>
      taken !== undefined && saved !== undefined && saved.id !== taken.id,
  );
  return [
    sessionBranch &&
      filesBranch !== undefined &&
      ![filesBranch, branch].includes(sessionBranch) &&
      `The session ran on ${sessionBranch}, and this checkout is on ${describeBranch(branch ?? null)}.`,
    laterSession &&
      `A session on ${laterSession.device} is newer than this handoff: "${oneLine(laterSession.title, 80)}", ${ago(laterSession.at, now)}. To take that instead: ${suggestResume(laterSession)}`,
    ...passedOver.map((saved) =>
      saved.id === handoff?.id
        ? `The files are from a checkpoint that is newer than the handoff. For the handoff's own: ${suggestResume(saved)}`
        : `A ${describeOrigin(saved, now)}, has ${saved === point.laterCheckpoint ? "newer" : "other"} changes on ${describeBranch(saved.git.branch)} that are not included. To take them: ${suggestResume(saved)}`,
    ),
    ...(outcome ? [...listFileNotices(outcome, now), ...outcome.notes] : []),
  ].filter((notice) => typeof notice === "string");
}

function listFileNotices(outcome: GitOutcome, now: number): (string | false)[] {
  const { plan, incoming, files, lfsPointers } = outcome;
  const { upstreamCommitCount } = plan.repository;
  const { saved } = incoming;
  if (plan.action === "skip") {
    const origin = `The ${describeOrigin(saved, now)}`;
    const laterCommits = count(plan.laterCommitCount ?? 0, "later commit");
    const toTakeIt = `To get it all the same: ${suggestResume(saved)}`;
    const notices = {
      "has-newer-work": !plan.isAncestor && `${origin}, is older than the work here. ${toTakeIt}`,
      "nothing-new":
        Boolean(plan.laterCommitCount) &&
        `${origin}, has nothing new: this checkout has ${laterCommits}.`,
      "committed-since": `${origin}, is older than this checkout's ${laterCommits} to the same files. ${toTakeIt}`,
    };
    return [
      notices[plan.cause],
      ...saved.git.leftBehind.map((what) => !plan.isDescendant && `Did not travel: ${what}.`),
    ];
  }
  const { kept = [], submodules = [], caseCollisions = [] } = files ?? {};
  return [
    kept.length > 0 &&
      `Kept as they are here, since the other machine did not see them: ${describePaths(kept)}.`,
    submodules.length > 0 &&
      `Submodules were left as they are. \`git submodule update --init\` brings in ${describePaths(submodules)}.`,
    caseCollisions.length > 0 &&
      `Not written, as this filesystem ignores letter case: ${describePaths(caseCollisions)}.`,
    lfsPointers.length > 0 &&
      `These hold a Git LFS pointer, not their content: ${someOf(lfsPointers, 10)}. With Git LFS installed, run \`git lfs pull\`.`,
    upstreamCommitCount > 0 &&
      `${saved.git.upstream} has ${count(upstreamCommitCount, "commit")} that this work lacks.`,
  ];
}
