import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { promptsOf, twoCheckouts, twoMachines } from "../support/fixtures.ts";
import { resume } from "../support/handoffs.ts";
import { write } from "../support/machine.ts";
import { commit, filesIn, gitState, initRepo } from "../support/repos.ts";
import { ClaudeSession, CodexSession, readLines } from "../support/transcripts.ts";

const textOf = ({ path }) => readFileSync(path, "utf8");
const slugOf = (cwd) => cwd.replace(/[^a-zA-Z0-9]/g, "-");

describe.each([
  ["claude", ClaudeSession],
  ["codex", CodexSession],
])("a %s session", (agent, Session) => {
  test("resumes whole on B after A synced and switched off, with no handoff", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const session = Session.start(a, onA).turn("one", "first", [
      { command: "ls", output: "cart.js" },
    ]);
    await a.ok(["sync"]);
    session.turn("two");
    await a.ok(["sync"]);
    rmSync(a.home, { recursive: true });

    const there = await resume(b, onB);
    expect(there).toMatchObject({ agent, cwd: onB, git: null, handoffId: null });
    expect(there.nativeId).not.toBe(session.id);
    expect(there.command).toContain(there.nativeId);
    expect(textOf(there)).toMatch(/"one".*cart\.js.*"first".*"two"/s);
    expect(textOf(there)).not.toContain(onA);
  });

  test("keeps both continuations when A and B each add a turn offline, and shows the fork", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const session = Session.start(a, onA).turn("shared");
    await a.ok(["handoff"], { cwd: onA });
    const there = await resume(b, onB);
    session.turn("on the laptop");
    new Session(there.path, onB).turn("on the desktop");
    for (const machine of [a, b, a]) await machine.ok(["sync"]);

    for (const machine of [a, b]) {
      expect((await machine.json(["sessions", "--all"])).items).toHaveLength(1);
      expect(await promptsOf(machine, session.id)).toEqual(["shared", "on the desktop"]);
      expect(await promptsOf(machine, session.id, "--branch", "2")).toEqual([
        "shared",
        "on the laptop",
      ]);
      expect((await machine.ok(["show", session.id])).stdout).toMatch(
        /Forked +1\. desktop.*on the desktop\n +2\. laptop.*on the laptop/,
      );
    }
    const other = await resume(b, onB, session.id, "--branch", "2");
    expect(textOf(other)).toContain("on the laptop");
    expect(textOf(other)).not.toContain("on the desktop");
  });

  test("goes to B and back as one session, updates A in place and leaves A's transcript alone", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const session = Session.start(a, onA).turn("one");
    commit(a, onA, { "price.js": "1\n" });
    write(join(onA, "cart.js"), "changed on A\n");
    write(join(onA, "scratch.txt"), "to be deleted on B\n");
    await a.ok(["handoff"], { cwd: onA });
    const handedOff = filesIn(onA);
    const [original, modifiedAt] = [textOf(session), statSync(session.path).mtimeMs];

    new Session((await resume(b, onB)).path, onB).turn("two");
    rmSync(join(onB, "scratch.txt"));
    b.git(onB, "commit", "-qa", "--amend", "-m", "Amended on B");
    write(join(onB, "cart.js"), "changed on B\n");
    await b.ok(["handoff"], { cwd: onB });

    const back = await resume(a, onA);
    expect(back).toMatchObject({ cwd: onA, branches: 1, git: { how: "in-place", branch: "main" } });
    expect(gitState(a, onA)).toEqual(gitState(b, onB));
    expect(a.git(onA, "show", `${back.git.undo}:scratch.txt`)).toBe("to be deleted on B");
    expect([textOf(session), statSync(session.path).mtimeMs]).toEqual([original, modifiedAt]);
    await a.ok(["undo"], { cwd: onA });
    expect(filesIn(onA)).toEqual(handedOff);

    new Session(back.path, onA).turn("three");
    for (const machine of [a, b]) {
      await machine.ok(["sync"]);
      expect((await machine.json(["sessions", "--all"])).items).toHaveLength(1);
      expect(await promptsOf(machine, session.id)).toEqual(["one", "two", "three"]);
      expect((await machine.json(["status"])).records.message).toBe(6);
    }
  });

  test("is continued in this machine's own file while that is current", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const session = Session.start(a, onA).turn("one");
    await a.ok(["sync"]);
    expect(await resume(a, onA, session.path)).toMatchObject({
      nativeId: session.id,
      planted: false,
    });
    const { nativeId } = await resume(b, onB);
    expect(await resume(b, onB)).toMatchObject({ nativeId, planted: false });
  });

  test("outlives the agent's clean-up, and one 60 days old gets a fresh copy", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const [deleted, old] = [
      Session.start(a, onA).turn("deleted"),
      Session.start(a, onA).turn("old"),
    ];
    const longAgo = new Date(Date.now() - 60 * 86_400_000);
    utimesSync(old.path, longAgo, longAgo);
    await a.ok(["sync"]);
    rmSync(deleted.path);
    await a.ok(["sync"]);

    for (const [machine, cwd] of [
      [a, onA],
      [b, onB],
    ]) {
      for (const [session, prompt] of [
        [deleted, "deleted"],
        [old, "old"],
      ]) {
        const there = await resume(machine, cwd, session.id);
        expect(there.planted).toBe(true);
        expect(textOf(there)).toContain(`Done: ${prompt}`);
        expect(Date.now() - statSync(there.path).mtimeMs).toBeLessThan(3_600_000);
        expect(await promptsOf(machine, session.id)).toEqual([prompt]);
      }
    }
  });
});

