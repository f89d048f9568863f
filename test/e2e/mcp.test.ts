import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../support/daemon.ts";
import { daemonOn, scratch, twoCheckouts } from "../support/fixtures.ts";
import { Machine, write } from "../support/machine.ts";
import { connectMcp } from "../support/mcp.ts";
import { GeminiSession } from "../support/more-transcripts.ts";
import { commit, gitState } from "../support/repos.ts";
import { ClaudeSession, CodexSession } from "../support/transcripts.ts";

const alone = () => new Machine(scratch(), "laptop");
async function mcpOn(...args) {
  const mcp = await connectMcp(...args);
  onTestFinished(() => mcp.client.close());
  return mcp;
}

test("the tools are typed and say which only read, and the instructions name other projects and devices", async () => {
  const { client, call } = await mcpOn(alone());
  const { tools } = await client.listTools();
  const named = (isReadOnly) =>
    tools
      .filter(({ annotations }) => annotations.readOnlyHint === isReadOnly)
      .map(({ name }) => name)
      .sort()
      .join(" ");
  expect(named(false)).toBe(
    "capture_git_diff create_handoff pin_observation save_observation save_plugin_memory",
  );
  expect(named(true)).toBe(
    "get_observations load_handoff memory_stats plugin_catalog recent_activity recent_chat recent_handoffs recent_sessions recent_tools search session_story timeline",
  );
  expect(client.getInstructions()).toMatch(/Other projects.*Other devices/);
  await expect(call("search", { query: "x", limit: 0 })).rejects.toThrow(/limit/);
  await expect(call("load_handoff")).rejects.toThrow("No handoff is open");
  await expect(call("create_handoff")).rejects.toThrow("No agent session has run");
});

test("a handoff made through MCP on A is listed and loaded on B, whose files stay as they are", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA)
    .turn("Round to even", "Halfway.")
    .call("Edit", { file_path: join(onA, "cart.js") }, "ok");
  write(join(onA, "cart.js"), "changed\n");
  const [onLaptop, onDesktop] = [await mcpOn(a, { cwd: onA }), await mcpOn(b, { cwd: onB })];
  const made = await onLaptop.call("create_handoff", {
    note: "mind the tax",
    next_steps: ["Add a test"],
    learned: ["Floats drift"],
  });
  expect(made).toMatchObject({ delivered: true, git: { changedFiles: 1 } });
  session.turn("One more thing");
  await a.ok(["sync"]);

  const before = gitState(b, onB);
  expect((await onDesktop.call("recent_handoffs")).items).toMatchObject([
    { id: made.id, state: "open" },
  ]);
  expect(await onDesktop.call("load_handoff")).toMatchObject({
    note: "mind the tax",
    goal: "Round to even",
    nextSteps: ["Add a test"],
    learned: ["Floats drift"],
    hotFiles: [{ path: join(onA, "cart.js") }],
    lastTurns: [{ role: "user", text: "Round to even" }, { text: "Halfway." }],
    newerTurns: 1,
    git: { branch: "main", changedFiles: 1 },
  });
  expect(gitState(b, onB)).toEqual(before);
});

test("create_handoff takes the calling session among several, even with a stale id", async () => {
  const machine = alone();
  const start = (Session, prompt) => Session.start(machine, machine.home).turn(prompt);
  const [cleared, calling, codex] = [
    start(ClaudeSession, "cleared"),
    start(ClaudeSession, "calling"),
    start(CodexSession, "codex"),
  ];
  calling.call("mcp__baton__create_handoff", {});
  start(GeminiSession, "gemini");
  for (const Session of [ClaudeSession, CodexSession]) start(Session, "a later one");
  const titleFor = async (client, env, meta) =>
    (await (await mcpOn(machine, { env }, client)).call("create_handoff", {}, meta)).title;
  expect(await titleFor("claude-code", { CLAUDE_CODE_SESSION_ID: cleared.id })).toBe("calling");
  expect(await titleFor("codex-mcp-client", {}, { threadId: codex.id })).toBe("codex");
  expect(await titleFor("gemini-cli-mcp-client")).toBe("gemini");
});

