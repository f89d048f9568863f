// Decides which of the changes that `git status` lists go into a snapshot, and adds them.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { hasCode, messageOf } from "@baton/shared/errors";
import type { Disk } from "./disk.ts";
import { partitionBySize, type SizeLimits } from "./limits.ts";
import { decodePath, encodePathList, resolvePath } from "./paths.ts";
import { type Checkout, isWithin } from "./project.ts";
import type { Git } from "./run.ts";
import type { Change } from "./status.ts";

interface IndexWriters {
  /** Both have the snapshot's index. Only `strictGit` fails when a required filter does. */
  strictGit: Git;
  git: Git;
  openEmptyIndex(): Git;
}

/** Returns the paths that git skipped as invalid, or null if it failed on one. */
async function tryAddFiles(git: Git, paths: string[]): Promise<string[] | null> {
  if (paths.length === 0) return [];
  try {
    const { stderr } = await git.run(
      ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"],
      { input: encodePathList(paths) },
    );
    const warnings = stderr.toString("latin1").matchAll(/^Ignoring path (.*)$/gm);
    return Array.from(warnings, ([, path]) => String(path));
  } catch (error) {
    const isDiskFull = /No space left|quota exceeded/.test(messageOf(error));
    if (!hasCode(error, "failed") || isDiskFull) throw error;
    return null;
  }
}

/** `update-index` stops at the first bad file, so they are found by bisection. */
async function findRefusedFiles(writers: IndexWriters, paths: string[]): Promise<string[]> {
  if (await tryAddFiles(writers.openEmptyIndex(), paths)) return [];
  if (paths.length === 1) return paths;
  const half = paths.length >> 1;
  return [
    ...(await findRefusedFiles(writers, paths.slice(0, half))),
    ...(await findRefusedFiles(writers, paths.slice(half))),
  ];
}

/** Adds `paths` to the snapshot's index. Returns those that git cannot read, filter or name. */
export async function addFiles(writers: IndexWriters, paths: string[]): Promise<string[]> {
  const skipped = await tryAddFiles(writers.strictGit, paths);
  if (skipped) return skipped;
  const refused = new Set(await findRefusedFiles(writers, paths));
  const rest = paths.filter((path) => !refused.has(path));
  return [...refused, ...((await tryAddFiles(writers.git, rest)) ?? rest)];
}

/** A worktree inside its own repository is a checkout of its own, with its own handoffs. */
function isOwnWorktree({ root, commonDir }: Checkout, directory: string, disk: Disk): boolean {
  if (!disk.stat(`${directory}.git`)?.isFile()) return false;
  const link = readFileSync(resolvePath(root, `${directory}.git`), "utf8");
  const gitDir = resolve(root, decodePath(directory), link.replace("gitdir:", "").trim());
  return isWithin(join(commonDir, "worktrees"), gitDir);
}

export function classifyChanges(
  checkout: Checkout,
  changes: Change[],
  disk: Disk,
  limits: SizeLimits,
) {
  const removed: string[] = [];
  const unreadable: string[] = [];
  const submodules: string[] = [];
  const repositories: string[] = [];
  const files: { path: string; size: number }[] = [];
  for (const { path, unstaged, kind, isSubmodule, sameModeEntry } of changes) {
    if (unstaged === ".") continue;
    if (isSubmodule) submodules.push(path);
    else if (path.endsWith("/")) {
      if (!isOwnWorktree(checkout, path, disk)) repositories.push(path);
    } else if (unstaged === "D" && kind === "tracked") removed.push(path);
    else if (disk.getKind(path) === "special") unreadable.push(path);
    else {
      const size = disk.stat(path)?.size ?? 0;
      // Git lists an untouched file for ever if its blob breaks the line-ending or filter rules.
      if (size > limits.file || !disk.hasContent(path, sameModeEntry)) files.push({ path, size });
    }
  }
  // Smallest first, so that what stays behind is the data and not the source.
  const { fitting, oversized } = partitionBySize(
    files.sort((a, b) => a.size - b.size),
    limits,
  );
  return {
    removed,
    unreadable,
    submodules,
    repositories,
    // Git inserts index entries fastest in path order.
    added: fitting.map(({ path }) => path).sort(),
    oversized: oversized.map(({ path }) => path),
  };
}
