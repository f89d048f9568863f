import { randomBytes } from "node:crypto";
import type { RequestOf, ResponseOf } from "@baton/shared/wire/protocol";
import { desc, lt } from "drizzle-orm";
import type { Db } from "../db/database.ts";
import { audit } from "../db/schema.ts";

export const ADMIN = "admin";

let noted = 0;

/** Call it in the transaction of the change, so that the log has all that happened and no more. */
export async function note(
  tx: Db,
  at: number,
  event: { actor: string; action: string; subject: string },
): Promise<void> {
  const hex = (n: number, digits: number) => n.toString(16).padStart(digits, "0").slice(-digits);
  await tx
    .insert(audit)
    .values({ id: hex(at, 12) + hex(noted++, 8) + randomBytes(6).toString("hex"), at, ...event });
}

export async function readAudit(
  db: Db,
  { limit, cursor }: RequestOf<"audit">,
): Promise<ResponseOf<"audit">> {
  const rows = await db
    .select()
    .from(audit)
    .where(cursor ? lt(audit.id, cursor) : undefined)
    .orderBy(desc(audit.id))
    .limit(limit + 1);
  return {
    items: rows.slice(0, limit),
    nextCursor: (rows.length > limit && rows[limit - 1]?.id) || null,
  };
}
