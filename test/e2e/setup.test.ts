import { execSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/fixtures.ts";
import { Machine } from "../support/machine.ts";

const alone = () => new Machine(scratch(), "laptop");
const OTHER_HOOK = '{"hooks": [{"type": "command", "command": "say hello"}]}';
const CONFIGS = {
  ".claude.json": '{"numStartups":3,"mcpServers":{"notes":{"command":"x"}}}',
  ".claude/settings.json": `\ufeff{\r\n\t"hooks": {\r\n\t\t"SessionStart": [${OTHER_HOOK}]\r\n\t}\r\n}\r\n`,
  ".codex/config.toml": '# Mine.\nmodel = "m" # the best\n\n[mcp_servers.notes]\ncommand = "x"',
  ".codex/hooks.json": '{\n  "hooks": {}\n}',
  ".gemini/settings.json": '// Mine.\n{ // at the brace\n    "theme": "dark" /* last */\n}\n',
  ".config/opencode/opencode.json":
    '{\n  // Only a comment.\n  "mcp": {\n    // None yet.\n  },\n}\n',
};
const contents = (machine) =>
  Object.fromEntries(
    Object.keys(CONFIGS).map((name) => [name, readFileSync(machine.path(name), "utf8")]),
  );

test("setup keeps every byte of each config, changes nothing the second time, and is undone exactly", async () => {
  const machine = alone();
  for (const [name, text] of Object.entries(CONFIGS)) machine.write(name, text);
  machine.write(".local/share/opencode/log", "");
  const diagnosis = async () =>
    (await machine.json(["doctor"])).checks.find(({ name }) => name === "setup").state;
  expect(await diagnosis()).toBe("note");
  const { items, toApprove } = await machine.json(["setup", "--no-daemon"]);
  expect(items.map(({ agent, what, changed }) => changed && `${agent} ${what}`).join()).toBe(
    "claude mcp,claude hook,codex mcp,codex hook,gemini mcp,gemini hook,opencode mcp",
  );
  expect(toApprove).toEqual([expect.stringContaining("Hooks need review")]);
  expect(await diagnosis()).toBe("ok");
  const registered = contents(machine);
  for (const text of Object.values(registered)) expect(text).toContain("baton.cjs");
  expect(registered[".claude/settings.json"]).not.toMatch(/[^\r]\n/);

  expect(
    (await machine.json(["setup", "--no-daemon"])).items.filter(({ changed }) => changed),
  ).toEqual([]);
  expect(contents(machine)).toEqual(registered);
  await machine.ok(["uninstall"]);
  expect(contents(machine)).toEqual(CONFIGS);
});

test("files that setup made go again, and what the agent or the user added since stays", async () => {
  const machine = alone();
  for (const name of [".claude/x", ".codex/x"]) machine.write(name, "");
  await machine.ok(["setup", "--no-daemon"]);
  const { mcpServers } = JSON.parse(readFileSync(machine.path(".claude.json")));
  machine.write(
    ".claude.json",
    JSON.stringify({ mcpServers: { notes: {}, ...mcpServers }, seen: true }),
  );
  const later = '\n# About the project.\n[projects."/w"]\ntrust_level = "trusted"\n';
  machine.write(".codex/config.toml", readFileSync(machine.path(".codex/config.toml")) + later);
  await machine.ok(["uninstall"]);
  expect(JSON.parse(readFileSync(machine.path(".claude.json")))).toEqual({
    mcpServers: { notes: {} },
    seen: true,
  });
  expect(readFileSync(machine.path(".codex/config.toml"), "utf8")).toBe(later);
  expect(
    [".claude/settings.json", ".codex/hooks.json", ".gemini"].filter((name) =>
      existsSync(machine.path(name)),
    ),
  ).toEqual([]);
});

test("a link and a mode are kept, a stale entry is replaced, and the hook runs from any shell", async () => {
  const machine = alone();
  const real = machine.write(
    "dotfiles/settings.json",
    '{"hooks":{"SessionStart":[{"hooks":[{"command":"/old/node /old/baton.cjs hook"},{"command":"mine"}]}]}}',
  );
  chmodSync(real, 0o640);
  machine.write("moved/x", "");
  symlinkSync(real, machine.path("moved/settings.json"));
  const env = { BATON_HOME: machine.path("it's $here"), CLAUDE_CONFIG_DIR: machine.path("moved") };
  await machine.ok(["remember", "A fact"], { env });
  await machine.ok(["setup", "--no-daemon"], { env });
  expect([
    lstatSync(machine.path("moved/settings.json")).isSymbolicLink(),
    statSync(real).mode & 0o777,
  ]).toEqual([true, 0o640]);
  expect(JSON.parse(readFileSync(machine.path("moved/.claude.json"))).mcpServers.baton.env).toEqual(
    env,
  );
  const [own, ...others] = JSON.parse(readFileSync(real)).hooks.SessionStart.flatMap(({ hooks }) =>
    hooks.map(({ command }) => command),
  );
  expect(others).toEqual(["mine"]);
  expect(
    String(execSync(own, { env: { HOME: machine.home }, cwd: machine.home, input: "{}" })),
  ).toContain("A fact");
});

test("a config that cannot be edited safely is left alone and named, and the others are set up", async () => {
  const machine = alone();
  const faulty = {
    ".claude/settings.json": '{\n"a": }',
    ".codex/config.toml": 'mcp_servers = { notes = { command = "x" } }\n',
    ".gemini/settings.json": '{"hooks": [], "mcpServers": 1}',
  };
  for (const [name, text] of Object.entries(faulty)) machine.write(name, text);
  const { status, stdout } = await machine.run(["setup", "--no-daemon"]);
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining("settings.json was left as it is: line 2 is not valid JSON"),
  ]);
  for (const [name, text] of Object.entries(faulty))
    expect(readFileSync(machine.path(name), "utf8")).toBe(text);
  expect(existsSync(machine.path(".codex/hooks.json"))).toBe(true);
});

test("with no service manager, setup starts one daemon, and uninstall stops it", async () => {
  const machine = alone();
  chmodSync(machine.write("bin/systemctl", "#!/bin/sh\necho no bus >&2; exit 1"), 0o755);
  machine.env.PATH = `${machine.path("bin")}:${machine.env.PATH}`;
  onTestFinished(() => machine.run(["daemon", "stop"]));
  expect((await machine.ok(["setup"])).stdout).toMatch(/no bus.*until the next restart/s);
  const { daemon } = await machine.json(["status"]);
  await machine.ok(["setup"]);
  expect([daemon > 0, (await machine.json(["status"])).daemon]).toEqual([true, daemon]);
  await machine.ok(["uninstall"]);
  expect((await machine.json(["status"])).daemon).toBe(null);
});
