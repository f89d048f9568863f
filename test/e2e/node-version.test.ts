import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/fixtures.ts";
import { Machine, ROOT } from "../support/machine.ts";

const { engines, version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const MIN_MAJOR = Number(engines.node.replace(">=", ""));

/** Runs `script` on this Node, with `nodeVersion` as the version that it reports. */
function runWithNodeVersion(nodeVersion: string, script: string, ...args: string[]) {
  const machine = new Machine(scratch(), "laptop");
  const preloadPath = machine.write(
    "version.cjs",
    `Object.defineProperty(process, "version", { value: "v${nodeVersion}" });
    Object.defineProperty(process.versions, "node", { value: "${nodeVersion}" });`,
  );
  return spawnSync(process.execPath, ["--require", preloadPath, join(ROOT, script), ...args], {
    env: machine.env,
    encoding: "utf8",
  });
}

test.each([
  ["bin/baton.cjs", "status"],
  ["bin/baton.cjs", "hook"],
  ["scripts/run.cjs", "lint"],
])("%s %s prints one line and exits with 1 below the version in engines", (script, command) => {
  const nodeVersion = `${MIN_MAJOR - 1}.9.0`;
  expect(runWithNodeVersion(nodeVersion, script, command)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: `Baton requires Node ${MIN_MAJOR} or later (https://nodejs.org), but ${process.execPath} is v${nodeVersion}.\n`,
  });
});

test.each([MIN_MAJOR, MIN_MAJOR + 1])("baton runs on Node %i.0.0", (major) => {
  expect(runWithNodeVersion(`${major}.0.0`, "bin/baton.cjs", "--version")).toMatchObject({
    status: 0,
    stdout: `${version}\n`,
  });
});
