import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/fixtures.ts";
import { finished, ROOT } from "../support/machine.ts";

function simulateCheckouts(firstSeed, seedCount, mutation) {
  const preload = mutation ? ["--import", join(ROOT, "test", "simulation", "mutations.ts")] : [];
  const args = [join(ROOT, "test", "checkouts", "main.ts"), String(firstSeed), String(seedCount)];
  const env = { HOME: scratch(), BREAK: mutation };
  return finished(spawn(process.execPath, [...preload, ...args], { env }));
}

test("15 seeds of work over three checkouts lose nothing", async () => {
  expect(await simulateCheckouts(0, 15)).toMatchObject({
    status: 0,
    stdout: "15 seeds from 0 passed.\n",
  });
});

// Each search starts at a seed that is known to reveal the fault, and goes on if that no longer does.
test.each([
  ["absence", 7, "lost content"],
  ["sparse", 6, "changes neither arrived nor were named"],
  ["lineage", 6, "an untouched checkout was called dirty"],
  ["rollback", 11, "a failed resume changed the checkout"],
  ["undo", 35, "undo did not restore the exact state"],
])("with %s broken, a seed fails", async (mutation, firstSeed, finding) => {
  const { status, stdout } = await simulateCheckouts(firstSeed, 100, mutation);
  expect([status, /Seed \d+ failed: (.*)/.exec(stdout)?.[1]]).toEqual([1, finding]);
});