test("sessions, chat, tools, activity and counts are read for this project or any other", async () => {
  const machine = alone();
  const { call } = await mcpOn(machine);
  ClaudeSession.start(machine, machine.home)
    .turn("here", "a", [{ command: "ls", output: "x" }])
    .turn("again", "b");
  CodexSession.start(machine, "/w/other").turn("there", "c", [{ command: "pwd", output: "y" }]);
  await call("save_observation", { text: "a fact" });
  const field = async (tool, name, input) =>
    (await call(tool, input)).items.map((item) => item[name]);
  expect(await field("recent_sessions", "title")).toEqual(["here"]);
  expect(await field("recent_sessions", "title", { project: "other", since: "1d" })).toEqual([
    "there",
  ]);
  expect(await field("recent_chat", "text", { limit: 3 })).toEqual(["b", "again", "a"]);
  expect(await field("recent_tools", "input", { all: true })).toEqual(["pwd", "ls"]);
  expect((await field("recent_activity", "kind", { all: true })).sort()).toEqual([
    "observation",
    "session",
    "session",
  ]);
  const [id] = await field("recent_sessions", "id");
  expect(await call("session_story", { id, limit: 1 })).toMatchObject({
    summary: { request: "here" },
    messages: [{ text: "b" }],
    earlier: { messages: 3 },
  });
  expect(await call("memory_stats")).toMatchObject({
    sessions: 2,
    messages: 6,
    observations: 1,
    sessionsBy: { agent: { claude: 1, codex: 1 }, project: { other: 1 } },
  });

  const found = await call("search", { query: "again", kind: "chat", all: true, limit: 5 });
  expect(found).toEqual(
    await machine.json(["search", "again", "--kind", "chat", "--all", "--limit", "5"]),
  );
  expect(await field("timeline", "text", { id: found.items[0].id, before: 1, after: 1 })).toEqual([
    "a",
    "again",
    "b",
  ]);
});

test("observations are saved, superseded, pinned, fetched and put on a timeline", async () => {
  const { call } = await mcpOn(alone());
  const ids = [];
  for (const text of ["one", "two", "three", "four"])
    ids.push(
      (
        await call("save_observation", {
          text,
          type: "decision",
          supersedes: text === "four" ? ids[0] : undefined,
        })
      ).id,
    );
  expect(await call("pin_observation", { id: ids[1].slice(0, 8) })).toMatchObject({ pinned: true });
  expect(await call("get_observations", { ids: [ids[0], ids[1], "nothing"] })).toMatchObject({
    items: [
      { text: "one", supersededBy: ids[3] },
      { pinned: true, type: "decision" },
    ],
    missing: [{ id: "nothing" }],
  });
  expect(
    (await call("timeline", { id: ids[1], before: 5, after: 1 })).items.map(({ text }) => text),
  ).toEqual(["one", "two", "three"]);
});

test("output is bounded, and says so", async () => {
  const machine = alone();
  const session = ClaudeSession.start(machine, machine.home);
  for (let n = 0; n < 300; n++) session.turn(`turn ${n} ${"long words ".repeat(500)}`);
  const { client } = await mcpOn(machine);
  for (const [name, input] of [
    ["session_story", { id: session.id }],
    ["recent_chat", {}],
    ["search", { query: "long" }],
  ]) {
    const { content, structuredContent } = await client.callTool({
      name,
      arguments: { ...input, limit: 1000 },
    });
    expect(content[0].text.length).toBeLessThanOrEqual(40_000);
    expect(structuredContent).toEqual({
      ...JSON.parse(content[0].text),
      truncated: expect.any(String),
    });
  }
});

