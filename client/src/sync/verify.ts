import { BatonError } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import type { BatonRecord } from "@baton/shared/records/kinds";
import { blobsOf, groupOfBlob, laneOf } from "@baton/shared/records/placement";
import { LANES } from "@baton/shared/wire/envelope";
import type { Proof, ResponseOf } from "@baton/shared/wire/protocol";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { uploadBlobs } from "./blobs.ts";
import { online } from "./online.ts";
import { sync } from "./pass.ts";
import { takeEnvelope } from "./pull.ts";

/** Reads back everything that the server holds, trusting no cursor, and mends whichever side lacks something. */
export async function verify(baton: Baton) {
  const damage = baton.store.check();
  if (damage)
    throw new BatonError(
      "failed",
      `The store is damaged (${damage}). \`baton doctor\` says what to do.`,
    );
  await sync(baton);
  const repaired = { recordsHere: 0, recordsOnServer: 0, blobsHere: 0, blobsOnServer: 0 };
  const found = { records: 0, unreadable: 0, lostBlobs: 0 };
  const error = await online(baton, async (link) => {
    const records = await compareRecords(baton, link);
    const blobs = await compareBlobs(baton, link);
    Object.assign(repaired, records.repaired, blobs.repaired);
    Object.assign(found, {
      records: records.count,
      unreadable: records.unreadable,
      lostBlobs: blobs.lost,
    });
  });
  if (error) throw error;
  const { error: lastError } = await sync(baton);
  const { pending, failed } = baton.store.outbox.counts();
  const unsent = pending + failed;
  return {
    ok: !lastError && unsent + found.unreadable + found.lostBlobs === 0,
    ...found,
    unsent,
    repaired,
  };
}

async function compareRecords(baton: Baton, link: Link) {
  const [{ store }, { api, digest }] = [baton, link];
  const onServer = new Map<string, number>();
  const repaired = { recordsHere: 0, recordsOnServer: 0 };
  let unreadable = 0;
  for (const lane of LANES) {
    for (let cursor: Proof | null = null, more = true; more;) {
      const page: ResponseOf<"pull"> = await api.call("pull", {
        digest,
        lane,
        cursor,
        receipts: [],
      });
      store.transaction(() => {
        for (const envelope of page.envelopes) {
          const taken = takeEnvelope(store, link, envelope);
          if (taken) onServer.set(taken.id, taken.version);
          else unreadable++;
          if (taken?.isNew) repaired.recordsHere++;
        }
      });
      ({ cursor, more } = page);
      baton.progress({ task: "Receiving", done: onServer.size });
    }
  }
  store.transaction(() => {
    for (const { key, id, kind, version, isShared } of store.records.rows()) {
      if (isShared || (onServer.get(id) ?? -1) >= version || store.outbox.entryFor(id)) continue;
      store.outbox.add(key, version, laneOf(kind));
      repaired.recordsOnServer++;
    }
  });
  return { repaired, unreadable, count: onServer.size + repaired.recordsOnServer };
}

async function compareBlobs(baton: Baton, link: Link) {
  const { store } = baton;
  const named = new Set<string>();
  for (const { id, body, isShared } of store.records.rows(0, ["range", "handoff", "checkpoint"])) {
    // Uploading what a kept-local record names would let its project out.
    if (isShared || store.outbox.entryFor(id)?.state === "local") continue;
    for (const ref of blobsOf(JSON.parse(body) as BatonRecord))
      if (!store.records.isErased(groupOfBlob(ref))) named.add(ref);
  }
  store.blobs.dropDamaged();
  const refs = [...named];
  const notOnServer = new Set<string>();
  for (let start = 0; start < refs.length; start += LIMITS.blobsPerFetch) {
    const byWireId = new Map(
      refs.slice(start, start + LIMITS.blobsPerFetch).map((ref) => [link.sealer.wireId(ref), ref]),
    );
    const { ids } = await link.api.call("lacksBlobs", { ids: [...byWireId.keys()] });
    for (const id of ids) notOnServer.add(byWireId.get(id) ?? "");
  }
  const toSend = [...notOnServer].filter(store.blobs.has);
  const toFetch = refs.filter((ref) => !store.blobs.has(ref) && !notOnServer.has(ref));
  store.transaction(() => {
    store.blobs.sendAgain(toSend);
    store.blobs.want(toFetch);
  });
  await uploadBlobs(baton, link, toSend);
  return {
    repaired: { blobsHere: toFetch.length, blobsOnServer: toSend.length },
    lost: notOnServer.size - toSend.length,
  };
}
