import type { Facts } from "../adapter.ts";
import { asObject, asText, type Json } from "../common/json.ts";

/** The directory that `record` moves the session to, or "". Claude Code repeats these records on exit. */
function readRelocation(record: Json, { memo, cwd }: Facts): string {
  if (record.type === "relocated") {
    const previous = memo.relocatedCwd;
    memo.relocatedCwd = asText(record.relocatedCwd);
    return memo.relocatedCwd === previous ? "" : memo.relocatedCwd;
  }
  if (record.type !== "worktree-state") return "";
  const worktree = asObject(record.worktreeSession);
  const { worktreePath: previous, originalCwd } = memo;
  memo.worktreePath = asText(worktree.worktreePath);
  memo.originalCwd = asText(worktree.originalCwd);
  if (memo.worktreePath) return memo.worktreePath === previous ? "" : memo.worktreePath;
  // `goesOnIn` is set if the worktree was removed while the session was closed.
  return asText(record.goesOnIn) || (cwd === previous ? asText(originalCwd) : "");
}

/** Sets `facts.cwd` to the session's directory. A record's own `cwd` is only its shell's, which `cd` changes. */
export function updateDirectory(record: Json, facts: Facts): void {
  const { memo } = facts;
  const destination = readRelocation(record, facts);
  // A copy that 0.2.0 wrote has another machine's relocations, so there the next `cwd` must confirm one.
  if (destination && facts.origin) memo.unconfirmedCwd = destination;
  else if (destination) facts.cwd = destination;
  const shellDirectory = asText(record.cwd);
  if (!shellDirectory) return;
  if (!facts.cwd || shellDirectory === memo.unconfirmedCwd) facts.cwd = shellDirectory;
  if (memo.unconfirmedCwd) memo.unconfirmedCwd = "";
}
