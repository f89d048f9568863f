import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { BatonError } from "@baton/shared/errors";
import Sqlite from "better-sqlite3";
import { type Column, type SQL, sql } from "drizzle-orm";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import journal from "../../migrations/meta/_journal.json" with { type: "json" };

export type Db = BetterSQLite3Database & { $client: Sqlite.Database };

export const BUSY_TIMEOUT_MS = 30_000;
/** Rows of a kilobyte waste less of a large page, and there are fewer pages to read and write. */
export const PAGE_BYTES = 16_384;

export function openDatabase(folder: string, timeout = BUSY_TIMEOUT_MS): Db {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, "baton.db");
  const client = new Sqlite(path, { timeout });
  // For a new file. It comes first, since the cache's size is worked out from it.
  client.pragma(`page_size = ${PAGE_BYTES}`);
  // A reopened WAL database would otherwise fall back to NORMAL, which can lose a commit.
  client.pragma("synchronous = FULL");
  // On macOS a plain fsync leaves the data in the drive's cache.
  client.pragma("fullfsync = ON");
  client.pragma("cache_size = -16000");
  // Fewer checkpoints write the index pages that every batch touches less often.
  client.pragma(`wal_autocheckpoint = ${2 ** 25 / PAGE_BYTES}`);
  // What is forgotten must not linger in free pages.
  client.pragma("secure_delete = ON");
  if (versionOf(client) !== journal.entries.length) {
    // SQLite gives its side files the same mode.
    chmodSync(path, 0o600);
    client.pragma("journal_mode = WAL");
    client.transaction(() => migrate(client, path)).immediate();
  }
  return drizzle({ client });
}

const versionOf = (client: Sqlite.Database) =>
  Number(client.pragma("user_version", { simple: true }));

/** Drizzle's own migrator reads the version outside its transaction, so two first runs would race. */
function migrate(client: Sqlite.Database, path: string): void {
  const version = versionOf(client);
  if (version > journal.entries.length) {
    throw new BatonError("failed", `A newer Baton wrote ${path}. Update Baton to open it.`);
  }
  const { resolve } = createRequire(import.meta.url);
  for (const { tag } of journal.entries.slice(version))
    client.exec(readFileSync(resolve(`#client/migrations/${tag}.sql`), "utf8"));
  client.pragma(`user_version = ${journal.entries.length}`);
}

/** One parameter, however many values there are. */
export const isAnyOf = (column: Column, values: (string | number)[]): SQL =>
  sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;

/** A range that an index can serve, for ids in lower-case hex. */
export const startsWith = (column: Column, prefix: string): SQL =>
  sql`(${column} >= ${prefix} and ${column} < ${`${prefix}g`})`;

/** The same for a `binaryId`. */
export const idStartsWith = (column: Column, prefix: string): SQL =>
  sql`${column} between unhex(${prefix.padEnd(32, "0")}) and unhex(${prefix.padEnd(32, "f")})`;

export const slot = sql.placeholder;

/** Prepares a statement when it is first used, since a command uses few and each takes time. */
export function lazily<T>(prepare: () => T): () => T {
  let prepared: T | undefined;
  return () => {
    prepared ??= prepare();
    return prepared;
  };
}

/** Plain SQL, for what runs once for each record or on the live path, where building a query costs more than running it. */
export const statement = <Row = unknown>(db: Db, text: string) =>
  lazily(() => db.$client.prepare<unknown[], Row>(text));

/** The same, for statements that are written where they are used. */
export function statementsOf(client: Sqlite.Database) {
  const statements = new Map<string, Sqlite.Statement>();
  return <Row>(text: string) => {
    if (!statements.has(text)) statements.set(text, client.prepare(text));
    return statements.get(text) as Sqlite.Statement<unknown[], Row>;
  };
}
export type Prepared = ReturnType<typeof statementsOf>;
