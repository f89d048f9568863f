import { randomBytes } from "node:crypto";
import { join as joinPath } from "node:path";
import { createInvite } from "@baton/client/account/admin";
import { createPairingCode } from "@baton/client/account/devices";
import { join } from "@baton/client/account/join";
import { type Baton, openBaton } from "@baton/client/baton";
import { parseCode } from "@baton/shared/trust/codes";
import postgres from "postgres";
import { Machine } from "./machine.ts";

/** A new empty database, if the run has a Postgres. */
export async function newDatabase(postgresUrl: string | undefined): Promise<string | undefined> {
  if (!postgresUrl) return undefined;
  const name = `baton_${randomBytes(6).toString("hex")}`;
  const admin = postgres(postgresUrl, { max: 1 });
  await admin`create database ${admin(name)}`;
  await admin.end();
  return postgresUrl.replace(/[^/]*$/, name);
}

/** The real client in this process, on a throwaway home. */
export function openDevice(
  folder: string,
  name: string,
  overrides: Partial<Baton> = {},
): Baton & { machine: Machine } {
  const machine = new Machine(joinPath(folder, randomBytes(4).toString("hex")), name);
  const baton = openBaton({ env: machine.env, cwd: machine.home, ...overrides });
  baton.store.settings.set("deviceName", name);
  return { ...baton, machine };
}

export async function signUp(baton: Baton, dataDir: string): Promise<void> {
  await join(baton, parseCode((await createInvite(dataDir, "dev")).code));
}

export async function pairWith(from: Baton, to: Baton, url?: string): Promise<void> {
  await join(to, parseCode((await createPairingCode(from)).code), { url });
}
