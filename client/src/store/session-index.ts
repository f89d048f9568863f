import type { RecordOf } from "@baton/shared/records/kinds";
import { and, type Column, count, eq, gte, lt, or, type SQL, sql } from "drizzle-orm";
import { type Db, isAnyOf, startsWith, statement } from "./database.ts";
import type { Projects, ProjectTest } from "./projects.ts";
import type { Position } from "./record-reading.ts";
import { records, sessionIndex, sessionKeys } from "./schema.ts";

export interface SessionFilter {
  project?: ProjectTest | undefined;
  /** Spellings of one folder. */
  cwds?: string[] | undefined;
  agent?: string | undefined;
  account?: string | undefined;
  device?: string | undefined;
  branch?: string | undefined;
  since?: number | undefined;
  before?: number | undefined;
  /** Each must be part of the title, project, branch, agent, device or account, or start the id. */
  words?: string[] | undefined;
}

export interface SessionOrder {
  by: "updated" | "created";
  isAscending: boolean;
}

export const NEWEST_FIRST: SessionOrder = { by: "updated", isAscending: false };

const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const timeOf = ({ by }: SessionOrder) => sessionIndex[`${by}At`];
/** A subagent's session is part of its parent's, unless Baton does not have that. */
const isNested = sql`${sessionIndex.parent} is not null and exists (
  select 1 from ${sessionIndex} as above where above.id = ${sessionIndex}.parent)`;

export function sessionIndexIn(db: Db, projects: Projects) {
  const replace = statement(
    db,
    "replace into session_index values (@id, @at, @createdAt, @project, @agent, @account, @device, @gitBranch, @cwd, @parent, @words)",
  );
  const bodyOf = statement<{ body: string }>(db, "select body from records where id = unhex(?)");

  function matching(filter: SessionFilter, order: SessionOrder): SQL | undefined {
    const { project, cwds, since, before, words = [] } = filter;
    const is = (column: Column, value: string | undefined) =>
      value === undefined ? undefined : sql`${column} = ${value} collate nocase`;
    return and(
      project && isAnyOf(sessionIndex.project, projects.matching(project)),
      cwds && isAnyOf(sessionIndex.cwd, cwds),
      filter.agent === undefined ? undefined : eq(sessionIndex.agent, filter.agent),
      is(sessionIndex.account, filter.account),
      is(sessionIndex.device, filter.device),
      filter.branch === undefined ? undefined : eq(sessionIndex.branch, filter.branch),
      since === undefined ? undefined : gte(timeOf(order), since),
      before === undefined ? undefined : lt(timeOf(order), before),
      ...words.map((word) =>
        or(
          sql`instr(${sessionIndex.words}, ${folded(word)})`,
          /^[0-9a-f]{6,}$/i.test(word) ? startsWith(sessionIndex.id, folded(word)) : undefined,
        ),
      ),
    );
  }
  const countOf = (where: SQL | undefined) =>
    db.select({ n: count() }).from(sessionIndex).where(where).get()?.n ?? 0;
  const subagentsOf = (parent: string): string[] =>
    db
      .select({ id: sessionIndex.id })
      .from(sessionIndex)
      .where(eq(sessionIndex.parent, parent))
      .orderBy(sessionIndex.createdAt)
      .all()
      .map(({ id }) => id);

  return {
    /** Its subagents' sessions, and theirs. */
    descendantsOf(id: string): string[] {
      const family = new Set([id]);
      for (const member of family) for (const child of subagentsOf(member)) family.add(child);
      return [...family].slice(1);
    },

    put(session: RecordOf<"session">): void {
      const { title, project, gitBranch, agent, device, account = null } = session;
      const words = folded([title, project.name, gitBranch, agent, device, account].join(" "));
      replace().run({ ...session, account, project: projects.keyOf(project), words });
    },

    /** Returns the sessions of its subagents. */
    erase(id: string): string[] {
      db.delete(sessionIndex).where(eq(sessionIndex.id, id)).run();
      return subagentsOf(id);
    },

    page(
      filter: SessionFilter,
      order: SessionOrder,
      limit: number,
      after?: Position,
    ): RecordOf<"session">[] {
      const [beyond, direction] = order.isAscending ? [sql`>`, sql`asc`] : [sql`<`, sql`desc`];
      const time = timeOf(order);
      const isNext =
        after && sql`(${time}, ${sessionIndex.id}) ${beyond} (${after.at}, ${after.id})`;
      const ids = db
        .select({ id: sessionIndex.id })
        .from(sessionIndex)
        .where(and(matching(filter, order), sql`not (${isNested})`, isNext))
        .orderBy(sql`${time} ${direction}, ${sessionIndex.id} ${direction}`)
        .limit(limit)
        .all();
      return ids.map(({ id }) => JSON.parse(String(bodyOf().get(id)?.body)));
    },

    /** The commonest projects, agents and devices, each with its number of sessions. */
    tally() {
      const by = (name: SQL | Column) => {
        const rows = db
          .select({ name: sql<string>`${name}`, n: count() })
          .from(sessionIndex)
          .where(sql`not (${isNested})`)
          .groupBy(sql`1`)
          .orderBy(sql`2 desc`)
          .limit(50)
          .all();
        return Object.fromEntries(rows.map(({ name, n }) => [name, n]));
      };
      const project = sql`(select body ->> 'name' from projects where key = project)`;
      return {
        project: by(project),
        agent: by(sessionIndex.agent),
        device: by(sessionIndex.device),
      };
    },

    /**
     * Messages by the quarter of an hour, which lies within one day in every time zone. Sessions with
     * several copies are only named, since the index knows just where each was last.
     */
    messagesOverTime(filter: SessionFilter, { since, before }: { since: number; before: number }) {
      const { id, agent, device } = sessionIndex;
      const isActive = matching({ ...filter, since }, NEWEST_FIRST);
      const key = sql`(select key from ${sessionKeys} as keys where keys.id = unhex(${sessionIndex}.id))`;
      const hasMoved = sql`(select count(*) from ${records} as copies where copies.session = ${key} and copies.kind = 'copy') > 1`;
      const settled = db.all<{ at: number; agent: string; device: string; messages: number }>(sql`
        select ${records.at} / 900000 * 900000 as at, ${agent} as agent, ${device} as device, count(*) as messages
        from ${sessionIndex} cross join ${records} indexed by records_by_session
        where ${isActive} and not ${hasMoved} and ${records.session} = ${key} and ${records.kind} = 'message'
          and not ${records.isShared} and ${records.at} >= ${since} and ${records.at} < ${before}
        group by 1, 2, 3`);
      const moved = db.select({ id }).from(sessionIndex).where(and(isActive, hasMoved)).all();
      return { settled, moved: moved.map(({ id }) => id) };
    },

    /** The agents or devices that sessions were last on. */
    distinct: (field: "agent" | "device"): string[] =>
      db
        .selectDistinct({ name: sessionIndex[field] })
        .from(sessionIndex)
        .all()
        .map(({ name }) => name)
        .sort(),

    /** As two counts, each of which an index can answer. */
    total(filter: SessionFilter, order: SessionOrder): number {
      const where = matching(filter, order);
      return countOf(where) - countOf(and(where, isNested));
    },
  };
}
export type SessionIndex = ReturnType<typeof sessionIndexIn>;
