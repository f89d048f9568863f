import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { status } from "@baton/client/sync/status";
import { expect, test } from "vitest";
import { device, read } from "../support/reading.ts";
import { ClaudeSession, CodexSession } from "../support/transcripts.ts";

test("a rollout that is replaced by its .zst is the same session, with nothing new to send", async () => {
  const baton = device();
  const session = CodexSession.start(baton.machine, baton.cwd).turn("one", "x".repeat(2_500_000));
  const before = await read(baton, session.id);
  const queued = baton.store.outbox.counts();
  writeFileSync(`${session.path}.zst`, zstdCompressSync(before.bytes));
  rmSync(session.path);
  expect((await read(baton, session.id)).bytes.equals(before.bytes)).toBe(true);
  expect(baton.store.outbox.counts()).toEqual(queued);
});

test("an unreadable file is named, and holds up no other", async () => {
  const baton = device();
  const broken = baton.machine.write(".codex/sessions/rollout-broken.jsonl.zst", "not zstd");
  const session = ClaudeSession.start(baton.machine, baton.cwd).turn("one");
  expect((await read(baton, session.id)).prompts).toEqual(["one"]);
  expect(status(baton).problems).toEqual([expect.stringContaining(`Cannot read ${broken}`)]);
});

test("two processes that capture at once store each turn once", async () => {
  const { machine } = device();
  const sessions = Array.from({ length: 30 }, (_, n) =>
    ClaudeSession.start(machine, machine.home).turn(`turn ${n}`),
  );
  await Promise.all([1, 2, 3].map(() => machine.ok(["sync"])));
  expect((await machine.json(["status"])).records).toMatchObject({
    session: sessions.length,
    message: 60,
    range: 30,
  });
});

test("a transcript of an excluded project is left out even before it has named its folder", async () => {
  const { machine } = device();
  const secret = join(machine.write("secret/file", ""), "..");
  await machine.ok(["exclude", secret, "--yes"]);
  const { path } = ClaudeSession.start(machine, join(secret, "api"));
  writeFileSync(path, '{"type":"queue-operation","content":"the prompt"}\n');
  expect((await machine.json(["status"])).records).toEqual({ exclusion: 1 });
});
