import type { Clock } from "@baton/shared/records/git-state";

/** A dropped checkout's state no longer counts as an ancestor, so it is never overwritten. */
const MAX_CHECKOUTS = 100;

/** Whether the state at `later` is the state at `earlier`, or grew from it. An empty clock precedes nothing. */
export function includesClock(later: Clock | undefined, earlier: Clock | undefined): boolean {
  const changes = Object.entries(earlier ?? {});
  return changes.length > 0 && changes.every(([id, time]) => (later?.[id] ?? 0) >= time);
}

export const isStrictlyLater = (later: Clock | undefined, earlier: Clock | undefined): boolean =>
  includesClock(later, earlier) && !includesClock(earlier, later);

export function advanceClock(clock: Clock, checkoutId: string, time: number): Clock {
  const others = Object.entries(clock)
    .filter(([id]) => id !== checkoutId)
    .sort(([, a], [, b]) => b - a);
  return Object.fromEntries([[checkoutId, time], ...others.slice(0, MAX_CHECKOUTS - 1)]);
}

export const getLastChangeTime = (clock: Clock): number => Math.max(0, ...Object.values(clock));
