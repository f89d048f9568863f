// What only one agent does.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { capture } from "@baton/client/capture/capture";
import { forget } from "@baton/client/privacy/forget";
import { listSessions } from "@baton/client/sessions/query";
import { status } from "@baton/client/sync/status";
import { describe, expect, test } from "vitest";
import { CursorChat, OpencodeSession } from "../support/databases.ts";
import { twoCheckouts } from "../support/fixtures.ts";
import { write } from "../support/machine.ts";
import {
  CopilotSession,
  CursorSession,
  EmrgSession,
  GeminiSession,
  HmharnessSession,
} from "../support/more-transcripts.ts";
import { device, read, resume } from "../support/reading.ts";
import { ClaudeSession, CodexSession, readLines } from "../support/transcripts.ts";

const listed = async (baton) => (await listSessions(baton, { all: true })).items;
const ls = { command: "ls", output: "a.ts" };

describe("Gemini CLI", () => {
  test("takes back what is rewound, and corrects what is replaced, also between two reads", async () => {
    const baton = device();
    const session = GeminiSession.start(baton.machine, baton.cwd).turn("one");
    const { id } = session.message("user", "mistake");
    await capture(baton);
    session.add({ $rewindTo: id }).message("user", "two");
    const draft = session.message("gemini", "dra");
    await capture(baton);
    session.add({ ...draft, content: "draft" }, { $set: { summary: "Its own title" } });
    const { messages, ...story } = await read(baton, session.id);
    expect(messages.map(({ text }) => text)).toEqual(["one", "Done: one", "two", "draft"]);
    expect(story).toMatchObject({ title: "Its own title", turns: 2, branches: [{ number: 1 }] });
  });

  test("takes the stray file that a resume starts for part of the planted session", async () => {
    const baton = device();
    const { id } = ClaudeSession.start(baton.machine, baton.cwd).turn("one");
    const { path, nativeId } = await resume(baton, id, { agent: "gemini" });
    new GeminiSession(path.replace(".jsonl", "-1.jsonl"), nativeId).add({
      sessionId: nativeId,
      projectHash: "0",
    });
    expect(await listed(baton)).toMatchObject([{ title: "one", turns: 1 }]);
  });

  test("reads an old chat that is one document, and plants it as lines without editing the registry", async () => {
    const baton = device();
    const registry = baton.machine.write(
      ".gemini/projects.json",
      JSON.stringify({ projects: { "/elsewhere": "laptop" } }),
    );
    const messages = [
      { id: "1", type: "user", content: "one" },
      { id: "2", type: "gemini", content: "a" },
    ];
    const document = JSON.stringify(
      { sessionId: "old-1", projectHash: "0", lastUpdated: "2024-01-01", messages },
      null,
      2,
    );
    baton.machine.write(".gemini/tmp/laptop/chats/session-1.json", document);
    expect(await read(baton, "old-1")).toMatchObject({
      cwd: "/elsewhere",
      prompts: ["one"],
      bytes: Buffer.from(document),
    });

    const { path } = await resume(baton, "old-1");
    expect(readFileSync(join(path, "../../.project_root"), "utf8")).toBe(baton.cwd);
    expect(path).toContain("/tmp/laptop-1/chats/");
    expect(readLines(path).slice(1)).toEqual(messages);
    expect(Date.now() - Date.parse(readLines(path)[0].lastUpdated)).toBeLessThan(60_000);
    expect(JSON.parse(readFileSync(registry)).projects).toEqual({ "/elsewhere": "laptop" });
  });
});

