import { existsSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually as waitUntil } from "../support/daemon.ts";
import { daemonOn, storeOf, twoCheckouts } from "../support/fixtures.ts";
import { handOff, readText, resume } from "../support/handoffs.ts";
import { write } from "../support/machine.ts";
import { commit, gitState } from "../support/repos.ts";
import { backdated, ClaudeSession, CodexSession } from "../support/transcripts.ts";

/** The id in the command that a notice suggests. */
const getSuggestedId = (notices, pattern) =>
  /baton resume (\w+)$/.exec(notices.find((notice) => pattern.test(notice)))[1];

async function createCheckpointedWork() {
  const fixture = await twoCheckouts();
  const { a, onA } = fixture;
  write(join(onA, "cart.js"), "by the agent\n");
  const session = ClaudeSession.start(a, onA).turn("one");
  await a.ok(["sync"]);
  return { ...fixture, session };
}

describe("work done by hand", () => {
  test("is saved by sync, there and back, with no turn and no handoff", async () => {
    const { a, b, onA, onB } = await createCheckpointedWork();
    commit(a, onA, { "manual.js": "by hand\n" });
    expect((await a.json(["status"])).synced).toBe(false);
    await a.ok(["sync"]);
    await resume(b, onB);
    expect(gitState(b, onB)).toEqual(gitState(a, onA));

    write(join(onB, "cart.js"), "by hand on B\n");
    await b.ok(["sync"]);
    expect((await resume(a, onA)).git.how).toBe("in-place");
    expect(gitState(a, onA)).toEqual(gitState(b, onB));
    await a.ok(["sync"]);
    expect((await a.json(["sync"])).pushed).toBe(0);
  });

  test("is saved by the daemon", async () => {
    const { a, b, onA, onB } = await createCheckpointedWork();
    const { records, outbox } = storeOf(a);
    await daemonOn(a);
    write(join(onA, "manual.js"), "by hand\n");
    const isSent = () => records.all("checkpoint")[0].git.changedFiles === 2 && !outbox.exceeds(0);
    await waitUntil(isSent, "the checkpoint is sent", 55_000);
    await resume(b, onB);
    expect(readText(onB, "manual.js")).toBe("by hand\n");
  });

  test("on both machines is named, whichever is taken", async () => {
    const { a, b, onA, onB } = await createCheckpointedWork();
    await resume(b, onB);
    write(join(onB, "b.txt"), "x");
    await b.ok(["sync"]);
    write(join(onA, "a.txt"), "x");
    await a.ok(["sync"]);
    const { notices } = await resume(a, onA);
    const { cwd } = await resume(a, onA, getSuggestedId(notices, /from desktop.*other changes/));
    expect([readText(cwd, "b.txt"), readText(onA, "a.txt")]).toEqual(["x", "x"]);
  });
});

test("sync names what a checkpoint leaves out, and does not say synced if one fails", async () => {
  const { a, onA } = await createCheckpointedWork();
  truncateSync(write(join(onA, "dump.sql"), ""), 11_000_000);
  expect((await a.ok(["sync"])).stderr).toMatch(/checkpoint of .* leaves out dump.sql/);
  write(join(onA, "build.log"), "x");
  await a.ok(["sync"]);
  write(join(onA, ".gitignore"), "*.log\n");
  expect((await a.json(["status"])).problems).toEqual([expect.stringContaining("dump.sql")]);
  write(join(onA, ".git", "index"), "damaged");
  const { status, stdout, stderr } = await a.run(["sync"]);
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringContaining("Not synced"),
    expect.stringContaining(`Cannot checkpoint ${onA}`),
  ]);
  expect((await a.json(["status"])).synced).toBe(false);
});

test("a checkout that was deleted and cloned again gets its checkpoint back", async () => {
  const { a, onA, origin } = await createCheckpointedWork();
  rmSync(onA, { recursive: true });
  a.git(a.home, "clone", "-q", origin, onA);
  await a.ok(["sync"]);
  await resume(a, onA);
  expect(readText(onA, "cart.js")).toBe("by the agent\n");
});

