import type { Project } from "@baton/shared/records/parts";
import {
  and,
  desc,
  eq,
  getTableColumns,
  gt,
  isNotNull,
  isNull,
  not,
  type Placeholder,
  sql,
} from "drizzle-orm";
import type { Source } from "../agents/adapter.ts";
import { type Db, lazily, slot } from "./database.ts";
import { checkouts, listings, sources } from "./schema.ts";
import { settingsIn } from "./settings.ts";

export type SourceRow = typeof sources.$inferSelect;

const SKIPPED = { session: "", damaged: 0, state: "" };
const isSkipped = eq(sources.session, SKIPPED.session);

export function sourcesIn(db: Db) {
  const { path, size, modifiedAt, session, root, damaged, agent, home } = sources;
  const outline = () =>
    db.select({ path, size, modifiedAt, session, root, damaged, agent, home }).from(sources);
  const select = lazily(() =>
    db
      .select()
      .from(sources)
      .where(eq(path, slot("path")))
      .prepare(),
  );
  const stamp = lazily(() =>
    db
      .select({ size, modifiedAt })
      .from(sources)
      .where(eq(path, slot("path")))
      .prepare(),
  );
  const latest = lazily(() =>
    outline()
      .where(and(gt(modifiedAt, slot("since")), isNull(sources.file), not(isSkipped)))
      .orderBy(desc(modifiedAt))
      .limit(slot("limit"))
      .prepare(),
  );
  const replace = lazily(() => {
    const columns = Object.entries(getTableColumns(sources));
    const slots = Object.fromEntries(columns.map(([field]) => [field, slot(field)]));
    const set = Object.fromEntries(
      columns.map(([field, { name }]) => [field, sql.raw(`excluded.${name}`)]),
    );
    return db
      .insert(sources)
      .values(slots as Record<keyof SourceRow, Placeholder>)
      .onConflictDoUpdate({ target: path, set })
      .prepare();
  });
  return {
    get: (path: string): SourceRow | undefined => select().get({ path }),
    stampOf: (path: string) => stamp().get({ path }),
    transcripts: (of?: string) =>
      outline()
        .where(and(isNull(sources.file), of ? eq(sources.session, of) : undefined))
        .all(),
    /** The latest transcripts in checkouts, least recently changed first. */
    changedSince: (time: number, limit: number): SourceRow[] =>
      db
        .select()
        .from(sources)
        .where(and(gt(modifiedAt, time), isNotNull(root)))
        .orderBy(desc(modifiedAt))
        .limit(limit)
        .all()
        .reverse(),
    latest: (since: number, limit: number) => latest().all({ since, limit }),
    /** A session whose transcript lies in this folder. */
    sessionIn: (folder: string, separator: string): string | undefined =>
      outline()
        .where(
          and(
            gt(path, folder + separator),
            sql`${path} < ${`${folder}${separator}\uffff`}`,
            not(isSkipped),
          ),
        )
        .get()?.session,
    damaged: () => outline().where(sql`${damaged} > 0`).all(),
    /** Notes a file that is not to be read, so that it is not opened again until it changes. */
    skip({ path, size, modifiedAt }: Source): void {
      db.insert(sources)
        .values({ path, size, modifiedAt, ...SKIPPED })
        .onConflictDoUpdate({
          target: sources.path,
          set: { size, modifiedAt },
          setWhere: isSkipped,
        })
        .run();
    },
    erase(session: string): void {
      db.delete(sources).where(eq(sources.session, session)).run();
    },
    /** Follows a moved transcript: its row and its side files' rows keep their offsets, and are read again. */
    move(sessionId: string, from: string, to: string): void {
      for (const row of db.select().from(sources).where(eq(session, sessionId)).all()) {
        if (row.path !== from && !row.path.startsWith(`${from}#`)) continue;
        db.delete(sources).where(eq(path, row.path)).run();
        replace().run({ ...row, path: to + row.path.slice(from.length), size: -1 });
      }
    },
    reconsiderSkipped(): void {
      db.delete(sources).where(isSkipped).run();
    },
    put(row: SourceRow): void {
      replace().run(row);
    },
  };
}

export function listingsIn(db: Db) {
  const upsert = lazily(() =>
    db
      .insert(listings)
      .values({ folder: slot("folder"), digest: slot("digest") })
      .onConflictDoUpdate({ target: listings.folder, set: { digest: sql`excluded.digest` } })
      .prepare(),
  );
  return {
    all: () => new Map(db.select().from(listings).values() as [string, string][]),
    put: (folder: string, digest: string): void => void upsert().run({ folder, digest }),
  };
}

export type Sources = ReturnType<typeof sourcesIn>;

/** Whether two descriptions of one path are the same directory with different primary remotes. */
const isRemoteChange = (before: Project, after: Project) =>
  before.remotes[0] !== after.remotes[0] &&
  (before.directoryId
    ? before.directoryId === after.directoryId
    : before.rootCommit === after.rootCommit);

export function checkoutsIn(db: Db) {
  const settings = settingsIn(db);
  const at = (root: string) => eq(checkouts.root, root);
  const get = (root: string) => db.select().from(checkouts).where(at(root)).get();
  const states = (root: string) => get(root)?.states ?? [];
  return {
    get,
    states,
    all: () => db.select().from(checkouts).all(),
    /** How `project`'s checkout was described before the remote changes that are still pending. */
    getPreviousDescriptions(project: Project): Project[] {
      const pending = settings.get("remoteChanges")?.map(({ before }) => before) ?? [];
      return [...pending, ...[get(project.folder)?.project ?? []].flat()].filter(
        (before) => before.folder === project.folder && isRemoteChange(before, project),
      );
    },
    note(
      { root, project }: { root: string; project: Project },
      seen?: typeof checkouts.$inferSelect.seen,
    ): void {
      const before = get(root)?.project;
      if (before && isRemoteChange(before, project))
        settings.set("remoteChanges", [
          ...(settings.get("remoteChanges") ?? []),
          { before, after: project },
        ]);
      const row = { root, project, states: states(root), seen };
      db.insert(checkouts)
        .values(row)
        .onConflictDoUpdate({ target: checkouts.root, set: row })
        .run();
    },
  };
}