describe("opencode's database", () => {
  test("is read while a write is open, is not changed, and gives an answer only once it is whole", async () => {
    const baton = device();
    const session = OpencodeSession.start(baton.machine, baton.cwd).turn("one");
    const reply = session.message("assistant", false);
    const part = session.part(reply, { type: "text", text: "Hal", time: { start: 1 } });
    const file = baton.machine.path(".local/share/opencode/opencode.db");
    const before = [file, `${file}-wal`].map((path) => readFileSync(path));
    session.db.exec("begin immediate; update session set title = 'Not committed'");
    expect(await read(baton, session.id)).toMatchObject({
      title: "one",
      messages: [{}, { text: "Done: one" }],
    });
    expect([file, `${file}-wal`].map((path) => readFileSync(path))).toEqual(before);
    session.db.exec("commit");
    session.part(reply, { type: "text", text: "Half no more", time: { start: 1, end: 2 } }, part);
    expect(await read(baton, session.id)).toMatchObject({
      title: "Not committed",
      messages: [{}, {}, { text: "Half no more" }],
    });
  });

  test("keeps undone turns as a branch, and outlives the session's deletion", async () => {
    const baton = device();
    const session = OpencodeSession.start(baton.machine, baton.cwd).turn("one").turn("undone");
    await capture(baton);
    session.db.exec(
      "delete from message where id in (select message_id from part where data like '%undone%')",
    );
    session.turn("two");
    await capture(baton);
    session.db.exec("delete from session");
    expect(await read(baton, session.id)).toMatchObject({
      prompts: ["one", "two"],
      branches: [{}, { messages: [{ text: "undone" }, {}] }],
    });
  });

  test("is named if it is no database, and holds up no other agent", async () => {
    const baton = device();
    const path = baton.machine.write(".local/share/opencode/opencode.db", "x".repeat(5000));
    ClaudeSession.start(baton.machine, baton.cwd).turn("one");
    expect(await listed(baton)).toHaveLength(1);
    expect(status(baton).unreadable).toEqual([{ path, reason: "file is not a database" }]);
  });

  test("is never written by Baton, so resuming there says that it takes the program", async () => {
    const baton = device();
    const { id } = ClaudeSession.start(baton.machine, baton.cwd).turn("one");
    await expect(resume(baton, id, { agent: "opencode" })).rejects.toThrow(
      /opencode .* is not on the PATH/,
    );
    expect((await read(baton, id)).copies).toHaveLength(1);
  });
});

describe("Cursor", () => {
  test("lists a conversation once, from its store, and continues that in place", async () => {
    const baton = device();
    const chat = CursorChat.start(baton.machine, baton.cwd).turn("one", "a", [ls]);
    new CursorSession(
      baton.machine.path(".cursor/projects/p/agent-transcripts", `${chat.id}.jsonl`),
      chat.id,
    ).turn("one");
    expect(await listed(baton)).toMatchObject([{ toolCalls: 1 }]);
    expect(await resume(baton, chat.id)).toMatchObject({
      command: `cursor-agent --resume ${chat.id}`,
      planted: false,
    });
  });

  test("a transcript with no times is dated by its file, and one whose folder is gone keeps its slug", async () => {
    const baton = device();
    const line = (text) => ({ role: "user", message: { content: [{ type: "text", text }] } });
    const session = new CursorSession(
      baton.machine.path(".cursor/projects/gone-app/agent-transcripts/c1.jsonl"),
      "c1",
    );
    session.add(line("yes"));
    const [first] = await listed(baton);
    await new Promise((resolve) => setTimeout(resolve, 20));
    session.add(line("yes"));
    const [second] = await listed(baton);
    expect(second).toMatchObject({
      project: "gone-app",
      cwd: "",
      turns: 2,
      createdAt: first.createdAt,
    });
    expect(second.updatedAt > first.updatedAt).toBe(true);
  });
});

test("a Copilot CLI session takes its title from workspace.yaml, and goes to an installed agent elsewhere", async () => {
  const baton = device();
  const session = CopilotSession.start(baton.machine, "/gone").turn("one");
  write(
    join(dirname(session.path), "workspace.yaml"),
    "id: x\r\nsummary: >-\r\n  Fix: the\r\n  cart\r\n",
  );
  baton.env.PATH += `:${dirname(baton.machine.write("bin/gemini", ""))}`;
  expect(await resume(baton, session.id)).toMatchObject({
    title: "Fix: the cart",
    agent: "gemini",
    carried: { from: "copilot" },
  });
  await expect(resume(baton, session.id, { agent: "emrg" })).rejects.toThrow(
    "--agent claude, codex, gemini, opencode",
  );
});

