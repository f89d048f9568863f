// A backup's first frame is a `Preface`. Each later one is a `Page` of one table's rows.
import { getTableName } from "drizzle-orm";
import { getTableConfig } from "drizzle-orm/pg-core";
import * as z from "zod";
import * as schema from "../db/schema.ts";

export const BACKUP_FORMAT = 1;

export const Preface = z.object({ batonBackup: z.int(), madeAt: z.number() });

/** A table's `envelope` column travels beside the JSON, one for each row. */
export const Page = z.object({
  table: z.string(),
  rows: z.array(z.record(z.string(), z.unknown())).min(1),
  envelopes: z.array(z.custom<Buffer>(Buffer.isBuffer)).optional(),
});

/** Read from the schema, so that a new table or column cannot be left out. */
export const TABLES = Object.values(schema).map((table) => {
  const { columns, primaryKeys } = getTableConfig(table);
  const names = columns.map(({ name }) => name);
  const key = primaryKeys[0]?.columns ?? columns.filter(({ primary }) => primary);
  return {
    name: getTableName(table) as string,
    key: key.map(({ name }) => name),
    columns: names.filter((name) => name !== "envelope"),
    hasEnvelope: names.includes("envelope"),
    isBySpace: names.includes("space"),
  };
});
export type Table = (typeof TABLES)[number];
