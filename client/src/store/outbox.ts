import { LIMITS } from "@baton/shared/limits";
import type { Kind } from "@baton/shared/records/kinds";
import { URGENT_KINDS } from "@baton/shared/records/placement";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { Proof } from "@baton/shared/wire/protocol";
import { and, count, desc, eq, getTableColumns, inArray, isNotNull, lt, sql } from "drizzle-orm";
import { type Db, idStartsWith, isAnyOf, statement } from "./database.ts";
import { type EventBlocks, STORED_COLUMNS, type Stored } from "./event-blocks.ts";
import { outbox, receipts, records, STATES, sessionKeys } from "./schema.ts";

export interface Entry {
  key: number;
  /** The version that was queued. If it has moved on by the answer, the entry stays pending. */
  queued: number;
  version: number;
  id: string;
  kind: Kind;
  /** Empty if it has none. */
  session: string;
  body: string;
}
export type Receipt = typeof receipts.$inferSelect;
export type State = typeof outbox.$inferSelect.state;

/** Narrows a push to one session, to some kinds, or to records that were made after another. */
export interface Selection {
  session?: string | undefined;
  kinds?: Kind[] | undefined;
  afterKey?: number | undefined;
}

const [PENDING, SYNCING] = [STATES.indexOf("pending"), STATES.indexOf("syncing")];

/** Spelled as its index is, which spares a count or a retry the pending entries. */
const isPastPending = sql.raw(`state != ${PENDING}`);

