import { LIMITS } from "@baton/shared/limits";
import type { BatonRecord, RecordOf } from "@baton/shared/records/kinds";
import { blobsOf, type Placed } from "@baton/shared/records/placement";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { Outcome } from "@baton/shared/wire/protocol";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { enforceExclusions } from "../privacy/exclusions.ts";
import type { Entry, Selection } from "../store/outbox.ts";
import { uploadBlobs } from "./blobs.ts";
import { keptLocalTest } from "./kept-local.ts";
import { noteUsage, unlessFull } from "./room.ts";

/** One batch is sealed while the server commits another and a third is on the wire. */
const FULL_PACE = { inFlight: 3, batchRecords: LIMITS.batchRecords };
/** One session is too few records to overlap in batches of that size. */
const SESSION_PACE = { ...FULL_PACE, batchRecords: 500 };
const GENTLE_PACE = { inFlight: 1, batchRecords: 500 };
const KEYS_PER_ROUND = 50_000;
const FULL_RETRY_MS = 60_000;
const ENTRIES_PER_READ = 250;

const REFUSALS: Partial<Record<Outcome, string>> = {
  missing_blobs: "their transcript or git data is on neither this device nor the server",
  too_large: `they are over the limit of ${LIMITS.envelopeBytes} bytes or ${LIMITS.blobsPerRecord} blobs`,
  malformed: "the server cannot read their format; update the server",
};

interface Sealed extends Entry {
  envelope: Buffer;
  blobs: string[];
}

export interface PushOptions extends Selection {
  lanes?: readonly Lane[];
  /** One small batch at a time, so that the server and the store stay free for other work. */
  gently?: boolean;
  /** It may use the room that a quota keeps for handoffs. */
  reserved?: boolean;
}

/**
 * Sends what is pending, and returns how many records were accepted. If the server has no room, the
 * rest waits, and only deletions, rules and handoffs go.
 */
export async function push(baton: Baton, link: Link, options: PushOptions = {}): Promise<number> {
  const { store } = baton;
  enforceExclusions(store);
  const tally = { done: 0 };
  const attempt = (part: PushOptions) => unlessFull(pushPending(baton, link, part, tally));
  async function tryEverything(): Promise<void> {
    const error = await attempt(options);
    link.full = error ? { error, retryAt: baton.now() + FULL_RETRY_MS } : undefined;
    if (error || !(options.session || options.lanes || options.afterKey))
      store.settings.set("noRoom", error?.message ?? null);
  }

  if (baton.now() >= (link.full?.retryAt ?? 0)) await tryEverything();
  if (!link.full) return tally.done;
  const before = tally.done;
  await pushPending(baton, link, { lanes: ["urgent"], kinds: ["tombstone"] }, tally);
  if (tally.done > before) await tryEverything();
  const handoffs = store.outbox.entries(
    store.outbox.pending("urgent", KEYS_PER_ROUND, { kinds: ["handoff"] }),
  );
  await attempt({ lanes: ["urgent"], kinds: ["exclusion", "mark", "membership"], reserved: true });
  for (const session of new Set(
    handoffs.map(({ body }) => (JSON.parse(body) as RecordOf<"handoff">).session),
  ))
    await attempt({ session, reserved: true });
  return tally.done;
}

async function pushPending(
  baton: Baton,
  link: Link,
  options: PushOptions,
  tally: { done: number },
): Promise<void> {
  const { store } = baton;
  const { inFlight, batchRecords } = options.gently
    ? GENTLE_PACE
    : options.session
      ? SESSION_PACE
      : FULL_PACE;
  for (const lane of options.lanes ?? LANES) {
    let keys: number[];
    do {
      keys = store.outbox.pending(lane, KEYS_PER_ROUND, options);
      const batches = sealedBatches(baton, link, keys, batchRecords);
      // The senders share one generator. A failure in one closes it, which winds down the others.
      const senders = Array.from(
        { length: Math.min(inFlight, Math.ceil(keys.length / ENTRIES_PER_READ)) },
        async (_, place) => {
          for (let turn = 0; turn < place; turn++) await letRequestsOut();
          for (const batch of batches) {
            const accepted = await send(baton, link, { lane, reserved: options.reserved }, batch);
            tally.done += accepted;
            baton.progress({ task: "Sending", done: tally.done });
          }
        },
      );
      for (const result of await Promise.allSettled(senders)) {
        if (result.status === "rejected") throw result.reason;
      }
    } while (keys.length === KEYS_PER_ROUND);
  }
}

/** Sealing and storing block the thread, so a request that is to overlap with them leaves first. */
export const letRequestsOut = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

const placeOf = ({ kind, id, session, body }: Entry): Placed =>
  kind === "message" || kind === "tool" || kind === "observation"
    ? { kind, id, session }
    : JSON.parse(body);

function* sealedBatches(
  { store }: Baton,
  { sealer }: Link,
  keys: number[],
  batchRecords: number,
): Generator<Sealed[]> {
  const isKeptLocal = store.settings.get("keptLocal")?.length ? keptLocalTest(store) : null;
  let batch: Sealed[] = [];
  let bytes = 0;
  for (let start = 0; start < keys.length; start += ENTRIES_PER_READ) {
    const local: Entry[] = [];
    for (const entry of store.outbox.entries(keys.slice(start, start + ENTRIES_PER_READ))) {
      const parsed: BatonRecord | null = isKeptLocal && JSON.parse(entry.body);
      if (parsed && isKeptLocal?.(parsed)) {
        local.push(entry);
        continue;
      }
      const record = parsed ?? placeOf(entry);
      const envelope = sealer.sealRecord({ record, version: entry.version, body: entry.body });
      if (envelope.length > LIMITS.envelopeBytes) {
        store.outbox.setAside(entry, String(REFUSALS.too_large));
        continue;
      }
      batch.push({ ...entry, envelope, blobs: blobsOf(record) });
      bytes += envelope.length;
      if (batch.length < batchRecords && bytes < LIMITS.batchBytes) continue;
      yield batch;
      batch = [];
      bytes = 0;
    }
    if (local.length > 0) store.transaction(() => store.outbox.keepLocal(local));
  }
  if (batch.length > 0) yield batch;
}

async function send(
  baton: Baton,
  link: Link,
  way: { lane: Lane; reserved: boolean | undefined },
  batch: Sealed[],
  isRetry = false,
): Promise<number> {
  const { store } = baton;
  await uploadBlobs(
    baton,
    link,
    batch.flatMap(({ blobs }) => blobs),
    way.reserved,
  );
  const envelopes = batch.map(({ envelope }) => envelope);
  const { outcomes, receipt, usage } = await link.api.call("push", {
    digest: link.digest,
    ...way,
    envelopes,
  });

  const accepted: Sealed[] = [];
  const again: Sealed[] = [];
  store.transaction(() => {
    batch.forEach((entry, index) => {
      const outcome = outcomes[index] ?? "malformed";
      const refusal = REFUSALS[outcome];
      // An erased record counts as done: the tombstone that erased it comes with the next pull.
      if (!refusal) accepted.push(entry);
      else if (outcome === "missing_blobs" && !isRetry) again.push(entry);
      else if (
        outcome !== "missing_blobs" ||
        !store.records.dropIfHollow(JSON.parse(entry.body), entry.version)
      ) {
        store.outbox.setAside(entry, refusal);
      }
    });
    store.outbox.acknowledge(accepted, way.lane, receipt);
    noteUsage(store, link.account.space, usage);
    store.blobs.sendAgain(again.flatMap(({ blobs }) => blobs));
  });
  return accepted.length + (again.length > 0 ? await send(baton, link, way, again, true) : 0);
}
