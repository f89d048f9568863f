import { deriveId } from "@baton/shared/ids";
import type { EventRecord } from "@baton/shared/records/kinds";
import type { Transcript } from "@baton/shared/records/parts";
import type { Facts } from "../agents/adapter.ts";
import { asTime } from "../agents/common/json.ts";
import { adapterFor } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { EventChain } from "../capture/event-chain.ts";
import { emptySummary } from "../capture/summary.ts";
import { baseRecords, basesOf, incomplete, requireBlobs } from "./archive.ts";
import { eventsUpTo } from "./branches.ts";

/** Every event up to a transcript's end, after those that the agent's own fork of a session inherits. */
export async function wholeHistory(baton: Baton, session: string, transcript: Transcript) {
  const { store } = baton;
  const own = eventsUpTo(
    store.records.ofSession(session, "message", "tool"),
    transcript.head?.id ?? null,
  );
  if (transcript.head && own[0]?.prev !== null) throw incomplete(session);

  const fork = store.records.ofSession(session, "copy").find(({ base }) => base);
  const bases = transcript.bases.length > 0 || !fork ? transcript.bases : basesOf(store, fork);
  await requireBlobs(
    baton,
    bases.flatMap(({ blobs }) => blobs),
  );
  // Never saved, so it goes by an id that no session has.
  const chain = new EventChain(store, deriveId("inherited"), {
    head: null,
    summary: emptySummary(),
  });
  const facts: Facts = { memo: {} };
  let position = 0;
  for (const record of baseRecords(store, bases)) {
    for (const event of adapterFor(fork?.agent ?? transcript.agent).read(record, facts, position++))
      chain.add(event, asTime(record.timestamp) ?? 0);
  }
  const events: EventRecord[] = [...chain.events(), ...own].filter(({ subagent }) => !subagent);
  return { events, missing: missingBases(bases) };
}

export const missingBases = (bases: Transcript["bases"]): string[] =>
  bases.some(({ blobs }) => blobs.length === 0) ? ["the session that it was forked from"] : [];