test("a diff becomes one small observation, once, and leaves the checkout as it was", async () => {
  const { a, onA } = await twoCheckouts();
  const { call } = await mcpOn(a, { cwd: onA });
  await expect(call("capture_git_diff")).rejects.toThrow("no uncommitted changes");
  commit(a, onA, {
    "cart.js":
      "export function total() {\n  let a;\n  let b;\n  let c;\n  let d;\n  return 1;\n}\n",
  });
  write(join(onA, "cart.js"), readFileSync(join(onA, "cart.js"), "utf8").replace("1", "2"));
  write(join(onA, "café.py"), `class Menu:\n${"  secret_line = 1\n".repeat(3000)}`);
  const before = gitState(a, onA);
  const saved = await call("capture_git_diff", { summary: "Add the menu" });
  expect(saved).toMatchObject({
    text: "Add the menu\n2 files, +3002 -1: café.py (new), cart.js\nSymbols: Menu, total",
    files: ["café.py", "cart.js"],
    provenance: { plugin: "git-diff", kind: "diff" },
    already: false,
  });
  expect(await call("capture_git_diff", { summary: "Add the menu" })).toEqual({
    ...saved,
    already: true,
  });
  expect(gitState(a, onA)).toEqual(before);
  expect(
    await call("capture_git_diff", { diff: a.git(onA, "diff").replaceAll("\n", "\r\n") }),
  ).toMatchObject({ size: { files: 1, additions: 1, deletions: 1 } });
  await expect(call("capture_git_diff", { diff: "hello" })).rejects.toThrow("not a unified diff");
});

test("plugins are validated, and their memories dedup by provenance across devices and versions", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const manifest = (version) =>
    JSON.stringify({ id: "tickets", version, kinds: [{ name: "ticket", type: "decision" }] });
  a.write(".baton/plugins/tickets.json", manifest("1.0.0"));
  b.write(".baton/plugins/tickets.json", `\ufeff${manifest("1.1.0")}`);
  const faulty = a.write(".baton/plugins/faulty.json", manifest("one"));
  const [onLaptop, onDesktop] = [await mcpOn(a, { cwd: onA }), await mcpOn(b, { cwd: onB })];
  expect(await onLaptop.call("plugin_catalog")).toMatchObject({
    items: [{ id: "git-diff" }, { id: "tickets" }],
    problems: [{ path: faulty, reason: expect.stringContaining("like 1.0.0") }],
  });
  const memory = { plugin: "tickets", kind: "ticket", source: "SHOP-7", text: "Open" };
  await expect(onLaptop.call("save_plugin_memory", { ...memory, kind: "other" })).rejects.toThrow(
    "Its kinds are: ticket",
  );
  await expect(onLaptop.call("save_plugin_memory", { ...memory, plugin: "none" })).rejects.toThrow(
    "not a plugin",
  );
  const { id } = await onLaptop.call("save_plugin_memory", memory);
  for (const machine of [a, b]) await machine.ok(["sync"]);
  await onDesktop.call("save_plugin_memory", { ...memory, text: "Closed" });
  for (const machine of [b, a]) await machine.ok(["sync"]);
  expect((await a.json(["observations", "--all"])).items).toMatchObject([
    {
      id,
      text: "Closed",
      type: "decision",
      provenance: { plugin: "tickets", version: "1.1.0", source: "SHOP-7" },
    },
  ]);
});

test("twenty servers that lose their parent all exit, though their input stays open, and start no daemon", async () => {
  const machine = alone();
  const daemon = await daemonOn(machine);
  const hello = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "initialize",
    params: {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "x", version: "0" },
    },
  });
  // Half of them share the parent's own input, which this test holds open.
  const script = `const { spawn } = require("child_process");
    let ready = 0;
    const servers = Array.from({ length: 20 }, (_, n) => spawn(process.argv[1], [process.argv[2], "mcp"], { stdio: [n % 2 ? "pipe" : "inherit", "pipe", "ignore"] }));
    for (const server of servers.filter(({ stdin }) => stdin)) {
      server.stdin.write(process.argv[3] + "\\n");
      server.stdout.once("data", () => ++ready === 10 && console.log(servers.map(({ pid }) => pid).join()));
    }`;
  const holder = spawn("sleep", ["60"]);
  onTestFinished(() => holder.kill());
  const parent = spawn(process.execPath, ["-e", script, ...machine.command, hello], {
    env: machine.env,
    cwd: machine.home,
    stdio: [holder.stdout, "pipe", "inherit"],
  });
  const pids = String((await once(parent.stdout, "data"))[0])
    .trim()
    .split(",");
  const isAlive = (pid) =>
    existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  expect(pids.filter(isAlive)).toHaveLength(20);
  parent.kill("SIGKILL");
  await eventually(() => !pids.some(isAlive));
  expect((await machine.json(["status"])).daemon).toBe(daemon.pid);
});
