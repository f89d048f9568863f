// Usage: main.ts FIRST_SEED COUNT [--trace] [--keep-going]. Exits with 1 if a seed fails.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@baton/shared/errors";
import { temporaryFolder } from "../support/machine.ts";
import { createTemplate } from "./device.ts";
import { Scenario } from "./scenario.ts";

const [firstSeed = 0, seedCount = 20] = process.argv.slice(2, 4).map(Number);
const directory = temporaryFolder();
process.env.TMPDIR = directory;
const outcomeCounts = new Map<string, number>();

try {
  const template = createTemplate(join(directory, "template"));
  for (let seed = firstSeed; seed < firstSeed + seedCount; seed++) {
    using scenario = new Scenario(template, join(directory, "seed"), seed, outcomeCounts);
    try {
      await scenario.play();
      if (process.argv.includes("--trace")) console.log(scenario.trace.join("\n"));
    } catch (error) {
      const [summary] = messageOf(error).split("\n");
      console.log(`${scenario.trace.join("\n")}\nSeed ${seed} failed: ${summary}`);
      console.error(error, `\nReplay it with: npm run simulate:checkouts -- ${seed} 1 --trace`);
      process.exitCode = 1;
      if (!process.argv.includes("--keep-going")) break;
    }
  }
  console.error(Object.fromEntries([...outcomeCounts].sort()));
  if (!process.exitCode) console.log(`${seedCount} seeds from ${firstSeed} passed.`);
} finally {
  rmSync(directory, { recursive: true, force: true });
}
