// A session has thousands of records, so they name it by a small number and not by its id.
import { eq, type SQL, sql } from "drizzle-orm";
import { type Db, statement } from "./database.ts";
import { records, sessionKeys } from "./schema.ts";

/** For plain SQL. It takes the session's id. */
export const SESSION_KEY = "(select key from session_keys where id = unhex(?))";

export const isOfSession = (id: string): SQL =>
  sql`${records.session} = (select key from ${sessionKeys} where ${eq(sessionKeys.id, id)})`;

export function sessionNumberer(db: Db): (id: string) => number {
  const select = statement<number>(db, `select ${SESSION_KEY}`);
  const insert = statement(db, "insert into session_keys (id) values (unhex(?))");
  return (id) => select().pluck().get(id) ?? Number(insert().run(id).lastInsertRowid);
}
