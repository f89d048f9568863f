import { deriveId } from "@baton/shared/ids";
import type { Facts, NativeEvent } from "../adapter.ts";
import { keyByContent, note } from "../common/events.ts";
import { asObject, asText, type Json, textsOf } from "../common/json.ts";
import { completedItem, directCall, directResult, scriptedPlan } from "./tools.ts";

/** What Codex sends in the user's role by itself: instructions, or a block wrapped in one tag. */
const INJECTED = /^(# AGENTS\.md instructions|<([a-z_]+)[ >].*<\/\2>\s*$|<\/?image\b[^>]*>$)/s;

export function readCodex(record: Json, facts: Facts, position: number): NativeEvent[] {
  const payload = asObject(record.payload);
  const message = (from: "model" | "screen", role: unknown, texts: string[]) =>
    messageOnce(facts, {
      from,
      role,
      text: texts.join("\n\n"),
      stamp: asText(record.timestamp) || position,
    });

  if (record.type === "session_meta") noteSession(payload, facts);
  if (record.type === "turn_context") {
    note(facts, { model: payload.model, approvalMode: payload.approval_policy });
    updateDirectory(asText(payload.cwd), facts);
  }

  if (record.type === "response_item") {
    if (!payload.role) return readCall(payload, facts, position);
    if (asObject(record.metadata).compaction_output) return [];
    const texts = textsOf(payload.content);
    return message(
      "model",
      payload.role,
      payload.role === "user" ? texts.filter((text) => !INJECTED.test(text)) : texts,
    );
  }
  if (record.type !== "event_msg") return [];

  if (payload.type === "task_started") facts.isTurnRunning = true;
  if (payload.type === "task_complete" || payload.type === "turn_aborted")
    facts.isTurnRunning = false;
  if (payload.type === "thread_name_updated") facts.title = asText(payload.thread_name);
  if (payload.type === "user_message") return message("screen", "user", textsOf(payload.message));
  if (payload.type === "agent_message")
    return message("screen", "assistant", textsOf(payload.message));
  if (payload.type !== "item_completed") return [];

  const item = asObject(payload.item);
  if (item.type === "UserMessage") return message("screen", "user", textsOf(item.content));
  if (item.type === "AgentMessage") return message("screen", "assistant", textsOf(item.content));
  // An item that follows a direct call only repeats it.
  return facts.memo.callsDirectly && !asText(item.id).startsWith("exec-")
    ? []
    : completedItem(item);
}

/** `codex -C DIRECTORY resume` moves a session. Its branch and remote were those of the old directory. */
function updateDirectory(cwd: string, facts: Facts): void {
  // A fork can repeat its parent's turns, with the parent's directory.
  if (!cwd || cwd === facts.cwd || cwd === facts.memo.parentCwd) return;
  facts.cwd = cwd;
  facts.gitBranch = "";
  facts.remote = "";
}

/** A fork repeats its parent's `session_meta` after its own, so only the first counts. */
function noteSession(meta: Json, facts: Facts): void {
  if (facts.nativeId) {
    if (meta.id !== facts.nativeId) facts.memo.parentCwd = asText(meta.cwd);
    return;
  }
  const git = asObject(meta.git);
  const base = asObject(meta.history_base);
  const spawn = asObject(asObject(asObject(meta.source).subagent).thread_spawn);
  facts.nativeId = asText(meta.id);
  facts.origin = meta.baton_origin;
  facts.cwd = asText(meta.cwd);
  facts.gitBranch = asText(git.branch);
  facts.remote = asText(git.repository_url);
  facts.parentNativeId = asText(spawn.parent_thread_id ?? meta.parent_thread_id);
  facts.forkedFromNativeId = asText(meta.forked_from_id);
  facts.memo.hasItems = meta.history_mode === "paginated";
  if (Number.isSafeInteger(base.end_byte_offset)) {
    facts.base = { nativeId: asText(base.thread_id), bytes: Number(base.end_byte_offset) };
  }
}

interface Said {
  from: "model" | "screen";
  role: unknown;
  text: string;
  stamp: string | number;
}

/**
 * Codex writes most messages twice, as sent to the model and as shown on screen, in either order.
 * Some rollouts have only one of the two, so the first is taken and its twin is passed over.
 */
function messageOnce(facts: Facts, { from, role, text, stamp }: Said): NativeEvent[] {
  if (!text || (role !== "user" && role !== "assistant")) return [];
  const { memo } = facts;
  const isTwin = memo.unpaired === `${role} ${from === "model" ? "screen" : "model"}`;
  memo.unpaired = isTwin ? "" : `${role} ${from}`;
  if (isTwin) return [];
  if (role === "user" && facts.parentNativeId) {
    facts.lastResortTitle ||= text.slice(0, 1000);
    return [];
  }
  return [{ type: "message", key: keyByContent(facts, stamp, role, text), role, text }];
}

function readCall(payload: Json, { memo }: Facts, position: number): NativeEvent[] {
  const type = asText(payload.type);
  if (type.endsWith("_output")) return directResult(payload);
  if (!type.endsWith("_call")) return [];
  const key =
    asText(payload.call_id) || asText(payload.id) || deriveId(JSON.stringify(payload), position);
  if (memo.hasItems && payload.name === "wait") return [];

  memo.callsDirectly = !(memo.hasItems && type === "custom_tool_call" && payload.name === "exec");
  const call = memo.callsDirectly ? directCall(payload) : scriptedPlan(asText(payload.input));
  return call ? [{ ...call, key }] : [];
}
