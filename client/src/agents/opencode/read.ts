import type { Facts, NativeEvent } from "../adapter.ts";
import { note, outcome, said, toolCall } from "../common/events.ts";
import { asObject, asText, asTime, type Json, textsOf } from "../common/json.ts";

/** What a session is called until the model has named it. */
const PLACEHOLDER = /^(New|Child) session - \d{4}-/;

export function readOpencode(record: Json, facts: Facts): NativeEvent[] {
  if (record.session) {
    const { id, directory, title, parentID, time } = asObject(record.session);
    note(facts, { nativeId: id, cwd: directory, parentNativeId: parentID });
    if (!PLACEHOLDER.test(asText(title))) note(facts, { title });
    facts.createdAt = asTime(asObject(time).created);
  }
  const message = asObject(record.message);
  facts.cwd ||= asText(asObject(message.path).cwd);
  note(facts, { model: message.modelID });

  const part = asObject(record.part);
  const key = `${record.messageID} ${part.id}`;
  if (part.type === "tool") return readTool(part, key);
  if (part.type !== "text" || part.synthetic || part.ignored || record.isSummary) return [];
  return said(key, record.role === "user" ? "user" : "assistant", textsOf(part.text));
}

function readTool(part: Json, key: string): NativeEvent[] {
  const { status, input, output, error, metadata } = asObject(part.state);
  const call = { ...toolCall(asText(part.tool), input), key };
  if (status !== "completed" && status !== "error") return [call];
  return [
    call,
    ...outcome(key, {
      failed: status === "error" || Boolean(asObject(metadata).exit),
      refused: asText(error).includes("rejected permission"),
      output: asText(output ?? error),
    }),
  ];
}
