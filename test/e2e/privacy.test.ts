import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import {
  filesHolding,
  promptsOf,
  scratch,
  storeOf,
  twoCheckouts,
  twoMachines,
} from "../support/fixtures.ts";
import { Machine, write } from "../support/machine.ts";
import { gitState, sharedRepo } from "../support/repos.ts";
import { enrol, pair, serve } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const refusal = async (machine, ...args) => {
  const { status, stderr } = await machine.run(args);
  expect(status).toBe(1);
  return stderr;
};

test("the server's data and log hold no prompt, path, project name, id or code", async () => {
  const folder = scratch();
  const server = await serve(new Machine(folder, "server"));
  onTestFinished(() => server.stop());
  const [a, b] = [new Machine(folder, "laptop"), new Machine(folder, "desktop")];
  const recovery = await enrol(server.data, a, b);
  const { onA, onB } = sharedRepo(a, b, ["quokka-project", "quokka-clone"]);
  const session = ClaudeSession.start(a, onA).turn("quokka prompt", "quokka answer", [
    { command: "quokka --run", output: "quokka out" },
  ]);
  a.git(onA, "switch", "-qc", "quokka-branch");
  write(join(onA, "quokka.txt"), "quokka content");
  await a.ok(["remember", "quokka fact"], { cwd: onA });
  const { id, sessionId } = await a.json(["handoff", "-m", "quokka note"], { cwd: onA });
  await a.ok(["sync"]);
  await b.ok(["resume", "--no-launch"], { cwd: onB });
  await server.stop();

  const ids = [id, sessionId].flatMap((hex) => [hex, Buffer.from(hex, "hex")]);
  expect(
    filesHolding(server.data, ["quokka", folder, session.id, recovery.slice(-100, -40), ...ids]),
  ).toEqual([]);
  expect(server.log()).not.toMatch(/quokka|baton_|eyJ/);
  // The same search does find what is meant to be there, on both sides.
  expect(filesHolding(server.data, ["eyJhbGciOiJFZERTQSJ9"])).not.toEqual([]);
  expect(filesHolding(b.path(".baton"), ["quokka prompt"])).not.toEqual([]);
});

test("one person's device gets nothing of another's", async () => {
  const { folder, a, onA } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA).turn("mine");
  await a.ok(["handoff"], { cwd: onA });
  const stranger = new Machine(folder, "stranger");
  await enrol(inject("serverData"), stranger);
  expect(await stranger.json(["sync"])).toMatchObject({ pulled: 0 });
  expect(await stranger.json(["status"])).toMatchObject({ records: {}, problems: [] });
  expect((await stranger.json(["devices"])).items).toHaveLength(1);
  expect(await refusal(stranger, "resume", session.id)).toContain(
    "No session, handoff or checkpoint here matches",
  );
});

describe("a code", () => {
  test("works once, and an invite expires", async () => {
    const { folder, a } = await twoMachines();
    const [c, d, e] = ["c", "d", "e"].map((name) => new Machine(folder, name));
    const invite = async (...flags) =>
      (await a.json(["admin", "invite", "sam", "--data", inject("serverData"), ...flags])).code;
    const brief = await invite("--expires", "1s");

    const { code } = await a.json(["pair"]);
    await c.ok(["join"], { input: `  baton join ${code.slice(0, 60)}\r\n${code.slice(60)}\r\n` });
    expect(await refusal(d, "join", code)).toMatch(
      /pairing code was already used. Run `baton pair`/,
    );
    const once = await invite();
    await d.ok(["join", once]);
    expect(await refusal(e, "join", once)).toContain("invite was already used");
    await sleep(1000);
    expect(await refusal(e, "join", brief)).toMatch(/invite expired. Ask the server's admin/);
    expect((await e.json(["status"])).server).toBeNull();
  });

  test("that is cut short or foreign is a usage error", async () => {
    const { a, b } = await twoMachines();
    const { code } = await a.json(["pair"]);
    expect(await b.run(["join", code.slice(0, -3)])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("cut short"),
    });
    expect(await b.run(["join", "hello"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not a Baton code"),
    });
  });
});

test("a revoked device is refused, keeps what it had, and the others go on", async () => {
  const { folder, a, b, onA } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA).turn("before");
  await a.ok(["sync"]);
  await b.ok(["sync"]);
  const { code: open } = await b.json(["pair"]);
  expect(await a.json(["devices", "revoke", "Desktop"])).toMatchObject({
    already: false,
    remaining: ["laptop"],
  });
  session.turn("after");
  await a.ok(["sync"]);

  expect(await refusal(b, "sync")).toContain("This device was revoked");
  expect(await refusal(b, "pair")).toContain("This device was revoked");
  expect(await b.json(["status"])).toMatchObject({
    synced: false,
    problems: [expect.stringContaining("revoked")],
  });
  expect(await promptsOf(b, session.id)).toEqual(["before"]);
  const c = new Machine(folder, "tablet");
  expect(await refusal(c, "join", open)).toContain("pairing code was cancelled");
  await pair(a, c);
  expect(await promptsOf(c, session.id)).toEqual(["before", "after"]);
});

