import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/fixtures.ts";
import { finished, ROOT } from "../support/machine.ts";

function simulate(args, broken) {
  const script = (name) => join(ROOT, "test", "simulation", name);
  const preload = broken ? ["--import", script("mutations.ts")] : [];
  const env = { HOME: scratch(), BREAK: broken };
  return finished(
    spawn(process.execPath, [...preload, script("main.ts"), ...args.map(String)], { env }),
  );
}

test("150 seeds of faults end with every device agreeing", async () => {
  expect(await simulate([0, 150])).toMatchObject({
    status: 0,
    stdout: "150 seeds from 0 passed.\n",
  });
});

test("a range whose blob was lost to both kinds of restore does not stay queued", async () => {
  expect(await simulate([7309, 1])).toMatchObject({ status: 0 });
});

test.each([
  ["dedup", /doubled/],
  ["cursor", /untrue|lost|diverged/],
  ["tombstones", /undeleted/],
])("with %s broken a seed fails, and fails the same way on its own", async (broken, finding) => {
  const { status, stdout } = await simulate([0, 500], broken);
  const [, seed, message] = /Seed (\d+) failed: (.*)/.exec(stdout);
  console.log(`${broken}: seed ${seed}, ${message}`);
  expect([status, message]).toEqual([1, expect.stringMatching(finding)]);
  expect((await simulate([seed, 1], broken)).stdout).toBe(stdout);
});
