import { LIMITS } from "../limits.ts";
import { sameName } from "../names.ts";
import type { Custody, Grant } from "./chain.ts";
import { memberId, spaceId } from "./statements.ts";
import type { TeamClaim, TeamStatement } from "./team-claims.ts";

export interface Teammate {
  /** The id of their own account. */
  id: string;
  name: string;
  signKey: string;
  wrapKey: string;
  joinedAt: number;
}

export type Invite = Extract<TeamClaim, { type: "invite" }> & { id: string; by: Teammate };

/**
 * Who is in a team, from its statements in order. One counts only if its signer had the right
 * at that point, so the server and every member come to the same answer without trusting each other.
 */
export class Roster implements Custody {
  readonly id: string;
  name = "";
  owner = "";
  /** In the order in which they joined. */
  readonly members = new Map<string, Teammate>();
  /** Those that are neither used nor cancelled, by the id of their key. */
  readonly invites = new Map<string, Invite>();
  /** Whose each key is or was, so that what they shared stays theirs. */
  readonly authors = new Map<string, Teammate>();
  readonly grants: Grant[] = [];
  readonly statements = new Map<string, TeamStatement>();
  readonly #retired = new Set<string>();

  constructor(id: string, statements: TeamStatement[] = []) {
    this.id = id;
    for (const statement of statements) this.add(statement);
  }

  get exposedKeys(): Set<string> {
    const exposed = this.grants.filter(
      ({ to, signer }) => this.isRetired(to) || this.isRetired(signer),
    );
    return new Set(exposed.flatMap(({ keyIds }) => keyIds));
  }

  isRetired(key: string): boolean {
    return this.#retired.has(key);
  }

  /** The member whose current key this is. */
  holderOf(key: string): Teammate | undefined {
    return this.isRetired(key) ? undefined : this.authors.get(key);
  }

  /** False if it does not count. */
  add(statement: TeamStatement): boolean {
    if (statement.space !== this.id || this.statements.has(statement.id) || !this.#apply(statement))
      return false;
    this.statements.set(statement.id, statement);
    return true;
  }

  #apply({ claim, signer, signKey, at }: TeamStatement): boolean {
    if (claim.type === "found") {
      if (this.statements.size > 0 || spaceId(signKey) !== this.id) return false;
      [this.name, this.owner] = [claim.team, claim.person];
      return this.#seat({
        id: claim.person,
        name: claim.name,
        signKey,
        wrapKey: claim.wrapKey,
        joinedAt: at,
      });
    }
    if (claim.type === "join") {
      const invite = this.invites.get(signer);
      if (!invite || this.members.has(claim.person) || this.#isTaken(invite.name)) return false;
      const joiner = {
        id: claim.person,
        name: invite.name,
        signKey: claim.signKey,
        wrapKey: claim.wrapKey,
        joinedAt: at,
      };
      return this.#seat(joiner) && this.invites.delete(signer);
    }

    const member = this.holderOf(signer);
    if (!member) return false;
    const isOwner = member.id === this.owner;
    switch (claim.type) {
      case "grant":
        this.grants.push({ ...claim, signer });
        return true;
      case "invite": {
        const id = memberId(claim.signKey);
        const isFull = this.members.size + this.invites.size >= LIMITS.teamSize;
        if (!isOwner || isFull || this.#isTaken(claim.name) || this.#isKnown(id)) return false;
        this.invites.set(id, { ...claim, id, by: member });
        return true;
      }
      case "cancel":
        return isOwner && this.#cancel(claim.invite);
      case "rekey":
        if (!this.#seat({ ...member, signKey: claim.signKey, wrapKey: claim.wrapKey }))
          return false;
        this.#retire(member);
        return true;
      case "transfer":
        if (!isOwner || !this.members.has(claim.person)) return false;
        this.owner = claim.person;
        return true;
      case "remove": {
        const leaver = this.members.get(claim.person);
        const isSelf = leaver === member;
        const may = {
          removed: isOwner && !isSelf,
          left: isSelf && (!isOwner || this.members.size === 1),
          // On the admin's word, which the server checks. It can only shut out.
          offboarded: !isSelf,
        }[claim.reason];
        if (!leaver || !may) return false;
        this.members.delete(leaver.id);
        this.#retire(leaver);
        if (leaver.id === this.owner) this.owner = this.members.keys().next().value ?? "";
        return true;
      }
    }
  }

  #isTaken(name: string): boolean {
    return this.members.values().some((member) => sameName(member.name, name));
  }

  #isKnown(key: string): boolean {
    return this.authors.has(key) || this.invites.has(key) || this.isRetired(key);
  }

  #seat(member: Teammate): boolean {
    const key = memberId(member.signKey);
    if (this.#isKnown(key)) return false;
    this.members.set(member.id, member);
    this.authors.set(key, member);
    return true;
  }

  /** Whoever held the key may have kept the codes that it made. */
  #retire({ id, signKey }: Teammate): void {
    this.#retired.add(memberId(signKey));
    for (const invite of this.invites.values()) if (invite.by.id === id) this.#cancel(invite.id);
  }

  #cancel(invite: string): boolean {
    if (!this.invites.delete(invite)) return false;
    this.#retired.add(invite);
    return true;
  }
}
