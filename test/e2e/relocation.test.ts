import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { slugOf } from "@baton/client/agents/claude/layout";
import { capture } from "@baton/client/capture/capture";
import { expect, test } from "vitest";
import { eventually } from "../support/daemon.ts";
import { daemonOn, promptsOf, scratch, storeOf, twoCheckouts } from "../support/fixtures.ts";
import { Machine, write } from "../support/machine.ts";
import { device } from "../support/reading.ts";
import { commit, initRepo } from "../support/repos.ts";
import { ClaudeSession, CodexSession } from "../support/transcripts.ts";

function createRepository(machine, name) {
  const repository = initRepo(machine, name);
  commit(machine, repository, { "src/README.md": name });
  return repository;
}

function addWorktree(machine, repository, path = join(repository, ".claude/worktrees/vouchers")) {
  machine.git(repository, "worktree", "add", "-qb", "vouchers", path);
  write(join(path, "voucher.js"), "work");
  return path;
}

const appendRecord = ({ path }, record) => appendFileSync(path, `${JSON.stringify(record)}\n`);

/** Does what Claude Code does on EnterWorktree (with `originalCwd`) and on ExitWorktree (without). */
function relocate(session, cwd, originalCwd?) {
  const path = join(dirname(dirname(session.path)), slugOf(cwd), `${session.id}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  renameSync(session.path, path);
  const sideDirectory = session.path.replace(/\.jsonl$/, "");
  if (existsSync(sideDirectory)) renameSync(sideDirectory, path.replace(/\.jsonl$/, ""));
  const moved = new ClaudeSession(path, cwd);
  appendRecord(moved, { type: "relocated", relocatedCwd: cwd });
  const worktreeSession = originalCwd ? { originalCwd, worktreePath: cwd } : null;
  appendRecord(moved, { type: "worktree-state", worktreeSession });
  return moved;
}

async function captureLocation(baton) {
  await capture(baton);
  const { records, sources } = baton.store;
  return {
    cwds: records.all("session").map(({ cwd }) => cwd),
    roots: sources.transcripts().map(({ root }) => root),
  };
}

test("a session is followed into a worktree and out again, and its bytes are archived once", async () => {
  const baton = device();
  const shop = createRepository(baton.machine, "shop");
  const worktree = addWorktree(baton.machine, shop);
  let session = ClaudeSession.start(baton.machine, shop).turn("one");
  session.say("user", "after cd", { cwd: worktree });
  expect(await captureLocation(baton)).toEqual({ cwds: [shop], roots: [shop] });

  session = relocate(session, worktree, shop).turn("two");
  session.say("user", "after cd", { cwd: join(worktree, "src") });
  expect(await captureLocation(baton)).toEqual({ cwds: [worktree], roots: [worktree] });
  session = relocate(session, shop).turn("three");
  expect(await captureLocation(baton)).toEqual({ cwds: [shop], roots: [shop] });

  const archivedBytes = baton.store.records
    .all("range")
    .reduce((sum, { length }) => sum + length, 0);
  expect(archivedBytes).toBe(readFileSync(session.path).length);
});

test("capturing one session by id finds its moved transcript", async () => {
  const baton = device();
  const shop = createRepository(baton.machine, "shop");
  const worktree = addWorktree(baton.machine, shop);
  const session = ClaudeSession.start(baton.machine, shop).turn("one");
  const [id] = (await capture(baton)).sessions;
  relocate(session, worktree, shop).turn("two");
  await capture(baton, { session: id });
  expect(baton.store.records.get(id, "session")).toMatchObject({
    cwd: worktree,
    totals: { turns: 2 },
  });
});

test("a session whose worktree was removed stays in its project, and follows Claude Code out", async () => {
  const baton = device();
  const shop = createRepository(baton.machine, "shop");
  const removed = baton.machine.path("elsewhere");
  const session = relocate(ClaudeSession.start(baton.machine, shop).turn("one"), removed, shop);
  expect(await captureLocation(baton)).toEqual({ cwds: [removed], roots: [null] });
  expect(baton.store.records.all("session")[0].project.folder).toBe(shop);

  appendRecord(session, { type: "worktree-state", worktreeSession: null, goesOnIn: shop });
  new ClaudeSession(session.path, shop).turn("two");
  appendRecord(session, { type: "relocated", relocatedCwd: removed });
  expect(await captureLocation(baton)).toEqual({ cwds: [shop], roots: [shop] });
});

test("a copy that 0.2.0 wrote does not follow the other machine's relocation", async () => {
  const baton = device();
  const shop = createRepository(baton.machine, "shop");
  const session = ClaudeSession.start(baton.machine, shop);
  appendRecord(session, { type: "baton-origin", origin: {} });
  appendRecord(session.turn("one"), { type: "relocated", relocatedCwd: "/home/other/shop" });
  expect(await captureLocation(baton)).toEqual({ cwds: [shop], roots: [shop] });
});

test("turns after a move into an excluded project are not captured", async () => {
  const machine = new Machine(scratch(), "laptop");
  const [shop, secret] = ["shop", "secret"].map((name) => createRepository(machine, name));
  const session = ClaudeSession.start(machine, shop).turn("public");
  await machine.ok(["exclude", secret, "--yes"]);
  const inSecret = relocate(session, secret).turn("confidential");
  expect(await promptsOf(machine, session.id)).toEqual(["public"]);
  relocate(inSecret, shop).turn("back");
  expect(await promptsOf(machine, session.id)).toEqual(["public"]);
});

test("handoff in the worktree takes the session, and the other device gets none of its paths", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const worktree = addWorktree(a, onA);
  const session = ClaudeSession.start(a, onA).turn("one");
  const outputPath = write(
    session.path.replace(/\.jsonl$/, "/tool-results/out.txt"),
    "long output",
  );
  session.call("Bash", { command: "seq" }, `<persisted-output>Saved to: ${outputPath}`);
  relocate(session, worktree, onA).turn("two");
  await a.ok(["handoff"], { cwd: worktree });

  const { cwd, path } = await b.json(["resume", "--no-launch"], { cwd: onB });
  expect(b.git(cwd, "branch", "--show-current")).toBe("vouchers");
  expect(readFileSync(join(cwd, "voucher.js"), "utf8")).toBe("work");
  expect(readFileSync(path, "utf8")).not.toContain(a.home);

  // The copy can relocate in its turn.
  const second = join(onB, ".claude/worktrees/second");
  b.git(onB, "worktree", "add", "-q", second);
  relocate(new ClaudeSession(path, cwd), second, cwd).turn("three");
  expect((await b.json(["sessions", "--all"])).items).toMatchObject([{ cwd: second, turns: 3 }]);
});

test("the daemon follows a live session, and checkpoints its worktree", async () => {
  const machine = new Machine(scratch(), "laptop");
  const shop = createRepository(machine, "shop");
  const session = ClaudeSession.start(machine, shop).turn("one");
  await daemonOn(machine);
  const { records, sources } = storeOf(machine);
  const worktree = addWorktree(machine, shop);
  relocate(session, worktree, shop).turn("two");
  await eventually(() => records.all("checkpoint").some(({ git }) => git.branch === "vouchers"));
  expect(sources.transcripts().map(({ root }) => root)).toEqual([worktree]);
});

test("a Codex session that is resumed in another directory is handed off from there", async () => {
  const machine = new Machine(scratch(), "laptop");
  const shop = createRepository(machine, "shop");
  const worktree = addWorktree(machine, shop, machine.path("vouchers"));
  const session = CodexSession.start(machine, shop, { git: { branch: "main" } }).turn("one");
  session.add("turn_context", { cwd: worktree }).turn("two");
  expect((await machine.ok(["handoff"], { cwd: worktree })).stdout).toContain("vouchers");
  expect((await machine.json(["sessions", "--all"])).items).toMatchObject([
    { cwd: worktree, gitBranch: "vouchers" },
  ]);
});

test("a worktree that was removed before the first index is listed by its name and branch", async () => {
  const machine = new Machine(scratch(), "laptop");
  const shop = createRepository(machine, "shop");
  machine.git(shop, "branch", "feature");
  for (const [name, gitBranch] of [
    ["shop-x", "feature"],
    ["shop-legacy", "main"],
    ["shop-y", "unknown"],
  ])
    ClaudeSession.start(machine, machine.path(name)).say("user", name, { gitBranch });
  expect((await machine.json(["sessions"], { cwd: shop })).items).toMatchObject([
    { title: "shop-x" },
  ]);
  expect(await machine.json(["forget", "--project", shop, "--yes"])).toMatchObject({ sessions: 0 });
});