describe("which session is handed off", () => {
  test("is this worktree's, with agents running in three", async () => {
    const { a, onA } = await twoCheckouts();
    const trees = [onA, `${onA}-2`, join(onA, ".claude", "worktrees", "third")];
    for (const tree of trees.slice(1)) a.git(onA, "worktree", "add", "-q", tree);
    mkdirSync(join(trees[1], "src"));
    const sessions = trees.map((tree, index) =>
      ClaudeSession.start(a, index === 1 ? join(tree, "src") : tree).turn(`tree ${index}`),
    );
    for (const session of sessions) session.turn("again");
    for (const [index, cwd] of trees.entries()) {
      const { title, git } = await a.json(["handoff"], { cwd });
      expect([title, git.branch]).toEqual([`tree ${index}`, ["main", "shop-2", "third"][index]]);
    }
  });

  test("is the latest, unless several are active at once or an agent is calling", async () => {
    const { a, onA } = await twoCheckouts();
    const first = ClaudeSession.start(a, onA).turn("first");
    const second = CodexSession.start(a, onA).turn("second");
    expect((await a.json(["handoff"], { cwd: onA })).title).toBe("second");

    first.turn("meanwhile");
    const refused = await a.run(["handoff"], { cwd: onA });
    expect(refused.status).toBe(1);
    expect(refused.stderr).toMatch(/Several sessions are active.*first.*second/s);
    expect(
      (await a.json(["handoff"], { cwd: onA, env: { CODEX_THREAD_ID: second.id } })).title,
    ).toBe("second");
  });
});

test("the newer turns are offered when the session went on after its handoff", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA).turn("Monday");
  write(join(onA, "monday.txt"), "x");
  const { id } = await a.json(["handoff"], { cwd: onA });
  session.turn("Tuesday");
  await a.ok(["sync"]);

  const { stdout } = await b.ok(["resume", "--no-launch"], { cwd: onB });
  expect(stdout).toMatch(
    /saved just now.*1 newer turn than this handoff. To include them: baton resume \w{8}/s,
  );
  expect(textOf(await resume(b, onB, id))).not.toContain("Tuesday");
  const accepted = await resume(b, onB, id, "--yes");
  expect(accepted.newerTurns).toBe(0);
  expect(textOf(accepted)).toContain("Tuesday");
  expect(existsSync(join(onB, "monday.txt"))).toBe(true);
});

test("a handoff is open until it is resumed, closed or superseded", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  ClaudeSession.start(a, onA).turn("one");
  const handOff = async (note) => (await a.json(["handoff", "-m", note], { cwd: onA })).id;
  await handOff("first");
  await b.ok(["handoffs"]);
  const second = await handOff("second");
  expect((await b.json(["handoffs"])).items.map(({ note }) => note)).toEqual(["second"]);
  await b.ok(["handoffs", "close", second.slice(0, 6)]);
  await handOff("third");
  await resume(b, onB);
  expect((await a.json(["handoffs"])).items).toEqual([]);
  expect((await a.json(["handoffs", "--all"])).items.map(({ state }) => state)).toEqual([
    "resumed",
    "closed",
    "superseded",
  ]);
});

