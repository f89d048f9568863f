// Makes the nth write or process start of a transaction fail, take a signal, or be the last before a crash.
import childProcess from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

export const FAULT_KINDS = ["error", "signal", "crash"] as const;
export interface Fault {
  kind: (typeof FAULT_KINDS)[number];
  /** Counted from the first write of the journal. */
  operationIndex: number;
}

let active: (Fault & { operationCount: number | null }) | null = null;

function beforeOperation(args: unknown[]): void {
  if (!active) return;
  if (args.some((argument) => String(argument).includes("journals"))) active.operationCount ??= 0;
  if (active.operationCount === null) return;
  const offset = active.operationCount++ - active.operationIndex;
  if (offset === 0 && active.kind === "signal") process.emit("SIGINT", "SIGINT");
  // After a crash nothing takes effect, so no clean-up in the dying call can hide a fault.
  else if (offset === 0 || (offset > 0 && active.kind === "crash"))
    throw Object.assign(new Error("EIO: injected fault"), { code: "EIO", syscall: "injected" });
}

function intercept(module: object, names: string[]): void {
  for (const name of names) {
    const original = Reflect.get(module, name) as (...args: unknown[]) => unknown;
    Reflect.set(module, name, (...args: unknown[]) => {
      beforeOperation(args.slice(0, 1));
      return original(...args);
    });
  }
}
intercept(fs, ["renameSync", "mkdirSync", "writeFileSync", "copyFileSync", "rmSync", "rmdirSync"]);
intercept(childProcess, ["spawn"]);
syncBuiltinESMExports();

/** Runs `work` with `fault` armed, and says whether it struck. */
export async function runWithFault<T>(fault: Fault | null, work: () => Promise<T>) {
  const armed = fault && { ...fault, operationCount: null as number | null };
  active = armed;
  const [outcome] = await Promise.allSettled([work()]);
  active = null;
  return {
    outcome,
    wasInjected: armed !== null && (armed.operationCount ?? 0) > armed.operationIndex,
  };
}
