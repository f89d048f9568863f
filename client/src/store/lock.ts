import { hasCode } from "@baton/shared/errors";
import Sqlite from "better-sqlite3";

/** A file lock, through SQLite. The system drops it with its owner, so it is never stale. */
export function tryLock(
  path: string,
  timeout = 0,
  statement = "BEGIN EXCLUSIVE",
): Sqlite.Database | null {
  const db = new Sqlite(path, { timeout });
  try {
    return db.exec(statement);
  } catch (error) {
    db.close();
    if (hasCode(error, "SQLITE_BUSY")) return null;
    throw error;
  }
}
