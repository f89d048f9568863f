import { flagId } from "@baton/shared/records/placement";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Blobs } from "./blobs.ts";
import { type Db, statement } from "./database.ts";
import type { EventBlocks } from "./event-blocks.ts";
import type { Sources } from "./machine.ts";
import type { Outbox } from "./outbox.ts";
import type { Projects } from "./projects.ts";
import { erased, isNotEvent, records, sessionKeys } from "./schema.ts";
import type { SessionIndex } from "./session-index.ts";
import { isOfSession } from "./session-keys.ts";

export interface Parts {
  outbox: Outbox;
  blobs: Blobs;
  blocks: EventBlocks;
  sources: Sources;
  sessions: SessionIndex;
  projects: Projects;
  onErased(): void;
}

export function erasureIn(
  db: Db,
  { outbox, blobs, blocks, sources, sessions, projects, onErased }: Parts,
) {
  const select = statement(db, "select 1 from erased where id = ?");
  const { id, kind, session, body } = records;

  return {
    isErased: (id: string): boolean => select().get(id) !== undefined,

    /** Removes every trace of a group. Returns the other groups that must go with it. */
    erase(group: string): string[] {
      if (db.insert(erased).values({ id: group }).onConflictDoNothing().run().changes === 0)
        return [];
      const marks = sql`select key from ${records} where ${session} = (select session from ${records} where ${eq(id, group)})
        and ${kind} = 'mark' and ${body} ->> 'handoff' = ${group}`;
      const own = [group, flagId(group, "pinned"), flagId(group, "superseded")];
      const gone = db
        .delete(records)
        .where(
          sql`${records.key} in (${marks} union select key from ${records} where ${inArray(id, own)} or ${isOfSession(group)})`,
        )
        .returning({
          key: records.key,
          id,
          kind,
          handoff: sql<string | null>`case ${kind} when 'mark' then ${body} ->> 'handoff' end`,
        })
        .all();
      db.delete(sessionKeys).where(eq(sessionKeys.id, group)).run();
      outbox.remove(gone.map(({ key }) => key));
      blobs.erase(group);
      blocks.erase(group);
      sources.erase(group);
      const subagents = sessions.erase(group);
      if (gone.length > 0) projects.dropUnused();
      onErased();

      const checkpoints = db
        .select({ id })
        .from(records)
        .where(
          and(
            isNotEvent,
            eq(kind, "checkpoint"),
            sql`${body} -> 'heads' -> ${`$."${group}"`} is not null`,
          ),
        )
        .all();
      const ownGroups = gone.filter(
        ({ kind }) => kind === "handoff" || kind === "observation" || kind === "share",
      );
      return [
        ...[...ownGroups, ...checkpoints].map(({ id }) => id),
        ...subagents,
        ...gone.flatMap(({ handoff }) => handoff ?? []),
      ];
    },
  };
}
