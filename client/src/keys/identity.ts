import { createPrivateKey, createPublicKey, hkdfSync, type KeyObject } from "node:crypto";
import { LIMITS } from "@baton/shared/limits";
import {
  type Member,
  memberId,
  type Payload,
  type Statement,
  statementOf,
} from "@baton/shared/trust/statements";
import { TOKEN_AUDIENCE } from "@baton/shared/wire/protocol";
import { SignJWT } from "jose";

/** The PKCS #8 framing of a raw 32-byte private key (RFC 8410). */
const FRAMING = {
  sign: "302e020100300506032b657004220420",
  wrap: "302e020100300506032b656e04220420",
};

function deriveKey(seed: Buffer, purpose: keyof typeof FRAMING): KeyObject {
  const raw = Buffer.from(hkdfSync("sha256", seed, "", `baton ${purpose} key`, 32));
  const key = Buffer.concat([Buffer.from(FRAMING[purpose], "hex"), raw]);
  return createPrivateKey({ key, format: "der", type: "pkcs8" });
}

const publicHalf = (key: KeyObject) => String(createPublicKey(key).export({ format: "jwk" }).x);

/** The Ed25519 and X25519 key pairs of a device, a code, or a person in a team. */
export class Identity {
  readonly id: string;
  readonly signKey: string;
  readonly wrapKey: string;
  readonly unwrapKey: KeyObject;
  readonly #signing: KeyObject;

  constructor(seed: Buffer) {
    this.#signing = deriveKey(seed, "sign");
    this.unwrapKey = deriveKey(seed, "wrap");
    this.signKey = publicHalf(this.#signing);
    this.wrapKey = publicHalf(this.unwrapKey);
    this.id = memberId(this.signKey);
  }

  asMember(role: Member["role"], name: string, expiresAt: number | null = null): Member {
    return { role, name, signKey: this.signKey, wrapKey: this.wrapKey, expiresAt };
  }

  sign(payload: object): Promise<string> {
    return new SignJWT({ ...payload }).setProtectedHeader({ alg: "EdDSA" }).sign(this.#signing);
  }

  async state<C>(space: string, claim: C, at: number): Promise<Statement<C>> {
    const payload: Payload<C> = { space, signKey: this.signKey, at: Math.round(at), claim };
    return statementOf(payload, await this.sign(payload));
  }

  /** With a team, the token is for that team's space. */
  token(space: string, serverNow: number, team?: string): Promise<string> {
    return new SignJWT({ space, team })
      .setProtectedHeader({ alg: "EdDSA" })
      .setSubject(this.id)
      .setAudience(TOKEN_AUDIENCE)
      .setIssuedAt(new Date(serverNow))
      .setExpirationTime(new Date(serverNow + LIMITS.tokenLifeMs))
      .sign(this.#signing);
  }
}
