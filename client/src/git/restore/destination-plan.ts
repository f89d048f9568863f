// Decides whether a saved state may go into a checkout, and names the worktree for one that may not. Pure.
import { count } from "../../text.ts";
import { type Blocked, type FilePlan, isEmptyPlan } from "./file-plan.ts";

export interface Worktree {
  root: string;
  /** The branch that it has checked out, or is rebasing. */
  branch: string | null;
}

export interface RepositoryFacts {
  worktrees: Worktree[];
  /** The local branches and Baton's own refs, by full name. */
  refs: Map<string, string>;
  /** Each local branch's commit. */
  branches: Map<string, string>;
  /** Local branches whose commit the saved state's HEAD contains. */
  mergedBranches: Set<string>;
  /** How many commits the saved state's upstream has beyond its HEAD. */
  upstreamCommitCount: number;
}

export interface IncomingFacts {
  head: string | null;
  branch: string | null;
  hasChanges: boolean;
  /** A checkpoint that the user did not name. Nobody asked for it, so it yields to later work. */
  isAutomatic: boolean;
  /** Whether the work went on in this checkout after the state was saved. */
  isContinuedHere: boolean;
}

export interface CheckoutFacts {
  root: string;
  head: string | null;
  branch: string | null;
  isClean: boolean;
  /** It still equals the saved state, or a state which that grew from. */
  isAncestor: boolean;
  /** It has held the saved state, or one that grew from it. */
  isDescendant: boolean;
  /** The saved state's author had this checkout's commits of the branch, and may have rewritten them. */
  ownsBranch: boolean;
  hasSameIntentToAdd: boolean;
  /** How many commits HEAD has beyond the saved state's. Null if it does not contain that. */
  laterCommitCount: number | null;
  /** Whether those commits are newer than the saved state, and change every file that it changes. */
  isCommittedSince: boolean;
  /** Whether HEAD is detached at a commit that no ref, and no commit of the saved state, reaches. */
  hasUnreferencedCommits: boolean;
  operation: string | null;
  isIndexLocked: boolean;
  /** `isResumed` if the agent's latest turn is part of the conversation being resumed. */
  activeAgents: { label: string; isIdle: boolean; isResumed: boolean }[];
  files: FilePlan | Blocked;
}

export type CheckoutPlan =
  | { action: "update" | "unchanged"; branch: string | null; files: FilePlan }
  | { action: "skip"; cause: "has-newer-work" | "nothing-new" | "committed-since" }
  | ({ action: "blocked" } & Blocked);

const getAliasPrefix = (branch: string) => `${branch}-baton-`;
const flatten = (branch: string) => branch.replaceAll("/", "-");

/** A worktree that Baton made under another branch name keeps that name. */
export function chooseBranchName(current: string | null, incoming: string | null): string | null {
  if (current === null || incoming === null) return incoming;
  const isAlias = [incoming, flatten(incoming)].some((name) =>
    current.startsWith(getAliasPrefix(name)),
  );
  return isAlias ? current : incoming;
}

/** Git stores a ref as a file, so it cannot also be a directory, or differ from another only in letter case. */
function findClashingBranch(name: string, { branches }: RepositoryFacts): string | undefined {
  if (branches.has(name)) return undefined;
  const own = `${name.toLowerCase()}/`;
  return branches.keys().find((branch) => {
    const other = `${branch.toLowerCase()}/`;
    return own.startsWith(other) || other.startsWith(own);
  });
}

function findBranchObstacle(
  name: string | null,
  root: string,
  repository: RepositoryFacts,
  mayRewrite: boolean,
): string | undefined {
  if (name === null) return undefined;
  const holder = repository.worktrees.find((tree) => tree.branch === name && tree.root !== root);
  if (holder) return `its branch ${name} is checked out in ${holder.root}`;
  const clash = findClashingBranch(name, repository);
  if (clash) return `the branch name ${name} clashes with its branch ${clash}`;
  const canMove =
    !repository.branches.has(name) || repository.mergedBranches.has(name) || mayRewrite;
  return canMove ? undefined : `its branch ${name} has commits that the handoff lacks`;
}

export function planCheckout(
  checkout: CheckoutFacts,
  incoming: IncomingFacts,
  repository: RepositoryFacts,
): CheckoutPlan {
  const { files, laterCommitCount, isAncestor } = checkout;
  const branch = chooseBranchName(checkout.branch, incoming.branch);
  const isSameBranch = branch === checkout.branch;
  const isAhead = isSameBranch && !isAncestor && Boolean(laterCommitCount);
  const { isAutomatic, hasChanges } = incoming;
  if (checkout.isDescendant && (isAutomatic || incoming.isContinuedHere))
    return { action: "skip", cause: "has-newer-work" };
  if (!hasChanges && (isAhead || (isAutomatic && laterCommitCount !== null)))
    return { action: "skip", cause: "nothing-new" };
  if (isAutomatic && isAhead && checkout.isCommittedSince)
    return { action: "skip", cause: "committed-since" };

  const block = (obstacle: string) => ({ action: "blocked", obstacle }) as const;
  if (!checkout.isClean && !isAncestor) return block("it has other uncommitted work");
  const isSameCommit = isSameBranch && checkout.head === incoming.head;
  if (!("obstacle" in files) && isEmptyPlan(files) && isSameCommit && checkout.hasSameIntentToAdd)
    return { action: "unchanged", branch, files };

  const agent = checkout.activeAgents.find(({ isIdle, isResumed }) =>
    isIdle ? !isResumed && !isSameBranch : !isResumed || !isSameBranch,
  );
  const obstacle =
    (agent && `${agent.label} is ${agent.isIdle ? "open" : "at work"} in it`) ||
    (checkout.operation && `it has a ${checkout.operation} in progress`) ||
    (checkout.hasUnreferencedCommits && "its detached HEAD has commits that are on no branch") ||
    (isAhead &&
      !checkout.ownsBranch &&
      `its branch ${branch} has ${count(Number(laterCommitCount), "later commit")} that the handoff lacks`) ||
    findBranchObstacle(branch, checkout.root, repository, checkout.ownsBranch) ||
    (checkout.isIndexLocked && "another git command is running in it");
  if (obstacle) return block(obstacle);
  return "obstacle" in files ? block(files.obstacle) : { action: "update", branch, files };
}

/** Picks a directory beside `mainDirectory` and a branch name, neither of which is in use. */
export function planWorktree(
  mainDirectory: string,
  label: string,
  { branch }: Pick<IncomingFacts, "branch">,
  repository: RepositoryFacts,
  pathExists: (path: string) => boolean,
): Worktree {
  for (let attempt = 1; ; attempt++) {
    const suffix = attempt === 1 ? label : `${label}-${attempt}`;
    const root = `${mainDirectory}-baton-${suffix}`;
    if (pathExists(root) || repository.worktrees.some((tree) => tree.root === root)) continue;
    if (branch === null || !findBranchObstacle(branch, root, repository, false))
      return { root, branch };
    const alias = [branch, flatten(branch)]
      .map((name) => getAliasPrefix(name) + suffix)
      .find((name) => !repository.branches.has(name) && !findClashingBranch(name, repository));
    if (alias) return { root, branch: alias };
  }
}
