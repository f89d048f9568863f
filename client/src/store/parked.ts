import { contentId } from "@baton/shared/ids";
import { count, eq } from "drizzle-orm";
import type { Db } from "./database.ts";
import { parked } from "./schema.ts";

export function parkedIn(db: Db) {
  return {
    add(envelope: Buffer): void {
      db.insert(parked)
        .values({ id: contentId(envelope), envelope })
        .onConflictDoNothing()
        .run();
    },

    /** Offers each envelope again, and lets go of those that are taken. */
    retry(take: (envelope: Buffer) => boolean): void {
      for (const { id } of db.select({ id: parked.id }).from(parked).all()) {
        const row = db.select().from(parked).where(eq(parked.id, id)).get();
        if (row && take(row.envelope)) db.delete(parked).where(eq(parked.id, id)).run();
      }
    },

    count: (): number => db.select({ n: count() }).from(parked).get()?.n ?? 0,
  };
}
