// What Baton writes into the copies that it plants, so that they are known even to an empty store.
import type { Head } from "@baton/shared/records/parts";
import { asObject, asText, type Json } from "../agents/common/json.ts";

const idIn = (value: unknown) => /^[0-9a-f]{32}$/.exec(asText(value))?.[0];

/** An agent's own fork of a planted copy may repeat the origin, but under another native id. */
export function originalSession(origin: unknown, nativeId: string): string | undefined {
  return asObject(origin).nativeId === nativeId ? idIn(asObject(origin).session) : undefined;
}

/** If this record only retells the session's turns, the last of those. */
export function carriedHead({ batonCarried }: Json, session: string): Head | undefined {
  if (!batonCarried) return undefined;
  const mark = asObject(batonCarried);
  const { id, depth } = asObject(mark.head);
  const event = mark.session === session && Number.isSafeInteger(depth) && idIn(id);
  return event ? { id: event, depth: Number(depth) } : undefined;
}
