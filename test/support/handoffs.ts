import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Resumed } from "@baton/client/handoff/resume";
import type { Machine } from "./machine.ts";
import { ClaudeSession } from "./transcripts.ts";

export const resume = (machine: Machine, cwd: string, ...args: string[]): Promise<Resumed> =>
  machine.json(["resume", "--no-launch", ...args], { cwd });

/** Hands off a new session of one turn. */
export function handOff(machine: Machine, cwd: string) {
  ClaudeSession.start(machine, cwd).turn("work");
  return machine.json(["handoff"], { cwd });
}

export const readText = (root: string, path: string): string =>
  readFileSync(join(root, path), "utf8");
