import { LIMITS } from "@baton/shared/limits";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { Proof, ResponseOf } from "@baton/shared/wire/protocol";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import type { Receipt } from "../store/outbox.ts";
import type { Store } from "../store/store.ts";
import { letRequestsOut } from "./push.ts";

/** Null if it cannot be read. `isNew` says whether it changed the store. */
export function takeEnvelope({ records }: Store, { sealer }: Link, envelope: Buffer) {
  const opened = sealer.openRecord(envelope);
  return (
    opened && {
      id: opened.record.id,
      version: opened.version,
      isNew: records.receive(opened.record, opened.version, opened.body),
    }
  );
}

/** Returns how many records changed the store. What cannot be read yet is parked. */
function apply(store: Store, link: Link, envelopes: Buffer[]): number {
  let changed = 0;
  for (const envelope of envelopes) {
    const taken = takeEnvelope(store, link, envelope);
    if (!taken) store.parked.add(envelope);
    else if (taken.isNew) changed++;
  }
  return changed;
}

export function retryParked({ store }: Baton, link: Link): void {
  if (store.parked.count() > 0)
    store.transaction(() =>
      store.parked.retry((envelope) => takeEnvelope(store, link, envelope) !== null),
    );
}

export const cursorOf = (store: Store, lane: Lane): Proof | null =>
  store.settings.get(`cursor:${lane}`) ?? null;

interface Page {
  lane: Lane;
  from: Proof | null;
  cursor: Proof | null;
  envelopes: Buffer[];
  proven: Receipt[];
}

/**
 * Stores a page with its cursor, and returns how many records it changed. Null if another process
 * moved the cursor, perhaps back to zero, so that the page no longer follows it.
 */
export function applyPage(
  { store }: Baton,
  link: Link,
  { lane, from, cursor, envelopes, proven }: Page,
): number | null {
  if (proven.length === 0 && cursor?.token === from?.token) return 0;
  return store.transaction(() => {
    if (cursorOf(store, lane)?.token !== from?.token) return null;
    store.settings.set(`cursor:${lane}`, cursor);
    store.outbox.confirm(proven);
    return apply(store, link, envelopes);
  });
}

/**
 * Reads a lane to its end, or for one page, and marks as synced every push that the cursor has
 * passed. The next page is on its way while one is being stored.
 */
export async function pull(baton: Baton, link: Link, lane: Lane, extent: "all" | "page" = "all") {
  const { store } = baton;
  const ask = (from: Proof | null) => {
    const receipts = store.outbox.receipts(lane);
    const answer = link.api.call("pull", { digest: link.digest, lane, cursor: from, receipts });
    // It is awaited later, or abandoned if storing the page before it fails.
    answer.catch(() => {});
    return { from, receipts, answer };
  };

  let done = 0;
  for (let request = ask(cursorOf(store, lane)); ;) {
    const { from, receipts } = request;
    const page = await request.answer;
    const ahead = page.more && extent === "all" ? ask(page.cursor) : null;
    baton.progress({ task: "Receiving", done, expected: page.envelopes.length });
    if (ahead) await letRequestsOut();

    const proven = receipts.filter(({ seq }) => seq <= (page.cursor?.seq ?? 0));
    const changed = applyPage(baton, link, { ...page, lane, from, proven });
    done += changed ?? 0;
    baton.progress({ task: "Receiving", done });
    if (changed !== null && ahead) request = ahead;
    else if (changed === null || proven.length === LIMITS.receiptsPerPull)
      request = ask(cursorOf(store, lane));
    else return { pulled: done, more: page.more };
  }
}

/** Fetches one session's records ahead of their turn. The next page is on its way while one is being stored. */
export async function pullGroup({ store }: Baton, link: Link, session: string): Promise<void> {
  const group = link.sealer.wireId(session);
  const requestPage = (after: string | null) => link.api.call("group", { group, after });
  for (let request: Promise<ResponseOf<"group">> | null = requestPage(null); request;) {
    const page: ResponseOf<"group"> = await request;
    request = page.next ? requestPage(page.next) : null;
    // It is awaited later, or abandoned if storing this page fails.
    request?.catch(() => {});
    if (request) await letRequestsOut();
    store.transaction(() => {
      if (apply(store, link, page.envelopes) === 0) return;
      // No cursor covers these yet. Without a proof, a restore that lost them would go unnoticed.
      for (const lane of LANES) {
        const head = page.heads[lane];
        if (head) store.outbox.witness(lane, head);
      }
    });
  }
}
