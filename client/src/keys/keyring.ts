import { randomBytes } from "node:crypto";
import { newSecret } from "@baton/shared/ids";
import type { Custody, Grant } from "@baton/shared/trust/chain";
import { type GrantClaim, KeyId, memberId } from "@baton/shared/trust/statements";
import { CompactEncrypt, compactDecrypt } from "jose";
import * as z from "zod";
import type { Keyring } from "../store/settings.ts";
import type { Identity } from "./identity.ts";

const WRAPPING = { alg: "ECDH-ES+A256KW", enc: "A256GCM" };
const Key = z.base64url().length(43);
const Wrapped = z.object({ idKey: Key, keys: z.record(KeyId, Key) });

interface Holder {
  signKey: string;
  wrapKey: string;
}

export const NO_KEYS: Keyring = { idKey: "", keys: {} };

export const newKeyring = (): Keyring => rotated({ idKey: newSecret(), keys: {} });

/** A key's id starts with its generation, so the newest sorts last. */
export function rotated({ idKey, keys }: Keyring): Keyring {
  const generation = Object.keys(keys).length.toString(16).padStart(8, "0");
  return { idKey, keys: { ...keys, [generation + randomBytes(4).toString("hex")]: newSecret() } };
}

/** The newest key that no removed member has held. */
export function sealingKeyId({ keys }: Keyring, { exposedKeys }: Custody): string | undefined {
  return Object.keys(keys)
    .filter((id) => !exposedKeys.has(id))
    .sort()
    .at(-1);
}

export const wrap = (secret: string, { wrapKey }: Holder): Promise<string> =>
  new CompactEncrypt(Buffer.from(secret))
    .setProtectedHeader(WRAPPING)
    .encrypt({ kty: "OKP", crv: "X25519", x: wrapKey });

export async function unwrap(wrapped: string, { unwrapKey }: Identity): Promise<string> {
  const { plaintext } = await compactDecrypt(wrapped, unwrapKey, {
    keyManagementAlgorithms: [WRAPPING.alg],
    contentEncryptionAlgorithms: [WRAPPING.enc],
  });
  return Buffer.from(plaintext).toString();
}

export async function grant(
  keyring: Keyring,
  to: Holder,
  keyIds = Object.keys(keyring.keys),
): Promise<GrantClaim> {
  const keys = Object.fromEntries(keyIds.map((id) => [id, keyring.keys[id]]));
  const wrapped = await wrap(JSON.stringify({ ...keyring, keys }), to);
  return { type: "grant", to: memberId(to.signKey), keyIds, wrapped };
}

/** Grants a holder the keys that none of these grants gives it, if there are any. */
export async function grantOwed(
  keyring: Keyring,
  grants: Grant[],
  holder: Holder,
): Promise<GrantClaim[]> {
  const id = memberId(holder.signKey);
  const granted = new Set(grants.filter(({ to }) => to === id).flatMap(({ keyIds }) => keyIds));
  const owed = Object.keys(keyring.keys).filter((key) => !granted.has(key));
  return owed.length > 0 ? [await grant(keyring, holder, owed)] : [];
}

/** Adds the keys that the chain grants to this identity. Keys already held are never replaced. */
export async function collectKeys(
  held: Keyring,
  chain: Pick<Custody, "grants">,
  identity: Identity,
): Promise<Keyring> {
  let keyring = held;
  for (const { to, keyIds, wrapped } of chain.grants) {
    if (to !== identity.id || keyIds.every((id) => id in keyring.keys)) continue;
    const { idKey, keys } = Wrapped.parse(JSON.parse(await unwrap(wrapped, identity)));
    // A key that the grant does not declare would escape the chain's account of who holds what.
    const declared = Object.entries(keys).filter(([id]) => keyIds.includes(id));
    keyring = {
      idKey: keyring.idKey || idKey,
      keys: { ...Object.fromEntries(declared), ...keyring.keys },
    };
  }
  return keyring;
}
