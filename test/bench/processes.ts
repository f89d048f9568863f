// What Linux says about a process.
import { readdirSync, readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export const memoryMb = (pid: number, field: "VmRSS" | "VmHWM"): number =>
  Math.round(
    (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(read(pid, "status"))?.[1] ?? 0) * 1024) / 1e6,
  );

export const childrenOf = (pid: number): number[] =>
  read(pid, `task/${pid}/children`).split(" ").filter(Boolean).map(Number);

/** The state code of proc(5), such as "T" (stopped) or "Z" (zombie). Undefined if `pid` does not exist. */
export const getProcessState = (pid: number): string | undefined =>
  /^State:\s+(\w)/m.exec(read(pid, "status"))?.[1];

/** Processor time of the process itself, and of the children that have ended. */
export function cpuSeconds(pid: number): { own: number; children: number } {
  const [user = 0, system = 0, childUser = 0, childSystem = 0] =
    read(pid, "stat").split(") ")[1]?.split(" ").slice(11, 15).map(Number) ?? [];
  return {
    own: (user + system) / TICKS_PER_SECOND,
    children: (childUser + childSystem) / TICKS_PER_SECOND,
  };
}

export const inotifyWatches = (pid: number): number =>
  readdirSync(`/proc/${pid}/fdinfo`).reduce(
    (sum, fd) => sum + read(pid, `fdinfo/${fd}`).split("inotify wd").length - 1,
    0,
  );
