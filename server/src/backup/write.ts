import { LIMITS } from "@baton/shared/limits";
import { encodeWire } from "@baton/shared/wire/codec";
import { frameOf, LAST_BODY } from "@baton/shared/wire/frames";
import { fillPage } from "@baton/shared/wire/page";
import { type SQL, sql } from "drizzle-orm";
import { type Db, envelopesOf, rowsOf } from "../db/database.ts";
import { spaces } from "../db/schema.ts";
import { BACKUP_FORMAT, TABLES, type Table } from "./format.ts";

type Write = (frame: Buffer) => Promise<unknown>;

const listOf = (parts: (SQL | ReturnType<typeof sql.identifier>)[]) => sql.join(parts, sql`, `);

/**
 * Copies each space as of one moment. Spaces do not depend on each other, so the embedded
 * database, which runs one transaction at a time, can serve between them.
 */
export async function writeBackup(db: Db, write: Write, now: number): Promise<void> {
  await write(frameOf(encodeWire({ batonBackup: BACKUP_FORMAT, madeAt: now })));
  const all = await db.select({ space: spaces.space }).from(spaces);
  for (const { space } of [{ space: null }, ...all]) {
    const copy = async (tx: Db) => {
      for (const table of TABLES.filter(({ isBySpace }) => isBySpace === (space !== null)))
        await copyRows(tx, table, space ? sql`space = ${space}` : sql`true`, write);
    };
    await db.transaction(copy, { isolationLevel: "repeatable read", accessMode: "read only" });
  }
  await write(frameOf(LAST_BODY));
}

async function copyRows(
  tx: Db,
  { name, key, columns, hasEnvelope }: Table,
  where: SQL,
  write: Write,
): Promise<void> {
  const order = listOf(key.map((column) => sql.identifier(column)));
  const fields = listOf(
    columns.map((column) => sql`${column}::text, ${sql.identifier(column)}::text`),
  );
  const size = hasEnvelope ? sql`octet_length(envelope)` : sql`0`;
  for (let after = sql`true`; ;) {
    const first = (what: SQL, limit: number) =>
      sql`select ${what} from ${sql.identifier(name)} where ${where} and ${after} order by ${order} limit ${limit}`;
    const next = await rowsOf<{ row: string; bytes: number }>(
      tx,
      first(sql`json_build_object(${fields})::text as row, ${size} as bytes`, LIMITS.batchRecords),
    );
    const page = fillPage(next.map(({ row, bytes }) => ({ row, bytes: bytes + row.length })));
    if (page.length === 0) return;
    const rows = page.map(({ row }) => JSON.parse(row) as Record<string, string | null>);
    const envelopes = hasEnvelope
      ? await envelopesOf(tx, first(sql`envelope`, page.length))
      : undefined;
    await write(frameOf(encodeWire({ table: name, rows, envelopes })));
    if (page.length === next.length && next.length < LIMITS.batchRecords) return;
    after = sql`(${order}) > (${listOf(key.map((column) => sql`${rows.at(-1)?.[column]}`))})`;
  }
}
