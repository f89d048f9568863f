import { LIMITS } from "@baton/shared/limits";
import { theOneNamed } from "@baton/shared/names";
import type { RequestOf, ResponseOf } from "@baton/shared/wire/protocol";
import { desc, eq, isNull, sql } from "drizzle-orm";
import { DEFAULT_QUOTA, quotaOfSpace, usageOf } from "../accounts/lock.ts";
import type { Db } from "../db/database.ts";
import { settings, spaces } from "../db/schema.ts";
import { ADMIN, note } from "./audit.ts";

/** Largest first. */
export const listUsage = (db: Db): Promise<ResponseOf<"usage">["items"]> =>
  db
    .select({
      id: spaces.space,
      name: spaces.name,
      kind: sql<
        "person" | "team"
      >`case when ${spaces.founder} is null then 'person' else 'team' end`,
      bytes: spaces.bytes,
      quota: quotaOfSpace,
    })
    .from(spaces)
    .where(isNull(spaces.deletedAt))
    .orderBy(desc(spaces.bytes));

/** No size puts a space back on the default, or the default back to Baton's own. */
export async function setQuota(
  db: Db,
  { name, bytes }: RequestOf<"quota">,
  now: number,
): Promise<ResponseOf<"quota">> {
  const space =
    name === undefined ? null : theOneNamed(await listUsage(db), name, "person or team");
  return db.transaction(async (tx) => {
    const value = String(bytes ?? LIMITS.quotaBytes);
    if (space) await tx.update(spaces).set({ quota: bytes }).where(eq(spaces.space, space.id));
    else
      await tx
        .insert(settings)
        .values({ name: DEFAULT_QUOTA, value })
        .onConflictDoUpdate({ target: settings.name, set: { value } });
    const quota = space ? (await usageOf(tx, space.id)).quota : Number(value);
    await note(tx, now, {
      actor: ADMIN,
      action: "set a quota",
      subject: `${space?.name ?? "default"}: ${quota} bytes`,
    });
    return { name: space?.name ?? null, quota };
  });
}
