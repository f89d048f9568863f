import { existsSync } from "node:fs";
import type { Baton } from "../baton.ts";
import { isStampCurrent, RECENT_USE_MS } from "../handoff/checkpoint.ts";

/** With the time that a checkpoint takes, an edit is saved within a minute. */
export const POLL_INTERVAL_MS = 45_000;
/** The share of one core that polling may use. The rest of the idle daemon takes about 0.3%. */
const CPU_SHARE = 0.006;
const TICK_MS = 5000;

/**
 * How often to poll each checkout, given the milliseconds that one poll of each takes. All get
 * `POLL_INTERVAL_MS` while `CPU_SHARE` covers that. Otherwise the costliest are polled less often.
 */
export function allocateIntervals(costsMs: number[]): number[] {
  const intervals = costsMs.map(() => POLL_INTERVAL_MS);
  let remainingShare = CPU_SHARE;
  const cheapestFirst = [...costsMs.entries()].sort(([, a], [, b]) => a - b);
  for (const [position, [index, costMs]] of cheapestFirst.entries()) {
    const fairShare = remainingShare / (costsMs.length - position);
    const intervalMs = Math.max(POLL_INTERVAL_MS, costMs / fairShare);
    intervals[index] = intervalMs;
    remainingShare -= costMs / intervalMs;
  }
  return intervals;
}

/** Notices edits and commits made outside any agent's turn. A recursive watch would cost more than `git status`. */
export class CheckoutPoller {
  readonly #baton: Baton;
  readonly #onChange: (root: string) => void;
  readonly #onError: (error: unknown) => void;
  #polls = new Map<string, { at: number; costMs: number }>();
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(baton: Baton, onChange: (root: string) => void, onError: (error: unknown) => void) {
    this.#baton = baton;
    this.#onChange = onChange;
    this.#onError = onError;
  }

  start(): void {
    if (this.#isStopped) return;
    this.#timer = setTimeout(() => {
      void this.#pollDueCheckouts()
        .catch(this.#onError)
        .finally(() => this.start());
    }, TICK_MS);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  async #pollDueCheckouts(): Promise<void> {
    const { checkoutStates } = this.#baton.store;
    const roots = checkoutStates.listRootsUsedSince(Date.now() - RECENT_USE_MS);
    const polls = roots.map((root) => ({ root, at: 0, costMs: 0, ...this.#polls.get(root) }));
    this.#polls = new Map(polls.map((poll) => [poll.root, poll]));
    const intervals = allocateIntervals(polls.map(({ costMs }) => costMs));
    for (const [index, poll] of polls.entries()) {
      if (this.#isStopped || Date.now() - poll.at < Number(intervals[index])) continue;
      poll.at = Date.now();
      const state = checkoutStates.get(poll.root);
      if (!state || !existsSync(poll.root)) continue;
      const startedAt = performance.now();
      const isCurrent = await isStampCurrent(this.#baton, state);
      // On a busy machine the elapsed time overstates the cost, so the estimate rises only slowly.
      const elapsedMs = performance.now() - startedAt;
      poll.costMs =
        poll.costMs > 0 ? Math.min(elapsedMs, 1.5 * poll.costMs) : Math.min(elapsedMs, 100);
      if (!isCurrent) this.#onChange(poll.root);
    }
  }
}
