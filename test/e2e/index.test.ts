import { execFileSync, spawn } from "node:child_process";
import { readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { capture } from "@baton/client/capture/capture";
import { lastWalk, refresh } from "@baton/client/capture/refresh";
import { listSessions } from "@baton/client/sessions/query";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { eventually } from "../support/daemon.ts";
import { OpencodeSession } from "../support/databases.ts";
import { daemonOn, scratch, storeOf, twoMachines } from "../support/fixtures.ts";
import { Machine } from "../support/machine.ts";
import { EmrgSession, GeminiSession, HmharnessSession } from "../support/more-transcripts.ts";
import { device } from "../support/reading.ts";
import { watch } from "../support/server.ts";
import { ClaudeSession, CodexSession } from "../support/transcripts.ts";

const alone = () => new Machine(scratch(), "laptop");
const titlesOf = async (machine, ...args) =>
  (await machine.json(["sessions", ...args])).items.map(({ title }) => title);

function dated(machine, cwd, title, days, more = {}) {
  const session = ClaudeSession.start(machine, cwd);
  for (const day of days)
    session.add({
      type: "user",
      timestamp: `2026-03-${day}T12:00:00Z`,
      message: { content: title },
      ...more,
    });
  return session;
}

test("sessions are filtered and sorted in every way, with a total", async () => {
  const { a, b } = await twoMachines();
  dated(a, "/w/app", "first café", ["01", "20"], { gitBranch: "main" });
  dated(a, "/w/app/api", "second", ["05"], { gitBranch: "fix" });
  dated(b, "/w/app-2", "third", ["10"]);
  CodexSession.start(b, "/w/app").turn("fourth");
  await b.ok(["sync"]);
  await a.ok(["sync"]);
  for (const [args, titles] of [
    ["--all", ["fourth", "first café", "third", "second"]],
    ["--all --sort created", ["fourth", "third", "second", "first café"]],
    ["--all --order asc", ["second", "third", "first café", "fourth"]],
    ["--project app", ["fourth", "first café"]],
    ["--cwd /w/app/api/", ["second"]],
    ["--all --agent Codex", ["fourth"]],
    ["--all --device Desktop", ["fourth", "third"]],
    ["--all --branch fix", ["second"]],
    ["--all --since 2026-03-05 --until 2026/3/10", ["third", "second"]],
    ["--all --sort created --until 2026-03-01T13:00+01:00", ["first café"]],
    ["--all --since 1h", ["fourth"]],
    ["--all --filter CAFE", ["first café"]],
  ])
    expect(await titlesOf(a, ...args.split(" ")), args).toEqual(titles);
  const { total, nextCursor } = await a.json(["sessions", "--all", "--limit", "1"]);
  expect(total).toBe(4);
  for (const args of [
    ["--since", "01/02/2026"],
    ["--until", "2026-02-30"],
    ["--sort", "created", "--cursor", nextCursor],
  ])
    expect(await a.run(["sessions", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/year first|not a cursor/),
    });
});

test.each(["asc", "desc"])(
  "paging %s gives each session once while others arrive",
  async (order) => {
    const baton = device();
    const before = Array.from(
      { length: 25 },
      (_, n) => dated(baton.machine, "/w", `old ${n}`, [n % 2 ? "05" : "06"]).id,
    );
    const seen = [];
    let cursor;
    do {
      const page = await listSessions(baton, { all: true, limit: 4, order, cursor });
      seen.push(...page.items.map(({ nativeId }) => nativeId));
      for (const day of ["01", "05", "09"]) dated(baton.machine, "/w", "new", [day]);
      cursor = page.nextCursor;
    } while (cursor);
    expect(new Set(seen).size).toBe(seen.length);
    expect(seen).toEqual(expect.arrayContaining(before));
  },
);

test("a start says what it found, and what was new or updated", async () => {
  const machine = alone();
  const [grown] = [1, 2].map(() => ClaudeSession.start(machine, "/w").turn("one"));
  await machine.ok(["sync"]);
  grown.turn("two");
  GeminiSession.start(machine, "/w").turn("one");
  expect((await machine.ok(["sync"])).stdout).toContain(
    "Found 3 transcripts, 1 new and 1 updated.",
  );
});

test("concurrent queries share two walks, and each sees what was on disk when it began", async () => {
  const baton = device();
  const queries = Array.from({ length: 12 }, (_, n) => {
    ClaudeSession.start(baton.machine, "/w").turn(`turn ${n}`);
    return refresh(baton).then(({ found }) => found > n);
  });
  expect(await Promise.all(queries)).toEqual(queries.map(() => true));
  expect(lastWalk(baton.store.folder).started).toBeLessThanOrEqual(2);
  expect(baton.store.records.counts().session).toBe(12);
});

test("a long first index gives its first page once that is certain, and never a wrong one", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const baton = device({ progress: () => vi.advanceTimersByTime(300) });
  for (let day = 10; day < 30; day++) {
    const { path } = dated(baton.machine, "/w", `day ${day}`, [day]);
    // The oldest were copied here lately, so their files say nothing about them.
    if (day >= 15) utimesSync(path, ...[0, 1].map(() => new Date(`2026-03-${day}T12:00:01Z`)));
  }
  const page = await listSessions(baton, { all: true, limit: 2 });
  expect(page).toMatchObject({ items: [{ title: "day 29" }, { title: "day 28" }], total: null });
  expect(page.unread).toBeGreaterThan(0);
  await capture(baton);
  expect(await listSessions(baton, { all: true })).toMatchObject({ total: 20, unread: 0 });
});

