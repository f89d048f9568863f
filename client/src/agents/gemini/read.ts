import type { Facts, NativeEvent } from "../adapter.ts";
import { note, outcome, said, toolCall } from "../common/events.ts";
import {
  asObject,
  asObjects,
  asText,
  asTime,
  type Json,
  textsOf,
  withPlainKeywords,
} from "../common/json.ts";

/** Text in the user's role that nobody typed. */
const INJECTED =
  /^\s*(<(session|hook)_context>|I ran the following shell command:\n|System: (Potential loop|Please continue))/;
/** A headless run puts it before the prompt, in the same text. */
const HOOK_CONTEXT = /^\s*<hook_context>.*?<\/hook_context>\s*/s;
const COMPACTED = /^\s*<(state_snapshot|scratchpad)>/;
const FIRST_FOLDER = /\*\*Workspace Directories:\*\*\n\s+\S (.+)/;

/** The file is a log of operations on a list of messages. */
export function readGemini(record: Json, facts: Facts, position: number): NativeEvent[] {
  if (typeof record.$rewindTo === "string") return [{ type: "rewind", key: record.$rewindTo }];
  if (typeof record.type === "string") return readMessage(record, facts, String(position));

  const { memo } = facts;
  const header = record.$set ? asObject(record.$set) : record;
  facts.nativeId ||= asText(header.sessionId);
  facts.createdAt ??= asTime(header.startTime);
  note(facts, { title: header.summary });
  // Once there are turns, a new list only restates them, after a compaction under other ids.
  const messages = memo.hasTurns ? [] : asObjects(header.messages);
  memo.isRestating = false;
  return messages.flatMap((message, index) =>
    readMessage(withPlainKeywords(message), facts, `${position}:${index}`),
  );
}

function readMessage(message: Json, facts: Facts, place: string): NativeEvent[] {
  const { memo } = facts;
  const key = asText(message.id) || place;
  const texts = spoken(message.displayContent ?? message.content);
  // A compaction appends its summary, then the turns that it keeps, again under new ids.
  if (message.type === "user" && COMPACTED.test(texts[0] ?? "")) memo.isRestating = true;
  else if (message.tokens) memo.isRestating = false;
  if (memo.isRestating) return [];

  let events: NativeEvent[] = [];
  if (message.type === "user") {
    facts.cwd ||= FIRST_FOLDER.exec(texts[0] ?? "")?.[1] ?? "";
    events = [
      ...said(
        key,
        "user",
        texts
          .map((text) => text.replace(HOOK_CONTEXT, ""))
          .filter((text) => /\S/.test(text) && !INJECTED.test(text)),
      ),
      ...resultsIn(message.content),
    ];
  } else if (message.type === "gemini") {
    note(facts, { model: message.model });
    events = [
      ...said(key, "assistant", texts),
      ...asObjects(message.toolCalls).flatMap((call, index) => readCall(call, `${key}:${index}`)),
    ];
  }
  memo.hasTurns ||= events.length > 0;
  const at = asTime(message.timestamp);
  return events.map((event) => ({ ...event, at, replaces: true }));
}

const spoken = (content: unknown) =>
  textsOf(
    typeof content === "string"
      ? content
      : asObjects([content].flat()).filter(({ thought }) => !thought),
  );

function readCall({ id, name, args, result, status }: Json, place: string): NativeEvent[] {
  const key = asText(id) || place;
  const responses = asObjects(result).map(({ functionResponse }) => asObject(functionResponse));
  const response = responses.find(({ id }) => id === key) ?? responses[0];
  const failed = status === "error" || status === "cancelled";
  return [
    { ...toolCall(asText(name), args), key },
    ...(response || failed || status === "success"
      ? resultOf(key, response?.response, failed)
      : []),
  ];
}

const resultsIn = (content: unknown) =>
  asObjects(content).flatMap(({ functionResponse }) => {
    const { id, response } = asObject(functionResponse);
    return id ? resultOf(asText(id), response, false) : [];
  });

function resultOf(key: string, response: unknown, failed: boolean): NativeEvent[] {
  const { output, error } = asObject(response);
  const text = asText(error ?? output).replace(
    /^<untrusted_context>\n|\n<\/untrusted_context>$/g,
    "",
  );
  return outcome(key, {
    // A command that fails is still a call that succeeded.
    failed:
      failed ||
      Boolean(error) ||
      /\nExit Code: -?[1-9]\d*(\n[A-Z][\w ]+: .*)*$/.test(text.slice(-300)),
    refused: asText(error).includes("User denied"),
    output: text.replace(/^Output: |\nProcess Group PGID: \d+$/g, ""),
  });
}
