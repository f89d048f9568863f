import { BatonError } from "@baton/shared/errors";
import type { Adapter } from "./adapter.ts";
import { claude } from "./claude/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { emrg } from "./emrg/index.ts";
import { gemini } from "./gemini/index.ts";
import { hmharness } from "./hmharness/index.ts";
import { opencode } from "./opencode/index.ts";

export const ADAPTERS: Adapter[] = [
  claude,
  codex,
  gemini,
  opencode,
  copilot,
  cursor,
  emrg,
  hmharness,
];
export const AGENT_NAMES = ADAPTERS.map(({ name }) => name);

/** The variables that decide where agents keep their sessions. */
export const AGENT_VARIABLES = ADAPTERS.flatMap(({ variables }) => variables);

export function checkAgentName(name: string | undefined): void {
  if (name === undefined || AGENT_NAMES.includes(name)) return;
  throw new BatonError(
    "usage",
    `"${name}" is not an agent. Choose from: ${AGENT_NAMES.join(", ")}.`,
  );
}

export function adapterFor(name: string): Adapter {
  const adapter = ADAPTERS.find((adapter) => adapter.name === name);
  if (adapter) return adapter;
  throw new BatonError("failed", `This Baton does not know the agent "${name}". Update Baton.`);
}