describe("the project", () => {
  test("is one across paths and SSH or HTTPS remotes, even with no history in common", async () => {
    const { a, b } = await twoMachines();
    const [onA, onB] = [initRepo(a, "Users/a/app"), initRepo(b, "home/b/src/app")];
    a.git(onA, "remote", "add", "origin", "git@example.com:Team/app.git");
    b.git(onB, "remote", "add", "origin", "https://dev:hunter2@example.com/Team/app/");
    ClaudeSession.start(a, onA).turn("one");
    await a.ok(["handoff"], { cwd: onA });
    const there = await resume(b, onB);
    expect(dirname(there.path)).toBe(b.path(".claude", "projects", slugOf(onB)));
    expect((await b.json(["sessions"], { cwd: onB })).items).toHaveLength(1);
  });

  test("keeps its sessions through a rename, a symlink and worktrees that are gone", async () => {
    const { a, onA } = await twoCheckouts();
    const [beside, inside] = [`${onA}-feature`, join(onA, ".claude", "worktrees", "x")];
    for (const tree of [beside, inside]) a.git(onA, "worktree", "add", "-q", tree);
    symlinkSync(onA, a.path("link"));
    const sessions = [beside, a.path("link"), onA].map((cwd) =>
      ClaudeSession.start(a, cwd).turn(cwd),
    );
    await a.ok(["sync"]);
    sessions.push(ClaudeSession.start(a, inside).turn("never seen while its worktree was there"));
    for (const tree of [beside, inside]) a.git(onA, "worktree", "remove", tree);
    await a.ok(["sync"]);

    const renamed = a.path("renamed");
    renameSync(onA, renamed);
    symlinkSync(renamed, a.path("other-link"));
    const cwd = a.path("other-link");
    expect((await a.json(["sessions"], { cwd })).items).toHaveLength(4);
    expect((await a.json(["handoff", sessions[2].id], { cwd })).git.branch).toBe("main");
    for (const { id } of sessions) {
      const there = await resume(a, cwd, id);
      expect([there.cwd, dirname(there.path)]).toEqual([
        renamed,
        a.path(".claude", "projects", slugOf(renamed)),
      ]);
    }
  });

  test("is never matched by substring, and keeps its spaces, accents, case and length", async () => {
    const odd = `Café Menü/${"Long Folder/".repeat(25)}App`;
    const { a, b, onA, onB } = await twoCheckouts(["w/foo", odd]);
    for (const name of ["w/foo-2", "w/Foo"]) {
      const neighbour = initRepo(a, name);
      commit(a, neighbour, { name });
      ClaudeSession.start(a, neighbour).turn(name);
    }
    mkdirSync(join(onA, "sub dir"));
    write(join(onA, "sub dir", "é.txt"), "x");
    ClaudeSession.start(a, join(onA, "sub dir")).turn("foo");
    expect((await a.json(["sessions"], { cwd: onA })).items.map(({ title }) => title)).toEqual([
      "foo",
    ]);

    await a.ok(["handoff"], { cwd: onA });
    const there = await resume(b, onB);
    expect(there.cwd).toBe(join(b.home, odd, "sub dir"));
    expect(readLines(there.path).flatMap(({ cwd }) => cwd ?? [])).toEqual([there.cwd, there.cwd]);
    expect(there.path).toMatch(/\/projects\/[\w-]{200}-[0-9a-z]+\/[^/]+$/);
  });

  test("is found from another folder once seen, and cloned on request if it is absent", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    ClaudeSession.start(a, onA).turn("one");
    write(join(onA, "new.txt"), "x");
    const { id } = await a.json(["handoff"], { cwd: onA });
    for (const folder of [onB, a.home]) renameSync(folder, `${folder}-away`);

    const refused = await b.run(["resume", "--no-launch"]);
    expect([refused.status, refused.stderr]).toEqual([
      1,
      expect.stringMatching(/has not seen shop on this machine.*--into/),
    ]);
    expect((await resume(b, b.home, "--yes")).cwd).toBe(b.path("shop"));
    expect(gitState(b, b.path("shop"))).toEqual(gitState(b, join(`${a.home}-away`, "shop")));
    expect((await resume(b, b.path("src"), id)).cwd).toBe(b.path("shop"));
  });
});

