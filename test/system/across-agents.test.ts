import { rmSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { promptsOf, twoCheckouts } from "../support/fixtures.ts";
import { prose, seeded } from "../support/random.ts";
import {
  installAgents,
  occurrences,
  REAL_AGENTS,
  runAgent,
  shell,
  useMock,
} from "../support/real-agents.ts";
import { ClaudeSession, CodexSession } from "../support/transcripts.ts";

beforeAll(() => void installAgents(), 600_000);

/** opencode is run to import a session, and calls no model for that. */
const resumeOn = (machine, cwd, ...args) =>
  machine.json(["resume", "--no-launch", ...args], {
    cwd,
    env: useMock(machine, "http://127.0.0.1:9"),
  });

describe.each(REAL_AGENTS)("a session of the real %s", (from) => {
  test.each(REAL_AGENTS)(
    "resumes in the real %s on another machine, and stays one session",
    async (to) => {
      const { a, b, onA, onB } = await twoCheckouts();
      const first = await runAgent(a, from, {
        cwd: onA,
        prompt: "Add formatPrice for the café",
        permissive: true,
        script: [
          shell[from]("expr 1200 + 50 | sed 's/^/FAIL: expected /'; exit 1"),
          { text: "Rounding is still open." },
        ],
      });
      await a.ok(["handoff"], { cwd: onA });

      const there = await resumeOn(b, onB, "--agent", to);
      expect(there).toMatchObject({ agent: to, cwd: onB, carried: from === to ? null : { from } });
      const second = await runAgent(b, to, {
        cwd: onB,
        resume: there.nativeId,
        prompt: "Now round to even",
        script: [{ text: "It rounds now." }],
      });
      expect(second.sent).toContain("FAIL: expected 1250");
      for (const text of [
        "Add formatPrice for the café",
        "Rounding is still open.",
        "Now round to even",
      ])
        expect(occurrences(second.sent, text), text).toBe(1);

      await b.ok(["sync"]);
      await a.ok(["sync"]);
      for (const machine of [a, b]) {
        expect((await machine.json(["sessions", "--all"])).items).toMatchObject([
          { agent: to, turns: 2, toolCalls: 1 },
        ]);
        const { messages, tools, branches } = await machine.json(["show", first.nativeId]);
        expect(messages.map(({ text }) => text)).toEqual([
          "Add formatPrice for the café",
          "Rounding is still open.",
          "Now round to even",
          "It rounds now.",
        ]);
        expect([tools.map(({ failed }) => failed), branches.length]).toEqual([[true], 1]);
        expect((await machine.json(["status"])).problems).toEqual([]);
      }
    },
  );
});

test("one session goes round all four, and is still one for a store that starts again", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const { id } = ClaudeSession.start(a, onA).turn("the opening request", "fine");
  const prompts = ["the opening request"];
  for (const [index, agent] of [
    "opencode",
    "opencode",
    "gemini",
    "gemini",
    "codex",
    "codex",
    "claude",
  ].entries()) {
    const [from, machine, cwd] = index % 2 === 0 ? [a, b, onB] : [b, a, onA];
    await from.ok(["sync"]);
    const { nativeId } = await resumeOn(machine, cwd, id, "--agent", agent);
    prompts.push(`turn ${index + 1} in ${agent}`);
    const { sent } = await runAgent(machine, agent, {
      cwd,
      resume: nativeId,
      prompt: prompts.at(-1),
      script: [{ text: `answer ${index + 1}` }],
    });
    expect(prompts.map((prompt) => occurrences(sent, prompt))).toEqual(prompts.map(() => 1));
  }
  await b.ok(["sync"]);
  const { code } = await a.json(["pair"]);
  rmSync(b.path(".baton"), { recursive: true });
  await b.ok(["join", code, "--name", "again"]);
  await b.ok(["sync"]);
  expect((await b.json(["sessions", "--all"])).total).toBe(1);
  expect(await promptsOf(b, id)).toEqual(prompts);
  expect((await b.json(["status"])).records.message).toBe(2 * prompts.length);
});

test("the turns that the real Gemini CLI restates when it compacts are not doubled, and it resumes compacted", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const long = `The long answer. ${prose(seeded(1), 20_000)}`;
  const { nativeId } = await runAgent(a, "gemini", {
    cwd: onA,
    prompt: "one",
    script: [{ text: long }],
  });
  const script = [{ ...shell.gemini("echo hi"), inputTokens: 900_000 }, { text: "after" }];
  await runAgent(a, "gemini", { cwd: onA, resume: nativeId, prompt: "two" });
  await runAgent(a, "gemini", {
    cwd: onA,
    resume: nativeId,
    prompt: "three",
    permissive: true,
    script,
  });
  await a.ok(["handoff"], { cwd: onA });
  const there = await resumeOn(b, onB);
  const { sent } = await runAgent(b, "gemini", {
    cwd: onB,
    resume: there.nativeId,
    prompt: "four",
  });
  expect([sent.includes("<state_snapshot>Mock."), sent.includes("The long answer.")]).toEqual([
    true,
    false,
  ]);
  expect(await promptsOf(b, nativeId)).toEqual(["one", "two", "three", "four"]);
});

test.each(REAL_AGENTS)(
  "the real %s takes a history that is too long as a brief and the latest turns",
  async (agent) => {
    const { a, b, onA, onB } = await twoCheckouts();
    const session = (agent === "claude" ? CodexSession : ClaudeSession).start(a, onA);
    const random = seeded(2);
    for (let n = 1; n <= 200; n++)
      session.turn(`request ${n}.`, `answer ${n}. ${prose(random, 9000)}`);
    await a.ok(["sync"]);
    const { nativeId, carried } = await resumeOn(b, onB, session.id, "--agent", agent);
    expect(carried.shortened.of).toBe(200);
    const { sent } = await runAgent(b, agent, { cwd: onB, resume: nativeId, prompt: "go on" });
    const oldestKept = 201 - carried.shortened.kept;
    expect(
      [
        "The first request: request 1.",
        `answer ${oldestKept}.`,
        "answer 200.",
        `answer ${oldestKept - 1}.`,
      ].map((text) => sent.includes(text)),
    ).toEqual([true, true, true, false]);
    expect(await promptsOf(b, session.id)).toHaveLength(201);
  },
);
