import { compactVerify, decodeJwt, type JWK } from "jose";
import * as z from "zod";
import { BatonError } from "../errors.ts";
import { contentId, deriveId } from "../ids.ts";
import { Id } from "../records/parts.ts";
import { Name } from "../wire/parts.ts";

export const PublicKey = z.string().regex(/^[\w-]{43}$/);
export const KeyId = z.string().regex(/^[0-9a-f]{16}$/);

/** A holder of keys: a device, or the key pair that a pairing or recovery code derives. */
export const Member = z.object({
  role: z.enum(["device", "pairing", "recovery"]),
  name: Name,
  signKey: PublicKey,
  wrapKey: PublicKey,
  expiresAt: z.number().int().nonnegative().nullable(),
});
export type Member = z.infer<typeof Member>;

/** Sealing keys, wrapped for one holder. */
export const GrantClaim = z.object({
  type: z.literal("grant"),
  to: Id,
  keyIds: z.array(KeyId),
  wrapped: z.string(),
});
export type GrantClaim = z.infer<typeof GrantClaim>;

export const Claim = z.discriminatedUnion("type", [
  z.object({ type: z.literal("enrol"), member: Member }),
  GrantClaim,
  z.object({
    type: z.literal("revoke"),
    member: Id,
    /** `used` is a pairing code retiring itself, which exposes no key. */
    reason: z.enum(["removed", "used"]),
    /** The member's statements that the signer had seen. No other counts from now on. */
    keeps: z.array(Id),
  }),
]);
export type Claim = z.infer<typeof Claim>;

export interface Payload<C> {
  space: string;
  signKey: string;
  at: number;
  claim: C;
}

export interface Statement<C = Claim> extends Payload<C> {
  id: string;
  signer: string;
  jws: string;
}

export const memberId = (signKey: string): string => deriveId("member", signKey);

/** A space is named after its first key, so its id is all that verifying the chain needs. */
export const spaceId = (firstSignKey: string): string => deriveId("space", firstSignKey);

export const verifyingKey = (x: string): JWK => ({ kty: "OKP", crv: "Ed25519", x });

export function statementOf<C>(payload: Payload<C>, jws: string): Statement<C> {
  // The id covers what is signed, so another spelling of the signature is the same statement.
  const id = contentId(jws.slice(0, jws.lastIndexOf(".")));
  return { ...payload, id, signer: memberId(payload.signKey), jws };
}

/** `read` is for a statement whose signature was checked before it was stored. */
export function statementsAbout<C>(subject: string, claim: z.ZodType<C>) {
  const payload = z.object({ space: Id, signKey: PublicKey, at: z.int().min(0).max(8e15), claim });
  const read = (jws: string) => statementOf(payload.parse(decodeJwt(jws)), jws);
  async function verify(jws: string): Promise<Statement<C>> {
    try {
      const statement = read(jws);
      await compactVerify(jws, verifyingKey(statement.signKey), { algorithms: ["EdDSA"] });
      return statement;
    } catch {
      throw new BatonError(
        "bad_statement",
        `A statement about ${subject} is forged, damaged or from a newer Baton. Update Baton; if that does not help, tell the server's admin.`,
      );
    }
  }
  return { read, verify };
}

export const { read: readStatement, verify: verifyStatement } = statementsAbout(
  "this account's devices",
  Claim,
);

export function mergeStatements(known: Statement[], added: Statement[]): Statement[] {
  return [...new Map([...added, ...known].map((statement) => [statement.id, statement])).values()];
}

export function digestOf(statements: { id: string }[]): string {
  return deriveId(...statements.map(({ id }) => id).sort());
}