describe("emrg", () => {
  test("is found by a scan if the index misses it or is corrupt, but not inside dependencies", async () => {
    const baton = device();
    const [missed] = ["src/team/app", "src/node_modules/x", "indexed"].map((folder) =>
      EmrgSession.start(baton.machine, baton.machine.path(folder)).turn(folder),
    );
    expect((await listed(baton)).map(({ title }) => title).sort()).toEqual([
      "indexed",
      "src/team/app",
    ]);
    const index = baton.machine.write(".emrg/sessions_index.json", '{"s_');
    writeFileSync(join(dirname(missed.path), "meta.json"), '{"session_id": "s_');
    missed.turn("two");
    expect((await read(baton, missed.id)).prompts).toEqual(["src/team/app", "two"]);
    expect(status(baton).unreadable).toEqual([
      { path: index, reason: expect.stringContaining("not valid JSON") },
    ]);
  });

  test("reads old separate call records once, over several days", async () => {
    const baton = device();
    const session = EmrgSession.start(baton.machine, baton.cwd).turn("one");
    const next = new EmrgSession(session.path.replace("270102.", "270103."), session.id);
    const call = {
      type: "tool_call",
      tool_name: "read",
      tool_call_id: "c1",
      arguments: { file_path: "a.py" },
    };
    const result = { type: "tool_result", tool_call_id: "c1", content: "x" };
    next.record({ type: "message", role: "assistant", content: "" }).record(call).record(result);
    next.record({
      type: "message",
      role: "assistant",
      tool_calls: [{ id: "c1", function: { name: "read", arguments: "{}" } }],
    });
    next.record(call).record(result);
    expect((await read(baton, session.id)).tools).toMatchObject([
      { files: ["a.py"], output: "x" },
      { output: "x" },
    ]);
  });

  test("resumes on B as compacted, with the whole story kept, and its folder is no uncommitted change", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const session = EmrgSession.start(a, onA).turn("one").turn("two");
    const compacted = [
      { timestamp: "2099-01-01T00:00:00", type: "summary", content: "In short" },
      ...readLines(session.path).slice(2),
    ];
    writeFileSync(
      join(dirname(session.path), "history.jsonl"),
      compacted.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
    expect((await a.json(["handoff"], { cwd: onA })).git.changedFiles).toBe(0);

    const { path, nativeId, command, nextStep } = await b.json(["resume", "--no-launch"], {
      cwd: onB,
    });
    expect([path, command, nextStep]).toEqual([
      join(onB, ".emrg/sessions", nativeId),
      "emrg",
      `In emrg, type: /resume ${nativeId}`,
    ]);
    expect(nativeId).toMatch(/^s_\d{6}_\d{4}_[0-9a-f]{8}$/);
    expect(readLines(join(path, "history.jsonl"))).toEqual(compacted);
    expect(JSON.parse(readFileSync(join(path, "meta.json")))).toMatchObject({
      session_id: nativeId,
      cwd: onB,
      title: "one",
    });
    expect(existsSync(join(onB, ".emrg/sessions", session.id))).toBe(false);

    const daily = readdirSync(path).find((name) => name.startsWith("history_"));
    new EmrgSession(join(path, daily), nativeId).turn("three");
    expect(await b.json(["sessions"], { cwd: onB })).toMatchObject({
      total: 1,
      items: [{ turns: 3 }],
    });
  });
});

test("hmharness: dated, flat and archived folders, git context, forks, approvals and a native resume", async () => {
  const baton = device();
  const first = HmharnessSession.start(baton.machine, "/elsewhere", {}, "").turn("one", "a", [ls]);
  const calls = ["rm", "ls"].map((name) => ({ id: name, function: { name, arguments: "{}" } }));
  first
    .event("assistant", { text: null, tool_calls: calls, model: "m2" })
    .event("approval", { tool: "rm", granted: false });
  first
    .event("tool", { name: "rm", output: "denied", isError: true })
    .event("tool", { name: "ls", output: "a.ts" });
  const fork = HmharnessSession.start(baton.machine, baton.cwd, {
    forkedFrom: first.id,
    git: { commit: "ab12" },
  }).turn("fork");
  renameSync(
    fork.path,
    write(baton.machine.path(".hmharness/sessions/archive", `${fork.id}.jsonl`), ""),
  );
  HmharnessSession.start(baton.machine, baton.cwd, {}, "trash").turn("thrown away");

  const story = await read(baton, first.id);
  expect(story).toMatchObject({
    gitBranch: "main",
    model: "m2",
    approvals: { granted: 1, denied: 1 },
  });
  expect(story.tools).toMatchObject([
    { approved: true },
    { approved: false, output: "denied" },
    { approved: null, output: "a.ts" },
  ]);
  expect(await listed(baton)).toMatchObject([
    { title: "fork", forkedFrom: story.id, gitBranch: null },
    { title: "one" },
  ]);

  const { path, nativeId, command } = await resume(baton, first.id);
  expect([command, readLines(path)[0]]).toMatchObject([
    `hmh resume ${nativeId}`,
    { t: "session/start", id: nativeId, cwd: baton.cwd },
  ]);
  expect(readLines(path).slice(1)).toEqual(readLines(first.path).slice(1));
  new HmharnessSession(path, nativeId).turn("two");
  expect(await read(baton, first.id)).toMatchObject({
    prompts: ["one", "two"],
    approvals: { granted: 1, denied: 1 },
  });
});

