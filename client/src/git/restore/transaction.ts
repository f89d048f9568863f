/*
 *  journal ─► stage files ─► journal ─► lock index ─► move files ─► index ─► refs ─► verify ─► commit
 *
 * The caller commits, in the store. `settle.ts` finishes a journal that has committed, and reverts
 * any other, in this process or in the next.
 */
import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { BatonError, hasCode } from "@baton/shared/errors";
import { randomId } from "@baton/shared/ids";
import type { Env } from "../../home.ts";
import { makeFiltersOptional } from "../config.ts";
import { getFileSignature, statPath } from "../disk.ts";
import { writeIndexFlags } from "../index-entries.ts";
import { packObjects } from "../pack.ts";
import { decodePath, encodePathList, getParentPath, parsePath, resolvePath } from "../paths.ts";
import type { Checkout } from "../project.ts";
import { Git } from "../run.ts";
import { copyIndex, type Scratch, TEMPORARY_INDEX_CONFIG } from "../scratch.ts";
import type { Snapshot, TreeState } from "../snapshot.ts";
import { isFile, setIndexEntries } from "../trees.ts";
import type { FilePlan } from "./file-plan.ts";
import {
  getBackupPath,
  getIndexPaths,
  getStagedRoot,
  type HeadState,
  type Journal,
  type JournalUpdate,
  type RefUpdate,
  writeJournal,
} from "./journal.ts";
import { moveHead, updateRefs } from "./refs.ts";
import { listLinkedWorktrees } from "./repository-survey.ts";
import { stageFiles } from "./staging.ts";

export interface TransactionContext {
  /** Baton's own directory, which holds the journal. */
  dataDirectory: string;
  env: Env;
  scratch: Scratch;
  signal: AbortSignal;
}

export interface Update {
  before: Snapshot;
  target: TreeState;
  files: FilePlan;
  refs: RefUpdate[];
  /** Files to copy in as they are, in place of what git would write: source by path. */
  backups?: Map<string, string>;
}

const toHeadState = ({ head, branch, indexTree }: HeadState) => ({ head, branch, indexTree });

/** A rename cannot cross filesystems, so the directory goes inside the checkout if `.git` is on another. */
function chooseDirectory(root: string, commonDir: string, id: string): string {
  const isSameDevice =
    statSync(existsSync(root) ? root : dirname(root)).dev === statSync(commonDir).dev;
  return isSameDevice ? join(commonDir, "baton", id) : join(root, `.baton-${id}`);
}

export class CheckoutTransaction {
  readonly journal: Journal;
  readonly #context: TransactionContext;

  constructor(
    context: TransactionContext,
    fields: Pick<
      Journal,
      "operation" | "root" | "commonDir" | "worktree" | "upstream" | "obsoleteDirectories"
    >,
  ) {
    const id = randomId().slice(0, 12);
    this.#context = context;
    this.journal = {
      ...fields,
      id,
      directory: chooseDirectory(fields.root, fields.commonDir, id),
      scratchDirectory: context.scratch.directory,
      update: null,
    };
    writeJournal(context.dataDirectory, this.journal);
  }

