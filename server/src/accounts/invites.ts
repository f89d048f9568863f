import { randomBytes } from "node:crypto";
import { BatonError } from "@baton/shared/errors";
import { contentId } from "@baton/shared/ids";
import { allNamed } from "@baton/shared/names";
import { CODE_SECRET_BYTES } from "@baton/shared/trust/codes";
import { and, eq, gt, isNull } from "drizzle-orm";
import type { Db } from "../db/database.ts";
import { invites } from "../db/schema.ts";

/** Returns the secret. Only its hash is kept. */
export async function createInvite(db: Db, person: string, expiresAt: number): Promise<Buffer> {
  const secret = randomBytes(CODE_SECRET_BYTES);
  await db.insert(invites).values({ secretHash: contentId(secret), person, expiresAt });
  return secret;
}

/** Spends an invite on a space, */
export async function spendInvite(tx: Db, secret: Buffer, space: string, now: number) {
  const thisInvite = eq(invites.secretHash, contentId(secret));
  const [invite] = await tx.select().from(invites).where(thisInvite).for("update");
  const next = "Ask the server's admin for a new one (`baton admin invite NAME`).";
  if (!invite) {
    throw new BatonError(
      "code_unknown",
      `This server did not make that invite, or it was cancelled. ${next}`,
    );
  }
  if (invite.usedBy) {
    throw new BatonError(
      "code_used",
      `That invite was already used. For another device of yours, run \`baton pair\` on the first. Otherwise: ${next}`,
    );
  }
  if (invite.expiresAt <= now) throw new BatonError("code_expired", `That invite expired. ${next}`);
  await tx.update(invites).set({ usedBy: space }).where(thisInvite);
  return { person: invite.person, by: "the admin" };
}

export async function openInvites(db: Db, now: number) {
  const rows = await db
    .select()
    .from(invites)
    .where(and(isNull(invites.usedBy), gt(invites.expiresAt, now)))
    .orderBy(invites.expiresAt);
  return rows.map(({ secretHash, person, expiresAt }) => ({
    id: secretHash.replaceAll("-", ""),
    name: person,
    expiresAt,
  }));
}

/** Returns how many were open. */
export async function cancelInvites(db: Db, nameOrId: string, now: number): Promise<number> {
  const named = allNamed(await openInvites(db, now), nameOrId);
  for (const { id } of named)
    await db.delete(invites).where(and(eq(invites.secretHash, id), isNull(invites.usedBy)));
  return named.length;
}
