import { expect, test } from "vitest";
import { allocateIntervals, POLL_INTERVAL_MS } from "./checkout-poller.ts";

test("checkouts that fit the budget together are all polled at the usual interval", () => {
  expect(allocateIntervals([200, 10, 10, 10])).toEqual(Array(4).fill(POLL_INTERVAL_MS));
});

test("a huge checkout is polled less often, slows no other, and all stay under 1% of a core", () => {
  const costsMs = [10, 5000, 20];
  const intervals = allocateIntervals(costsMs);
  expect(intervals.map((interval) => interval > POLL_INTERVAL_MS)).toEqual([false, true, false]);
  expect(costsMs.reduce((share, cost, index) => share + cost / intervals[index], 0)).toBeLessThan(
    0.01,
  );
});
