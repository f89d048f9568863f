import type { Facts, NativeEvent } from "../adapter.ts";
import { chatCalls, keyByContent, note, said } from "../common/events.ts";
import { asObject, asText, asTime, type Json, textsOf } from "../common/json.ts";
import { openCalls } from "../common/open-calls.ts";

export function readHmharness(record: Json, facts: Facts, position: number): NativeEvent[] {
  const keyOf = (...words: string[]) =>
    keyByContent(facts, asText(record.time) || position, asText(record.t), ...words);
  const text = asText(record.text);
  // Results have no call id, and come in the order of the calls.
  const calls = openCalls(facts);

  switch (record.t) {
    case "session/start":
      facts.nativeId ||= asText(record.id);
      facts.createdAt ??= asTime(record.time);
      note(facts, {
        cwd: record.cwd,
        model: record.model,
        gitBranch: asObject(record.git).branch,
        forkedFromNativeId: record.forkedFrom,
      });
      return [];
    case "user":
      return said(keyOf(text), "user", textsOf(text));
    case "assistant": {
      note(facts, { model: record.model });
      const made = chatCalls(record.tool_calls).map(({ id, call }) => ({
        ...call,
        key: keyOf(id, call.input),
      }));
      calls.reset(made.map(({ name, key }) => [name, key]));
      return [...said(keyOf(text), "assistant", textsOf(text)), ...made];
    }
    case "approval": {
      const key = calls.keyOf(asText(record.tool));
      return key ? [{ type: "approval", key, granted: record.granted === true }] : [];
    }
    case "tool": {
      const [name, output] = [asText(record.name), asText(record.output)];
      return calls.close(
        name,
        { name, key: keyOf(name) },
        { failed: record.isError === true, output },
      );
    }
    default:
      return [];
  }
}
