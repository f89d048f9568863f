import { randomBytes } from "node:crypto";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { promptsOf, storeOf, twoCheckouts } from "../support/fixtures.ts";
import { resume } from "../support/handoffs.ts";
import { Machine, write } from "../support/machine.ts";
import { commit, filesIn, gitState, initRepo } from "../support/repos.ts";
import { pair } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

test("a checkpoint sends only what changed, replaces the one before, and leaves the repository alone", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const [onLaptop, onDesktop] = [storeOf(a), storeOf(b)];
  const session = ClaudeSession.start(a, onA);
  async function turnWith(files) {
    for (const [name, content] of Object.entries(files)) write(join(onA, name), content);
    const before = filesIn(onA, /^$/);
    session.turn("go on");
    await a.ok(["sync"]);
    expect(filesIn(onA, /^$/)).toEqual(before);
    await b.ok(["sync"]);
    const [checkpoint, ...others] = onDesktop.records.all("checkpoint");
    expect(others).toEqual([]);
    return checkpoint.git;
  }

  write(join(onA, ".git", "index.lock"), "");
  const first = await turnWith({ "photo.bin": randomBytes(3_000_000), "a.txt": "one" });
  const second = await turnWith({ "a.txt": "two, and longer" });
  expect(first.pack.length).toBeGreaterThan(30);
  expect(second.pack.filter((ref) => !first.pack.includes(ref)).length).toBeLessThan(4);
  expect((await turnWith({})).pack).toEqual(second.pack);

  truncateSync(write(join(onA, "dump.sql"), ""), 11_000_000);
  const last = await turnWith({ "photo.bin": "gone" });
  expect(last.leftBehind).toEqual([expect.stringContaining("dump.sql")]);
  for (const store of [onLaptop, onDesktop])
    expect(second.pack.filter(store.blobs.has)).toEqual([]);
  await resume(b, onB);
  expect(readFileSync(join(onB, "a.txt"), "utf8")).toBe("two, and longer");
});

test("work goes to B and back by checkpoints alone, and none takes a checkout backwards", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  write(join(onA, "cart.js"), "A's\n");
  const session = ClaudeSession.start(a, onA).turn("one");
  await a.ok(["sync"]);
  write(join(onA, "cart.js"), "by hand, after the turn\n");
  expect(await resume(a, onA)).toMatchObject({ cwd: onA, git: null });
  write(join(onA, "cart.js"), "A's\n");

  const there = await resume(b, onB);
  commit(b, onB, { "cart.js": "B's\n" });
  new ClaudeSession(there.path, onB).turn("two");
  await b.ok(["sync"]);
  expect((await resume(a, onA, session.id)).git).toMatchObject({
    how: "in-place",
    from: "checkpoint",
  });
  expect(gitState(a, onA)).toEqual(gitState(b, onB));
});

test("a checkpoint with nothing new leaves a checkout that has moved on as it is", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  ClaudeSession.start(a, onA).turn("only talk");
  await a.ok(["sync"]);
  commit(b, onB, { "later.js": "x" });
  expect(await resume(b, onB)).toMatchObject({ cwd: onB, git: null });
});

test("no checkpoint is made of a repository at the home folder, or for old history", async () => {
  const { a, onA } = await twoCheckouts();
  ClaudeSession.start(a, initRepo(a, ".")).turn("in my dotfiles");
  ClaudeSession.start(a, onA).add({
    type: "user",
    timestamp: "2026-01-01T00:00:00Z",
    message: { content: "long ago" },
  });
  await a.ok(["sync"]);
  const { records } = await a.json(["status"]);
  expect([records.session, records.checkpoint]).toEqual([2, undefined]);
});

describe("a handoff file", () => {
  async function carried() {
    const world = await twoCheckouts();
    const { folder, a, onA } = world;
    await pair(a, new Machine(folder, "old"));
    await a.ok(["devices", "revoke", "old"]);
    const session = ClaudeSession.start(a, onA).turn("a quokka prompt");
    commit(a, onA, { "price.js": "unpushed" });
    write(join(onA, "draft.txt"), "quokka");
    const { file, delivered } = await a.json(["handoff", "--file"], { cwd: onA });
    expect(delivered).toBe(false);
    return { ...world, file, session };
  }

  test("is sealed, resumes with no server though B missed a key rotation, and syncs later from B", async () => {
    const { folder, a, b, onA, onB, file, session } = await carried();
    expect(readFileSync(file).includes("quokka")).toBe(false);
    const { settings } = storeOf(b);
    const account = settings.get("account");
    settings.set("account", { ...account, address: { url: "http://127.0.0.1:1", pin: null } });
    await resume(b, onB, file);
    expect(gitState(b, onB)).toEqual(gitState(a, onA));
    expect(await promptsOf(b, session.id)).toEqual(["a quokka prompt"]);

    settings.set("account", { ...settings.get("account"), address: account.address });
    await b.ok(["sync"]);
    const third = new Machine(folder, "third");
    await pair(b, third);
    expect((await third.ok(["export", session.id, "--native"])).bytes).toEqual(
      readFileSync(session.path),
    );
  });

  test("is refused whole when cut, altered or another's, and replaces no other file", async () => {
    const { folder, a, b, onA, onB, file } = await carried();
    const bytes = readFileSync(file);
    const altered = Buffer.from(bytes);
    altered[bytes.length - 30] ^= 1;
    for (const content of [bytes.subarray(0, -4), altered]) {
      const { status, stderr } = await b.run(["resume", b.write("bad.baton", content)], {
        cwd: onB,
      });
      expect([status, stderr]).toEqual([1, expect.stringContaining("cut short, altered")]);
    }
    expect((await b.json(["status"])).records).toEqual({});
    expect((await new Machine(folder, "stranger").run(["resume", file])).stderr).toContain(
      "another account's devices",
    );
    expect((await a.run(["handoff", "--file", "cart.js"], { cwd: onA })).stderr).toContain(
      "is not a handoff file",
    );
  });
});
