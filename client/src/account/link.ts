import { BatonError, hasCode } from "@baton/shared/errors";
import { type Chain, resolveChain } from "@baton/shared/trust/chain";
import {
  type Claim,
  digestOf,
  mergeStatements,
  readStatement,
  type Statement,
  verifyStatement,
} from "@baton/shared/trust/statements";
import type { Address } from "@baton/shared/wire/address";
import type { Activity } from "@baton/shared/wire/protocol";
import type { Baton } from "../baton.ts";
import { Identity } from "../keys/identity.ts";
import { collectKeys, sealingKeyId } from "../keys/keyring.ts";
import { Sealer } from "../keys/sealer.ts";
import type { Account } from "../store/settings.ts";
import { Api } from "../sync/api.ts";
import { noteUsage } from "../sync/room.ts";
import { revocationOf, settleKeys } from "./rotation.ts";

const CLOCK_NOISE_MS = 10_000;

/** An account's chain and keys, as far as this device knows them. */
export interface Keys {
  account: Account;
  identity: Identity;
  statements: Statement[];
  chain: Chain;
  digest: string;
  sealer: Sealer;
}

/** A device's line to its server, with the chain and keys up to date. */
export interface Link extends Keys {
  api: Api;
  publicUrl: string;
  /** The name on the invite. */
  person: string;
  /** Set while the server has no room for this account. */
  full?: { error: BatonError; retryAt: number } | undefined;
}

export function apiAs(baton: Baton, address: Address, space: string, identity: Identity): Api {
  return new Api(baton.transport(address), baton.now, (now) => identity.token(space, now));
}

export const isJoined = ({ store }: Baton): boolean => store.settings.get("account") !== undefined;

export const identityOf = ({ seed }: Account) => new Identity(Buffer.from(seed, "base64url"));

export function requireAccount({ store }: Baton): Account {
  const account = store.settings.get("account");
  if (account) return account;
  throw new BatonError(
    "failed",
    "This device has no server yet. Run `baton up` to host one here, or `baton join CODE`.",
  );
}

/** Keeps what was learned, beside whatever another process learned meanwhile. */
function adopt(
  { store }: Baton,
  learned: Account,
  identity: Identity,
  statements: Statement[],
): Keys {
  const account = { ...learned, statements: statements.map(({ jws }) => jws) };
  store.transaction(() => {
    const stored = store.settings.get("account");
    if (stored?.seed !== account.seed) return;
    const isClockSteady = Math.abs(stored.clockOffsetMs - account.clockOffsetMs) < CLOCK_NOISE_MS;
    store.settings.set("account", {
      ...stored,
      clockOffsetMs: isClockSteady ? stored.clockOffsetMs : account.clockOffsetMs,
      statements: [...new Set([...stored.statements, ...account.statements])],
      keyring: { ...stored.keyring, keys: { ...stored.keyring.keys, ...account.keyring.keys } },
    });
  });
  const chain = resolveChain(account.space, statements);
  const keyId = sealingKeyId(account.keyring, chain);
  if (!keyId || chain.members.get(identity.id)?.state !== "active") {
    throw new BatonError("revoked", "This device was revoked. Pair it again with `baton pair`.");
  }
  return {
    account,
    identity,
    statements,
    chain,
    digest: digestOf(statements),
    sealer: new Sealer(account.keyring, keyId),
  };
}

/** The keys without a server, with any statements that came by other means. */
export async function keysOffline(baton: Baton, carried: string[] = []): Promise<Keys> {
  const saved = requireAccount(baton);
  const identity = identityOf(saved);
  const all = mergeStatements(
    saved.statements.map(readStatement),
    await Promise.all(carried.map(verifyStatement)),
  );
  const chain = resolveChain(saved.space, all);
  const statements = all.filter(
    ({ space, signer }) => space === saved.space && chain.members.has(signer),
  );
  return adopt(
    baton,
    { ...saved, keyring: await collectKeys(saved.keyring, chain, identity) },
    identity,
    statements,
  );
}

/** Reads the server's chain. A server restored from before this device's pairing is told of it first. */
export async function readChain(api: Api, { statements }: Account, digest: string | null) {
  try {
    return await api.call("chain", { digest });
  } catch (error) {
    if (!hasCode(error, "unknown_member")) throw error;
    await api.call("heal", { statements });
    return api.call("chain", { digest });
  }
}

/** Devices that the admin has shut out. Only a device can revoke them, which rotates the keys. */
export const stillToRevoke = (activity: Activity, { members }: Chain): string[] =>
  activity
    .filter(({ member, barred }) => barred && members.get(member)?.state === "active")
    .map(({ member }) => member);

/**
 * Pools this device's statements with the server's, adds any new claims, and rotates and grants
 * keys as the result requires. All that is new goes to the server in one step.
 */
export async function connect(baton: Baton, claims: Claim[] = []): Promise<Link> {
  const saved = requireAccount(baton);
  const { space, address } = saved;
  const identity = identityOf(saved);
  const api = apiAs(baton, address, space, identity);
  api.clockOffsetMs = saved.clockOffsetMs;

  const known = saved.statements.map(readStatement);
  const answer = await readChain(api, saved, digestOf(known));
  api.clockOffsetMs = answer.now - baton.now();
  const verified = new Map(known.map((statement) => [statement.jws, statement]));
  const onServer = answer.statements
    ? await Promise.all(answer.statements.map((jws) => verified.get(jws) ?? verifyStatement(jws)))
    : known;
  const sign = (claim: Claim) => identity.state(space, claim, api.serverNow());

  const both = mergeStatements(known, onServer);
  const revocations = stillToRevoke(answer.activity, resolveChain(space, both)).map((id) =>
    revocationOf(id, both),
  );
  const pooled = mergeStatements(both, await Promise.all([...claims, ...revocations].map(sign)));
  const held = await collectKeys(saved.keyring, resolveChain(space, pooled), identity);
  const { keyring, statements } = await settleKeys(space, pooled, held, sign);
  const serverHas = new Set(onServer.map(({ id }) => id));
  const news = statements.filter(({ id }) => !serverHas.has(id)).map(({ jws }) => jws);
  if (news.length > 0) await api.call("append", { statements: news });

  baton.store.settings.set("activity", answer.activity);
  noteUsage(baton.store, space, answer.usage);
  const keys = adopt(
    baton,
    { ...saved, keyring, clockOffsetMs: api.clockOffsetMs },
    identity,
    statements,
  );
  return { ...keys, api, publicUrl: answer.publicUrl, person: answer.person };
}