describe("later commits", () => {
  test.each([true, false])(
    "beat an older checkpoint (the sender synced again: %s)",
    async (hasSynced) => {
      const { a, b, onA, onB } = await createCheckpointedWork();
      commit(a, onA, { "cart.js": "polished\n" });
      a.git(onA, "push", "-q");
      if (hasSynced) await a.ok(["sync"]);
      b.git(onB, "pull", "-q");
      const { cwd, notices } = await resume(b, onB);
      expect([cwd, readText(cwd, "cart.js")]).toEqual([onB, "polished\n"]);
      if (hasSynced) return;
      const older = await resume(
        b,
        onB,
        getSuggestedId(notices, /older than this checkout's 1 later commit/),
      );
      expect(readText(older.cwd, "cart.js")).toBe("by the agent\n");
    },
  );

  test("are named if they are to other files, or only fetched", async () => {
    const { a, b, onA, onB } = await createCheckpointedWork();
    commit(a, onA, { "other.js": "x" });
    a.git(onA, "push", "-q");
    b.git(onB, "fetch", "-q");
    const plan = await b.json(["resume", "--dry-run"], { cwd: onB });
    expect(plan.notices).toEqual(["origin/main has 1 commit that this work lacks."]);
    b.git(onB, "merge", "-q");
    expect((await resume(b, onB)).git.reason).toContain("1 later commit");
  });
});

describe("after a handoff", () => {
  async function createHandoffWithChange() {
    const fixture = await twoCheckouts();
    write(join(fixture.onA, "cart.js"), "handed off\n");
    return { ...fixture, handoff: await handOff(fixture.a, fixture.onA) };
  }

  test("a later session is named, and --latest takes it", async () => {
    const { a, b, onA, onB } = await createHandoffWithChange();
    commit(a, onA, { "cart.js": "the next day\n" });
    ClaudeSession.start(a, onA).turn("the next task");
    await a.ok(["sync"]);
    const plan = await b.json(["resume", "--dry-run"], { cwd: onB });
    expect([plan.title, plan.git.from]).toEqual(["work", "handoff"]);
    expect(plan.notices).toContainEqual(
      expect.stringMatching(/newer than this handoff: "the next task"/),
    );
    expect((await resume(b, onB, "--latest")).title).toBe("the next task");
    expect(readText(onB, "cart.js")).toBe("the next day\n");
  });

  test("edits by hand come too, unless the handoff is named", async () => {
    const { a, b, onA, onB, handoff } = await createHandoffWithChange();
    write(join(onA, "manual.js"), "x");
    await a.ok(["sync"]);
    const named = await b.json(["resume", handoff.id, "--dry-run"], { cwd: onB });
    expect([named.git.from, named.notices]).toEqual([
      "handoff",
      [expect.stringContaining("has newer changes")],
    ]);
    await resume(b, onB);
    expect(gitState(b, onB)).toEqual(gitState(a, onA));
  });

  test.each([
    ["stashes", ["stash", "-q"]],
    ["switches branch", ["switch", "-qc", "unrelated"]],
  ])("its work still arrives if the sender %s", async (_, command) => {
    const { a, b, onA, onB } = await createHandoffWithChange();
    const handedOff = gitState(a, onA);
    a.git(onA, ...command);
    await a.ok(["sync"]);
    expect((await resume(b, onB, "--yes")).git).toMatchObject({ from: "handoff", branch: "main" });
    expect(gitState(b, onB)).toEqual(handedOff);
  });
});

test("resume says when the session ran on another branch", async () => {
  const { a, onA } = await twoCheckouts();
  const worktree = `${onA}-x`;
  a.git(onA, "worktree", "add", "-q", worktree, "-b", "feature");
  const session = ClaudeSession.start(a, worktree).say("user", "one", { gitBranch: "feature" });
  await a.ok(["sync"]);
  a.git(onA, "worktree", "remove", worktree);
  const { stdout } = await a.ok(["resume", session.id, "--no-launch"], { cwd: onA });
  expect(stdout).toContain("The session ran on feature, and this checkout is on main.");
});

describe("an agent in the checkout", () => {
  const startCall = (machine, cwd) =>
    ClaudeSession.start(machine, cwd).say("user", "auth").call("Bash", { command: "sleep 600" });
  const announceCall = (machine, cwd) =>
    ClaudeSession.start(machine, cwd).add({
      type: "assistant",
      message: { content: [{ type: "text", text: "I will look." }], stop_reason: "tool_use" },
    });
  const startCodexTurn = (machine, cwd) =>
    CodexSession.start(machine, cwd).turn("auth").add("event_msg", { type: "task_started" });

  const leaveOpen = (pid) => (machine, cwd) => {
    const { id: sessionId } = ClaudeSession.start(machine, cwd).turn("auth");
    machine.write(
      `.claude/sessions/${pid}.json`,
      JSON.stringify({ pid, sessionId, status: "idle" }),
    );
  };

  test.each([
    ["is open between turns", "worktree", leaveOpen(process.pid)],
    ["crashed between turns", "in-place", leaveOpen(2 ** 30)],
    ["waits for a tool", "worktree", startCall],
    ["is about to call one", "worktree", announceCall],
    ["has started a Codex turn", "worktree", startCodexTurn],
    ["has answered", "in-place", (machine, cwd) => ClaudeSession.start(machine, cwd).turn("auth")],
    [
      "was interrupted",
      "in-place",
      (...args) => startCall(...args).say("user", "[Request interrupted by user]"),
    ],
    [
      "went silent hours ago",
      "in-place",
      (...args) => backdated(2 * 3_600_000, () => startCall(...args)),
    ],
  ])("that %s sends other work to: %s", async (_, how, startAgent) => {
    const { a, b, onA, onB } = await twoCheckouts();
    startAgent(b, onB);
    a.git(onA, "switch", "-qc", "billing");
    write(join(onA, "billing.js"), "x");
    await handOff(a, onA);
    expect((await resume(b, onB)).git.how).toBe(how);
    expect(existsSync(join(onB, "billing.js"))).toBe(how === "in-place");
  });

  test("stops undo unless that is confirmed", async () => {
    const { b, onB } = await createCheckpointedWork();
    await resume(b, onB);
    startCall(b, onB);
    expect((await b.run(["undo"], { cwd: onB })).stderr).toContain("Claude Code is at work");
    expect(readText(onB, "cart.js")).toBe("by the agent\n");
    await b.ok(["undo", "--yes"], { cwd: onB });
    expect(b.git(onB, "status", "--short")).toBe("");
  });
});
