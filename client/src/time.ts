import { BatonError } from "@baton/shared/errors";
import { DAY_MS } from "./text.ts";

const YEAR_MS = 365 * DAY_MS;

const UNITS: [spellings: RegExp, milliseconds: number][] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|weeks?)$/, 7 * DAY_MS],
  [/^(mos?|months?)$/, YEAR_MS / 12],
  [/^(y|yrs?|years?)$/, YEAR_MS],
];

/** In milliseconds. `M` is refused as ambiguous, and so is `m` unless `allowsMinuteLetter`. */
export function durationOf(text: string, { allowsMinuteLetter = true } = {}): number {
  const [, amount, unit = ""] = /^([1-9]\d{0,5}) ?([a-z]+)$/i.exec(text.trim()) ?? [];
  if (unit === "M" || (unit === "m" && !allowsMinuteLetter))
    throw new BatonError(
      "usage",
      `"${amount}${unit}" could mean minutes or months. Write ${amount}min or ${amount}mo.`,
    );
  const [, unitMs] = UNITS.find(([spellings]) => spellings.test(unit.toLowerCase())) ?? [];
  if (unitMs) return Number(amount) * unitMs;
  throw new BatonError("usage", "Give a length of time like 30min, 12h, 7d, 4w, 6mo or 1y.");
}

const DATE =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ](\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|utc|[+-]\d\d:?\d\d)?)?$/;

/** Only year-first dates, since 01/02/2024 is a different day in different places. NaN if it is none. */
export function dateOf(written: string, unlessNamed: "local" | "utc"): number {
  const [, year, month = "", date = "", time = "00:00", zone] =
    DATE.exec(written.trim().toLowerCase()) ?? [];
  const day = `${year}-${month.padStart(2, "0")}-${date.padStart(2, "0")}`;
  if (!new Date(day).toJSON()?.startsWith(day)) return Number.NaN;
  const offset = { local: "", utc: "Z", z: "Z" }[zone ?? unlessNamed] ?? zone;
  return Date.parse(`${day}T${time.replace(/^\d:/, "0$&")}${offset}`);
}

/** A time, where a whole day counts from its start or up to its end. Local, unless it names an offset. */
export function momentOf(given: string, edge: "start" | "end"): number {
  const text = given.trim().toLowerCase();
  if (/^\d+ ?[a-z]+$/.test(text)) return Date.now() - durationOf(given);
  const back = ["today", "yesterday"].indexOf(text);
  const time = new Date(back < 0 ? dateOf(text, "local") : Date.now());
  if (Number.isNaN(time.getTime()))
    throw new BatonError(
      "usage",
      "Give a date with the year first, like 2027-01-31 or 2027-01-31T14:00, or today, yesterday or an age like 7d.",
    );
  const isEnd = Number(edge === "end");
  if (text.includes(":")) return time.getTime() + isEnd;
  return new Date(
    time.getFullYear(),
    time.getMonth(),
    time.getDate() - Math.max(0, back) + isEnd,
  ).getTime();
}
