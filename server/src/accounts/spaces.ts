import { BatonError } from "@baton/shared/errors";
import { type Chain, resolveChain } from "@baton/shared/trust/chain";
import {
  digestOf,
  mergeStatements,
  readStatement,
  type Statement,
  verifyStatement,
} from "@baton/shared/trust/statements";
import type { Activity } from "@baton/shared/wire/protocol";
import { and, eq, sql } from "drizzle-orm";
import { note } from "../admin/audit.ts";
import type { Db } from "../db/database.ts";
import { members, spaces, statements } from "../db/schema.ts";
import {
  type Caller,
  claimsOf,
  findMember,
  isMember,
  requireStanding,
  unknownMember,
  verifyToken,
} from "./auth.ts";
import { lockSpace, usageOf } from "./lock.ts";
import { requireFewStatements, storedStatements } from "./statements.ts";

/** `admit` spends the invite. It returns the person's name, and who let them in. */
export async function signUp(
  db: Db,
  signed: string[],
  admit: (tx: Db, space: string) => Promise<{ person: string; by: string }>,
  now: number,
) {
  const { space } = await verifyStatement(signed[0] ?? "");
  return db.transaction(async (tx) => {
    const { person, by } = await admit(tx, space);
    const created = await tx
      .insert(spaces)
      .values({ space, name: person, chainDigest: digestOf([]), createdAt: now })
      .onConflictDoNothing()
      .returning();
    if (created.length === 0) throw new BatonError("bad_statement", "That account exists already.");
    await note(tx, now, {
      actor: person,
      action: "joined the server",
      subject: `invited by ${by}`,
    });
    await extendChain(
      tx,
      { space, name: person },
      await Promise.all(signed.map(verifyStatement)),
      now,
    );
    return { person };
  });
}

export async function append(db: Db, caller: Caller, signed: string[], now: number) {
  const added = await Promise.all(signed.map(verifyStatement));
  await db.transaction(async (tx) => {
    await lockSpace(tx, caller.space);
    // Checked again under the lock: two devices may race to use one pairing code.
    requireStanding(await findMember(tx, caller.space, caller.id), now);
    const chain = await extendChain(tx, caller, added, now);
    if (caller.role === "pairing" && chain.members.get(caller.id)?.state === "active") {
      throw new BatonError("bad_statement", "A pairing code must retire itself when it is used.");
    }
  });
}

/**
 * Lets in a device that a restored server has forgotten, on the strength of its own copy of the
 * chain. Whatever the server does remember still counts: a revocation, or a code's expiry.
 */
export async function heal(db: Db, token: string, signed: string[], now: number): Promise<string> {
  const { space, sub } = claimsOf(token);
  await db.transaction(async (tx) => {
    const held = await lockSpace(tx, space);
    if (!held || held.founder) throw unknownMember();
    const known = new Set(await storedStatements(tx, space));
    const added = await Promise.all(signed.filter((jws) => !known.has(jws)).map(verifyStatement));
    const before = resolveChain(space, [...known].map(readStatement)).members;
    const caller =
      added.length > 0
        ? (await extendChain(tx, { ...held, space }, added, now)).members.get(sub)
        : before.get(sub);
    if (caller?.role !== "device") throw unknownMember();
    await verifyToken(token, caller.signKey, now);
    // A device that the admin shut out can neither come back nor vouch for another.
    for (const id of new Set([sub, ...added.map(({ signer }) => signer)])) {
      const member = await findMember(tx, space, id);
      if (id === sub || member.barredAt) requireStanding(member, now);
    }
    for (const member of [caller, ...added.flatMap(({ signer }) => before.get(signer) ?? [])]) {
      if (member === caller || member.role === "pairing") requireStanding(member, now);
    }
  });
  return space;
}

export const activityIn = (db: Db, space: string): Promise<Activity> =>
  db
    .select({
      member: members.id,
      seenAt: members.seenAt,
      syncedAt: members.syncedAt,
      urgentSeq: members.urgentSeq,
      barred: sql<boolean>`${members.barredAt} is not null`,
    })
    .from(members)
    .where(and(eq(members.space, space), eq(members.role, "device")));

export async function noteSynced(db: Db, { space, id }: Caller, urgentSeq: number, now: number) {
  await db
    .update(members)
    .set({ seenAt: now, syncedAt: now, urgentSeq })
    .where(isMember(space, id));
  return { activity: await activityIn(db, space) };
}

export async function readChain(db: Db, { space, digest }: Caller, known: string | null) {
  return {
    activity: await activityIn(db, space),
    usage: await usageOf(db, space),
    statements: known === digest ? null : await storedStatements(db, space),
  };
}

async function extendChain(
  tx: Db,
  { space, name }: { space: string; name: string },
  added: Statement[],
  now: number,
): Promise<Chain> {
  const known = (await storedStatements(tx, space)).map(readStatement);
  const all = mergeStatements(known, added);
  requireFewStatements(all, "Ask for an invite to a new account.");
  const chain = resolveChain(space, all);
  if (
    !added.every((statement) => statement.space === space && chain.members.has(statement.signer))
  ) {
    throw new BatonError("bad_statement", "A statement is not signed by a member of this account.");
  }
  await tx
    .insert(statements)
    .values(added.map(({ id, jws }) => ({ space, id, jws })))
    .onConflictDoNothing();
  await tx
    .insert(members)
    .values([...chain.members.values()].map((member) => ({ space, ...member })))
    .onConflictDoUpdate({
      target: [members.space, members.id],
      set: { state: sql`excluded.state` },
    });
  await tx
    .update(spaces)
    .set({ chainDigest: digestOf(all) })
    .where(eq(spaces.space, space));
  const before = resolveChain(space, known).members;
  for (const { id, role, state, name: subject } of chain.members.values()) {
    if (role !== "device" || before.get(id)?.state === state) continue;
    await note(tx, now, {
      actor: name,
      action: state === "active" ? "added a device" : "revoked a device",
      subject,
    });
  }
  return chain;
}
