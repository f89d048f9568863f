import { randomId } from "@baton/shared/ids";
import { LIMITS } from "@baton/shared/limits";
import { type Header, LANES, type Lane, readHeader } from "@baton/shared/wire/envelope";
import type { Outcome, RequestOf, ResponseOf } from "@baton/shared/wire/protocol";
import { sql } from "drizzle-orm";
import { type Db, idArray, numberArray, packed, rowsOf } from "../db/database.ts";
import { batches, records, spaces } from "../db/schema.ts";
import { heldBlobs, keepOnlyBlobs } from "./blobs.ts";
import { erasedAmong, eraseGroups } from "./erasure.ts";
import { lastBatch } from "./heads.ts";
import type { Committed } from "./pull.ts";
import { beginWrite, type Writer } from "./writing.ts";

interface Item {
  header: Header;
  envelope: Buffer;
  outcome: Outcome;
}

/** Commits a batch as the lane's next sequence, and answers for each record after the commit. */
export async function push(
  db: Db,
  writer: Writer,
  request: RequestOf<"push">,
): Promise<{ answer: ResponseOf<"push">; batch: Committed }> {
  const [{ space }, { lane, envelopes }] = [writer, request];
  const checked = envelopes.map((envelope) => check(envelope, lane));
  const items = checked.filter((item) => typeof item !== "string");

  const { usage, ...batch } = await db.transaction(async (tx) => {
    const finish = await beginWrite(tx, writer, request, items);
    const accepted = await admit(tx, space, items);
    const { stored, proof, after, bytes } = await store(tx, space, lane, accepted);
    for (const item of stored) item.outcome = "stored";
    for (const { header } of stored)
      if (header.type === "snapshot") await keepOnlyBlobs(tx, space, header.group, header.blobs);
    return {
      usage: await finish(bytes),
      lane,
      after,
      proof,
      envelopes: stored.map(({ envelope }) => envelope),
    };
  });
  const outcomes = checked.map((item) => (typeof item === "string" ? item : item.outcome));
  return { batch, answer: { outcomes, receipt: batch.proof, usage } };
}

function check(envelope: Buffer, lane: Lane): Item | Outcome {
  if (envelope.length > LIMITS.envelopeBytes) return "too_large";
  const header = readHeader(envelope);
  if (!header || header.type === "blob" || header.lane !== lane) return "malformed";
  if (header.blobs.length > LIMITS.blobsPerRecord) return "too_large";
  return { header, envelope, outcome: "duplicate" };
}

/** Applies the batch's tombstones, notes refusals, and returns the newest of each other record. */
async function admit(tx: Db, space: string, items: Item[]): Promise<Item[]> {
  const headers = items.map(({ header }) => header);
  const doomed = headers.filter(({ type }) => type === "tombstone").map(({ group }) => group);
  await eraseGroups(tx, space, doomed);
  const erased = await erasedAmong(tx, space, headers);
  const held = await heldBlobs(
    tx,
    space,
    headers.flatMap(({ blobs }) => blobs),
  );

  const newest = new Map<string, Item>();
  for (const item of items) {
    const { id, type, group, blobs, version } = item.header;
    if (type !== "tombstone" && erased.has(group)) item.outcome = "erased";
    else if (!blobs.every((blob) => held.has(blob))) item.outcome = "missing_blobs";
    else if (version > (newest.get(id)?.header.version ?? -1)) newest.set(id, item);
  }
  return [...newest.values()];
}

/**
 * Writes the items that are new or newer, and their batch, in one statement: on a quiet server the
 * number of statements is most of a push's time. Even a batch of duplicates gets a token, which
 * proves the history in which they are held.
 */
async function store(tx: Db, space: string, lane: Lane, items: Item[]) {
  const headers = items.map(({ header }) => header);
  const { bytes, starts, lengths } = packed(items.map(({ envelope }) => envelope));
  const token = randomId();
  const place = sql`${space}::uuid, ${LANES.indexOf(lane)}::smallint`;
  // Read as they were before this statement. A first version replaces nothing, and most are.
  const replacedBytes = headers.every(({ version }) => version === 0)
    ? sql`0`
    : sql`(select coalesce(sum(found.bytes), 0) from written, lateral (
          select octet_length(envelope) as bytes from ${records} where space = ${space} and id = written.id limit 1) as found)`;
  const [row] = await rowsOf<{
    seq: string;
    after: string | null;
    /** Null if all were written. */
    ids: string | null;
    bytes: string;
  }>(
    tx,
    sql`
    with last as (${lastBatch(space, lane)}),
    next as (select coalesce(max(seq), 0) + 1 as seq from last),
    written as (
      insert into ${records} (space, lane, seq, id, group_id, version, tombstone, envelope)
      select ${place}, next.seq, id, group_id, version, tombstone = 1, substring(${bytes} from start for length)
      from next, unnest(
        ${idArray(headers.map(({ id }) => id))},
        ${idArray(headers.map(({ id, group }) => (group === id ? null : group)))},
        ${numberArray(headers.map(({ version }) => version))},
        ${numberArray(headers.map(({ type }) => Number(type === "tombstone")))},
        ${starts}, ${lengths}
      ) as pushed(id, group_id, version, tombstone, start, length)
      on conflict (space, id) do update
        set lane = excluded.lane, seq = excluded.seq, version = excluded.version, envelope = excluded.envelope
        where excluded.version > ${records}.version
      returning id, octet_length(envelope) as bytes
    ),
    batch as (
      insert into ${batches} (space, lane, seq, token, records, bytes)
      select ${place}, (select seq from next), ${token}::uuid, count(*), coalesce(sum(bytes), 0) from written
    ),
    used as (
      update ${spaces} set bytes = bytes + (select coalesce(sum(bytes), 0) from written) - ${replacedBytes}
      where space = ${space} returning bytes
    )
    select seq::text, (select bytes::text from used) as bytes, (select token::text from last) as after,
      case when (select count(*) from written) < ${items.length} then (select coalesce(string_agg(id::text, ','), '') from written) end as ids
    from next`,
  );
  const ids = new Set(row?.ids?.replaceAll("-", "").split(","));
  return {
    stored: row?.ids === null ? items : items.filter(({ header }) => ids.has(header.id)),
    bytes: Number(row?.bytes),
    proof: { seq: Number(row?.seq), token },
    after: row?.after?.replaceAll("-", "") ?? null,
  };
}
