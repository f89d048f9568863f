import { randomBytes } from "node:crypto";
import { BatonError } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import { theOneNamed } from "@baton/shared/names";
import { resolveChain } from "@baton/shared/trust/chain";
import { CODE_SECRET_BYTES, formatCode } from "@baton/shared/trust/codes";
import { readStatement } from "@baton/shared/trust/statements";
import type { Baton } from "../baton.ts";
import { Identity } from "../keys/identity.ts";
import { grant } from "../keys/keyring.ts";
import { iso } from "../sessions/list.ts";
import { syncTeams } from "../sync/teams.ts";
import { connect, identityOf, type Link } from "./link.ts";
import { revocationOf } from "./rotation.ts";

/** The account's devices as of the last contact with the server. */
export function knownDevices({ store }: Baton) {
  const account = store.settings.get("account");
  if (!account) return [];
  const self = identityOf(account).id;
  const activity = store.settings.get("activity") ?? [];
  const date = (time: number | null | undefined) => (time ? iso(time) : null);
  return [...resolveChain(account.space, account.statements.map(readStatement)).members.values()]
    .filter(({ role }) => role === "device")
    .sort((a, b) => a.enrolledAt - b.enrolledAt)
    .map(({ id, name, state, enrolledAt }) => {
      const { seenAt, syncedAt } = activity.find(({ member }) => member === id) ?? {};
      const times = {
        joinedAt: iso(enrolledAt),
        lastSeenAt: date(seenAt),
        lastSyncedAt: date(syncedAt),
      };
      return { id, name, current: id === self, revoked: state !== "active", ...times };
    });
}

export async function listDevices(baton: Baton) {
  await connect(baton);
  return knownDevices(baton);
}

/** Shuts a device out, and moves the others to a key that it never held. */
export async function revokeDevice(baton: Baton, nameOrId: string) {
  const link = await connect(baton);
  const device = theOneNamed(knownDevices(baton), nameOrId, "device", ({ revoked }) => !revoked);
  if (device.current) {
    throw new BatonError(
      "failed",
      "A device cannot revoke itself, since it would know the new key. Do it from another.",
    );
  }
  // The teams' keys rotate with the account's.
  if (!device.revoked)
    await syncTeams(baton, await connect(baton, [revocationOf(device.id, link.statements)]), []);
  const remaining = knownDevices(baton)
    .filter(({ revoked }) => !revoked)
    .map(({ name }) => name);
  return { id: device.id, name: device.name, already: device.revoked, remaining };
}

export function newCode(
  { account, publicUrl }: Link,
  kind: "pair" | "recovery" | "team",
  space = account.space,
) {
  const secret = randomBytes(CODE_SECRET_BYTES);
  const code = formatCode({ kind, secret, space, url: publicUrl, pin: account.address.pin });
  return { code, secret, holder: new Identity(secret), server: publicUrl };
}

export async function createPairingCode(baton: Baton) {
  const link = await connect(baton);
  const { code, holder, server } = newCode(link, "pair");
  const expiresAt = link.api.serverNow() + LIMITS.pairingLifeMs;
  const member = holder.asMember("pairing", "pairing code", expiresAt);
  await connect(baton, [{ type: "enrol", member }, await grant(link.account.keyring, member)]);
  return { code, server, expiresAt: iso(expiresAt) };
}

/** The old code stops working, and the keys rotate in case someone else has it. */
export async function replaceRecoveryCode(baton: Baton) {
  const link = await connect(baton);
  const { code, holder } = newCode(link, "recovery");
  const revocations = [...link.chain.members.values()]
    .filter(({ role, state }) => role === "recovery" && state === "active")
    .map(({ id }) => revocationOf(id, link.statements));
  const member = holder.asMember("recovery", "recovery code");
  await syncTeams(baton, await connect(baton, [{ type: "enrol", member }, ...revocations]), []);
  return { code };
}
