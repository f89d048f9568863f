import { deriveId } from "@baton/shared/ids";
import type { PlanChange } from "@baton/shared/records/parts";
import type { Facts, NativeEvent, ToolCall } from "../adapter.ts";
import { note, outcome, toolCall } from "../common/events.ts";
import { asObject, asObjects, asText, type Json, textsOf } from "../common/json.ts";
import { updateDirectory } from "./relocation.ts";

/** Text in the user's role that nobody typed. */
const INJECTED =
  /^\s*(<(command-|local-command|task-notification|system-reminder|bash-(input|stdout|stderr)|ide_|user-prompt-submit-hook|teammate-message)|\[Request interrupted)/;

const REFUSED =
  /^(The user doesn't want to (proceed|take)|Claude requested permissions? to .*but you haven't granted)/;

export const ORIGIN_RECORD = "baton-origin";
export const PLAN_PATH = /[\\/]plans[\\/]([\w-]+)\.md$/;

export function readClaude(record: Json, facts: Facts, position: number): NativeEvent[] {
  noteFacts(record, facts);
  noteTurn(record, facts);
  const { content } = asObject(record.message);
  const subagent = record.isSidechain === true;
  const message = (role: "user" | "assistant", texts: string[]): NativeEvent[] => {
    if (texts.length === 0 || subagent) return [];
    const text = texts.join("\n\n");
    const key = asText(record.uuid) || deriveId(text, asText(record.timestamp) || position);
    return [{ type: "message", key, role, text }];
  };
  const typed = (from: unknown) => textsOf(from).filter((text) => !INJECTED.test(text));
  const blocks = (type: string) => asObjects(content).filter((block) => block.type === type);

  if (record.type === "assistant") {
    const calls = blocks("tool_use").map((block, index) => ({
      ...callIn(block),
      key: asText(block.id) || `${asText(record.uuid) || position}:${index}`,
      subagent,
    }));
    // Claude Code fills gaps, such as an unanswered prompt, with replies that no model gave.
    const isFiller = asObject(record.message).model === "<synthetic>" && !record.isApiErrorMessage;
    return [...message("assistant", isFiller ? [] : textsOf(content)), ...calls];
  }
  if (record.type === "attachment") {
    const { type, prompt, commandMode = "prompt", origin, isMeta } = asObject(record.attachment);
    const wasQueued = type === "queued_command" && commandMode === "prompt" && !isMeta;
    return wasQueued && isHuman(origin) ? message("user", typed(prompt)) : [];
  }
  if (record.type !== "user") return [];

  const results = blocks("tool_result");
  if (results.length > 0) {
    return results.flatMap((block): NativeEvent[] => {
      const failed = block.is_error === true;
      const output = textsOf(block.content).join("\n");
      return outcome(asText(block.tool_use_id), {
        failed,
        output,
        refused: failed && REFUSED.test(output),
      });
    });
  }
  if (record.isMeta || record.isCompactSummary || !isHuman(record.origin)) return [];
  facts.lastResortTitle ||= slashCommand(textsOf(content)[0] ?? "");
  return message("user", typed(content));
}

const isHuman = (origin: unknown) => (asObject(origin).kind ?? "human") === "human";

function slashCommand(text: string): string {
  const part = (name: string) => new RegExp(`<command-${name}>([^<]*)`).exec(text)?.[1] ?? "";
  return text.startsWith("<command-") ? `${part("name")} ${part("args")}`.trim() : "";
}

/** Text can come before a tool call in the same response, and Esc ends a turn with no answer. */
function noteTurn({ type, message, isSidechain, isMeta }: Json, facts: Facts): void {
  if ((type !== "user" && type !== "assistant") || isSidechain || isMeta) return;
  const { content, stop_reason: stopReason } = asObject(message);
  const isInterrupted = type === "user" && textsOf(content)[0]?.startsWith("[Request interrupted");
  if (isInterrupted) facts.isTurnRunning = false;
  else if (stopReason === "tool_use") facts.isTurnRunning = true;
  else facts.isTurnRunning = undefined;
}

function noteFacts(record: Json, facts: Facts): void {
  const { memo } = facts;
  updateDirectory(record, facts);
  note(facts, { gitBranch: record.gitBranch, approvalMode: record.permissionMode });
  const model = asText(asObject(record.message).model);
  if (model && model !== "<synthetic>" && !record.isSidechain) facts.model = model;

  if (record.type === ORIGIN_RECORD) facts.origin ??= record.origin;
  if (record.type === "custom-title") memo.namedByUser = true;
  const title = memo.namedByUser ? record.customTitle : record.aiTitle;
  if (asText(title)) facts.title = asText(title);

  const planPath = asText(asObject(record.attachment).planFilePath);
  const plan = PLAN_PATH.exec(planPath)?.[1] ?? asText(record.slug);
  if (/^[\w-]+$/.test(plan)) memo.plan = plan;
}

function callIn({ name, input }: Json): ToolCall {
  const call = toolCall(asText(name), input);
  call.plan ??= taskChange(call.name, asObject(input));
  return call;
}

const TASK_UPDATES = new Map<unknown, "finish" | "reopen" | "remove">([
  ["completed", "finish"],
  ["pending", "reopen"],
  ["in_progress", "reopen"],
  ["deleted", "remove"],
]);

function taskChange(tool: string, input: Json): PlanChange | undefined {
  if (tool === "TaskCreate") return { op: "add", text: asText(input.subject) };
  const op = tool === "TaskUpdate" && TASK_UPDATES.get(input.status);
  return op ? { op, id: String(input.taskId) } : undefined;
}