export function outboxIn(db: Db, blocks: EventBlocks, onQueued: () => void) {
  const waitingAt = statement(
    db,
    `select 1 from outbox where state in (${PENDING}, ${SYNCING}) limit 1 offset ?`,
  );
  const enqueue = statement(
    db,
    `insert into outbox (key, version, lane, state) values (?, ?, ?, ${PENDING})
     on conflict do update set version = excluded.version, state = ${PENDING}, receipt = null, error = null`,
  );
  const pendingWhere = (condition: string) =>
    statement<number>(
      db,
      `select key from outbox cross join records using (key)
       where state = ${PENDING} and lane = @lane and key > @afterKey and ${condition}
         and (@kinds is null or +kind in (select value from json_each(@kinds)))
       order by case kind when 'tombstone' then 0 when 'exclusion' then 0 when 'handoff' then 1 else 2 end, at desc limit @limit`,
    );
  const anyPending = pendingWhere("true");
  const pendingOfSession = pendingWhere(
    "key in (select key from records where session = (select key from session_keys where id = unhex(@session)) union select key from records where id = unhex(@session))",
  );
  const withKeys = statement<Entry & Stored>(
    db,
    `select key, outbox.version as queued, records.version, kind, ${STORED_COLUMNS},
       lower(hex((select id from session_keys where key = session))) as session
     from outbox cross join records using (key) where key in (select value from json_each(?))`,
  );
  // An entry that another process has had accepted meanwhile keeps that receipt.
  const moveOn = statement(
    db,
    `update outbox set state = ?, receipt = null, error = ?, attempts = attempts + ?
     where key = ? and version = ? and state != ${SYNCING}`,
  );
  const markAccepted = statement(
    db,
    `update outbox set state = ${SYNCING}, receipt = ?, error = null
     where key in (select value from json_each(?)) and version = ? and state != ${SYNCING}`,
  );
  const addReceipt = statement(
    db,
    "insert into receipts (lane, seq, token, own) values (?, ?, ?, ?)",
  );
  const receiptsIn = statement<Receipt>(
    db,
    `select * from receipts where lane = ? order by seq limit ${LIMITS.receiptsPerPull}`,
  );
  const dropEntries = statement(
    db,
    `delete from outbox where state != ${PENDING} and receipt in (select value from json_each(?))`,
  );
  const dropProofs = statement(
    db,
    "delete from receipts where id in (select value from json_each(?))",
  );
  const ofRecord = eq(records.key, outbox.key);

  return {
    add(key: number, version: number, lane: Lane): void {
      enqueue().run(key, version, LANES.indexOf(lane));
      onQueued();
    },

    /** The keys of pending entries: deletions, rules and handoffs first, then recent work. */
    pending(lane: Lane, limit: number, { session, kinds, afterKey = 0 }: Selection = {}): number[] {
      const among = {
        lane: LANES.indexOf(lane),
        limit,
        session,
        afterKey,
        kinds: kinds ? JSON.stringify(kinds) : null,
      };
      return (session ? pendingOfSession : anyPending)().pluck().all(among);
    },

    /** Queues every record of one's own again. */
    addAll(): void {
      const lane = sql`case when ${isAnyOf(records.kind, [...URGENT_KINDS])} then ${LANES.indexOf("urgent")} else ${LANES.indexOf("bulk")} end`;
      db.run(
        sql`replace into ${outbox} (key, version, lane, state) select key, version, ${lane}, ${PENDING} from ${records} where not is_shared`,
      );
    },

    remove(keys: number[]): void {
      db.delete(outbox).where(isAnyOf(outbox.key, keys)).run();
    },

    /** Entries from the newest down, for showing. */
    list: (limit: number, state?: State, belowKey?: number) =>
      db
        .select({
          ...getTableColumns(outbox),
          id: records.id,
          kind: records.kind,
          at: records.at,
          session: sessionKeys.id,
        })
        .from(outbox)
        .crossJoin(records)
        .leftJoin(sessionKeys, eq(sessionKeys.key, records.session))
        .where(
          and(
            ofRecord,
            state && eq(outbox.state, state),
            belowKey ? lt(outbox.key, belowKey) : undefined,
          ),
        )
        .orderBy(desc(outbox.key))
        .limit(limit)
        .all(),

    /** Whether more than this many entries are waiting to go, without counting them all. */
    exceeds: (entries: number): boolean => waitingAt().get(entries) !== undefined,

    entries: (keys: number[]): Entry[] =>
      withKeys()
        .all(JSON.stringify(keys))
        .map((row) => Object.assign(row, { body: blocks.bodyOf(row) })),

    acknowledge(entries: Entry[], lane: Lane, { seq, token }: Proof): void {
      const receipt = addReceipt().run(lane, seq, token, 1).lastInsertRowid;
      for (const [version, alike] of Map.groupBy(entries, ({ queued }) => queued))
        markAccepted().run(receipt, JSON.stringify(alike.map(({ key }) => key)), version);
    },

    setAside: ({ key, queued }: Entry, error: string): void =>
      void moveOn().run(STATES.indexOf("failed"), error, 1, key, queued),

    keepLocal(entries: Entry[]): void {
      for (const { key, queued } of entries)
        moveOn().run(STATES.indexOf("local"), null, 0, key, queued);
    },

    /** Returns how many entries are pending again. */
    retry(state: State, idPrefix?: string): number {
      const named = idPrefix
        ? inArray(
            outbox.key,
            db.select({ key: records.key }).from(records).where(idStartsWith(records.id, idPrefix)),
          )
        : undefined;
      const { changes } = db
        .update(outbox)
        .set({ state: "pending" })
        .where(and(isPastPending, eq(outbox.state, state), named))
        .run();
      if (changes > 0) onQueued();
      return changes;
    },

    /** Keeps a proof of history until the cursor has verified it. */
    witness: (lane: Lane, { seq, token }: Proof): void =>
      void addReceipt().run(lane, seq, token, 0),

    receipts: (lane: Lane): Receipt[] =>
      receiptsIn()
        .all(lane)
        .map((receipt) => ({ ...receipt, own: Boolean(receipt.own) })),

    confirm(proven: Receipt[]): void {
      if (proven.length === 0) return;
      const ids = JSON.stringify(proven.map(({ id }) => id));
      dropEntries().run(ids);
      dropProofs().run(ids);
    },

    dropReceipts: () => db.delete(receipts).run(),

    /** A record's entry, or undefined once it is synced. */
    entryFor: (id: string) =>
      db
        .select({ state: outbox.state, error: outbox.error })
        .from(outbox)
        .innerJoin(records, ofRecord)
        .where(eq(records.id, id))
        .get(),

    counts(): { pending: number; failed: number; keptLocal: number } {
      const rows = db
        .select({ state: outbox.state, n: count() })
        .from(outbox)
        .where(isPastPending)
        .groupBy(outbox.state)
        .all();
      const of = (state: State) => rows.find((row) => row.state === state)?.n ?? 0;
      return {
        pending:
          (db.select({ n: count() }).from(outbox).get()?.n ?? 0) - of("failed") - of("local"),
        failed: of("failed"),
        keptLocal: of("local"),
      };
    },

    failures: () =>
      db
        .select({ error: outbox.error, records: count() })
        .from(outbox)
        .where(and(isPastPending, eq(outbox.state, "failed"), isNotNull(outbox.error)))
        .groupBy(outbox.error)
        .all(),
  };
}
export type Outbox = ReturnType<typeof outboxIn>;
