import { asObject, asText, type Json } from "../common/json.ts";

/** A session in the shape of `opencode export`. */
export interface Exported {
  info: Json;
  messages: { info: Json; parts: Json[] }[];
}

/** Begins the random end of each id that Baton makes. opencode keeps no field that it does not know. */
export const PLANTED = "Baton0";
const isPlanted = (id: unknown) => asText(id).startsWith(PLANTED, "prt_".length + 12);

/** Still being streamed, so its text or arguments will change. */
const isUnsettled = ({ type, time, state }: Json) =>
  type === "tool"
    ? asObject(state).status === "pending"
    : (type === "text" || type === "reasoning") && "start" in asObject(time) && !asObject(time).end;

/** The session, then each message followed by its parts. Parts repeat what reading them takes. */
export function* rowsOf({ info, messages }: Exported): Generator<[string, Json]> {
  const { origin, mark } = asObject(asObject(info.metadata).baton);
  yield ["session", { session: info, batonOrigin: origin }];
  for (const [index, { info: message, parts }] of messages.entries()) {
    const { role, time, summary } = message;
    const { created, completed } = asObject(time);
    const isLive =
      role === "assistant" &&
      !completed &&
      messages.slice(index + 1).every(({ info }) => info.role === "user");
    yield [asText(message.id), { message }];
    for (const part of parts) {
      if (isLive && isUnsettled(part)) break;
      const batonCarried = isPlanted(part.id) ? mark : undefined;
      const isSummary = summary === true || undefined;
      yield [
        `${message.id} ${part.id}`,
        { timestamp: created, messageID: message.id, role, isSummary, batonCarried, part },
      ];
    }
  }
}
