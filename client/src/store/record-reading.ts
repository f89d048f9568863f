import type { Kind, RecordOf } from "@baton/shared/records/kinds";
import { and, asc, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { type Db, idStartsWith, statement } from "./database.ts";
import { type EventBlocks, STORED_COLUMNS, type Stored } from "./event-blocks.ts";
import type { Projects, ProjectTest } from "./projects.ts";
import { IS_NOT_EVENT, isNotEvent, records } from "./schema.ts";
import { isOfSession, SESSION_KEY } from "./session-keys.ts";

const FIRST_ROWS = 30;
const SCAN_ROWS = 200;

export interface Position {
  at: number;
  id: string;
}

export const newestFirst = (a: Position, b: Position): number =>
  b.at - a.at || Number(a.id < b.id) - Number(a.id > b.id);

export interface Row extends Stored {
  key: number;
  kind: Kind;
  sessionKey: number | null;
  version: number;
  isShared: number;
}

type NotEvent = Exclude<Kind, "message" | "tool">;

/** With a bare parameter, SQLite plans anew on each call, in case a partial index now fits. */
const IS_KIND = "kind = cast(? as text)";
const ROWS = `select key, kind, session as sessionKey, version, is_shared as isShared, ${STORED_COLUMNS} from records`;
const STORED = {
  id: records.id,
  prev: records.prev,
  body: records.body,
  block: records.block,
  start: records.start,
  length: records.length,
};

export function recordReadingIn(db: Db, blocks: EventBlocks, projects: Projects) {
  const byId = statement<Row>(db, `${ROWS} where records.id = unhex(?)`);
  const byKey = statement<Row>(db, `${ROWS} where key = ?`);
  const ofKind = statement<Row>(db, `${ROWS} where ${IS_KIND} and ${IS_NOT_EVENT}`);
  const inSession = statement<Row>(db, `${ROWS} where session = ${SESSION_KEY} and ${IS_KIND}`);
  const wholeSession = statement<Row>(
    db,
    `${ROWS} where session = ${SESSION_KEY} and kind not in ('handoff', 'mark', 'observation', 'share')`,
  );
  const following = statement<Row>(
    db,
    `${ROWS} where key > @key and (@kinds is null or +kind in (select value from json_each(@kinds))) order by key limit ${SCAN_ROWS}`,
  );
  const anyOfSession = statement(db, `select 1 from records where session = ${SESSION_KEY}`);
  const latestKey = statement<{ key: number | null }>(db, "select max(key) as key from records");
  const links = statement<[string, string]>(
    db,
    `select lower(hex(id)), lower(hex(prev)) from records where session = ${SESSION_KEY} and kind in ('message', 'tool')`,
  );
  const times = statement<[string, number]>(
    db,
    `select lower(hex(id)), at from records where session = ${SESSION_KEY} and ${IS_KIND}`,
  );

  // One statement, so that the counts are of one moment.
  const tally = statement<[Kind, number]>(
    db,
    `select kind, count(*) from records where ${IS_NOT_EVENT} group by kind
     union all select 'message', count(*) from records where session is not null and kind = 'message'
     union all select 'tool', count(*) from records where session is not null and kind = 'tool'`,
  );

  /** Bodies were validated on their way in. */
  const parse = <K extends Kind>(row: Stored) => JSON.parse(blocks.bodyOf(row)) as RecordOf<K>;
  const withBody = (row: Row): Row => Object.assign(row, { body: blocks.bodyOf(row) });
  const where = <K extends Kind>(condition: SQL | undefined) =>
    db
      .select(STORED)
      .from(records)
      .where(condition)
      .all()
      .map(parse<K>);

  return {
    get<K extends Kind>(id: string, ...kinds: K[]): RecordOf<K> | undefined {
      const row = byId().get(id);
      return row && kinds.some((kind) => kind === row.kind) ? parse<K>(row) : undefined;
    },

    withId(id: string): Row | undefined {
      const row = byId().get(id);
      return row && withBody(row);
    },

    atKey(key: number): Row | undefined {
      const row = byKey().get(key);
      return row && withBody(row);
    },

    idAt: (key: number): string | undefined => byKey().get(key)?.id,
    keyOf: (id: string): number | undefined => byId().get(id)?.key,
    versionOf: (id: string): number | undefined => byId().get(id)?.version,
    lastKey: (): number => latestKey().get()?.key ?? 0,
    hasSession: (session: string): boolean => anyOfSession().get(session) !== undefined,

    /** Rows in the order in which they were first stored, with their bodies unparsed. */
    *rows(afterKey = 0, kinds?: Kind[]): Generator<Row> {
      for (let key: number | undefined = afterKey; key !== undefined;) {
        const page: Row[] = following().all({ key, kinds: kinds ? JSON.stringify(kinds) : null });
        yield* page.map(withBody);
        key = page[SCAN_ROWS - 1]?.key;
      }
    },

    /** A handoff, then what belongs to its session's group. */
    rowsOfHandoff: ({ id, session }: RecordOf<"handoff">): Row[] =>
      [...[id, session].flatMap((id) => byId().get(id) ?? []), ...wholeSession().all(session)].map(
        withBody,
      ),

    /** Every record of a kind that there are few of. */
    all: <K extends "exclusion" | "checkpoint" | "flag" | "membership" | "sharing" | "share">(
      kind: K,
    ) =>
      ofKind()
        .all(kind)
        .map(parse<K>),

    withPrefix: <K extends Kind>(prefix: string, ...kinds: K[]) =>
      where<K>(and(idStartsWith(records.id, prefix), inArray(sql`+${records.kind}`, kinds))),

    /** In the order of storing, in which each block is opened once. */
    ofSession: <K extends Kind>(session: string, ...kinds: K[]) =>
      kinds
        .flatMap((kind) => inSession().all(session, kind))
        .sort((a, b) => a.key - b.key)
        .map(parse<K>),

    latestOfSession: <K extends Kind>(session: string, kind: K, limit: number) =>
      db
        .select(STORED)
        .from(records)
        .where(and(isOfSession(session), eq(sql`+${records.kind}`, kind)))
        .orderBy(desc(sql`+${records.at}`), desc(records.key))
        .limit(limit)
        .all()
        .map(parse<K>),

    copiesNamed: (nativePrefix: string) =>
      where<"copy">(
        sql`key in (select key from ${records} indexed by copies_by_native_id where kind = 'copy' and lower(body ->> 'nativeId') between ${nativePrefix} and ${`${nativePrefix}\uffff`})`,
      ),

    timesIn: (session: string, kind: Kind) => new Map(times().raw().all(session, kind)),

    /** Each event's predecessor, without loading any text. */
    predecessors(session: string): Map<string, string | null> {
      const before = new Map<string, string | null>();
      let last = "";
      for (const [id, prev] of links().raw().all(session)) {
        // The key's own string is found again without being hashed or compared.
        before.set(id, (prev === last ? last : prev) || null);
        last = id;
      }
      return before;
    },

    /** Every record of a kind, or of some projects, newest first or on from a place, read as far as the caller goes. */
    *newest<K extends NotEvent>(
      kind: K,
      after?: Position,
      project?: ProjectTest,
      way: "older" | "newer" = "older",
    ): Generator<RecordOf<K>> {
      const [sign, order, side] =
        way === "older" ? [1, desc, sql.raw("<")] : [-1, asc, sql.raw(">")];
      const keys = project ? projects.matching(project) : [undefined];
      for (let [from, limit] = [after, FIRST_ROWS]; ; limit = SCAN_ROWS) {
        const beyond =
          from &&
          sql`${records.at} ${side}= ${from.at} and (${records.at}, ${records.id}) ${side} (${from.at}, unhex(${from.id}))`;
        // A query for each description of the project, since only then is the index in order.
        const page = keys
          .flatMap((key) =>
            db
              .select({ at: records.at, ...STORED })
              .from(records)
              .where(
                and(
                  eq(records.kind, kind),
                  key === undefined ? isNotEvent : eq(records.project, key),
                  beyond,
                ),
              )
              .orderBy(order(records.at), order(records.id))
              .limit(limit)
              .all(),
          )
          .sort((a, b) => sign * newestFirst(a, b))
          .slice(0, limit);
        for (const row of page) yield parse<K>(row);
        if (page.length < limit) return;
        from = page.at(-1);
      }
    },

    counts: (): Partial<Record<Kind, number>> =>
      Object.fromEntries(
        tally()
          .raw()
          .all()
          .filter(([, n]) => n > 0),
      ),
  };
}
