import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@baton/client/account/link";
import { capture } from "@baton/client/capture/capture";
import { diagnose } from "@baton/client/doctor/doctor";
import { importObservations } from "@baton/client/memory/import";
import { remember } from "@baton/client/memory/observations";
import { sync } from "@baton/client/sync/pass";
import { push } from "@baton/client/sync/push";
import { httpTransport } from "@baton/client/sync/transport";
import { BatonError } from "@baton/shared/errors";
import { decodeWire, encodeWire } from "@baton/shared/wire/codec";
import Sqlite from "better-sqlite3";
import { expect, inject, onTestFinished, test } from "vitest";
import { ownServer, promptsOf, scratch, twoCheckouts } from "../support/fixtures.ts";
import { openDevice, pairWith, signUp } from "../support/in-process.ts";
import { Machine } from "../support/machine.ts";
import { enrol, pair } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const DAY_MS = 86_400_000;

async function twoDevices(overrides) {
  const folder = scratch();
  const [a, b] = [openDevice(folder, "laptop", overrides), openDevice(folder, "desktop")];
  for (const { store } of [a, b]) onTestFinished(store.close);
  await signUp(a, inject("serverData"));
  await pairWith(a, b);
  return { a, b };
}

/** The same device, with its pushes passing through `meddle`. */
const withPushes = (baton, meddle) => ({
  ...baton,
  line: { link: null, down: null },
  transport(address) {
    const send = httpTransport(address, {});
    return (path, body, token) =>
      path === "/v1/push"
        ? meddle(body, (changed) => send(path, changed, token))
        : send(path, body, token);
  },
});

const facts = (count, fields = {}) =>
  Buffer.from(
    Array.from({ length: count }, (_, n) => JSON.stringify({ text: `fact ${n}`, ...fields })).join(
      "\n",
    ),
  );
const observationsOn = ({ store }) => store.records.counts().observation;
const textsOn = async (machine) =>
  (await machine.json(["observations", "--all"])).items.map(({ text }) => text).sort();

test("when the server refuses the third of 100 records, 99 arrive and one is shown and can be retried", async () => {
  const { a, b } = await twoDevices();
  await importObservations(a, facts(100));
  const spoiling = withPushes(a, (body, send) => {
    const request = decodeWire(body);
    request.envelopes[2][0] = 99;
    return send(encodeWire(request));
  });
  expect(await sync(spoiling)).toMatchObject({ pushed: 99, outbox: { pending: 0, failed: 1 } });
  await sync(b);
  expect(observationsOn(b)).toBe(99);

  expect(await a.machine.json(["status"])).toMatchObject({
    synced: false,
    problems: [expect.stringContaining("1 record set aside")],
  });
  const { items } = await a.machine.json(["outbox", "--failed"]);
  expect(items).toMatchObject([
    {
      kind: "observation",
      state: "failed",
      attempts: 1,
      reason: expect.stringContaining("format"),
    },
  ]);
  expect(await a.machine.json(["outbox", "retry", items[0].id.slice(0, 6)])).toMatchObject({
    retried: 1,
    outbox: { failed: 0 },
  });
  await sync(b);
  expect(observationsOn(b)).toBe(100);
});

test("a push whose answer never came is sent again and stored once", async () => {
  const { a, b } = await twoDevices();
  await remember(a, { text: "once" });
  const deaf = withPushes(a, (body, send) =>
    send(body).then(() => Promise.reject(new BatonError("unreachable", "gone"))),
  );
  expect(await sync(deaf)).toMatchObject({ error: "gone", outbox: { pending: 1 } });
  expect(await sync(a)).toMatchObject({ pushed: 1, outbox: { pending: 0 } });
  expect(await sync(b)).toMatchObject({ pulled: 1 });
});

test("turns that arrive before their session, which has no working folder, are stored", async () => {
  const { a, b } = await twoDevices();
  const session = ClaudeSession.start(a.machine, "").turn("orphan");
  await capture(a);
  await push(a, await connect(a), { lanes: ["bulk"] });
  expect(await sync(b)).toMatchObject({ pulled: 4, error: null });
  await sync(a);
  await sync(b);
  expect(await promptsOf(b.machine, session.id)).toEqual(["orphan"]);
});

test("thousands of back-dated records with one timestamp all arrive", async () => {
  const { a, b } = await twoDevices();
  await remember(a, { text: "today" });
  for (const device of [a, b]) await sync(device);
  await importObservations(a, facts(5000, { createdAt: "2020-01-01" }));
  for (const device of [a, b]) await sync(device);
  expect([observationsOn(a), observationsOn(b)]).toEqual([5001, 5001]);
});

test("after a month offline with a clock a day wrong, it signs in, drains, and its edit beats what it saw", async () => {
  let error = 0;
  const { a, b } = await twoDevices({ now: () => Date.now() + error });
  const { id } = await remember(b, { text: "original" });
  const edit = (baton, text) =>
    baton.store.records.revise({
      ...baton.store.records.get(id, "observation"),
      text,
      at: baton.now(),
    });
  edit(b, "edited on time");
  for (const device of [b, a]) await sync(device);

  error = -31 * DAY_MS;
  await importObservations(a, facts(50));
  error = -DAY_MS;
  edit(a, "edited on a slow clock");
  expect(await sync(a)).toMatchObject({ pushed: 51, error: null });
  await sync(b);
  expect(b.store.records.get(id, "observation").text).toBe("edited on a slow clock");
  expect(await diagnose(() => a, a.env)).toContainEqual(
    expect.objectContaining({
      name: "clock",
      state: "problem",
      detail: expect.stringContaining("behind"),
    }),
  );
});

