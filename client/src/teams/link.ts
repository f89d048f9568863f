// A person's line to one team. Their key pair there derives from their account's sealing key, so
// all their devices have it, and revoking one of those replaces it.
import { hkdfSync } from "node:crypto";
import { BatonError, hasCode } from "@baton/shared/errors";
import { Roster, type Teammate } from "@baton/shared/trust/roster";
import {
  readTeamStatement,
  type TeamClaim,
  verifyTeamStatement,
} from "@baton/shared/trust/team-claims";
import type { ResponseOf } from "@baton/shared/wire/protocol";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { Identity } from "../keys/identity.ts";
import { collectKeys, grantOwed, NO_KEYS, rotated, sealingKeyId } from "../keys/keyring.ts";
import { Sealer } from "../keys/sealer.ts";
import type { Keyring } from "../store/settings.ts";
import type { Store } from "../store/store.ts";
import type { Api } from "../sync/api.ts";
import { noteUsage } from "../sync/room.ts";
import type { Membership } from "./memberships.ts";

const ROUNDS = 5;

export type Seat = Pick<Membership, "team" | "salt">;

export interface TeamLink {
  roster: Roster;
  self: Teammate;
  identity: Identity;
  /** Every key pair that this person has had in the team. */
  identities: Identity[];
  keyring: Keyring;
  sealer: Sealer;
  digest: string;
  api: Api;
}

export function identityIn(
  { account, chain }: Link,
  salt: string,
  keyId = sealingKeyId(account.keyring, chain),
): Identity {
  const key = Buffer.from(String(account.keyring.keys[String(keyId)]), "base64url");
  return new Identity(Buffer.from(hkdfSync("sha256", key, salt, "baton team", 32)));
}

/** As of the last contact with the server. */
export const knownRoster = ({ settings }: Store, team: string): Roster =>
  new Roster(team, settings.get(`team:${team}`)?.statements.map(readTeamStatement));

/** Adds what the server has and this roster lacks. Returns what the server lacks. */
export async function pool(
  roster: Roster,
  { statements }: ResponseOf<"roster">,
): Promise<string[]> {
  if (!statements) return [];
  const held = new Set(roster.statements.values().map(({ jws }) => jws));
  for (const jws of statements) if (!held.delete(jws)) roster.add(await verifyTeamStatement(jws));
  return [...held];
}

/** One member's unreadable grant must not keep the others from theirs. */
export async function keysFrom(
  held: Keyring,
  roster: Roster,
  identities: Identity[],
): Promise<Keyring> {
  let keyring = held;
  for (const grant of roster.grants) {
    const identity = identities.find(({ id }) => id === grant.to);
    if (identity)
      keyring = await collectKeys(keyring, { grants: [grant] }, identity).catch(() => keyring);
  }
  return keyring;
}

/**
 * Pools this device's statements with the server's, adds new claims, and removes, rotates and grants
 * as the result requires. Throws `not_in_team` once this person is out.
 */
