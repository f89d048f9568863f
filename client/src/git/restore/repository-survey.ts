// Gathers what `planCheckout` needs to know about a repository's branches, worktrees and commits.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { GitState } from "@baton/shared/records/git-state";
import { branchAt } from "../here.ts";
import type { Checkout } from "../project.ts";
import type { Git } from "../run.ts";
import type { Snapshot } from "../snapshot.ts";
import { diffTrees } from "../trees.ts";
import type { CheckoutFacts, RepositoryFacts, Worktree } from "./destination-plan.ts";

const readText = (path: string) => (existsSync(path) ? readFileSync(path, "utf8").trim() : "");

/** Each linked worktree's root, by its directory under `.git/worktrees`. */
export function listLinkedWorktrees(commonDir: string): { root: string; gitDir: string }[] {
  const parent = join(commonDir, "worktrees");
  return (existsSync(parent) ? readdirSync(parent) : []).map((name) => {
    const gitDir = join(parent, name);
    return { gitDir, root: dirname(resolve(gitDir, readText(join(gitDir, "gitdir")))) };
  });
}

export async function listWorktrees(git: Git, { root, commonDir }: Checkout): Promise<Worktree[]> {
  const linked = listLinkedWorktrees(commonDir);
  const onlyBranch = linked.length === 0 && branchAt(root);
  if (onlyBranch) return [{ root, branch: onlyBranch }];
  const listing = await git.text(["worktree", "list", "--porcelain"]);
  return listing.split("\n\n").map((entry) => {
    const root = resolve(/^worktree (.*)$/m.exec(entry)?.[1] ?? "");
    // During a rebase HEAD is detached, and the branch must not move all the same.
    const gitDir = linked.find((tree) => tree.root === root)?.gitDir ?? commonDir;
    const ref =
      /^branch (.*)$/m.exec(entry)?.[1] ??
      (readText(join(gitDir, "rebase-merge", "head-name")) ||
        readText(join(gitDir, "rebase-apply", "head-name")));
    return { root, branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? null };
  });
}

/** The commit of each ref that matches `patterns`, by full name. */
export async function readRefs(git: Git, ...patterns: string[]): Promise<Map<string, string>> {
  const lines = await git.lines(["for-each-ref", "--format=%(refname) %(objectname)", ...patterns]);
  return new Map(lines.map((line) => line.split(" ") as [string, string]));
}

export async function surveyRepository(
  git: Git,
  checkout: Checkout,
  { head, branch, upstream }: Pick<GitState, "head" | "branch" | "upstream">,
): Promise<RepositoryFacts> {
  const toName = (ref: string) => ref.slice("refs/heads/".length);
  const isBranch = ([ref]: [string, string]) => ref.startsWith("refs/heads/");
  const upstreamRef = `refs/remotes/${upstream}`;
  const [worktrees, refs, merged] = await Promise.all([
    listWorktrees(git, checkout),
    readRefs(git, "refs/heads", "refs/baton"),
    // Only the branch and its aliases can be moved, and `--merged` walks the history for each match.
    head && branch
      ? readRefs(
          git,
          `--merged=${head}`,
          `refs/heads/${branch}`,
          "refs/heads/**/*-baton-*",
          upstreamRef,
        )
      : new Map<string, string>(),
  ]);
  const isUpToDate = !head || !upstream || merged.has(upstreamRef);
  return {
    upstreamCommitCount: isUpToDate
      ? 0
      : Number(await git.maybe(["rev-list", "--count", `${head}..${upstreamRef}`, "--"])),
    worktrees,
    branches: new Map(
      refs
        .entries()
        .filter(isBranch)
        .map(([ref, commit]) => [toName(ref), commit]),
    ),
    refs,
    mergedBranches: new Set(
      merged
        .entries()
        .filter(isBranch)
        .map(([ref]) => toName(ref)),
    ),
  };
}

/** How the checkout's commits relate to a saved state that changed `changedPaths` by `savedAt`. */
export async function surveyLaterCommits(
  { git, head, branch }: Snapshot,
  { mergedBranches }: RepositoryFacts,
  saved: { head: string | null; changedPaths: string[]; savedAt: number },
): Promise<Pick<CheckoutFacts, "laterCommitCount" | "isCommittedSince">> {
  if (saved.head === head) return { laterCommitCount: 0, isCommittedSince: false };
  if (!head || (branch && mergedBranches.has(branch)))
    return { laterCommitCount: null, isCommittedSince: false };
  const range = saved.head ? `${saved.head}...${head}` : head;
  const counts = await git.text(["rev-list", "--left-right", "--count", range]);
  const [missingCount, laterCommitCount = 0] = counts.split("\t").map(Number);
  if (missingCount !== 0) return { laterCommitCount: null, isCommittedSince: false };
  const [committed, commit] = await Promise.all([
    diffTrees(git, saved.head, head),
    git.text(["cat-file", "commit", head]),
  ]);
  const committedAtSeconds = Number(/^committer .* (\d+) \S+$/m.exec(commit)?.[1]);
  return {
    laterCommitCount,
    isCommittedSince:
      committedAtSeconds >= Math.floor(saved.savedAt / 1000) &&
      saved.changedPaths.every((path) => committed.has(path)),
  };
}

/** Whether leaving the checkout's detached HEAD for `incomingHead` would orphan commits. */
export async function hasUnreferencedCommits(
  { git, head, branch }: Snapshot,
  incomingHead: string | null,
): Promise<boolean> {
  if (branch !== null || !head) return false;
  const known = ["--branches", "--tags", "--remotes", ...(incomingHead ? [incomingHead] : [])];
  return (await git.text(["rev-list", "-1", head, "--not", ...known, "--"])) !== "";
}