test("with the daemon a query makes no walk, yet sees each agent's news, even if the daemon is suspended", async () => {
  const machine = alone();
  const opencode = OpencodeSession.start(machine, machine.home).turn("opencode");
  const daemon = await daemonOn(machine);
  const store = storeOf(machine);
  const emrg = EmrgSession.start(machine, join(scratch(), "outside")).turn("emrg");
  for (const Session of [GeminiSession, HmharnessSession])
    Session.start(machine, machine.home).turn("other");
  await eventually(() => store.records.counts().message === 8);
  for (const session of [opencode, emrg]) session.turn("more");
  await eventually(() => store.records.counts().message === 12);

  await eventually(async () => {
    const { started } = lastWalk(store.folder);
    return (
      (await titlesOf(machine, "--all")).length === 4 && lastWalk(store.folder).started === started
    );
  });
  process.kill(daemon.pid, "SIGSTOP");
  onTestFinished(() => process.kill(daemon.pid, "SIGCONT"));
  ClaudeSession.start(machine, "/w").turn("while it sleeps");
  expect(await titlesOf(machine, "--all")).toContain("while it sleeps");
});

describe("an extra root", () => {
  function withWorkFolder(machine) {
    const session = ClaudeSession.start(machine, "/w").turn("at work");
    renameSync(machine.path(".claude"), machine.path("claude work"));
    return session;
  }

  test("labels its sessions, and they resume under the same label on another machine", async () => {
    const { a, b } = await twoMachines();
    const { id } = withWorkFolder(a);
    ClaudeSession.start(a, "/w").turn("at home");
    await a.ok(["roots", "add", "claude work", "--agent", "claude", "--account", "work"]);
    expect(await titlesOf(a, "--all", "--account", "Work")).toEqual(["at work"]);
    await a.ok(["roots", "add", ".claude", "--agent", "claude", "--account", "home"]);
    expect(await titlesOf(a, "--all", "--account", "home")).toEqual(["at home"]);
    await a.ok(["sync"]);

    b.write("job/settings.json", "{}");
    b.write(
      ".baton/config.json",
      '\ufeff// Mine.\r\n{"Roots": [{"agent": "Claude", "path": "~/job", "account": "work"},]}',
    );
    expect(await b.json(["resume", id, "--no-launch"])).toMatchObject({
      account: "work",
      path: expect.stringContaining(b.path("job/projects")),
      command: expect.stringContaining(`CLAUDE_CONFIG_DIR=${b.path("job")} claude --resume`),
    });
    expect((await b.run(["resume", id, "--account", "club"])).stderr).toContain('labelled "club"');
    await b.ok(["roots", "remove", "job"]);
    expect(readFileSync(b.path(".baton/config.json"), "utf8")).toMatch(
      /^\/\/ Mine\.\r\n\{\s*"Roots": \[\s*,?\s*\]/,
    );
  });

  test.each([
    ['{"root": []}', 'line 1: "root" is not a setting'],
    [
      '{"roots": [\n{"agent": "claude", "path": "work", "account": "a"}]}',
      'line 2: "work" is relative',
    ],
    ['{"roots": [{"agent": "claud", "path": "/w", "account": "a"}]}', "is not an agent"],
    ['{"roots": [{"agent": "claude", "path": "/w"}]}', 'its "account"'],
    ['{"roots": [', "not valid JSON"],
    ['{"a":'.repeat(50_000), "too deeply nested"],
  ])(
    "in a faulty config is refused by line, and the usual folders are still saved (%#)",
    async (config, message) => {
      const machine = alone();
      ClaudeSession.start(machine, "/w").turn("one");
      machine.write(".baton/config.json", config);
      expect(await machine.run(["sessions"])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(message),
      });
      expect(await machine.json(["status"])).toMatchObject({
        records: { session: 1 },
        problems: [expect.stringContaining(message)],
      });
    },
  );
});