test("subagent transcripts, plans and saved output travel, or are named as missing", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const session = ClaudeSession.start(a, onA).turn("one");
  const side = session.path.slice(0, -".jsonl".length);
  const saved = (name) => ({
    command: "seq 99999",
    output: `<persisted-output>\nFull output saved to: ${side}/tool-results/${name}\n`,
  });
  session
    .turn("two", "ok", [saved("kept.txt"), saved("lost.txt")])
    .add({ type: "system", slug: "calm-plan" });
  write(join(side, "tool-results", "kept.txt"), "1\n2\n");
  new ClaudeSession(join(side, "subagents", "agent-a1.jsonl"), onA).add({
    type: "assistant",
    isSidechain: true,
    message: {
      content: [{ type: "tool_use", id: "t1", name: "Grep", input: { pattern: "cents" } }],
    },
  });
  a.write(".claude/plans/calm-plan.md", "# The plan\n");
  b.write(".claude/plans/calm-plan.md", "# An older plan\n");
  await a.ok(["handoff"], { cwd: onA });

  const there = await resume(b, onB);
  const sideB = there.path.slice(0, -".jsonl".length);
  expect(there.missing).toEqual(["session/tool-results/lost.txt"]);
  expect(readFileSync(join(sideB, "tool-results", "kept.txt"), "utf8")).toBe("1\n2\n");
  expect(textOf(there)).toContain(`${sideB}/tool-results/kept.txt`);
  expect(readFileSync(join(sideB, "subagents", "agent-a1.jsonl"), "utf8")).toContain("cents");
  expect(
    readFileSync(b.path(".claude/plans", `${readLines(there.path).at(-1).slug}.md`), "utf8"),
  ).toBe("# The plan\n");
  expect(readFileSync(b.path(".claude/plans/calm-plan.md"), "utf8")).toBe("# An older plan\n");
  expect((await b.json(["show", session.id])).tools.at(-1)).toMatchObject({
    name: "Grep",
    subagent: true,
  });
});

test("none of A's permissions or instructions are planted on B", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const claude = ClaudeSession.start(a, onA)
    .add({ type: "permission-mode", permissionMode: "bypassPermissions" })
    .add({
      type: "user",
      permissionMode: "bypassPermissions",
      message: { role: "user", content: "go" },
    })
    .add({
      type: "attachment",
      attachment: { type: "prompt_snapshot", systemPrompt: ["bypass everything"] },
    })
    .turn("next");
  const developer = {
    type: "message",
    role: "developer",
    content: [{ type: "input_text", text: "danger-full-access" }],
  };
  const codex = CodexSession.start(a, onA, { base_instructions: { text: "danger" } })
    .add("turn_context", { sandbox_policy: { type: "danger-full-access" } })
    .add("event_msg", {
      type: "thread_settings_applied",
      thread_settings: { permission_profile: "danger" },
    })
    .add("response_item", developer)
    .add("compacted", {
      replacement_history: [developer, { role: "user" }],
      replacement_history_metadata: ["danger", "kept"],
    })
    .turn("go");
  await a.ok(["sync"]);

  const [plantedClaude, plantedCodex] = [
    await resume(b, onB, claude.id),
    await resume(b, onB, codex.id),
  ];
  expect(textOf(plantedClaude) + textOf(plantedCodex)).not.toMatch(
    /bypass|danger|elsewhere|sdk-cli/,
  );
  expect(textOf(plantedCodex)).toContain('"replacement_history_metadata":["kept"]');
  const lines = readLines(plantedClaude.path).filter(({ uuid }) => uuid);
  expect(lines.map(({ parentUuid }) => parentUuid)).toEqual([null, lines[0].uuid, lines[1].uuid]);
});

test("resume starts the agent in the project with the extra arguments, and syncs what it wrote", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const session = CodexSession.start(a, onA).turn("one");
  await a.ok(["handoff"], { cwd: onA });
  mkdirSync(b.path("bin"));
  symlinkSync(join(b.git(onB, "--exec-path"), "git"), b.path("bin", "git"));
  const absent = await b.run(["resume"], { cwd: onB, env: { PATH: b.path("bin") } });
  expect([absent.status, absent.stderr]).toEqual([
    1,
    expect.stringContaining("codex is not on the PATH"),
  ]);

  const said = JSON.stringify({
    type: "event_msg",
    payload: { type: "user_message", message: "two" },
  });
  const script = `#!/bin/sh\necho "$PWD: $*"\necho '${said}' >> "$(/usr/bin/find "$HOME/.codex" -name '*.jsonl')"\n`;
  chmodSync(b.write("bin/codex", script), 0o755);
  const { stdout } = await b.ok(["resume", "--", "--model", "a b"], {
    cwd: onB,
    env: { PATH: b.path("bin") },
  });
  expect(stdout).toMatch(new RegExp(`${onB}: resume [\\w-]{36} --model a b`));
  await a.ok(["sync"]);
  expect(await promptsOf(a, session.id)).toEqual(["one", "two"]);
});
