// The one suite that every way of storing a conversation passes.
import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ADAPTERS } from "@baton/client/agents/index";
import { capture } from "@baton/client/capture/capture";
import { forget } from "@baton/client/privacy/forget";
import { listSessions } from "@baton/client/sessions/query";
import { status } from "@baton/client/sync/status";
import { describe, expect, test } from "vitest";
import { CursorChat, CursorComposer, OpencodeSession } from "../support/databases.ts";
import { write } from "../support/machine.ts";
import {
  CopilotSession,
  CursorSession,
  EmrgSession,
  GeminiSession,
  HmharnessSession,
} from "../support/more-transcripts.ts";
import { seeded } from "../support/random.ts";
import { device, read, resume } from "../support/reading.ts";
import { ClaudeSession, CodexSession, readLines } from "../support/transcripts.ts";

const IN_FILES = [
  ["claude", "lines", ClaudeSession],
  ["codex", "lines", CodexSession],
  ["gemini", "lines", GeminiSession],
  ["copilot", "lines", CopilotSession],
  ["cursor", "lines", CursorSession],
  ["emrg", "lines", EmrgSession],
  ["hmharness", "lines", HmharnessSession],
];
const ALL = [
  ...IN_FILES,
  ["opencode", "database", OpencodeSession],
  ["cursor", "chat store", CursorChat],
  ["cursor", "editor", CursorComposer],
];

const failing = { command: "npm test", output: "start\nError: café is 12.5\nend", failed: true };
const passing = { command: "npm test", output: "ok" };
const usual = (session) =>
  session.turn("one 日本語", "a", [failing]).turn("yes").turn("yes", "b", [passing]);

function shopOf(baton) {
  mkdirSync(join(baton.cwd, "my-shop.v2"), { recursive: true });
  return join(baton.cwd, "my-shop.v2");
}

test("every adapter is in the suite", () => {
  expect(new Set(ALL.map(([agent]) => agent))).toEqual(new Set(ADAPTERS.map(({ name }) => name)));
});

describe.each(ALL)("a session of %s, in its %s,", (agent, _, Session) => {
  const start = (baton) => Session.start(baton.machine, shopOf(baton));

  test("is listed with its folder, title and totals, and told turn by turn", async () => {
    const baton = device();
    const session = usual(start(baton));
    expect(await listSessions(baton, { all: true })).toMatchObject({
      total: 1,
      items: [
        {
          agent,
          nativeId: session.id,
          cwd: shopOf(baton),
          project: "my-shop.v2",
          title: "one 日本語",
          turns: 3,
          toolCalls: 2,
        },
      ],
    });
    const { messages, tools, summary } = await read(baton, session.id);
    expect(messages.map(({ text }) => text)).toEqual([
      "one 日本語",
      "a",
      "yes",
      "Done: yes",
      "yes",
      "b",
    ]);
    expect(tools).toMatchObject([
      { input: "npm test", failed: true, output: expect.stringContaining(failing.output) },
      { input: "npm test", failed: false, output: "ok" },
    ]);
    expect(summary.learned).toEqual(["`npm test` passes now. It failed with: Error: café is 12.5"]);
    expect(status(baton).problems).toEqual([]);
  });

  test("is read again only when it has changed, and archives only what it gained", async () => {
    const baton = device();
    const session = start(baton).turn("one", "x".repeat(50_000));
    expect(await capture(baton)).toMatchObject({ found: 1, new: 1, updated: 0 });
    expect(await capture(baton)).toMatchObject({ found: 1, new: 0, updated: 0 });
    const archived = (id) =>
      baton.store.records.ofSession(id, "range").reduce((sum, { length }) => sum + length, 0);
    const { id } = await read(baton, session.id);
    const before = archived(id);
    session.turn("two");
    expect(await capture(baton)).toMatchObject({ found: 1, new: 0, updated: 1 });
    expect(archived(id) - before).toBeLessThan(5000);
    expect(await read(baton, session.id)).toMatchObject({
      prompts: ["one", "two"],
      branches: [{ number: 1 }],
    });
  });

  test("keeps NUL and half a surrogate pair, and no secret in any record or retelling", async () => {
    const baton = device();
    const key = `ghp_${"aB3".repeat(12)}`;
    const session = start(baton).turn(`a\0b \ud83d ${key}`, key, [
      { command: `curl ${key}`, output: key },
    ]);
    expect((await read(baton, session.id)).prompts).toEqual(["a\0b \ud83d [redacted]"]);
    const { path } = await resume(baton, session.id, {
      agent: agent === "claude" ? "codex" : "claude",
    });
    expect(
      readFileSync(path, "utf8") + [...baton.store.records.rows()].map(({ body }) => body),
    ).not.toContain(key);
  });

  test("goes on in another agent as the same session, with its tool results as text", async () => {
    const baton = device();
    const session = usual(start(baton));
    const [target, Target] =
      agent === "claude" ? ["codex", CodexSession] : ["claude", ClaudeSession];
    const { path, cwd, carried } = await resume(baton, session.id, { agent: target });
    expect(carried).toEqual({ from: agent, shortened: null });
    expect(readFileSync(path, "utf8")).toMatch(/one 日本語.*npm test.*café is 12\.5/s);
    new Target(path, cwd).turn("four");
    expect(await read(baton, session.id)).toMatchObject({
      agent: target,
      title: "one 日本語",
      prompts: ["one 日本語", "yes", "yes", "four"],
      turns: 4,
      branches: [{ number: 1 }],
    });
    expect((await listSessions(baton, { all: true })).total).toBe(1);
  });

  test("stays forgotten when it goes on", async () => {
    const baton = device();
    const session = start(baton).turn("one");
    await forget(baton, { id: session.id }, async () => {});
    session.turn("two");
    expect((await listSessions(baton, { all: true })).total).toBe(0);
  });
});