test("the agents' memory files are read from any project and device, redacted, and kept out with their project", async () => {
  const { a, b } = await twoMachines();
  const [shop, secret] = ["shop", "secret"].map((name) => join(a.write(`${name}/file`, ""), ".."));
  const memoryOf = (cwd) => `.claude/projects/${cwd.replace(/[^a-z0-9]/gi, "-")}/memory/MEMORY.md`;
  await a.ok(["exclude", secret, "--yes"]);
  a.write(memoryOf(secret), "Prices of the client");
  a.write(".codex/memories/MEMORY.md", "Likes tabs");
  a.write(memoryOf(shop), "# Shop\r\nPrices are in euros");
  await a.ok(["sync"]);
  const path = a.write(memoryOf(shop), `# Shop\r\nPrices are in cents. ghp_${"aB3".repeat(12)}`);
  await a.ok(["sync"]);
  rmSync(path);
  await b.ok(["sync"]);

  const { items } = await b.json(["memories", "PRICES"]);
  expect(items).toMatchObject([
    { agent: "claude", project: "shop", path, line: "Prices are in cents. [redacted]" },
  ]);
  expect((await b.ok(["show", items[0].id.slice(0, 8)])).stdout).toContain("# Shop\nPrices");
  await b.ok(["forget", items[0].id, "--yes"]);
  await a.ok(["sync"]);
  expect((await a.json(["memories"])).items).toMatchObject([{ text: "Likes tabs" }]);
});

test("the picker pages, filters as you type, previews, and resumes the choice", async () => {
  const machine = alone();
  ClaudeSession.start(machine, "/elsewhere").turn("another project");
  for (let n = 0; n < 70; n++)
    ClaudeSession.start(machine, machine.home).turn(`task ${n} \x1b[2J`, `answer ${n}.`);
  const line = `stty cols 100 rows 30; exec ${machine.command.join(" ")} resume --no-launch`;
  const child = spawn("script", ["-qec", line, "/dev/null"], {
    cwd: machine.home,
    env: { ...machine.env, TERM: "xterm" },
  });
  const screen = watch(child);
  onTestFinished(() => screen.stop());
  await screen.until(/This project, 1 of 70.*Answer +answer 69\./s);
  child.stdin.write("\x1b[B".repeat(69));
  await screen.until(/Answer +answer 0\./);
  child.stdin.write("\t");
  await screen.until(/All projects, 1 of 71/);
  child.stdin.write("nothing such\r");
  await screen.until(/Nothing matches/);
  child.stdin.write("\x15ANOTH proj\r");
  await screen.until(/Resuming "another project"/);
  expect(screen.log()).not.toContain("\x1b[2J");
});

test("bash completes commands, options, agents and session ids", async () => {
  const machine = alone();
  ClaudeSession.start(machine, "/w").turn("$(touch ran)");
  const [{ id }] = (await machine.json(["sessions", "--all"])).items;
  const complete = (line) =>
    execFileSync(
      "bash",
      [
        "-c",
        `baton() { ${machine.command.join(" ")} "$@"; }; eval "$(baton completions bash)"
        COMP_LINE=$1; COMP_POINT=\${#1}; read -ra COMP_WORDS <<< "$1"; [[ $1 == *" " ]] && COMP_WORDS+=("")
        COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); $(complete -p baton | sed 's/.*-F \\([^ ]*\\).*/\\1/'); echo "\${COMPREPLY[@]}"`,
        "-",
        line,
      ],
      { env: machine.env, cwd: machine.home, encoding: "utf8", stdio: "pipe" },
    ).trim();
  expect(
    [
      "baton res",
      "baton daemon inst",
      "baton resume --ag",
      "baton resume --agent ge",
      "baton show ",
    ].map(complete),
  ).toEqual(["resume", "install", "--agent", "gemini", id.slice(0, 8)]);
});

test.each([
  "// only a comment",
  '{\r\n  "Roots": [\r\n    // work\r\n    { "agent": "codex", "path": "~/job", "account": "job" } // keep\r\n  ]\r\n}\r\n',
])("adding and removing a root keeps the config's comments: %j", async (config) => {
  const machine = new Machine(scratch(), "laptop");
  const path = machine.write(".baton/config.json", config);
  machine.write("other/projects/none", "");
  await machine.ok(["roots", "add", "other", "--agent", "claude", "--account", "other"]);
  expect((await machine.json(["roots"])).items.map(({ account }) => account)).toContain("other");
  await machine.ok(["roots", "remove", "other"]);
  expect(readFileSync(path, "utf8")).toContain(config);
});