export async function openTeam(
  baton: Baton,
  link: Link,
  seat: Seat,
  given: TeamClaim[] = [],
): Promise<TeamLink> {
  const { store } = baton;
  const { team, salt } = seat;
  const person = link.account.space;
  const api = link.api.withTokens((now) => link.identity.token(person, now, team));
  const amend = (statements: string[]) => link.api.call("amendRoster", { team, statements });
  const saved = store.settings.get(`team:${team}`);
  const roster = knownRoster(store, team);
  const identities = Object.keys(link.account.keyring.keys).map((keyId) =>
    identityIn(link, salt, keyId),
  );
  const fresh = identityIn(link, salt);
  let keyring = saved?.keyring ?? NO_KEYS;

  const keep = (digest: string | null, ended: string | null) =>
    store.transaction(() => {
      // Another process may have learned more meanwhile.
      const stored = store.settings.get(`team:${team}`);
      const statements = [
        ...new Set([
          ...(stored?.statements ?? []),
          ...roster.statements.values().map(({ jws }) => jws),
        ]),
      ];
      const keys = { ...keyring.keys, ...stored?.keyring.keys };
      store.settings.set(`team:${team}`, {
        name: roster.name,
        statements,
        digest,
        ended,
        keyring: { idKey: keyring.idKey || (stored?.keyring.idKey ?? ""), keys },
      });
    });

  try {
    // A restored server may have forgotten the team, or that this person joined it.
    let answer = await api
      .call("roster", { digest: saved?.digest ?? null })
      .catch((error: unknown) => {
        if (!hasCode(error, "not_in_team") || !saved?.statements.length) throw error;
        return amend(saved.statements);
      });
    const lost = await pool(roster, answer);
    if (lost.length > 0) answer = await amend(lost);

    for (let [round, claims] = [1, given]; ; round++, claims = []) {
      await pool(roster, answer);
      const self = roster.members.get(person);
      if (!self) throw new BatonError("not_in_team", `You are no longer in team ${roster.name}.`);
      const identity = identities.find(({ signKey }) => signKey === self.signKey);
      if (!identity)
        throw new BatonError(
          "failed",
          `Another of your devices has changed your key in team ${roster.name}. Sync that one, then this one.`,
        );
      keyring = await keysFrom(keyring, roster, identities);
      const news = await statementsFor(link, roster, {
        identity,
        fresh,
        keyring,
        claims,
        barred: answer.barred,
      });
      const keyId = sealingKeyId(keyring, roster);
      if (news.length === 0 && keyId) {
        keep(answer.digest, null);
        noteUsage(store, team, answer.usage);
        return {
          roster,
          self,
          identity,
          identities,
          keyring,
          sealer: new Sealer(keyring, keyId),
          digest: answer.digest,
          api,
        };
      }
      if (round === ROUNDS || news.length === 0)
        throw new BatonError(
          "failed",
          `The keys of team ${roster.name} cannot be settled. Ask its owner to run \`baton sync\`.`,
        );
      answer = await amend(news);
    }
  } catch (error) {
    if (hasCode(error, "not_in_team")) keep(null, salt);
    throw error;
  }
}

interface Position {
  identity: Identity;
  /** What `identity` should be by now. */
  fresh: Identity;
  keyring: Keyring;
  claims: TeamClaim[];
  barred: string[];
}

/** The claims, then what restores two rules: a key that nobody who is out holds, and every key for all who are in. */
async function statementsFor(link: Link, roster: Roster, position: Position): Promise<string[]> {
  const { fresh, claims, barred } = position;
  let { identity, keyring } = position;
  const next = new Roster(roster.id, [...roster.statements.values()]);
  const news: string[] = [];
  const now = link.api.serverNow();
  async function state(claim: TeamClaim): Promise<boolean> {
    const statement = await identity.state(roster.id, claim, now);
    return next.add(statement) && news.push(statement.jws) > 0;
  }

  for (const person of barred) await state({ type: "remove", person, reason: "offboarded" });
  const { signKey, wrapKey } = fresh;
  if (!next.authors.has(fresh.id) && (await state({ type: "rekey", signKey, wrapKey })))
    identity = fresh;
  for (const claim of claims) {
    if (!(await state(claim)))
      throw new BatonError(
        "failed",
        `Team ${roster.name} changed meanwhile, so that was not done. See \`baton team list\`.`,
      );
  }
  // Whoever leaves must not make the next key.
  if (!next.holderOf(identity.id) || !keyring.idKey) return news;

  if (!sealingKeyId(keyring, next)) keyring = rotated(keyring);
  const trusted = next.grants.filter(({ signer }) => !next.isRetired(signer));
  for (const holder of [
    ...next.members.values(),
    ...next.invites.values().filter(({ expiresAt }) => expiresAt > now),
  ]) {
    // A member whose public key is no key gets none, and does not hold up the others.
    for (const grant of await grantOwed(keyring, trusted, holder).catch(() => []))
      await state(grant);
  }
  return news;
}