describe.each(IN_FILES)("a file of %s", (agent, _, Session) => {
  const start = (baton) => Session.start(baton.machine, shopOf(baton));
  const plantedLines = async (baton, id) => {
    const { path } = await resume(baton, id);
    return JSON.stringify(
      readLines(statSync(path).isDirectory() ? join(path, "history.jsonl") : path),
    );
  };

  /** Cuts a stretch out, or puts NULs, noise or a copy of earlier bytes in, at any byte. */
  function damaged(bytes, { below }) {
    const at = below(bytes.length);
    const put = [
      Buffer.alloc(0),
      Buffer.alloc(1 + below(50)),
      Buffer.from([below(256)]),
      bytes.subarray(below(at + 1), at),
    ][below(4)];
    return Buffer.concat([
      bytes.subarray(0, at),
      put,
      bytes.subarray(at + (put.length === 0 ? below(300) : 0)),
    ]);
  }

  test("that is damaged anywhere reads in pieces, cut at any byte, as it does whole", async () => {
    const author = device();
    const session = usual(start(author));
    const clean = readFileSync(session.path);
    rmSync(join(dirname(session.path), "history.jsonl"), { force: true });
    const told = async (baton) => {
      const { items } = await listSessions(baton, { all: true });
      const stories = await Promise.all(items.map(({ id }) => read(baton, id)));
      return stories.map(({ nativeId, title, turns, messages, tools, summary, bytes }) => {
        const undated = (events) => events.map(({ at: _, ...event }) => event);
        return {
          nativeId,
          title,
          turns,
          summary,
          bytes,
          messages: undated(messages),
          tools: undated(tools),
        };
      });
    };

    for (let seed = 0; seed < Number(process.env.DAMAGE_SEEDS ?? 12); seed++) {
      const random = seeded(seed);
      let bytes = clean;
      for (let n = seed % 4; n > 0; n--) bytes = damaged(bytes, random);
      const [inPieces, whole] = [0, 1]
        .map(() => device({ cwd: author.cwd }))
        .map((baton) => ({ ...baton, env: author.env }));
      write(session.path, "");
      for (let offset = 0, length; offset < bytes.length; offset += length) {
        length = 1 + random.below(600);
        appendFileSync(session.path, bytes.subarray(offset, offset + length));
        await capture(inPieces);
      }
      const expected = await told(whole);
      expect(expected.map((story) => story.bytes)).toEqual([bytes]);
      expect(await told(inPieces), `seed ${seed}`).toEqual(expected);
    }
  }, 600_000);

  test("that is cut to a stub keeps its earlier turns readable and resumable", async () => {
    const baton = device();
    const session = start(baton).turn("one").turn("two");
    await capture(baton);
    writeFileSync(session.path, `${JSON.stringify(readLines(session.path)[0])}\n`);
    expect(await read(baton, session.id)).toMatchObject({
      prompts: ["one", "two"],
      turns: 2,
      branches: [{ number: 1 }],
    });
    expect(await plantedLines(baton, session.id)).toContain("Done: two");
  });

  test("whose last line is half written reads it when it is complete", async () => {
    const baton = device();
    const session = start(baton).turn("one", "last words");
    const bytes = readFileSync(session.path);
    const cut = bytes.indexOf("last words");
    writeFileSync(session.path, bytes.subarray(0, cut));
    expect((await read(baton, session.id)).messages).toHaveLength(1);
    appendFileSync(session.path, bytes.subarray(cut));
    expect((await read(baton, session.id)).messages).toMatchObject([
      { text: "one" },
      { text: "last words" },
    ]);
    expect(status(baton).problems).toEqual([]);
  });

  test("with its lines appended a second time shows them once", async () => {
    const baton = device();
    const session = start(baton).turn("one", "a", [failing]).turn("two");
    appendFileSync(session.path, readFileSync(session.path));
    session.turn("three");
    expect(await read(baton, session.id)).toMatchObject({
      prompts: ["one", "two", "three"],
      tools: [{ failed: true }],
      turns: 3,
    });
  });

  test("loses only a torn record, reports it, and is planted clean", async () => {
    const baton = device();
    const session = start(baton).turn("one");
    appendFileSync(session.path, '{"type":"user","message":{"content":[{"type":"text","text":"to');
    session.turn("two");
    appendFileSync(session.path, Buffer.alloc(5000));
    session.turn("three");
    expect(await read(baton, session.id)).toMatchObject({
      prompts: ["one", "two", "three"],
      bytes: readFileSync(session.path),
    });
    expect(status(baton).problems).toEqual([expect.stringContaining("2 damaged lines")]);
    expect(await plantedLines(baton, session.id)).toMatch(/one.*two.*three/);
  });

  test.each([
    ["Windows line ends and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    [
      "a keyword in capitals",
      (text) => text.replace(/^(\{(?:[^{\n]*,)?"(?:type|t|role)":)"user"/gm, '$1" User"'),
    ],
    ["blank lines, and no last newline", (text) => text.replaceAll("\n", "\n\n").trimEnd()],
  ])("with %s reads the same", async (_, respell) => {
    const baton = device();
    const session = usual(start(baton));
    writeFileSync(session.path, respell(readFileSync(session.path, "utf8")));
    expect(await read(baton, session.id)).toMatchObject({
      agent,
      cwd: shopOf(baton),
      prompts: ["one 日本語", "yes", "yes"],
      toolCalls: 2,
    });
    expect(status(baton).problems).toEqual([]);
  });

  test("in UTF-16 is named, with the reason", async () => {
    const baton = device();
    const session = usual(start(baton));
    writeFileSync(session.path, Buffer.from(`\ufeff${readFileSync(session.path)}`, "utf16le"));
    expect((await listSessions(baton, { all: true })).total).toBe(0);
    expect(status(baton).unreadable).toEqual([
      { path: expect.any(String), reason: expect.stringContaining("UTF-8") },
    ]);
  });
});
