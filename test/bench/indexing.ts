import { execFileSync, spawn } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { runDaemon } from "../support/daemon.ts";
import { finished, type Machine } from "../support/machine.ts";
import { installOnce } from "../support/npm-tools.ts";
import { median, medians, ms, node, ratio, report, reportPeer } from "./measure.ts";
import { benchHome } from "./page.ts";
import { PEERS } from "./peer.ts";
import type { World } from "./world.ts";

const GENERATOR = join(PEERS, "make-transcripts.mjs");
/** Linux's own figure, since `maxRSS` starts at the size of the process that started this one. */
const PEAK_ON_EXIT = `data:text/javascript,process.on("exit",()=>console.error(process.getBuiltinModule("fs").readFileSync("/proc/self/status","utf8")))`;
const BARE_WALK = `const fs = require("fs");
  (function walk(folder) {
    for (const entry of fs.readdirSync(folder, { withFileTypes: true }))
      (entry.isDirectory() ? walk : fs.statSync)(folder + "/" + entry.name);
  })(process.argv[1])`;

/** Returns the megabytes written. */
export function generate(machine: Machine, files: number, megabytes: number): number {
  const args = [GENERATOR, machine.home, String(files), String(megabytes)];
  const written = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })).megabytes;
  // Or the first job would pay for flushing them.
  execFileSync("sync");
  return written;
}

/** Runs Node to its end, and returns its time and peak memory. */
async function measured({ env, home }: Machine, args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = await finished(
    spawn(process.execPath, ["--import", PEAK_ON_EXIT, ...args], { env, cwd: home }),
  );
  if (status !== 0) throw new Error(stderr);
  return {
    ms: performance.now() - start,
    mb: Math.round(Number(/VmHWM:\s+(\d+)/.exec(stderr)?.[1]) / 976.6),
    stdout,
  };
}

async function coldIndex(machine: Machine, files: number) {
  rmSync(machine.path(".baton"), { recursive: true, force: true });
  const run = await measured(machine, [...machine.command.slice(1), "sync", "--json"]);
  if (JSON.parse(run.stdout).transcripts.new !== files)
    throw new Error(`Not all were read: ${run.stdout}`);
  return run;
}

export async function benchColdIndex({ limits }: World, machine: Machine): Promise<void> {
  const megabytes = generate(machine, 2000, 300);
  const ccusage = join(installOnce(["ccusage@18"]), "node_modules/ccusage/dist/index.js");
  const runs = [];
  for (let round = 0; round < 3; round++)
    runs.push({
      own: await coldIndex(machine, 2000),
      peer: await measured(machine, [ccusage, "daily", "--offline"]),
    });
  const [own, peer] = [
    median(runs.map(({ own }) => own.ms)),
    median(runs.map(({ peer }) => peer.ms)),
  ];
  const peak = Math.max(...runs.map(({ own }) => own.mb));
  report(`Cold index of ${megabytes} MB in 2,000 files`, ms(own));
  reportPeer("ccusage 18, only parsing them", peer, own, 1);
  report(
    "  only parsing, hashing and compressing them, on one core",
    ms(megabytes * limits.msPerMegabyte),
    `Baton takes ${ratio(own / megabytes / limits.msPerMegabyte)}`,
  );
  report("  peak memory", `${peak} MB`, `ccusage ${runs[0]?.peer.mb} MB; aim 300 MB`, peak < 300);
  const [store = 0, index = 0] = ["baton.db", "search.db"].map(
    (name) => statSync(machine.path(".baton", name)).size / megabytes / 1e4,
  );
  report("  store and archive", `${store.toFixed(1)}%`, "of the transcripts; aim 60%", store <= 60);
  report(
    "  with the search index",
    `${(store + index).toFixed(1)}%`,
    "aim 60%",
    store + index <= 60,
  );
}

export async function benchLargeIndex(small: Machine, large: Machine): Promise<void> {
  // Files of the same size in both, so that only their number differs.
  const [few, many] = [generate(small, 4250, 283), generate(large, 60_000, 4000)];
  const first = await measured(large, [...large.command.slice(1), "sessions", "--all", "--json"]);
  const listed = JSON.parse(first.stdout).items.length;
  report(
    `The newest ${listed} of 60,000 sessions, from a cold start`,
    ms(first.ms),
    "aim 2000 ms",
    listed > 0 && first.ms <= 2000,
  );

  const [usual, whole] = [await coldIndex(small, 4250), await coldIndex(large, 60_000)];
  report(
    `Cold index of ${many} MB in 60,000 files`,
    ms(whole.ms),
    `${ratio(whole.ms / many / (usual.ms / few))} the time per byte of ${few} MB`,
  );
  report(
    "  peak memory",
    `${whole.mb} MB`,
    `${usual.mb} MB for ${few} MB; aim 300 MB`,
    whole.mb < 300,
  );

  const baton =
    (...args: string[]) =>
    () =>
      large.ok(args);
  const [walk = 0, ...refreshes] = await medians(
    15,
    node(large, "-e", BARE_WALK, large.path(".claude/projects")),
    baton("sessions", "--all"),
    baton("sync"),
  );
  report("A bare stat walk of them, as a process", ms(walk));
  for (const [index, name] of ["sessions", "sync"].entries()) {
    const time = refreshes[index] ?? 0;
    report(
      `  baton ${name}, with no change`,
      ms(time),
      `${ratio(time / walk)}; aim 1.5x`,
      time <= 1.5 * walk,
    );
  }

  const daemon = await runDaemon(large, 60_000);
  try {
    const [start = 0, ...pages] = await medians(
      21,
      node(large, "-e", "0"),
      baton("sessions", "--all"),
      baton("sessions", "--project", "project-7"),
    );
    for (const [index, name] of ["all projects", "one project"].entries()) {
      const above = (pages[index] ?? 0) - start;
      report(
        `A page of ${name}, with the daemon`,
        ms(start + above),
        `node -e 0 plus ${ms(above)}; aim 60 ms`,
        above <= 60,
      );
    }
    await benchHome(large);
  } finally {
    await daemon.stop();
  }
}
