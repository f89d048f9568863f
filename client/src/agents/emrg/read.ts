import type { Facts, NativeEvent } from "../adapter.ts";
import { chatCalls, keyByContent, said, toolCall } from "../common/events.ts";
import { asText, type Json, textsOf } from "../common/json.ts";
import { openCalls } from "../common/open-calls.ts";

export function readEmrg(record: Json, facts: Facts, position: number): NativeEvent[] {
  const keyOf = (...words: string[]) =>
    keyByContent(facts, asText(record.timestamp) || position, ...words);
  const calls = openCalls(facts);
  const { role, type = "message" } = record;
  const [id, name] = [asText(record.tool_call_id), asText(record.tool_name)];
  const texts = textsOf(record.content);

  if (type === "message" && (role === "user" || role === "assistant")) {
    const made = chatCalls(record.tool_calls).map(({ id, call }) => ({
      id,
      call: { ...call, key: keyOf("call", id) },
    }));
    if (role === "assistant") calls.reset(made.map(({ id, call }) => [id, call.key]));
    facts.memo.embedsCalls = made.length > 0;
    return [...said(keyOf(role, ...texts), role, texts), ...made.map(({ call }) => call)];
  }
  // Old sessions have a record for each call, whether or not the message holds them too.
  if (type === "tool_call" && !facts.memo.embedsCalls) {
    const key = keyOf("call", id);
    calls.add([id, key]);
    return [{ ...toolCall(name, record.arguments), key }];
  }
  if (type !== "tool_result") return [];
  return calls.close(
    id,
    { name, key: keyOf("result", id) },
    { failed: Boolean(record.error), output: texts.join("\n") },
  );
}
