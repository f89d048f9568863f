import { BatonError } from "@baton/shared/errors";
import { LANES } from "@baton/shared/wire/envelope";
import { type Link, stillToRevoke } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { enforceExclusions } from "../privacy/exclusions.ts";
import { sharesWaiting } from "../teams/memberships.ts";
import { downloadBlobs } from "./blobs.ts";
import { online } from "./online.ts";
import { cursorOf, pull } from "./pull.ts";
import { type PushOptions, push } from "./push.ts";
import { syncTeams } from "./teams.ts";

/** Brings handoffs, rules and deletions up to date, which is quick whatever else waits. */
export const syncUrgent = (baton: Baton): Promise<BatonError | null> =>
  online(baton, async (link) => {
    await pull(baton, link, "urgent");
    await syncTeams(baton, link, ["urgent"]);
  });

/** Applies the latest rules and deletions, sends what is pending or a part of it, and has that confirmed. */
export function sendPending(baton: Baton, options: PushOptions = {}): Promise<BatonError | null> {
  return online(baton, async (link) => {
    await pull(baton, link, "urgent");
    await push(baton, link, options);
    // A part goes ahead of any backlog, so it does not wait for the bulk lane to be read either.
    for (const lane of options.session || options.lanes ? (["urgent"] as const) : LANES) {
      if (baton.store.outbox.receipts(lane).length > 0) await pull(baton, link, lane);
    }
    if (sharesWaiting(baton.store) > 0) await syncTeams(baton, link, ["urgent"]);
  });
}

export const syncSession = (baton: Baton, session: string) => sendPending(baton, { session });

/** If nothing is left to send or fetch, says so to the server, where other devices can see it. */
export async function reportSynced(baton: Baton, link: Link): Promise<void> {
  const { outbox, blobs, settings } = baton.store;
  const { pending, failed } = outbox.counts();
  if (pending + failed + blobs.countWanted() > 0) return;
  const { activity } = await link.api.call("synced", {
    urgentSeq: cursorOf(baton.store, "urgent")?.seq ?? 0,
  });
  baton.store.transaction(() => {
    settings.set("activity", activity);
    settings.set("lastSyncedAt", baton.now());
  });
  if (stillToRevoke(activity, link.chain).length > 0)
    throw new BatonError("chain_changed", "The admin has revoked a device. Sync again.");
}

/** Sends and receives everything. In the background it sends in small batches, which leaves room for a handoff. */
export async function exchangeAll(
  baton: Baton,
  link: Link,
  moved: { pushed: number; pulled: number },
  background: boolean,
): Promise<void> {
  const { store } = baton;
  // A pull can queue more: the tombstone of something that outlived its session or a new rule.
  do {
    moved.pushed += await push(baton, link, { gently: background });
    store.takeQueued();
    for (const lane of LANES) moved.pulled += (await pull(baton, link, lane)).pulled;
    enforceExclusions(store);
    const shared = await syncTeams(baton, link, LANES);
    moved.pushed += shared.pushed;
    moved.pulled += shared.pulled;
  } while (store.takeQueued());
  await downloadBlobs(baton, link);
  await reportSynced(baton, link);
  if (link.full) throw link.full.error;
}