test("the recovery code alone brings everything to a new device, across a key rotation", async () => {
  const { folder, a, b, onA, recovery } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA).turn("before");
  await a.ok(["remember", "Prices are in cents"], { cwd: onA });
  await a.ok(["sync"]);
  await a.ok(["devices", "revoke", b.name]);
  session.turn("after");
  write(join(onA, "draft.txt"), "x");
  await a.ok(["handoff"], { cwd: onA });

  const fresh = new Machine(folder, "fresh");
  await fresh.ok(["join", recovery]);
  await fresh.ok(["sync"]);
  expect((await fresh.json(["status"])).records).toEqual((await a.json(["status"])).records);
  expect((await fresh.ok(["export", session.id, "--native"])).bytes).toEqual(
    readFileSync(session.path),
  );
  const { cwd } = await fresh.json(["resume", "--no-launch", "--into", "shop"]);
  expect(gitState(fresh, cwd)).toEqual(gitState(a, onA));

  const { code } = await fresh.json(["recovery"]);
  const later = new Machine(folder, "later");
  expect(await refusal(later, "join", recovery)).toContain("recovery code was replaced");
  await later.ok(["join", code]);
  expect(await promptsOf(later, session.id)).toEqual(["before", "after"]);
});

test("secrets reach no record, while the archive stays exact and the folder private", async () => {
  const { a, b, onA, recovery } = await twoCheckouts();
  const key = `ghp_${"a1B2".repeat(9)}`;
  const session = ClaudeSession.start(a, onA).turn(
    `Use ${key} <private>my diary</private>`,
    recovery,
    [{ command: `curl -H "Authorization: Bearer ${key}"`, output: `TOKEN=${key}`, failed: true }],
  );
  a.git(onA, "remote", "set-url", "origin", `https://dev:${key}@example.com/shop.git`);
  await a.ok(["remember", `The key is ${key}`], { cwd: onA });
  await a.ok(["handoff", "-m", key], { cwd: onA });
  await a.ok(["sync"]);
  await b.ok(["sync"]);

  for (const machine of [a, b]) {
    const db = new Sqlite(machine.path(".baton/baton.db"), { readonly: true });
    const states = db.prepare("select state from sources").pluck().all();
    db.close();
    const stored = [...storeOf(machine).records.rows()].map(({ body }) => body) + states.join();
    expect(stored).toContain("TOKEN=[redacted]");
    for (const secret of [key, "my diary", recovery.slice(20, 50)])
      expect(stored).not.toContain(secret);
    expect(
      [".baton", ".baton/baton.db"].map((path) => statSync(machine.path(path)).mode & 0o077),
    ).toEqual([0, 0]);
  }
  expect((await b.ok(["export", session.id, "--native"])).bytes).toEqual(
    readFileSync(session.path),
  );
});

test("a project that is kept local is not uploaded until it is included", async () => {
  const { a, b, onA } = await twoCheckouts();
  ClaudeSession.start(a, onA).turn("confidential");
  ClaudeSession.start(a, a.home).turn("ordinary");
  await a.ok(["remember", "also confidential"], { cwd: onA });
  await a.ok(["sync", "--keep-local", onA]);
  expect(await a.json(["handoff"], { cwd: onA })).toMatchObject({
    delivered: false,
    reason: expect.stringContaining("kept local"),
  });
  await b.ok(["sync"]);
  expect((await b.json(["status"])).records).toEqual({
    session: 1,
    copy: 1,
    range: 1,
    message: 2,
    summary: 1,
  });

  await a.ok(["sync", "--include", onA]);
  await b.ok(["sync"]);
  expect((await b.json(["status"])).records).toEqual((await a.json(["status"])).records);
});
