// Who may come in: members, and the holders of open invites.
import { BatonError } from "@baton/shared/errors";
import { contentId } from "@baton/shared/ids";
import { type Invite, Roster } from "@baton/shared/trust/roster";
import { readTeamStatement } from "@baton/shared/trust/team-claims";
import { and, eq, isNotNull } from "drizzle-orm";
import { type Caller, claimsOf, findMember, verifyToken } from "../accounts/auth.ts";
import { storedStatements } from "../accounts/statements.ts";
import type { Db } from "../db/database.ts";
import { invites, members, spaces } from "../db/schema.ts";

const ASK_AGAIN = "Ask the team's owner for a new one (`baton team invite NAME`).";

export const notInTeam = () =>
  new BatonError(
    "not_in_team",
    "You are not in that team. Ask its owner for an invite, then run `baton team join CODE`.",
  );

export async function requireTeammate(db: Db, team: string, person: string): Promise<Caller> {
  const member = await findMember(db, team, person, notInTeam);
  const isTeam = member.role === "owner" || member.role === "member";
  if (isTeam && member.state === "active" && !member.barredAt) return member;
  throw notInTeam();
}

/** Empty if there is no such team. */
export async function rosterOf(db: Db, team: string): Promise<Roster> {
  const [space] = await db.select().from(spaces).where(eq(spaces.space, team));
  return new Roster(
    team,
    space?.founder ? (await storedStatements(db, team)).map(readTeamStatement) : [],
  );
}

export async function barredFrom(db: Db, team: string): Promise<string[]> {
  const rows = await db
    .select({ id: members.id })
    .from(members)
    .where(and(eq(members.space, team), eq(members.state, "active"), isNotNull(members.barredAt)));
  return rows.map(({ id }) => id);
}

export function requireOpen(invite: Invite | undefined, barred: string[], now: number): Invite {
  if (!invite || barred.includes(invite.by.id))
    throw new BatonError(
      "code_unknown",
      `That team invite was used or cancelled, or is for another server. ${ASK_AGAIN}`,
    );
  if (invite.expiresAt <= now)
    throw new BatonError("code_expired", `That team invite expired. ${ASK_AGAIN}`);
  return invite;
}

/** Checks a token that was signed with an invite's key, and returns the team. */
export async function authenticateInvite(db: Db, token: string, now: number): Promise<Roster> {
  const { space, sub } = claimsOf(token);
  const roster = await rosterOf(db, space);
  const invite = requireOpen(roster.invites.get(sub), await barredFrom(db, space), now);
  await verifyToken(token, invite.signKey, now);
  return roster;
}

/** Returns what spends a team's invite on one new account. */
export async function admissionBy(db: Db, team: string, secret: Buffer, now: number) {
  const roster = await rosterOf(db, team);
  const secretHash = contentId(secret);
  const found = roster.invites.values().find(({ admission }) => admission === secretHash);
  const { name: person, expiresAt, by } = requireOpen(found, await barredFrom(db, team), now);
  return async (tx: Db, usedBy: string) => {
    const spent = await tx
      .insert(invites)
      .values({ secretHash, person, expiresAt, usedBy })
      .onConflictDoNothing()
      .returning();
    if (spent.length === 0)
      throw new BatonError("code_used", `That invite has already made an account. ${ASK_AGAIN}`);
    return { person, by: `${by.name} of team ${roster.name}` };
  };
}
