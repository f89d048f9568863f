// Chooses the checkout that a saved state goes to. It writes nothing.
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { findAncestorVersion, getFingerprint, ownsBranch } from "../git/baseline.ts";
import { includesClock } from "../git/clock.ts";
import { HANDOFF_LIMITS } from "../git/limits.ts";
import { type Checkout, checkoutAt } from "../git/project.ts";
import {
  type CheckoutPlan,
  chooseBranchName,
  type IncomingFacts,
  planCheckout,
  planWorktree,
  type RepositoryFacts,
  type Worktree,
} from "../git/restore/destination-plan.ts";
import { planUpdate } from "../git/restore/file-survey.ts";
import {
  hasUnreferencedCommits,
  surveyLaterCommits,
  surveyRepository,
} from "../git/restore/repository-survey.ts";
import { type Snapshot, takeSnapshot } from "../git/snapshot.ts";
import { shortId } from "../text.ts";
import type { ActiveAgent } from "./active-agents.ts";
import { getClockKey, type KnownCheckout, loadCheckout } from "./checkout-state.ts";
import type { Incoming, RestoreContext } from "./incoming.ts";
import { getChangeTime } from "./saved-states.ts";

export interface RestoreRequest {
  incoming: Incoming;
  /** Whether the user named the handoff or checkpoint. */
  isNamed: boolean;
  /** Whether the conversation went on in the checkout at `root` after the state was saved. */
  isContinuedIn(root: string): boolean;
  activeAgents: (ActiveAgent & { isResumed: boolean })[];
}

export interface SurveyedCheckout {
  before: Snapshot;
  known: KnownCheckout;
  isAncestor: boolean;
  isDescendant: boolean;
  laterCommitCount: number | null;
}

export type RestorePlan = {
  /** The checkout that `resume` located. */
  origin: SurveyedCheckout;
  repository: RepositoryFacts;
  /** Why the origin is left alone, if the state goes to another worktree. */
  reason?: string;
} & (
  | (Exclude<CheckoutPlan, { action: "blocked" }> & SurveyedCheckout)
  | ({ action: "add-worktree" } & Worktree)
);

export async function planRestore(
  context: RestoreContext,
  checkout: Checkout,
  request: RestoreRequest,
): Promise<RestorePlan> {
  const { baton, scratch, env } = context;
  const { saved } = request.incoming;
  const repositoryTask = surveyRepository(scratch.openGit(checkout), checkout, saved.git);
  const [repository, origin] = await Promise.all([
    repositoryTask,
    surveyCheckout(context, checkout, request, repositoryTask),
  ]);
  if (origin.action !== "blocked") return { ...origin, origin, repository };

  const common = { origin, repository, reason: origin.obstacle };
  const main = checkout.project.folder;
  // An earlier resume may have made a worktree for this work, or the work may have started in one.
  for (const { root, branch } of repository.worktrees) {
    const hasBranch = branch !== null && chooseBranchName(branch, saved.git.branch) === branch;
    const state = baton.store.checkoutStates.get(root);
    const isRelated =
      hasBranch ||
      root.startsWith(`${main}-baton-`) ||
      (state && saved.git.lineage?.files[getClockKey(state)]);
    const other = root !== checkout.root && isRelated && (await checkoutAt(root, env));
    if (!other || other.root !== root) continue;
    const plan = await surveyCheckout(context, other, request, repositoryTask);
    // That a worktree is clean does not make it this work's.
    const isThisWork = hasBranch || plan.isAncestor || plan.isDescendant;
    if (plan.action !== "blocked" && isThisWork) return { ...plan, ...common };
  }
  const worktree = planWorktree(main, shortId(saved.id), saved.git, repository, existsSync);
  return { action: "add-worktree", ...worktree, ...common };
}

async function surveyCheckout(
  { baton, scratch }: RestoreContext,
  checkout: Checkout,
  { incoming, isNamed, isContinuedIn, activeAgents }: RestoreRequest,
  repositoryTask: Promise<RepositoryFacts>,
) {
  const { saved, manifest, changes } = incoming;
  const { lineage, follows, head } = saved.git;
  const known = loadCheckout(baton, checkout);
  const { baseline } = known;
  const before = await takeSnapshot(scratch, checkout, {
    limits: HANDOFF_LIMITS,
    baseline,
    listsIgnored: true,
  });
  const ancestor = findAncestorVersion(before, baseline, lineage?.files);
  const isFollowed = follows.includes(getFingerprint(before));
  const isAncestor =
    Boolean(ancestor) || isFollowed || getFingerprint(before) === getFingerprint(saved.git);
  const isDescendant = lineage
    ? includesClock(baseline?.versions[0]?.clock, lineage.files)
    : known.follows.includes(getFingerprint(saved.git));
  const isClean = before.changedFileCount === 0;

  // A file that was too large for the last checkpoint may be visible under a handoff's limits.
  const unsent = (baseline?.unseen ?? [])
    .filter(([path, { reason }]) => reason && before.changes.has(path))
    .map(([path, { lastSent }]): [string, string | null] => [path, lastSent]);
  const savedAt = getChangeTime(saved);
  const [repository, files, laterCommits] = await Promise.all([
    repositoryTask,
    isClean || isAncestor
      ? planUpdate(scratch, before, saved.git, {
          ancestor,
          localPaths: unsent,
          unseenBySender: manifest.unseen,
        })
      : { obstacle: "it has other uncommitted work" },
    repositoryTask.then((facts) =>
      surveyLaterCommits(before, facts, { head, savedAt, changedPaths: [...changes.keys()] }),
    ),
  ]);

  const branch = chooseBranchName(before.branch, saved.git.branch) ?? "";
  const tip = repository.branches.get(branch);
  const incomingFacts: IncomingFacts = {
    ...saved.git,
    hasChanges: saved.git.changedFiles > 0,
    isAutomatic: saved.kind === "checkpoint" && !isNamed,
    isContinuedHere:
      isDescendant && ((!isNamed && !isClean && !isAncestor) || isContinuedIn(checkout.root)),
  };
  const facts = {
    ...before,
    ...laterCommits,
    root: checkout.root,
    isClean,
    isAncestor,
    isDescendant,
    ownsBranch:
      (isFollowed && branch === before.branch) ||
      (tip !== undefined && ownsBranch(baseline, branch, tip, lineage?.branch)),
    // From one detached HEAD to the next, the other machine may have amended the commits that it got.
    hasUnreferencedCommits:
      !(isAncestor && saved.git.branch === null) && (await hasUnreferencedCommits(before, head)),
    hasSameIntentToAdd: isDeepStrictEqual(before.intentToAdd, saved.git.intentToAdd),
    isIndexLocked: existsSync(`${checkout.gitDir}/index.lock`),
    activeAgents: activeAgents.filter(({ root }) => root === checkout.root),
    files,
  };
  const plan = planCheckout(facts, incomingFacts, repository);
  const { laterCommitCount } = laterCommits;
  return { ...plan, before, known, isAncestor, isDescendant, laterCommitCount };
}
