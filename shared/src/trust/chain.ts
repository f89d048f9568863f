import {
  type Claim,
  type GrantClaim,
  type Member,
  memberId,
  type Statement,
  spaceId,
} from "./statements.ts";

export interface Standing extends Member {
  id: string;
  enrolledAt: number;
  state: "active" | "used" | "removed";
}
export type Grant = GrantClaim & { signer: string };
type Revocation = Extract<Claim, { type: "revoke" }>;

/** Who holds which of a space's keys. */
export interface Custody {
  /** The grants that count. */
  grants: Grant[];
  /** Sealing keys that a removed member may hold. Nothing new is sealed with them. */
  exposedKeys: Set<string>;
}

export interface Chain extends Custody {
  members: Map<string, Standing>;
}

/**
 * Works out who belongs to a space. The answer depends on the set of statements and not on their
 * order, so devices and a restored server agree once they have pooled what they know.
 */
export function resolveChain(space: string, all: Statement[]): Chain {
  const statements = all
    .filter((statement) => statement.space === space)
    .sort((a, b) => a.id.localeCompare(b.id));
  const members = enrolled(space, statements, () => true);

  // A revocation wins: it stands even if its signer is revoked too, which can only shut out.
  const revocations = Map.groupBy(
    statements.flatMap(({ signer, claim }): Revocation[] =>
      claim.type === "revoke" && members.has(signer) ? [claim] : [],
    ),
    (revocation) => revocation.member,
  );
  const isKept = ({ id, signer }: Statement) =>
    (revocations.get(signer) ?? []).every(({ keeps }) => keeps.includes(id));
  const vouchedFor = enrolled(space, statements, isKept);

  for (const id of members.keys()) {
    const member = vouchedFor.get(id) ?? members.get(id);
    if (member) members.set(id, member);
  }
  for (const member of members.values()) {
    const reasons = revocations.get(member.id)?.map(({ reason }) => reason);
    if (!vouchedFor.has(member.id)) member.state = "removed";
    else if (reasons) {
      const spent = member.role === "pairing" && !reasons.includes("removed");
      member.state = spent ? "used" : "removed";
    }
  }

  const honours = (statement: Statement) => vouchedFor.has(statement.signer) && isKept(statement);
  const isRemoved = (id: string) => members.get(id)?.state === "removed";
  const grants: Grant[] = [];
  const exposedKeys = new Set<string>();
  for (const statement of statements) {
    const { claim, signer } = statement;
    if (claim.type !== "grant") continue;
    if (honours(statement)) grants.push({ ...claim, signer });
    if (isRemoved(signer) || isRemoved(claim.to))
      for (const id of claim.keyIds) exposedKeys.add(id);
  }
  return { members, grants, exposedKeys };
}

/** Everyone reachable from the first key through the enrolments that `counts` accepts. */
function enrolled(
  space: string,
  statements: Statement[],
  counts: (statement: Statement) => boolean,
): Map<string, Standing> {
  const members = new Map<string, Standing>();
  const admit = ({ claim, at }: Statement) => {
    if (claim.type !== "enrol") return;
    const id = memberId(claim.member.signKey);
    if (!members.has(id)) members.set(id, { ...claim.member, id, enrolledAt: at, state: "active" });
  };

  const first = statements.find(
    ({ claim, signKey }) =>
      claim.type === "enrol" && claim.member.signKey === signKey && spaceId(signKey) === space,
  );
  if (first) admit(first);
  const bySigner = Map.groupBy(statements, ({ signer }) => signer);
  // A Map's iterator also visits the members that are admitted along the way.
  for (const id of members.keys()) bySigner.get(id)?.filter(counts).forEach(admit);
  return members;
}
