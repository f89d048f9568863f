import { join } from "node:path";
import { createInvite } from "@baton/client/account/admin";
import { join as joinServer } from "@baton/client/account/join";
import type { Baton } from "@baton/client/baton";
import { createTeam, inviteToTeam, joinTeam } from "@baton/client/teams/manage";
import { startServer } from "@baton/server/server";
import type { ServeOptions } from "@baton/shared/hosting";
import { parseCode } from "@baton/shared/trust/codes";
import { inject, onTestFinished } from "vitest";
import { scratch } from "./fixtures.ts";
import { newDatabase, openDevice } from "./in-process.ts";
import { Machine } from "./machine.ts";
import { sharedRepo } from "./repos.ts";

/** A new person, who joins the server and the team with one code. */
export async function recruit(owner: Machine, name: string): Promise<Machine> {
  const machine = new Machine(join(owner.home, ".."), name);
  const { code } = await owner.json<{ code: string }>(["team", "invite", name]);
  await machine.ok(["join", code, "--name", `${name}-laptop`]);
  return machine;
}

/** An owner and a member on the shared server, each with a checkout of one project. */
export async function twoPeople(data = inject("serverData")) {
  const owner = new Machine(scratch(), "owner");
  const { code } = await owner.json<{ code: string }>(["admin", "invite", "owner", "--data", data]);
  await owner.ok(["join", code, "--name", "owner-laptop"]);
  await owner.ok(["team", "create", "payments"]);
  const member = await recruit(owner, "member");
  const { origin, onA, onB } = sharedRepo(owner, member);
  return { owner, member, origin, onOwner: onA, onMember: onB };
}

export async function found(machine: Machine, query: string) {
  await machine.ok(["sync"]);
  return (
    await machine.json<{ items: { text: string; author: string | null }[] }>([
      "search",
      query,
      "--all",
    ])
  ).items;
}

/** A server in this process, on the run's engine, with people who are in this process too. */
export async function inProcessWorld(options: Partial<ServeOptions> = {}, now = Date.now) {
  const folder = scratch();
  const storage = {
    dataDir: join(folder, "server"),
    databaseUrl: await newDatabase(inject("postgresUrl")),
  };
  const server = await startServer(
    { ...storage, host: "127.0.0.1", port: 0, logLevel: "silent", ...options },
    now,
  );
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= server.close());
  onTestFinished(close);

  async function person(name: string) {
    const baton = openDevice(folder, `${name}-laptop`);
    await joinServer(baton, parseCode((await createInvite(storage.dataDir, name)).code), {
      url: server.local.url,
    });
    return baton;
  }
  async function teammate(owner: Baton, name: string) {
    const baton = await person(name);
    await joinTeam(baton, parseCode((await inviteToTeam(owner, name, {})).code));
    return baton;
  }
  async function team() {
    const owner = await person("owner");
    return {
      owner,
      team: (await createTeam(owner, "payments")).id,
      member: await teammate(owner, "member"),
    };
  }
  return { folder, ...storage, server, url: server.local.url, close, person, teammate, team };
}

export const textsOn = ({ store }: Baton): string[] =>
  store.records
    .newest("observation")
    .map(({ text }) => text)
    .toArray()
    .sort();
