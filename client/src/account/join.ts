import { randomBytes } from "node:crypto";
import { BatonError } from "@baton/shared/errors";
import { type Chain, resolveChain } from "@baton/shared/trust/chain";
import { CODE_SECRET_BYTES, type Code, formatCode } from "@baton/shared/trust/codes";
import {
  type Claim,
  type Statement,
  spaceId,
  verifyStatement,
} from "@baton/shared/trust/statements";
import { admissionOf } from "@baton/shared/trust/team-claims";
import { serverUrl } from "@baton/shared/wire/address";
import { Name } from "@baton/shared/wire/parts";
import { type Baton, deviceName } from "../baton.ts";
import { Identity } from "../keys/identity.ts";
import { collectKeys, grant, NO_KEYS, newKeyring } from "../keys/keyring.ts";
import type { Keyring } from "../store/settings.ts";
import { hangUp } from "../sync/online.ts";
import { startOver } from "../sync/start-over.ts";
import { apiAs } from "./link.ts";
import { revocationOf } from "./rotation.ts";

export interface JoinOptions {
  name?: string | undefined;
  /** Reach the server here instead of at the code's address. The pin still applies. */
  url?: string | undefined;
}

export interface Joined {
  device: string;
  server: string;
  /** Shown once, when the account is made. */
  recoveryCode: string | null;
}

interface Enrolment {
  space: string;
  name: string;
  statements: Statement[];
  keyring: Keyring;
  recoveryCode: string | null;
}

export function checkName(name: string): string {
  const parsed = Name.safeParse(name);
  if (parsed.success) return parsed.data;
  throw new BatonError("usage", "A name is 1 to 64 characters on one line. Choose another.");
}

/** Enrols this device. Everything that it already holds is queued for the account. */
export async function join(baton: Baton, code: Code, options: JoinOptions = {}): Promise<Joined> {
  const address = { url: serverUrl(options.url ?? code.url), pin: code.pin };
  const seed = randomBytes(32);
  const device = new Identity(seed);
  const { space, name, statements, keyring, recoveryCode } =
    code.space && code.kind !== "team"
      ? await enrolWithCode(baton, { ...code, ...address, space: code.space }, device, options)
      : await signUp(baton, code, device, { ...options, url: address.url });

  const { store } = baton;
  store.transaction(() => {
    if (store.settings.get("account")) startOver(store);
    store.settings.set("deviceName", name);
    store.settings.set("account", {
      address,
      space,
      keyring,
      seed: seed.toString("base64url"),
      statements: statements.map(({ jws }) => jws),
      clockOffsetMs: 0,
    });
  });
  hangUp(baton);
  store.wakeDaemon();
  return { device: name, server: address.url, recoveryCode };
}

async function signUp(
  baton: Baton,
  invite: Code,
  device: Identity,
  options: JoinOptions & { url: string },
): Promise<Enrolment> {
  const space = spaceId(device.signKey);
  const name = checkName(options.name ?? deviceName(baton));
  const secret = randomBytes(CODE_SECRET_BYTES);
  const keyring = newKeyring();
  const claims: Claim[] = [];
  for (const member of [
    device.asMember("device", name),
    new Identity(secret).asMember("recovery", "recovery code"),
  ]) {
    claims.push({ type: "enrol", member }, await grant(keyring, member));
  }
  const statements = await Promise.all(
    claims.map((claim) => device.state(space, claim, baton.now())),
  );
  await apiAs(baton, { ...invite, url: options.url }, space, device).call("signUp", {
    invite: (invite.kind === "team" ? admissionOf(invite.secret) : invite.secret).toString("hex"),
    team: invite.space ?? undefined,
    statements: statements.map(({ jws }) => jws),
  });
  const recoveryCode = formatCode({ ...invite, kind: "recovery", secret, space });
  return { space, name, statements, keyring, recoveryCode };
}

/** The code's own key pair vouches for the new device, so every other device can be off. */
async function enrolWithCode(
  baton: Baton,
  code: Code & { space: string },
  device: Identity,
  options: JoinOptions,
): Promise<Enrolment> {
  const { space } = code;
  const sponsor = new Identity(code.secret);
  const api = apiAs(baton, code, space, sponsor);
  const answer = await api.call("chain", { digest: null });
  const known = await Promise.all((answer.statements ?? []).map(verifyStatement));
  const chain = resolveChain(space, known);
  const keyring = await collectKeys(NO_KEYS, chain, sponsor);
  if (!keyring.idKey) {
    throw new BatonError(
      "failed",
      "The server has no keys for this code. Get a new one with `baton pair`.",
    );
  }

  const member = device.asMember("device", freeName(baton, chain, options.name));
  const sign = (claim: Claim) => sponsor.state(space, claim, answer.now);
  const added = [await sign({ type: "enrol", member }), await sign(await grant(keyring, member))];
  if (code.kind === "pair") added.push(await sign(revocationOf(sponsor.id, added, "used")));
  await api.call("append", { statements: added.map(({ jws }) => jws) });
  return {
    space,
    name: member.name,
    statements: [...known, ...added],
    keyring,
    recoveryCode: null,
  };
}

/** A lost laptop's name is often wanted again, so a clash gets a number and not a refusal. */
function freeName(baton: Baton, { members }: Chain, wanted = deviceName(baton)): string {
  const active = [...members.values()].filter(({ state }) => state === "active");
  const taken = new Set(active.map(({ name }) => name.toLowerCase()));
  const base = checkName(wanted);
  let name = base;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${base.slice(0, 60)}-${n}`;
  return name;
}
