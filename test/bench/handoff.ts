import { deepStrictEqual } from "node:assert";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Machine, write } from "../support/machine.ts";
import { prose, seeded } from "../support/random.ts";
import { commit, filesIn, gitState, sharedRepo } from "../support/repos.ts";
import { ClaudeSession } from "../support/transcripts.ts";
import { ms, ratio, report, timed } from "./measure.ts";
import type { World } from "./world.ts";

/** Both commands as processes, on a session that Baton has not seen, with work in git. */
export async function timeHandoff(
  a: Machine,
  b: Machine,
  bytes: number,
  seed: number,
  whenReady = async () => {},
) {
  const random = seeded(seed);
  const { onA, onB } = sharedRepo(a, b);
  const session = ClaudeSession.start(a, onA);
  while (statSync(session.path).size < bytes) {
    const tools = Array.from({ length: 1 + random.below(5) }, () => ({
      command: prose(random, 40),
      output: prose(random, 150 + 7500 * random.next() ** 3),
    }));
    session.turn(prose(random, 200), prose(random, 500), tools);
  }
  for (let n = 0; n < 3; n++) commit(a, onA, { [`src/unpushed-${n}.js`]: prose(random, 5000) });
  for (let n = 0; n < 10; n++) write(join(onA, `src/changed-${n}.js`), prose(random, 5000));

  await whenReady();
  const handoff = await timed(() => a.ok(["handoff", "-m", "next: rounding"], { cwd: onA }));
  const resume = await timed(() => b.ok(["resume", "--no-launch"], { cwd: onB }));
  deepStrictEqual(gitState(b, onB), gitState(a, onA));
  return { handoff, resume, total: handoff + resume };
}

/** A project of `fileCount` pushed files, a tenth of which have uncommitted changes. */
async function timeManyFiles(a: Machine, b: Machine, fileCount: number, seed: number) {
  const random = seeded(seed);
  const { onA, onB } = sharedRepo(a, b);
  const paths = Array.from(
    { length: fileCount },
    (_, n) => `src/module-${Math.floor(n / 50)}/file-${n}.js`,
  );
  for (const path of paths) write(join(onA, path), prose(random, 1000));
  for (const args of [
    ["add", "."],
    ["commit", "-qm", "Add the files"],
    ["push", "-q"],
  ])
    a.git(onA, ...args);
  b.git(onB, "pull", "-q");
  // Git reads every file again while the index is no newer than the files, as no lived-in checkout's is.
  await sleep(1100);
  a.git(onA, "status");
  b.git(onB, "status");
  for (const path of paths.filter((_, n) => n % 10 === 0))
    write(join(onA, path), prose(random, 1000));
  ClaudeSession.start(a, onA).turn("Change many files");

  const total = await timed(async () => {
    await a.ok(["handoff"], { cwd: onA });
    await b.ok(["resume", "--no-launch"], { cwd: onB });
  });
  deepStrictEqual(filesIn(onB), filesIn(onA));
  return { total, undo: await timed(() => b.ok(["undo"], { cwd: onB })) };
}

export async function benchManyFiles({ rounds }: World) {
  let previousMs: number | undefined;
  for (const fileCount of [500, 5000, 50_000]) {
    const of = await rounds(3, (a, b, round) => timeManyFiles(a, b, fileCount, round));
    const total = of(({ total }) => total);
    const growth = previousMs ? `; ${ratio(total / previousMs)} the time of a tenth, aim 10x` : "";
    report(
      `Handoff plus resume, ${fileCount} files, a tenth changed`,
      ms(total),
      `undo ${ms(of(({ undo }) => undo))}${growth}`,
      previousMs ? total <= 10 * previousMs : undefined,
    );
    previousMs = total;
  }
}

export async function benchHandoff({ rounds, nodeStart }: World) {
  for (const megabytes of [0.05, 5, 50]) {
    const of = await rounds(3, (a, b, round) => timeHandoff(a, b, megabytes * 1e6, round));
    const total = of(({ total }) => total);
    const parts = `${ms(of(({ handoff }) => handoff))} + ${ms(of(({ resume }) => resume))}, ${ratio(total / nodeStart)} node -e 0`;
    const aim =
      megabytes === 5 ? ([`${parts}; aim 1500 ms`, total <= 1500] as const) : ([parts] as const);
    report(`Handoff plus resume, ${megabytes} MB session`, ms(total), aim[0], aim[1]);
  }
}
