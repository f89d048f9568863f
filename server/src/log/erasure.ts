import type { Header } from "@baton/shared/wire/envelope";
import { type SQL, sql } from "drizzle-orm";
import { asId, byKey, type Db, rowsOf } from "../db/database.ts";
import { blobs, erasedGroups, records, spaces } from "../db/schema.ts";

const FEW_GROUPS = 300;

/** Deletes envelopes, and gives their room back to the space. */
export async function deleteFrom(
  tx: Db,
  table: typeof records | typeof blobs,
  space: string,
  where: SQL,
): Promise<void> {
  await tx.execute(sql`
    with gone as (delete from ${table} where space = ${space} and ${where} returning octet_length(envelope) as size)
    update ${spaces} set bytes = bytes - (select sum(size) from gone) where space = ${space} and exists (select from gone)`);
}

/** Erases the groups' bodies and blobs, and remembers them for ever. */
export async function eraseGroups(tx: Db, space: string, groups: string[]): Promise<void> {
  if (groups.length === 0) return;
  await tx
    .insert(erasedGroups)
    .values(groups.map((group) => ({ space, group })))
    .onConflictDoNothing();
  for (const group of groups) {
    await deleteFrom(tx, records, space, sql`id = ${group} and not tombstone`);
    await deleteFrom(tx, records, space, sql`group_id = ${group} and not tombstone`);
    await deleteFrom(tx, blobs, space, sql`group_id = ${group}`);
  }
}

/** Deletes all of a space's envelopes, or those whose ids start with a prefix. */
export async function purge(tx: Db, space: string, prefix = ""): Promise<void> {
  const range = sql`id between ${prefix.padEnd(32, "0")} and ${prefix.padEnd(32, "f")}`;
  for (const table of [records, blobs]) await deleteFrom(tx, table, space, range);
}

/** The erased groups among these, and perhaps others. */
export async function erasedAmong(tx: Db, space: string, headers: Header[]): Promise<Set<string>> {
  const groups = [...new Set(headers.map(({ group }) => group))];
  const id = asId(erasedGroups.group);
  const idsFrom = async (query: SQL) =>
    new Set((await rowsOf<{ id: string }>(tx, query)).map(({ id }) => id));
  // Most spaces have erased so little that reading it all is quicker than looking up a large batch.
  const all =
    groups.length > FEW_GROUPS &&
    (await idsFrom(
      sql`select ${id} from ${erasedGroups} where space = ${space} limit ${FEW_GROUPS}`,
    ));
  return all && all.size < FEW_GROUPS ? all : idsFrom(byKey(erasedGroups.group, space, groups, id));
}