  #openGit(root: string, indexPath?: string): Git {
    const { env, signal } = this.#context;
    const git = new Git(root, env, indexPath ? { GIT_INDEX_FILE: indexPath } : {}, signal);
    return git.withConfig(TEMPORARY_INDEX_CONFIG);
  }

  /** Copies the objects of `commits` that only the scratch directory has into the repository. */
  async importObjects({ git, checkout, head }: Snapshot, commits: string[]): Promise<void> {
    const revisions = [...commits, ...(head ? [`^${head}`] : [])];
    const pack = await packObjects(git, revisions, Number.POSITIVE_INFINITY, "--local");
    await this.#openGit(checkout.root).text(["index-pack", "--stdin"], { input: pack ?? "" });
  }

  /** Adds the journal's worktree with no files and no index, and a detached HEAD at `commit`. */
  async addWorktree(origin: Checkout, commit: string): Promise<Checkout> {
    const { root, commonDir } = this.journal;
    await this.#openGit(origin.root).text(
      ["worktree", "add", "--quiet", "--detach", "--no-checkout", root, commit],
      { isAtomic: true },
    );
    const added = listLinkedWorktrees(commonDir).find((worktree) => worktree.root === root);
    if (added) return { ...origin, ...added };
    throw new BatonError("failed", `Git did not register the worktree ${root}.`);
  }

  /** Returns the signature of each file that it wrote. */
  async apply(update: Update): Promise<JournalUpdate["writes"]> {
    const { before, target, files, refs } = update;
    const { journal } = this;
    const { root, gitDir } = before.checkout;
    const paths = getIndexPaths(journal.id, gitDir);
    const writes = await this.#stage(update);

    this.#context.signal.throwIfAborted();
    journal.update = {
      gitDir,
      before: toHeadState(before),
      target: toHeadState(target),
      refs,
      hadIndex: existsSync(paths.index),
      removals: files.removals,
      directories: files.directories,
      writes,
    };
    writeJournal(this.#context.dataDirectory, journal);
    lockIndex(paths.lock, journal.id);
    this.#moveFiles(journal.update, before.startedAt);

    copyIndex(paths.index, paths.draft);
    await buildIndex(this.#openGit(root, paths.draft), update);
    if (journal.update.hadIndex) {
      copyIndex(paths.index, `${paths.backup}.draft`);
      renameSync(`${paths.backup}.draft`, paths.backup);
    }
    // Git writes no index while it has no entry to put in one.
    if (existsSync(paths.draft)) renameSync(paths.draft, paths.index);

    const git = this.#openGit(root);
    const reflogMessage = `baton ${journal.operation}`;
    await updateRefs(git, refs, reflogMessage);
    await moveHead(git, before, target, reflogMessage);
    return writes;
  }

  /**
   * Copies the uncommitted files that the update leaves in place, since git may not reproduce
   * their bytes. Returns their paths, whose backups follow those of `files.removals`.
   */
  backUpUncommittedFiles({ before, files }: Pick<Update, "before" | "files">): string[] {
    const removed = new Set(files.removals);
    const paths = [...before.changes]
      .filter(
        ([path, { to }]) =>
          isFile(to) && !removed.has(path) && before.disk.getKind(path) === "file",
      )
      .map(([path]) => path);
    for (const [offset, path] of paths.entries()) {
      const backup = getBackupPath(this.journal, files.removals.length + offset);
      copyExactly(resolvePath(this.journal.root, path), backup);
    }
    return paths;
  }

  async #stage({ before, target, files, backups }: Update): Promise<JournalUpdate["writes"]> {
    const { root, directory } = this.journal;
    const stagedRoot = getStagedRoot(this.journal);
    mkdirSync(join(directory, "old"), { recursive: true });
    writeFileSync(join(directory, ".gitignore"), "*\n");
    const paths = [...files.writes.keys()];
    const git = this.#openGit(root, this.#context.scratch.createPath());
    await stageFiles(
      git,
      target.workTree,
      paths.filter((path) => !backups?.has(path)),
      stagedRoot,
    );
    return paths.map((path) => {
      const staged = resolvePath(stagedRoot, path);
      const backup = backups?.get(path);
      if (backup) {
        mkdirSync(resolvePath(stagedRoot, getParentPath(path)), { recursive: true });
        copyExactly(backup, staged);
      } else if (before.disk.getKind(path) === "file")
        keepPermissions(resolvePath(root, path), staged);
      const signature = getFileSignature(staged);
      if (signature) return [path, signature];
      throw new BatonError("failed", `Git did not write ${decodePath(path)}. Check its filter.`);
    });
  }

  /** `plannedAt` is when the checkout was read. A file that has changed since is not what the plan replaces. */
  #moveFiles({ removals, directories, writes }: JournalUpdate, plannedAt: number): void {
    const { root } = this.journal;
    const changedError = (path: string) =>
      new BatonError(
        "failed",
        `${decodePath(path)} changed while Baton was working. Run the command again.`,
      );
    for (const [position, path] of removals.entries()) {
      const file = resolvePath(root, path);
      const stats = statPath(file);
      const isEdited =
        !stats ||
        (!stats.isDirectory() && stats.ctimeMs > plannedAt + 1 && stats.ctimeMs < Date.now() + 1);
      if (isEdited) throw changedError(path);
      renameSync(file, getBackupPath(this.journal, position));
    }
    for (const path of directories) mkdirSync(resolvePath(root, path), { recursive: true });
    for (const [path] of writes) {
      const file = resolvePath(root, path);
      if (statPath(file)) throw changedError(path);
      renameSync(resolvePath(getStagedRoot(this.journal), path), file);
    }
  }
}

/** Git's own lock, which keeps its commands out. The content tells recovery that it is Baton's. */
function lockIndex(lockPath: string, transactionId: string): void {
  try {
    writeFileSync(lockPath, transactionId, { flag: "wx" });
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
    throw new BatonError(
      "failed",
      `Another git command holds ${lockPath}. Run the command again when it is done.`,
    );
  }
}

/** Runs after the files are in place, since git takes their stat data. Other entries keep theirs, and their flags. */
async function buildIndex(indexGit: Git, { before, target, files }: Update): Promise<void> {
  const git = indexGit.withConfig({
    ...makeFiltersOptional(before.config),
    "core.sparseCheckout": "false",
  });
  const unregistered = before.intentToAdd.map((path): [string, string] => [parsePath(path), ""]);
  await setIndexEntries(
    git,
    [...new Map([...unregistered, ...files.indexEntries])],
    target.indexTree,
  );
  await writeIndexFlags(git, files.indexFlags, "set");
  const intended = target.intentToAdd
    .map(parsePath)
    .filter((path) => statPath(resolvePath(before.checkout.root, path)));
  if (intended.length > 0) {
    const flags = ["--intent-to-add", "--force", "--pathspec-from-file=-", "--pathspec-file-nul"];
    await git.text(["add", ...flags], { input: encodePathList(intended) });
  }
  // It only speeds up the next `git status`, so it may fail.
  if (files.indexEntries.size > 0) await git.maybe(["update-index", "-q", "--refresh"]);
}

/** The copy gets a new mtime, so that build tools notice it. */
function copyExactly(source: string | Buffer, target: string | Buffer): void {
  if (statPath(source)?.isSymbolicLink()) symlinkSync(readlinkSync(source, "buffer"), target);
  else copyFileSync(source, target, constants.COPYFILE_FICLONE);
}

/** Git knows only the executable bit, and would make a private file readable by all. */
function keepPermissions(replaced: Buffer, staged: Buffer): void {
  const [old, fresh] = [statPath(replaced), statPath(staged)];
  if (!old?.isFile() || !fresh?.isFile() || old.mode === fresh.mode) return;
  if ((old.mode & 0o100) === (fresh.mode & 0o100)) chmodSync(staged, old.mode & 0o777);
}
