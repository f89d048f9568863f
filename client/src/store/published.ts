import type { RecordOf } from "@baton/shared/records/kinds";
import { and, eq, isNull, lt, not, or, sql } from "drizzle-orm";
import { type Db, lazily, slot } from "./database.ts";
import { erased, isNotEvent, published, records } from "./schema.ts";

const NOT_THERE = -1;

/** A team's outbox is the difference between this person's shares and what its lanes have shown. */
export function publishedIn(db: Db) {
  const unsent = lazily(() =>
    db
      .select({ body: records.body, version: records.version })
      .from(records)
      .leftJoin(published, eq(published.share, sql`lower(hex(${records.id}))`))
      .where(
        and(
          isNotEvent,
          eq(records.kind, "share"),
          or(
            isNull(published.version),
            and(lt(published.version, records.version), not(published.isWithdrawn)),
          ),
          sql`${records.body} ->> 'team' = ${slot("team")}`,
        ),
      )
      .prepare(),
  );
  const forgotten = lazily(() =>
    db
      .select({ share: published.share })
      .from(published)
      .crossJoin(erased)
      .where(
        and(
          eq(erased.id, published.share),
          eq(published.team, slot("team")),
          not(published.isWithdrawn),
        ),
      )
      .prepare(),
  );

  return {
    unsent: (team: string) =>
      unsent()
        .all({ team })
        .map(({ body, version }) => ({ share: JSON.parse(body) as RecordOf<"share">, version })),

    /** Shares that were forgotten here, and that the team may still have. */
    toWithdraw: (team: string): string[] =>
      forgotten()
        .all({ team })
        .map(({ share }) => share),

    /** Whether the team has a share as it now is. */
    has: (share: string): boolean =>
      db
        .select({ share: published.share })
        .from(published)
        .innerJoin(records, eq(records.id, share))
        .where(and(eq(published.share, share), not(lt(published.version, records.version))))
        .get() !== undefined,

    note(row: typeof published.$inferInsert): void {
      const set = {
        version: sql`max(version, excluded.version)`,
        isWithdrawn: sql`is_withdrawn or excluded.is_withdrawn`,
      };
      db.insert(published).values(row).onConflictDoUpdate({ target: published.share, set }).run();
    },

    /** After a restore. The rows stay, since teammates may hold what the server lost. */
    doubt(team: string): void {
      db.update(published)
        .set({ version: NOT_THERE, isWithdrawn: false })
        .where(eq(published.team, team))
        .run();
    },
  };
}
