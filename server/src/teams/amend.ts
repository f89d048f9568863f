import { BatonError } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import { Roster } from "@baton/shared/trust/roster";
import { digestOf } from "@baton/shared/trust/statements";
import { type TeamStatement, verifyTeamStatement } from "@baton/shared/trust/team-claims";
import type { RequestOf, ResponseOf } from "@baton/shared/wire/protocol";
import { and, eq, notInArray, sql } from "drizzle-orm";
import type { Caller } from "../accounts/auth.ts";
import { lockSpace, usageOf } from "../accounts/lock.ts";
import { requireFewStatements } from "../accounts/statements.ts";
import { note } from "../admin/audit.ts";
import type { Db } from "../db/database.ts";
import { members, spaces, statements } from "../db/schema.ts";
import { purge } from "../log/erasure.ts";
import { barredFrom, notInTeam, requireOpen, rosterOf } from "./membership.ts";

export async function describeRoster(db: Db, roster: Roster): Promise<ResponseOf<"roster">> {
  const all = [...roster.statements.values()];
  return {
    ...(await standingOf(db, roster.id)),
    statements: all.map(({ jws }) => jws),
    digest: digestOf(all),
  };
}

export const standingOf = async (db: Db, team: string) => ({
  barred: await barredFrom(db, team),
  usage: await usageOf(db, team),
});

/**
 * Adds the statements that count, and passes over the rest: they may have lost a race, or come from
 * before a restore. The caller must be a member before or after.
 */
export async function amendRoster(
  db: Db,
  caller: Caller,
  { team, statements: signed }: RequestOf<"amendRoster">,
  now: number,
) {
  const person = caller.space;
  const known = await rosterOf(db, team);
  const held = new Set(known.statements.values().map(({ jws }) => jws));
  const offered = await Promise.all(
    signed.filter((jws) => !held.has(jws)).map(verifyTeamStatement),
  );
  if (known.statements.size === 0) await requireMayFound(db, person);

  return db.transaction(async (tx) => {
    const { name } = new Roster(team, offered.slice(0, 1));
    if (name)
      await tx
        .insert(spaces)
        .values({ space: team, name, founder: person, chainDigest: digestOf([]), createdAt: now })
        .onConflictDoNothing();
    if (!(await lockSpace(tx, team))?.founder) throw notInTeam();
    const [roster, barred] = [await rosterOf(tx, team), await barredFrom(tx, team)];
    const [wasMember, before, knownInvites] = [
      roster.members.has(person),
      roster.statements.size,
      new Set(roster.invites.keys()),
    ];
    for (const statement of offered) {
      const { claim, signer } = statement;
      if (
        claim.type === "remove" &&
        claim.reason === "offboarded" &&
        !barred.includes(claim.person)
      )
        continue;
      if (claim.type === "invite" && claim.expiresAt > now + 2 * LIMITS.inviteLifeMs) continue;
      // A member vouches for a join that a restore lost. A newcomer's own invite must still be open.
      const isOffered = roster.invites.has(signer) && !knownInvites.has(signer);
      if (claim.type === "join" && !wasMember && !isOffered)
        requireOpen(roster.invites.get(signer), barred, now);
      const event = eventOf(roster, statement, caller);
      if (roster.add(statement) && event)
        await note(tx, now, { ...event, action: `${event.action} team ${roster.name}` });
    }
    if (!wasMember && !roster.members.has(person)) throw notInTeam();
    const hasChanged = roster.statements.size > before;
    if (hasChanged) {
      // Half is kept for the owner, so that a member who uses up the rest can still be removed.
      requireFewStatements(
        [...roster.statements.values()],
        "Found a new team.",
        roster.owner === person ? 1 : 0.5,
      );
      await save(tx, roster, before);
    }
    return { roster, hasChanged };
  });
}

/** Each team has a quota of its own. */
async function requireMayFound(db: Db, person: string): Promise<void> {
  const founded = await db.$count(
    spaces,
    and(eq(spaces.founder, person), sql`${spaces.deletedAt} is null`),
  );
  if (founded >= LIMITS.teamsFounded)
    throw new BatonError(
      "too_large",
      `A person can found ${LIMITS.teamsFounded} teams. Empty and leave one first.`,
    );
}

/** The actor is the account that sent it, since names within a team are its members' own choice. */
function eventOf(roster: Roster, { claim, signer }: TeamStatement, caller: Caller) {
  const by =
    claim.type === "found" || claim.type === "join" ? claim.person : roster.holderOf(signer)?.id;
  const actor = by === caller.space ? caller.name : `a teammate of ${caller.name}`;
  const nameOf = (person: string) => roster.members.get(person)?.name ?? "";
  switch (claim.type) {
    case "found":
      return { actor, action: "founded", subject: "" };
    case "invite":
      return { actor, action: "invited to", subject: claim.name };
    case "cancel":
      return {
        actor,
        action: "cancelled an invite to",
        subject: roster.invites.get(claim.invite)?.name ?? "",
      };
    case "join":
      return { actor, action: "joined", subject: "" };
    case "transfer":
      return { actor, action: "passed on", subject: nameOf(claim.person) };
    case "remove":
      return claim.reason === "left"
        ? { actor, action: "left", subject: "" }
        : { actor, action: "removed from", subject: nameOf(claim.person) };
    default:
      return null;
  }
}

async function save(tx: Db, roster: Roster, before: number): Promise<void> {
  const space = roster.id;
  const all = [...roster.statements.values()];
  await tx
    .insert(statements)
    .values(all.map(({ id, jws }, position) => ({ space, id, jws, position })).slice(before));
  await tx
    .update(members)
    .set({ state: "removed" })
    .where(and(eq(members.space, space), notInArray(members.id, [...roster.members.keys()])));
  const rows = [...roster.members.values()].map(({ id, signKey }): typeof members.$inferInsert => ({
    space,
    id,
    signKey,
    role: id === roster.owner ? "owner" : "member",
    state: "active",
  }));
  if (rows.length === 0) await purge(tx, space);
  else {
    const set = {
      state: sql`excluded.state`,
      role: sql`excluded.role`,
      signKey: sql`excluded.sign_key`,
    };
    await tx
      .insert(members)
      .values(rows)
      .onConflictDoUpdate({ target: [members.space, members.id], set });
  }
  await tx
    .update(spaces)
    .set({ chainDigest: digestOf(all), deletedAt: rows.length === 0 ? all.at(-1)?.at : null })
    .where(eq(spaces.space, space));
}
