import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Plot } from "../planter.ts";

/** While a rollout is being compressed both files exist, and the plain one is whole. */
export const isRollout = (path: string): boolean =>
  path.endsWith(".jsonl") ||
  (path.endsWith(".jsonl.zst") && !existsSync(path.slice(0, -".zst".length)));

export const nativeIdOf = (path: string): string =>
  basename(path).replace(/^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-|\.jsonl(\.zst)?$/g, "");

export function rolloutPath({ home, nativeId, now }: Plot): string {
  const stamp = now.toISOString().slice(0, 19).replaceAll(":", "-");
  const day = stamp.slice(0, 10).split("-");
  return join(home, "sessions", ...day, `rollout-${stamp}-${nativeId}.jsonl`);
}
