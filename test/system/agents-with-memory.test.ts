import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { promptsOf, twoCheckouts } from "../support/fixtures.ts";
import { write } from "../support/machine.ts";
import {
  installAgents,
  occurrences,
  REAL_AGENTS,
  runAgent,
  useMock,
} from "../support/real-agents.ts";

beforeAll(() => void installAgents(), 600_000);

/** How each agent's model calls one of Baton's tools. */
const call = {
  claude: (name, input) => [
    { tool: "ToolSearch", input: { query: `select:mcp__baton__${name}` } },
    { tool: `mcp__baton__${name}`, input },
  ],
  codex: (name, input) => [
    {
      tool: "exec",
      namespace: "functions",
      input: `text(await tools.mcp__baton__${name}(${JSON.stringify(input)}));`,
    },
  ],
  gemini: (name, input) => [{ tool: `mcp_baton_${name}`, input }],
  opencode: (name, input) => [{ tool: `baton_${name}`, input }],
};
/** What a person would approve by hand. */
const approved = {
  claude: ["--allowedTools", "mcp__baton"],
  codex: ["--dangerously-bypass-hook-trust"],
};

test.each(REAL_AGENTS)(
  "after setup, the real %s hands off on A, and a new session on B loads that and finds what A learned",
  async (agent) => {
    const { a, b, onA, onB } = await twoCheckouts();
    for (const machine of [a, b])
      await machine.ok(["setup", "--no-daemon"], { env: useMock(machine, "http://127.0.0.1:9") });
    const run = (machine, cwd, prompt, steps) =>
      runAgent(machine, agent, {
        cwd,
        prompt,
        permissive: true,
        extra: approved[agent],
        script: [...steps.flatMap((step) => call[agent](...step)), { text: "Done." }],
      });

    write(join(onA, "cart.js"), "changed\n");
    const first = await run(a, onA, "Remember that, and hand this off", [
      ["save_observation", { text: "Heliotrope invoices round to even", type: "decision" }],
      ["create_handoff", { note: "Mind the tax", next_steps: ["Test negative totals"] }],
    ]);
    expect(first.sent).not.toContain("baton-context");
    await b.ok(["sync"]);
    const { id } = await a.json(["show", first.nativeId]);
    expect((await b.json(["handoffs"])).items).toMatchObject([
      { sessionId: id, agent, delivered: true, git: { changedFiles: 1 } },
    ]);

    const second = await run(b, onB, "Carry on from my laptop", [
      ["load_handoff", {}],
      ["search", { query: "how do invoices round?", kind: "observation" }],
    ]);
    expect(/A handoff is waiting.*Mind the tax/.test(second.sent)).toBe(agent !== "opencode");
    const gained = (text) =>
      occurrences(second.requests.at(-1), text) - occurrences(second.sent, text);
    expect(
      ["Test negative totals", "Heliotrope invoices round to even"].filter(
        (text) => gained(text) < 1,
      ),
    ).toEqual([]);

    await b.ok(["sync"]);
    expect(await promptsOf(b, second.nativeId)).toEqual(["Carry on from my laptop"]);
    expect((await b.json(["search", "heliotrope", "--all"])).items).toMatchObject([
      { kind: "observation", sessionId: id, project: "shop" },
    ]);
  },
);