const WITH_SUBAGENT = {
  codex({ machine, cwd }) {
    const parent = CodexSession.start(machine, cwd).turn("one");
    CodexSession.start(machine, cwd, {
      source: { subagent: { thread_spawn: { parent_thread_id: parent.id } } },
    }).turn("task", "a", [ls]);
    return parent;
  },
  opencode({ machine, cwd }) {
    const parent = OpencodeSession.start(machine, cwd).turn("one");
    OpencodeSession.start(machine, cwd, parent.id).turn("task", "a", [ls]);
    return parent;
  },
  gemini({ machine, cwd }) {
    const parent = GeminiSession.start(machine, cwd).turn("one");
    new GeminiSession(join(dirname(parent.path), parent.id, "sub.jsonl"), "sub").turn("task", "a", [
      ls,
    ]);
    return parent;
  },
  cursor({ machine, cwd }) {
    const parent = CursorSession.start(machine, cwd).turn("one");
    new CursorSession(join(dirname(parent.path), "subagents", "sub.jsonl"), "sub").turn(
      "task",
      "a",
      [ls],
    );
    return parent;
  },
  copilot({ machine, cwd }) {
    const toolRequests = [{ toolCallId: "c", name: "bash", arguments: '{"command":"ls"}' }];
    return CopilotSession.start(machine, cwd)
      .turn("one")
      .event("user.message", { content: "task" }, { agentId: "sub" })
      .event("assistant.message", { content: "a", toolRequests, parentToolCallId: "sub" });
  },
};

test.each(Object.keys(WITH_SUBAGENT))(
  "a subagent of %s belongs to its parent, and is forgotten with it",
  async (agent) => {
    const baton = device();
    const { id } = WITH_SUBAGENT[agent](baton);
    expect(await listSessions(baton, { all: true })).toMatchObject({
      total: 1,
      items: [{ nativeId: id, turns: 1 }],
    });
    expect(await read(baton, id)).toMatchObject({
      messages: [{ text: "one" }, {}],
      tools: [{ input: "ls", subagent: true }],
    });
    await forget(baton, { id }, async () => {});
    await capture(baton);
    expect(Object.keys(baton.store.records.counts())).toEqual(["tombstone"]);
  },
);

test("a Codex fork brings its parent's earlier turns to another agent, and to the one after", async () => {
  const baton = device();
  const parent = CodexSession.start(baton.machine, baton.cwd).turn("before the fork");
  const history_base = { thread_id: parent.id, end_byte_offset: readFileSync(parent.path).length };
  parent.turn("after the fork");
  const fork = CodexSession.start(baton.machine, baton.cwd, { history_base }).turn("in the fork");
  const first = await resume(baton, fork.id, { agent: "claude" });
  new ClaudeSession(first.path, first.cwd).turn("in Claude Code");
  const text = readFileSync((await resume(baton, fork.id, { agent: "gemini" })).path, "utf8");
  expect(text).toMatch(/before the fork.*in the fork.*in Claude Code/s);
  expect(text).not.toContain("after the fork");
});

test("going back to an agent in which nothing was added takes that agent's own bytes", async () => {
  const baton = device();
  const session = ClaudeSession.start(baton.machine, baton.cwd).turn("one", "a", [ls]);
  const { path } = await resume(baton, session.id, { agent: "codex" });
  new CodexSession(path).add("event_msg", { type: "token_count" });
  await capture(baton);
  rmSync(session.path);
  const back = await resume(baton, session.id, { agent: "claude" });
  expect([back.carried, readFileSync(back.path, "utf8")]).toEqual([
    null,
    expect.stringContaining("tool_use"),
  ]);
});

test.each([
  ["CLAUDE_CONFIG_DIR", ".claude", "", ClaudeSession],
  ["CODEX_HOME", ".codex", "", CodexSession],
  ["GEMINI_CLI_HOME", ".gemini", ".gemini", GeminiSession],
  ["XDG_DATA_HOME", ".local/share", "", OpencodeSession],
  ["COPILOT_HOME", ".copilot", "", CopilotSession],
  ["CURSOR_CONFIG_DIR", ".cursor", "", CursorSession],
  ["CURSOR_DATA_DIR", ".cursor", "", CursorSession],
  ["HMH_HOME", ".hmharness", "", HmharnessSession],
])("%s moves the agent's folder", async (variable, usual, below, Session) => {
  const baton = device();
  Session.start(baton.machine, baton.cwd).turn("one");
  mkdirSync(baton.machine.path("moved"));
  renameSync(baton.machine.path(usual), baton.machine.path("moved", below));
  expect(await listed(baton)).toEqual([]);
  baton.env[variable] = baton.machine.path("moved");
  expect(await listed(baton)).toMatchObject([{ title: "one" }]);
});
