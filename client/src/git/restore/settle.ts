// Ends a transaction from its journal. Every step can be repeated, so a crash in here is harmless too.
import { existsSync, mkdirSync, readFileSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "@baton/shared/errors";
import type { Env } from "../../home.ts";
import { Disk, getFileSignature, statPath } from "../disk.ts";
import { describePaths, getParentPath, listAncestors, resolvePath } from "../paths.ts";
import { isWithin } from "../project.ts";
import { Git, withoutHooks } from "../run.ts";
import {
  getBackupPath,
  getIndexPaths,
  getStagedRoot,
  type HeadState,
  type Journal,
  type JournalUpdate,
} from "./journal.ts";
import { isSameHead, moveHead, readHead, updateRefs } from "./refs.ts";
import { listLinkedWorktrees, readRefs } from "./repository-survey.ts";

const removeRecursively = (path: string | Buffer) => rmSync(path, { recursive: true, force: true });

function removeIfEmpty(directory: Buffer): void {
  try {
    rmdirSync(directory);
  } catch (error) {
    const codes = ["ENOTEMPTY", "EEXIST", "ENOENT", "ENOTDIR", "EBUSY", "EACCES", "EPERM"];
    if (!hasCode(error, ...codes)) throw error;
  }
}

function holdsIndexLock({ id }: Journal, { gitDir }: JournalUpdate): boolean {
  const { lock } = getIndexPaths(id, gitDir);
  return existsSync(lock) && readFileSync(lock, "latin1") === id;
}

function releaseIndex(journal: Journal, update: JournalUpdate): void {
  const { lock, draft, backup } = getIndexPaths(journal.id, update.gitDir);
  for (const path of [draft, `${draft}.lock`, backup, `${backup}.draft`])
    rmSync(path, { force: true });
  if (holdsIndexLock(journal, update)) rmSync(lock);
}

/** Unregisters the worktree, and deletes its directory unless that still has files. Returns a note if it has. */
function removeWorktree({ root, commonDir }: Journal): string[] {
  const linked = listLinkedWorktrees(commonDir).find((worktree) => worktree.root === root);
  if (linked) {
    rmSync(join(root, ".git"), { force: true });
    removeRecursively(linked.gitDir);
  }
  const remaining = existsSync(root) ? [...new Disk(root).listFiles("")] : [];
  if (remaining.length > 0) return [`${root} stays, as it holds ${describePaths(remaining)}.`];
  removeRecursively(root);
  return [];
}

/** Git refuses if the remote-tracking ref is not here, and the branch then has no upstream. */
async function updateUpstream({ upstream, commonDir }: Journal, env: Env): Promise<void> {
  if (!upstream || !existsSync(commonDir)) return;
  const { branch, name } = upstream;
  const commands =
    name === null
      ? ["remote", "merge"].map((key) => ["config", "--unset", `branch.${branch}.${key}`])
      : [["branch", `--set-upstream-to=${name}`, "--", branch]];
  const git = new Git(commonDir, env, { GIT_DIR: commonDir });
  for (const command of commands) await git.maybe(command, { isAtomic: true });
}

/** Cleans up after a transaction that has committed. Returns what the user should hear of. */
export async function finishTransaction(
  journal: Journal,
  env: Env,
  cwd: string,
): Promise<string[]> {
  const { update, root } = journal;
  if (update) {
    releaseIndex(journal, update);
    const disk = new Disk(root);
    const needed = new Set(update.directories);
    const parents = new Set(update.removals.flatMap(listAncestors));
    // Git leaves the working directory too, since a shell in a deleted one can run nothing.
    for (const path of [...parents].sort().reverse()) {
      const directory = resolvePath(root, path);
      const isInUse = needed.has(path) || isWithin(String(directory), cwd);
      if (!isInUse && disk.getKind(path) === "directory") removeIfEmpty(directory);
    }
  }
  await updateUpstream(journal, env);
  const spent = journal.operation === "undo" ? journal.directory : getStagedRoot(journal);
  for (const path of [spent, ...journal.obsoleteDirectories]) removeRecursively(path);
  return journal.worktree === "remove" ? removeWorktree(journal) : [];
}

/** Puts the checkout back as it was. Returns what the user should hear of. */
export async function revertTransaction(journal: Journal, env: Env): Promise<string[]> {
  const { update, root, directory } = journal;
  const git = new Git(root, withoutHooks(env));
  const canRevert = update !== null && existsSync(update.gitDir) && existsSync(join(root, ".git"));
  if (canRevert && !holdsIndexLock(journal, update) && !(await isAsLeft(git, update))) {
    releaseIndex(journal, update);
    return [
      `Git has been used there since, so the rollback left the checkout as it is. Any files that were replaced are in ${join(directory, "old")}.`,
    ];
  }
  const edited = canRevert ? revertFiles(journal, update) : [];
  if (canRevert) {
    await revertRefs(git, update, `baton ${journal.operation}: reverted`);
    const { index, backup } = getIndexPaths(journal.id, update.gitDir);
    if (existsSync(backup)) renameSync(backup, index);
    else if (!update.hadIndex) rmSync(index, { force: true });
    releaseIndex(journal, update);
  }
  if (edited.length === 0) removeRecursively(directory);
  return [
    ...(edited.length > 0
      ? [
          `Edited since, and left as they are: ${describePaths(edited)}. Any former versions are in ${join(directory, "old")}.`,
        ]
      : []),
    ...(journal.worktree === "add" ? removeWorktree(journal) : []),
  ];
}

/** Whether HEAD and the index are as the transaction found or made them, after someone removed its lock. */
async function isAsLeft(git: Git, { before, target }: JournalUpdate): Promise<boolean> {
  const current = await readHead(git);
  const hasIndex = async ({ indexTree }: HeadState) =>
    (await git.maybe([
      "diff-index",
      "--cached",
      "--quiet",
      "--ita-invisible-in-index",
      indexTree,
    ])) !== null;
  return (
    [before, target].some((state) => isSameHead(state, current)) &&
    [before, target].some(({ head }) => head === current.head) &&
    ((await hasIndex(before)) || (await hasIndex(target)))
  );
}

/** Returns the paths that someone has written to since, which it leaves alone. */
function revertFiles(journal: Journal, { writes, directories, removals }: JournalUpdate): string[] {
  const { root } = journal;
  const edited = new Set<string>();
  // Without the directory, an earlier attempt has reverted everything.
  const stagedRoot = getStagedRoot(journal);
  if (!existsSync(stagedRoot)) return [];
  const replaced = new Map(
    removals.map((path, position) => [path, getBackupPath(journal, position)]),
  );
  for (const [path, signature] of writes) {
    const [file, staged] = [resolvePath(root, path), resolvePath(stagedRoot, path)];
    const current = statPath(staged) ? null : getFileSignature(file);
    if (current === signature) renameSync(file, staged);
    else if (current !== null) edited.add(path);
  }
  for (const path of directories.toReversed()) removeIfEmpty(resolvePath(root, path));
  for (const [path, backup] of [...replaced].reverse()) {
    const file = resolvePath(root, path);
    if (!statPath(backup)) continue;
    if (statPath(file)) edited.add(path);
    else {
      mkdirSync(resolvePath(root, getParentPath(path)), { recursive: true });
      renameSync(backup, file);
    }
  }
  if (edited.size === 0) renameSync(stagedRoot, `${stagedRoot}-reverted`);
  return [...edited];
}

async function revertRefs(git: Git, update: JournalUpdate, reflogMessage: string): Promise<void> {
  const { refs, before } = update;
  const [head, current] = await Promise.all([
    readHead(git),
    refs.length > 0 ? readRefs(git, ...refs.map(({ name }) => name)) : new Map<string, string>(),
  ]);
  await moveHead(git, head, before, reflogMessage);
  await updateRefs(
    git,
    refs
      .filter(({ name, to }) => (current.get(name) ?? null) === to)
      .map(({ name, from, to }) => ({ name, from: to, to: from })),
    reflogMessage,
  );
}
