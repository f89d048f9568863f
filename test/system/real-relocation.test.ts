import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { twoCheckouts } from "../support/fixtures.ts";
import { installAgents, runAgent, shell } from "../support/real-agents.ts";

beforeAll(() => void installAgents(), 600_000);

const WORKTREE_TOOLS = ["--allowedTools", "EnterWorktree,ExitWorktree,Bash"];
const listDirectories = async (machine) =>
  (await machine.json(["sessions", "--all"])).items.map(({ cwd }) => cwd);

test.each([
  ["EnterWorktree", [], [{ tool: "EnterWorktree", input: { name: "vouchers" } }]],
  ["-w", ["-w", "vouchers"], []],
])(
  "the real Claude Code is followed through %s, onto B, and out again",
  async (_, flags, steps) => {
    const { a, b, onA, onB } = await twoCheckouts();
    const worktree = join(onA, ".claude", "worktrees", "vouchers");
    const { nativeId } = await runAgent(a, "claude", {
      cwd: onA,
      prompt: "Work on vouchers",
      permissive: true,
      extra: [...flags, ...WORKTREE_TOOLS],
      script: [
        ...steps,
        shell.claude("echo work > voucher.js; mkdir sub; cd sub"),
        { text: "Done." },
      ],
    });
    await a.ok(["handoff"], { cwd: worktree });
    expect(await listDirectories(a)).toEqual([worktree]);

    const resumed = await b.json(["resume", "--no-launch"], { cwd: onB });
    expect(existsSync(join(resumed.cwd, "voucher.js"))).toBe(true);
    const { sent } = await runAgent(b, "claude", {
      cwd: resumed.cwd,
      resume: resumed.nativeId,
      prompt: "Go on",
      permissive: true,
      script: [shell.claude("echo more > on-b.js"), { text: "Done." }],
    });
    expect(sent).toContain("Work on vouchers");
    expect([resumed.cwd, worktree].map((cwd) => existsSync(join(cwd, "on-b.js")))).toEqual([
      true,
      false,
    ]);
    expect(await listDirectories(b)).toEqual([resumed.cwd]);

    await runAgent(a, "claude", {
      cwd: onA,
      resume: nativeId,
      prompt: "Leave the worktree",
      permissive: true,
      extra: WORKTREE_TOOLS,
      script: [{ tool: "ExitWorktree", input: { action: "keep" } }, { text: "Done." }],
    });
    expect(await listDirectories(a)).toEqual([onA]);
  },
);

test("the real Codex is followed when it is resumed with -C", async () => {
  const { a, onA } = await twoCheckouts();
  const worktree = a.path("vouchers");
  a.git(onA, "worktree", "add", "-q", worktree);
  const { nativeId } = await runAgent(a, "codex", { cwd: onA, prompt: "Start" });
  expect(await listDirectories(a)).toEqual([onA]);
  await runAgent(a, "codex", {
    cwd: onA,
    prompt: "Move",
    extra: ["-C", worktree, "resume", nativeId],
  });
  expect(await listDirectories(a)).toEqual([worktree]);
});
