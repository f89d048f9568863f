import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Baton, openBaton } from "@baton/client/baton";
import type { Machine } from "./machine.ts";
import { watch } from "./server.ts";

/** Polls until the answer is truthy, and returns it. */
export async function eventually<T>(
  look: () => T,
  what = String(look),
  patienceMs = 20_000,
  pauseMs = 10,
) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(pauseMs)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`It never happened: ${what}`);
}

/** Looks into a machine's store without running a command, which would do work of its own. */
export const openOn = (machine: Machine): Baton =>
  openBaton({ env: machine.env, cwd: machine.home });

export function daemonLog(machine: Machine): string {
  const path = machine.path(".baton", "daemon.log");
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

/** Runs a daemon as this process's child, and returns once its first full pass has ended. */
export async function runDaemon(machine: Machine, patienceMs?: number) {
  const passes = () => daemonLog(machine).split("full pass").length;
  const before = passes();
  const child = machine.start(["daemon", "run"]);
  const daemon = { ...watch(child), pid: Number(child.pid) };
  await eventually(() => passes() > before, "the first full pass", patienceMs).catch(
    async (error: unknown) => {
      await daemon.stop();
      throw new Error(`${error}\n${daemon.log()}`);
    },
  );
  return daemon;
}
