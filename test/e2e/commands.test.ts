import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineProgram } from "@baton/client/cli/program";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/fixtures.ts";
import { Machine, ROOT } from "../support/machine.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const alone = () => new Machine(scratch(), "laptop");

test("every command has help with an example, and every command and option is in the reference", () => {
  const reference = readFileSync(join(ROOT, "docs", "commands.md"), "utf8");
  const all = (command) => command.commands.flatMap((sub) => [sub, ...all(sub)]);
  for (const command of all(defineProgram("0", [], () => {}))) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(/Example:\n {2}baton /);
    for (const word of [command.name(), ...command.options.map(({ long }) => long)])
      expect(reference).toContain(word);
  }
});

test.each([
  [["nonsense"], 2, "unknown command"],
  [["sessions", "--limit", "0"], 2, "whole number"],
  [["sessions", "--agent", "vim"], 2, "Choose from: claude, codex"],
  [["sessions", "--cursor", "x"], 2, "not a cursor"],
  [["remember", " "], 2, "nothing to remember"],
  [["serve", "--behind-proxy"], 2, "--public-url"],
  [["show", "'; drop table records; --"], 1, "matches"],
  [["handoff"], 1, "No agent session has run in"],
  [["resume"], 1, "nothing to resume, and this machine has joined no server"],
  [["pair"], 1, "no server yet"],
  [["import", "absent.jsonl"], 1, "There is no file"],
  [["admin", "invite", "sam"], 1, "No server is running"],
])("%j exits with %i and names the cause", async (args, status, cause) => {
  expect(await alone().run(args)).toMatchObject({
    status,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("a transcript's control characters never reach the terminal", async () => {
  const machine = alone();
  const hostile = "red \x1b[31m \x9b2J \u202e nul \0 half \ud83d";
  const { id } = ClaudeSession.start(machine, machine.home).turn(hostile, "```", [
    { command: hostile, output: "```\n# x" },
  ]);
  for (const args of [["sessions"], ["show", id], ["export", id], ["show", id, "--json"]]) {
    expect((await machine.ok(args)).stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
  expect((await machine.json(["show", id])).messages[0].text).toBe(hostile);
  expect((await machine.ok(["export", id])).stdout).toContain("````\n```\n# x\n````");
});

test("lists page without gaps or repeats, and BATON_HOME moves the store", async () => {
  const machine = alone();
  const env = { BATON_HOME: machine.path("moved") };
  const lines = Array.from({ length: 450 }, (_, n) =>
    JSON.stringify({ text: `fact ${n}`, createdAt: "2026-01-01" }),
  );
  await machine.ok(["import", "-"], { env, input: lines.join("\n") });
  const seen = [];
  for (let cursor = []; cursor;) {
    const { items, nextCursor } = await machine.json(
      ["observations", "--limit", "225", ...cursor],
      { env },
    );
    seen.push(items.map(({ text }) => text));
    cursor = nextCursor && ["--cursor", nextCursor];
  }
  expect([seen.length, new Set(seen.flat()).size]).toEqual([2, 450]);
  expect(existsSync(machine.path(".baton"))).toBe(false);
});

test("an observation that an agent saves belongs to its session", async () => {
  const machine = alone();
  const session = ClaudeSession.start(machine, machine.home).turn("one");
  const { id } = await machine.json(["remember", "Prices", "are in cents", "--type", "Decision"], {
    env: { CLAUDE_CODE_SESSION_ID: session.id },
  });
  expect((await machine.json(["show", session.id])).observations).toMatchObject([
    { id, type: "decision", text: "Prices are in cents" },
  ]);
});

describe("import", () => {
  test("reads a file as people save it, and a second time adds nothing", async () => {
    const machine = alone();
    const clean =
      '{"text":"One","type":"bugfix","createdAt":"2026-03-04T05:06:00Z"}\n{"text":"Two"}\n';
    const saved =
      '\ufeff\r\n{"Text":" One ","KIND":"Bugfix","created_at":"2026-03-04 06:06 +01:00"}\r\n \r\n{"text":"Two","title":null}';
    const { ids } = await machine.json(["import", machine.write("clean.jsonl", clean)]);
    expect(await machine.json(["import", machine.write("saved.jsonl", saved)])).toEqual({
      imported: 0,
      skipped: 2,
      ids,
    });
  });

  test("takes nothing from a file with bad lines, and names them", async () => {
    const machine = alone();
    const lines = [
      '{"text":"fine"}',
      "{broken",
      '{"title":"x"}',
      '{"text":"x","createdAt":"01/02/2026"}',
      '{"text":"caf\xe9"}',
    ];
    const { status, stderr } = await machine.run([
      "import",
      machine.write("bad.jsonl", Buffer.from(lines.join("\n"), "latin1")),
    ]);
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /line 2 is not a JSON object.*line 3 "text".*line 4 "createdAt": must be a date like.*line 5 is not UTF-8/s,
    );
    expect((await machine.json(["status"])).records).toEqual({});
  });
});
