import { messageOf } from "@baton/shared/errors";
import Sqlite from "better-sqlite3";
import type { Json } from "./json.ts";

const BUSY_TIMEOUT_MS = 2000;

export type Query = <Row = Json>(sql: string, ...parameters: unknown[]) => Row[];

/** Reads another program's database as of one moment. In WAL mode that never holds up its writer. */
export function readDatabase<T>(path: string, read: (query: Query) => T): T {
  let db: Sqlite.Database | undefined;
  try {
    const opened = new Sqlite(path, {
      readonly: true,
      fileMustExist: true,
      timeout: BUSY_TIMEOUT_MS,
    });
    db = opened.exec("BEGIN");
    return read(
      <Row>(sql: string, ...parameters: unknown[]) =>
        opened.prepare(sql).all(...parameters) as Row[],
    );
  } catch (error) {
    // As a plain error, so that it is not taken for a fault in Baton's own store.
    throw new Error(messageOf(error));
  } finally {
    db?.close();
  }
}

export const hasTable = (query: Query, name: string): boolean =>
  query("select 1 from sqlite_master where name = ?", name).length > 0;

export const rowPath = (database: string, id: string): string =>
  `${database}#${encodeURIComponent(id)}`;

export function splitRowPath(path: string): [database: string, id: string] {
  const at = path.lastIndexOf("#");
  return [path.slice(0, at), decodeURIComponent(path.slice(at + 1))];
}
