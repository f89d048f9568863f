import { resolveChain } from "@baton/shared/trust/chain";
import type { Claim, Statement } from "@baton/shared/trust/statements";
import { grantOwed, rotated, sealingKeyId } from "../keys/keyring.ts";
import type { Keyring } from "../store/settings.ts";

/** Removes a member, and lets stand what it is known to have signed so far. */
export function revocationOf(
  member: string,
  statements: Statement[],
  reason: "removed" | "used" = "removed",
): Claim {
  const keeps = statements.filter(({ signer }) => signer === member).map(({ id }) => id);
  return { type: "revoke", member, reason, keeps };
}

/**
 * Restores two rules, whoever broke them and in whatever order the news came: there is a sealing
 * key that no removed member holds, and every device and the recovery code hold every key.
 */
export async function settleKeys(
  space: string,
  statements: Statement[],
  held: Keyring,
  sign: (claim: Claim) => Promise<Statement>,
): Promise<{ keyring: Keyring; statements: Statement[] }> {
  const chain = resolveChain(space, statements);
  const mustRotate = sealingKeyId(held, chain) === undefined;
  const keyring = mustRotate ? rotated(held) : held;
  const claims: Claim[] = [];
  for (const member of chain.members.values()) {
    if (member.state !== "active") continue;
    if (member.role === "pairing") {
      if (mustRotate) claims.push(revocationOf(member.id, statements));
      continue;
    }
    claims.push(...(await grantOwed(keyring, chain.grants, member)));
  }
  return { keyring, statements: [...statements, ...(await Promise.all(claims.map(sign)))] };
}
