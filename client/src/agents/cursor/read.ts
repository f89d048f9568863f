import { deriveId } from "@baton/shared/ids";
import type { Facts, NativeEvent } from "../adapter.ts";
import { note, outcome, said, toolCall } from "../common/events.ts";
import { asObject, asObjects, asText, asTime, type Json, textsOf } from "../common/json.ts";

const QUERY = /<user_query>\s*(.*?)\s*<\/user_query>/s;
/** A block of context that Cursor sends in the user's role. */
const INJECTED = /^\s*<([a-z_]+)>.*<\/[a-z_]+>\s*$/s;

export function readCursor(record: Json, facts: Facts, position: number): NativeEvent[] {
  if (record.chat) {
    const { name, cwd, createdAt, lastUsedModel, parent } = asObject(record.chat);
    note(facts, { cwd, model: lastUsedModel, parentNativeId: parent });
    if (name !== "New Agent") note(facts, { title: name });
    facts.createdAt = asTime(createdAt);
  }
  if (record.bubble) return readBubble(asObject(record.bubble), asText(record.id));

  const { content } = asObject(record.message);
  const texts = textsOf(
    typeof content === "string"
      ? content
      : asObjects(content).filter(({ type }) => type !== "reasoning"),
  );
  const key =
    asText(record.id) ||
    deriveId(asText(record.role), ...texts, asText(record.timestamp) || position);
  const tools = asObjects(content).flatMap((block, index) => readBlock(block, `${key}:${index}`));
  if (record.role === "user") {
    facts.cwd ||= /^\s*<user_info>.*?^Workspace Path: ([^\r\n]+)/ms.exec(texts[0] ?? "")?.[1] ?? "";
    const typed = texts.flatMap(
      (text) => QUERY.exec(text)?.[1] ?? (INJECTED.test(text) ? [] : text),
    );
    return [...tools, ...said(key, "user", typed)];
  }
  // The marker stands where reasoning was.
  const shown = texts.map((text) => text.replace(/\s*\[REDACTED\]$/, "")).filter(Boolean);
  if (record.role === "assistant") return [...said(key, "assistant", shown), ...tools];
  return record.role === "tool" ? tools : [];
}

const asOutput = (result: unknown) =>
  typeof result === "string" || Array.isArray(result)
    ? textsOf(result).join("\n")
    : (JSON.stringify(result) ?? "");

/** Transcripts spell calls as Anthropic's API does, and the command line's store as Vercel's does. */
function readBlock(block: Json, place: string): NativeEvent[] {
  const key = asText(block.toolCallId ?? block.tool_use_id ?? block.id) || place;
  if (block.type === "tool_use" || block.type === "tool-call")
    return [{ ...toolCall(asText(block.name ?? block.toolName), block.input ?? block.args), key }];
  if (block.type !== "tool_result" && block.type !== "tool-result") return [];
  const output = asOutput(block.result ?? block.content);
  return outcome(key, {
    failed: Boolean(block.is_error ?? block.isError) || /^Exit code: -?[1-9]/.test(output),
    output,
  });
}

function readBubble({ type, text, toolFormerData }: Json, key: string): NativeEvent[] {
  const { name, rawArgs, params, result, status, userDecision } = asObject(toolFormerData);
  // The editor saves an answer as it streams.
  const events = said(key, type === 1 ? "user" : "assistant", textsOf(text)).map((event) => ({
    ...event,
    replaces: true,
  }));
  if (!asText(name)) return events;
  const failed = status === "error" || status === "cancelled";
  return [
    ...events,
    { ...toolCall(asText(name), rawArgs || params), key },
    ...(userDecision
      ? [{ type: "approval" as const, key, granted: userDecision === "accepted" }]
      : []),
    ...(failed || status === "completed" || result
      ? outcome(key, { failed, output: asOutput(result) })
      : []),
  ];
}
