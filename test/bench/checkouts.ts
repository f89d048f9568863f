import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { POLL_INTERVAL_MS } from "@baton/client/daemon/checkout-poller";
import { RESCAN_EVERY_MS } from "@baton/client/daemon/daemon";
import { openOn, runDaemon, eventually as waitUntil } from "../support/daemon.ts";
import { type Machine, write } from "../support/machine.ts";
import { initRepo } from "../support/repos.ts";
import { ClaudeSession } from "../support/transcripts.ts";
import { report, timed } from "./measure.ts";
import { cpuSeconds, memoryMb } from "./processes.ts";
import type { World } from "./world.ts";

const FILE_COUNTS = [20_000, ...Array<number>(9).fill(1000)];
const IDLE_MS = 3 * POLL_INTERVAL_MS;

const getTotalCpuSeconds = (pid: number) => cpuSeconds(pid).own + cpuSeconds(pid).children;

async function measurePolling(machine: Machine) {
  const roots = FILE_COUNTS.map((fileCount, index) => {
    const root = initRepo(machine, `project-${index}`);
    for (let n = 0; n < fileCount; n++)
      write(join(root, `${Math.floor(n / 50)}/${n}.js`), `${index} ${n}\n`);
    machine.git(root, "add", ".");
    machine.git(root, "commit", "-qm", "Start");
    ClaudeSession.start(machine, root).turn("work");
    return root;
  });
  await sleep(1100);
  for (const root of roots) machine.git(root, "status");
  await machine.ok(["sync"]);

  const { store } = openOn(machine);
  const daemon = await runDaemon(machine);
  try {
    const rescanSeconds = cpuSeconds(daemon.pid).children;
    // The first poll is then over, so an edit after a whole number of intervals waits the longest.
    await sleep(8000);
    const before = getTotalCpuSeconds(daemon.pid);
    await sleep(IDLE_MS);
    const idleSeconds = getTotalCpuSeconds(daemon.pid) - before;
    const residentMb = memoryMb(daemon.pid, "VmRSS");
    write(join(String(roots[0]), "manual.js"), "by hand\n");
    const isSent = () =>
      store.records.all("checkpoint").some(({ git }) => git.changedFiles === 1) &&
      !store.outbox.exceeds(0);
    const latencyMs = await timed(() => waitUntil(isSent, "the checkpoint is sent", 300_000, 200));
    const share = (1000 * idleSeconds) / IDLE_MS + (1000 * rescanSeconds) / RESCAN_EVERY_MS;
    return { corePercent: 100 * share, latencyMs, residentMb };
  } finally {
    store.close();
    await daemon.stop();
  }
}

export async function benchCheckouts({ rounds }: World) {
  const of = await rounds(1, measurePolling);
  const [percent, latencyMs] = [
    of(({ corePercent }) => corePercent),
    of(({ latencyMs }) => latencyMs),
  ];
  const comparison = `${of(({ residentMb }) => residentMb)} MB; aim 1%`;
  report(
    "Idle daemon over ten checkouts, share of a core",
    `${percent.toFixed(2)}%`,
    comparison,
    percent <= 1,
  );
  report(
    "  an edit by hand until it is on the server",
    `${(latencyMs / 1000).toFixed(0)} s`,
    "aim 60 s",
    latencyMs <= 60_000,
  );
}
