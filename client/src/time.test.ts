import { expect, test } from "vitest";
import { durationOf, momentOf } from "./time.ts";

const DAY_MS = 86_400_000;

test.each([
  ["6m", 360_000],
  ["6min", 360_000],
  ["6 Minutes", 360_000],
  ["6mo", 182.5 * DAY_MS],
  ["6 months", 182.5 * DAY_MS],
  ["12MO", 365 * DAY_MS],
  ["7D", 7 * DAY_MS],
])("%s is %d ms, as a duration and as an age", (text, expectedMs) => {
  expect(durationOf(text)).toBe(expectedMs);
  expect(Math.abs(Date.now() - expectedMs - momentOf(text, "start"))).toBeLessThan(5000);
});

test("an ambiguous unit is refused with both spellings", () => {
  expect(() => durationOf("6M")).toThrow("Write 6min or 6mo");
  expect(() => momentOf("6M", "start")).toThrow("Write 6min or 6mo");
  expect(() => durationOf("6m", { allowsMinuteLetter: false })).toThrow("Write 6min or 6mo");
});

test.each(["6", "0d", "6ms", "mo", "1.5h"])("%s is not a duration", (text) => {
  expect(() => durationOf(text)).toThrow("Give a length of time");
});