test("after a confirmation, a device joins another account and brings its history and deletions, once", async () => {
  const folder = scratch();
  const [a, b] = [new Machine(folder, "laptop"), new Machine(folder, "desktop")];
  for (const machine of [a, b]) await enrol(inject("serverData"), machine);
  const [shared, regretted] = ["shared", "regretted"].map((prompt) =>
    ClaudeSession.start(a, a.home).turn(prompt),
  );
  cpSync(a.path(".claude"), b.path(".claude"), { recursive: true });
  for (const machine of [a, b]) await machine.ok(["remember", `from the ${machine.name}`]);
  for (const machine of [a, b]) await machine.ok(["sync"]);
  await b.ok(["forget", regretted.id, "--yes"]);

  const { code } = await a.json(["pair"]);
  expect(await b.run(["join", code])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already belongs to an account"),
  });
  await b.ok(["join", code, "--yes"]);
  for (const machine of [b, a]) await machine.ok(["sync"]);
  for (const machine of [a, b]) {
    expect(await textsOn(machine)).toEqual(["from the desktop", "from the laptop"]);
    expect((await machine.json(["status"])).records).toMatchObject({ session: 1, message: 2 });
    expect(await promptsOf(machine, shared.id)).toEqual(["shared"]);
  }
});

test("all converge after the server is restored from before a pairing, a deletion and a revocation", async () => {
  const folder = scratch();
  const server = await ownServer(folder);
  const [a, b, stolen] = ["laptop", "desktop", "stolen"].map((name) => new Machine(folder, name));
  const copyData = async (from, to) => {
    await server.stop();
    rmSync(to, { recursive: true, force: true });
    cpSync(from, to, { recursive: true });
    await server.start();
  };
  await enrol(server.data, a, stolen);
  await a.ok(["remember", "before"]);
  const { id } = await a.json(["remember", "regretted"]);
  await a.ok(["sync"]);
  await copyData(server.data, join(folder, "backup"));

  await pair(a, b);
  await a.ok(["forget", id, "--yes"]);
  await a.ok(["devices", "revoke", "stolen"]);
  const session = ClaudeSession.start(a, a.home).turn("after");
  for (const machine of [a, b]) await machine.ok(["sync"]);
  cpSync(a.path(".baton"), a.path("backup"), { recursive: true });
  await copyData(join(folder, "backup"), server.data);

  // Only the device that the server has never heard of is on.
  await b.ok(["sync"]);
  expect((await stolen.run(["sync"])).stderr).toContain("This device was revoked");
  const fresh = new Machine(folder, "fresh");
  await pair(b, fresh);
  await fresh.ok(["sync"]);
  expect([await textsOn(fresh), await promptsOf(fresh, session.id)]).toEqual([
    ["before"],
    ["after"],
  ]);

  // Then the laptop is cloned, both go on, and one of them is restored.
  const clone = new Machine(folder, "clone");
  cpSync(a.home, clone.home, { recursive: true });
  for (const machine of [a, clone]) await machine.ok(["remember", `on the ${machine.name}`]);
  session.turn("later");
  for (const machine of [a, clone]) await machine.ok(["sync"]);
  rmSync(a.path(".baton"), { recursive: true });
  cpSync(a.path("backup"), a.path(".baton"), { recursive: true });
  for (const machine of [a, b, clone]) {
    await machine.ok(["sync"]);
    expect([await textsOn(machine), await promptsOf(machine, session.id)]).toEqual([
      ["before", "on the clone", "on the laptop"],
      ["after", "later"],
    ]);
  }
});

test("verify finds and repairs what no cursor would notice", async () => {
  const { a, b, onA } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA).turn("one");
  const tamper = (machine, statements) =>
    new Sqlite(machine.path(".baton/baton.db")).exec(statements).close();
  await a.ok(["sync"]);
  await a.ok(["remember", "dropped from the outbox"]);
  tamper(a, "delete from outbox");
  await b.ok(["sync"]);
  tamper(b, "delete from records where kind = 'message'; update blobs set compressed = x'00'");

  const none = { recordsHere: 0, recordsOnServer: 0, blobsHere: 0, blobsOnServer: 0 };
  expect(await b.json(["verify"])).toMatchObject({
    ok: true,
    repaired: { ...none, recordsHere: 2, blobsHere: 2 },
  });
  expect(await a.json(["verify"])).toMatchObject({
    ok: true,
    repaired: { ...none, recordsOnServer: 1 },
  });
  expect(await b.json(["verify"])).toMatchObject({ ok: true, repaired: none });
  expect((await b.ok(["export", session.id, "--native"])).stdout).toContain("Done: one");
  expect(await textsOn(b)).toEqual(["dropped from the outbox"]);
});

test("status counts a turn that was not captured yet, and says when each device last synced", async () => {
  const { a, b, onA } = await twoCheckouts();
  await a.ok(["sync"]);
  expect((await a.json(["status"])).devices).toMatchObject([
    { lastSyncedAt: expect.any(String) },
    { name: "desktop", lastSyncedAt: null },
  ]);
  await b.ok(["sync"]);
  await a.ok(["sync"]);
  ClaudeSession.start(a, onA).turn("just now");
  expect((await a.ok(["status"])).stdout).toMatch(
    /7 records to send.*No daemon is running.*desktop, last synced just now/s,
  );
});
