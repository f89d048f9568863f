import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { promptsOf, twoCheckouts } from "../support/fixtures.ts";
import { handOff, resume } from "../support/handoffs.ts";
import { startMockModel } from "../support/mock-model.ts";
import { installAgents, occurrences, runAgent, shell, useMock } from "../support/real-agents.ts";
import { commit, gitState } from "../support/repos.ts";
import { watch } from "../support/server.ts";
import { readLines } from "../support/transcripts.ts";

beforeAll(() => void installAgents(), 600_000);

const writeFile = {
  claude: (cwd, name) => ({ tool: "Write", input: { file_path: join(cwd, name), content: "x\n" } }),
  codex: (_cwd, name) => ({
    tool: "exec",
    namespace: "functions",
    input: `text(await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n*** Add File: ${name}\n+x\n*** End Patch`)}));`,
  }),
};

describe.each(["claude", "codex"])("the real %s", (agent) => {
  test("goes from A to B and back, with each turn once and each machine's own permissions", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const first = await runAgent(a, agent, {
      cwd: onA,
      prompt: "Add formatPrice for the café",
      permissive: true,
      script: [
        writeFile[agent](onA, "price.js"),
        shell[agent]("echo FAIL: expected $((1200 + 50)); exit 1"),
        shell[agent](
          "git add price.js && git commit -qm Price && echo more >> cart.js && git add cart.js && echo draft > notes.txt",
        ),
        { text: "Rounding is still open." },
      ],
    });
    expect(a.git(onA, "status", "-sb")).toBe(
      "## main...origin/main [ahead 1]\nM  cart.js\n?? notes.txt",
    );
    expect(await a.json(["handoff", "-m", "next: rounding"], { cwd: onA })).toMatchObject({
      delivered: true,
    });

    const there = await b.json(["resume", "--no-launch"], { cwd: onB });
    expect(there).toMatchObject({ agent, cwd: onB, note: "next: rounding" });
    expect(gitState(b, onB)).toEqual(gitState(a, onA));

    b.write(".claude/settings.json", JSON.stringify({ permissions: { defaultMode: "default" } }));
    const second = await runAgent(b, agent, {
      cwd: onB,
      resume: there.nativeId,
      prompt: "Now round to even",
      script: [writeFile[agent](onB, "forbidden.js"), { text: "I may not write here." }],
    });
    for (const text of [
      "Add formatPrice for the café",
      "FAIL: expected 1250",
      "Rounding is still open.",
      onB,
    ]) {
      expect(second.sent).toContain(text);
    }
    expect(second.requests).toHaveLength(2);
    expect(existsSync(join(onB, "forbidden.js"))).toBe(false);
    expect(existsSync(join(onA, "forbidden.js"))).toBe(false);

    commit(b, onB, { "round.js": "export {};\n" });
    await b.ok(["handoff"], { cwd: onB });
    const back = await a.json(["resume", "--no-launch"], { cwd: onA });
    expect(back).toMatchObject({ cwd: onA, git: { how: "in-place" } });
    expect(gitState(a, onA)).toEqual(gitState(b, onB));
    const third = await runAgent(a, agent, {
      cwd: onA,
      resume: back.nativeId,
      prompt: "Wrap it up",
    });
    expect(occurrences(third.sent, "Rounding is still open.")).toBe(1);
    expect(occurrences(third.sent, "I may not write here.")).toBe(1);

    await a.ok(["sync"]);
    await b.ok(["sync"]);
    for (const machine of [a, b]) {
      expect((await machine.json(["sessions", "--all"])).items).toHaveLength(1);
      const story = await machine.json(["show", first.nativeId]);
      expect(story.branches).toHaveLength(1);
      expect(story.messages.map(({ text }) => text)).toEqual([
        "Add formatPrice for the café",
        "Rounding is still open.",
        "Now round to even",
        "I may not write here.",
        "Wrap it up",
        "Mock reply.",
      ]);
      expect(story.tools.slice(0, 3).map(({ failed }) => failed)).toEqual([false, true, false]);
    }
  });

  test("keeps its branch while it works, and other work gets a worktree", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    a.git(onA, "switch", "-qc", "billing");
    commit(a, onA, { "billing.js": "x" });
    const { id } = await handOff(a, onA);
    const plan = b.path("plan.json");
    await runAgent(b, agent, {
      cwd: onB,
      prompt: "Work on auth",
      permissive: true,
      script: [
        shell[agent](`${b.command.join(" ")} resume --dry-run --json > ${plan}`),
        { text: "Done." },
      ],
    });
    expect(JSON.parse(readFileSync(plan, "utf8")).git).toMatchObject({
      how: "worktree",
      reason: expect.stringContaining("is at work in it"),
    });
    expect((await resume(b, onB, id)).git.how).toBe("in-place");
  });

  test("is opened by `baton resume` in a terminal, and lists the conversation in its own picker", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    await runAgent(a, agent, {
      cwd: onA,
      prompt: "Name the colour",
      permissive: true,
      script: [{ text: "Heliotrope" }],
    });
    await a.ok(["handoff"], { cwd: onA });

    const model = await startMockModel([]);
    onTestFinished(model.close);
    const env = { ...b.env, ...useMock(b, model.url), TERM: "xterm-256color" };
    const config = readFileSync(b.path(".codex/config.toml"), "utf8");
    b.write(".codex/config.toml", `${config}projects."${onB}".trust_level = "trusted"\n`);
    const settled = { hasCompletedOnboarding: true, customApiKeyResponses: { approved: ["mock"] } };
    b.write(
      ".claude.json",
      JSON.stringify({ ...settled, projects: { [onB]: { hasTrustDialogAccepted: true } } }),
    );
    const extra = agent === "codex" ? " -- --no-daemon" : "";
    const inTerminal = (line) =>
      spawn("script", ["-qec", `stty cols 120 rows 40; exec ${line}`, "/dev/null"], {
        cwd: onB,
        env,
        timeout: 40_000,
      });
    const terminal = watch(inTerminal(`${b.command.join(" ")} resume${extra}`));
    onTestFinished(() => terminal.stop());
    await terminal.until(/Heliotrope/);
    expect(terminal.log()).not.toMatch(/accept edits|YOLO/i);
    await terminal.stop();

    const picker = watch(
      inTerminal(agent === "codex" ? "codex resume --no-daemon" : "claude --resume"),
    );
    onTestFinished(() => picker.stop());
    await picker.until(/Name.{1,12}the.{1,12}colour/);
  });

  test("may do on B what B allows, though A did not", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    await runAgent(a, agent, { cwd: onA, prompt: "Look only" });
    await a.ok(["handoff"], { cwd: onA });
    const { nativeId } = await b.json(["resume", "--no-launch"], { cwd: onB });
    const script = [writeFile[agent](onB, "allowed.js")];
    await runAgent(b, agent, {
      cwd: onB,
      resume: nativeId,
      prompt: "Write",
      permissive: true,
      script,
    });
    expect([onA, onB].map((cwd) => existsSync(join(cwd, "allowed.js")))).toEqual([false, true]);
  });

  test("hands off its own session when it runs `baton handoff` itself", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const handOff = shell[agent](`cd / && ${a.command.join(" ")} handoff -m inside`);
    await runAgent(a, agent, {
      cwd: onA,
      prompt: "Hand this off",
      permissive: true,
      script: [handOff, { text: "Handed off." }],
    });
    const there = await b.json(["resume", "--no-launch"], { cwd: onB });
    expect(there).toMatchObject({ note: "inside", git: { how: "unchanged" } });
    const { sent } = await runAgent(b, agent, {
      cwd: onB,
      resume: there.nativeId,
      prompt: "Go on",
    });
    expect(sent).toContain("Hand this off");
  });
});

test("Claude Code finds a session planted under a long path, with its saved output and tasks", async () => {
  const deep = `café au lait/${"very long folder/".repeat(17)}app`;
  const { a, b, onA, onB } = await twoCheckouts(["shop", deep]);
  const script = [
    { tool: "ToolSearch", input: { query: "select:TaskCreate" } },
    { tool: "TaskCreate", input: { subject: "Round prices", description: "To even" } },
    shell.claude("seq 1 40000"),
  ];
  await runAgent(a, "claude", { cwd: onA, prompt: "Count", permissive: true, script });
  await a.ok(["handoff"], { cwd: onA });
  const there = await b.json(["resume", "--no-launch"], { cwd: onB });
  expect(there).toMatchObject({ missing: [], nextSteps: ["Round prices"] });

  const listing = [
    { tool: "ToolSearch", input: { query: "select:TaskList" } },
    { tool: "TaskList", input: {} },
  ];
  const { sent, requests } = await runAgent(b, "claude", {
    cwd: onB,
    resume: there.nativeId,
    prompt: "Go on",
    script: listing,
  });
  const saved = /saved to: (.*?\.txt)/.exec(sent)[1];
  expect(saved.startsWith(b.home)).toBe(true);
  expect(readFileSync(saved, "utf8")).toContain("\n40000");
  expect(requests.at(-1)).toMatch(/#1 \[pending\] Round prices/);

  await runAgent(b, "claude", { cwd: onB, prompt: "A session of its own" });
  expect(readdirSync(dirname(dirname(there.path)))).toHaveLength(1);
});

test("a Codex fork resumes with its parent's turns, and only those before the fork", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const parent = await runAgent(a, "codex", { cwd: onA, prompt: "Before the fork" });
  const fork = await runAgent(a, "codex", {
    cwd: onA,
    prompt: "In the fork",
    fork: parent.nativeId,
  });
  await runAgent(a, "codex", { cwd: onA, prompt: "Only in the parent", resume: parent.nativeId });
  await a.ok(["handoff", fork.nativeId], { cwd: onA });

  const there = await b.json(["resume", "--no-launch"], { cwd: onB });
  expect(readLines(there.path).map(({ ordinal }) => ordinal)).toEqual(
    readLines(there.path).map((_, index) => index),
  );
  const { sent } = await runAgent(b, "codex", {
    cwd: onB,
    resume: there.nativeId,
    prompt: "Go on",
  });
  expect(
    ["Before the fork", "In the fork", "Only in the parent"].map((text) => sent.includes(text)),
  ).toEqual([true, true, false]);
  expect(await promptsOf(b, fork.nativeId)).toEqual(["In the fork", "Go on"]);
});
