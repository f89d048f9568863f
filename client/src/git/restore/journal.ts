// What an update of a checkout is about to do, on disk before it begins.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** Null stands for a ref that does not exist. */
export interface RefUpdate {
  name: string;
  from: string | null;
  to: string | null;
}

export interface HeadState {
  head: string | null;
  branch: string | null;
  indexTree: string;
}

export interface JournalUpdate {
  gitDir: string;
  before: HeadState;
  target: HeadState;
  refs: RefUpdate[];
  hadIndex: boolean;
  /** The file at `removals[n]` moves to `old/n` in the transaction's directory. */
  removals: string[];
  directories: string[];
  /** Each file moves in from its path under `new/` there. */
  writes: [path: string, signature: string][];
}

/** Stored as JSON. */
export interface Journal {
  id: string;
  operation: "resume" | "undo";
  root: string;
  commonDir: string;
  /** Holds the staged files and the replaced ones. It is on the checkout's filesystem. */
  directory: string;
  scratchDirectory: string;
  /** Whether the transaction adds the worktree at `root`, or removes it. */
  worktree: "add" | "remove" | null;
  /** The upstream to give a branch once the transaction has committed. A null `name` unsets it. */
  upstream: { branch: string; name: string | null } | null;
  /** What to delete once the transaction has committed. */
  obsoleteDirectories: string[];
  /** Null until the files are staged, and the checkout is untouched until then. */
  update: JournalUpdate | null;
}

/** It exists only while it holds a journal, so one `stat` tells a command that there is none. */
export const getJournalDirectory = (dataDirectory: string): string =>
  join(dataDirectory, "journals");

export const hasJournals = (dataDirectory: string): boolean =>
  existsSync(getJournalDirectory(dataDirectory));

export const getStagedRoot = ({ directory }: Pick<Journal, "directory">): string =>
  join(directory, "new");
export const getBackupPath = (
  { directory }: Pick<Journal, "directory">,
  position: number,
): string => join(directory, "old", String(position));

/** Beside the real index, so that a rename swaps them. */
export function getIndexPaths(id: string, gitDir: string) {
  const index = join(gitDir, "index");
  const [draft, backup] = [`${index}.baton-new-${id}`, `${index}.baton-old-${id}`];
  return { index, lock: `${index}.lock`, draft, backup };
}

export function writeJsonDurably(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.draft`, JSON.stringify(value), { flush: true, mode: 0o600 });
  renameSync(`${path}.draft`, path);
  if (process.platform === "win32") return;
  const descriptor = openSync(dirname(path), "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function writeJournal(dataDirectory: string, journal: Journal): void {
  writeJsonDurably(join(getJournalDirectory(dataDirectory), `${journal.id}.json`), journal);
}

export function readJournals(dataDirectory: string): Journal[] {
  const directory = getJournalDirectory(dataDirectory);
  return (existsSync(directory) ? readdirSync(directory) : [])
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(directory, name), "utf8")) as Journal);
}

/** Deletes the journals with these ids, and the directory once no other is left. */
export function deleteJournals(dataDirectory: string, ids: string[]): void {
  const directory = getJournalDirectory(dataDirectory);
  for (const id of ids) rmSync(join(directory, `${id}.json`), { force: true });
  if (readJournals(dataDirectory).length === 0) rmSync(directory, { recursive: true, force: true });
}
