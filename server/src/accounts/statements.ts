import { BatonError } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import { eq } from "drizzle-orm";
import type { Db } from "../db/database.ts";
import { statements } from "../db/schema.ts";

export async function storedStatements(db: Db, space: string): Promise<string[]> {
  const rows = await db
    .select()
    .from(statements)
    .where(eq(statements.space, space))
    .orderBy(statements.position);
  return rows.map(({ jws }) => jws);
}

/** They are read whole on every change, so their size is bounded apart from any quota. */
export function requireFewStatements(all: { jws: string }[], next: string, share = 1): void {
  const bytes = all.reduce((sum, { jws }) => sum + jws.length, 0);
  if (
    all.length <= share * LIMITS.statementsPerSpace &&
    bytes <= share * LIMITS.statementBytesPerSpace
  )
    return;
  throw new BatonError("too_large", `The history of its members and keys is at its limit. ${next}`);
}
