// What `undo` needs. It lies in the resume's transaction directory, beside the files that were replaced.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Baseline } from "../git/baseline.ts";
import type { IndexFlag } from "../git/index-entries.ts";
import { type RefUpdate, writeJsonDurably } from "../git/restore/journal.ts";
import type { TreeState } from "../git/snapshot.ts";
import type { CheckoutState } from "../store/checkout-states.ts";

/** Stored as JSON. */
export interface UndoRecord {
  /** The handoff or checkpoint, and the session, that were resumed. */
  savedId: string;
  session: string;
  /** The working tree that the resume brought. */
  resumed: Pick<TreeState, "head" | "workTree">;
  /** Null if the resume added the worktree. */
  before: TreeState | null;
  refs: RefUpdate[];
  /** The branch whose upstream the resume set. */
  trackingBranch: string | null;
  /** The former file at `backups[n]` is `old/n` in the same directory. */
  backups: string[];
  writes: string[];
  /** The paths that had uncommitted changes before the resume. */
  changedPaths: string[];
  /** What no snapshot saw before the resume. A directory ends in `/`. */
  invisiblePaths: string[];
  /** The files that the resume left as they were, although the incoming ones differ. */
  keptPaths: string[];
  flags: [path: string, flags: IndexFlag[]][];
  baseline: Baseline | null;
  sessions: CheckoutState["sessions"];
}

const getRecordPath = (directory: string) => join(directory, "undo.json");

export const writeUndoRecord = (directory: string, record: UndoRecord): void =>
  writeJsonDurably(getRecordPath(directory), record);

export function readUndoRecord(directory: string): UndoRecord | null {
  const path = getRecordPath(directory);
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as UndoRecord) : null;
}
