import { BatonError } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import type { Usage } from "@baton/shared/wire/parts";
import { eq, sql } from "drizzle-orm";
import type { Db } from "../db/database.ts";
import { settings, spaces } from "../db/schema.ts";

export const DEFAULT_QUOTA = "quota";

export const quotaOfSpace = sql<number>`coalesce(
  quota, (select value::bigint from ${settings} where name = ${DEFAULT_QUOTA}), ${LIMITS.quotaBytes}::bigint)`.mapWith(
  Number,
);

/** Takes the row lock that puts all writes to a space in one order. */
export async function lockSpace(tx: Db, space: string) {
  const { name, founder, chainDigest, bytes, barredAt } = spaces;
  const [row] = await tx
    .select({ name, founder, chainDigest, bytes, barredAt, quota: quotaOfSpace })
    .from(spaces)
    .where(eq(spaces.space, space))
    .for("update");
  return row;
}

export async function usageOf(db: Db, space: string): Promise<Usage> {
  const [row] = await db
    .select({ bytes: spaces.bytes, quota: quotaOfSpace })
    .from(spaces)
    .where(eq(spaces.space, space));
  return row ?? { bytes: 0, quota: 0 };
}

/** Refuses a caller that has missed a change of members, and so may hold the wrong sealing key. */
export function requireDigest(current: string | undefined, given: string): void {
  if (current !== given)
    throw new BatonError("chain_changed", "The devices or members changed meanwhile. Sync again.");
}
