import type { Weighed } from "./candidates.ts";
import { indexed } from "./indexed.ts";
import { occurrences } from "./ranking.ts";

const LENGTH = 1000;
const LEAD_IN = 150;
const STEP = 120;
const MOST_HITS = 1000;

/** The text whole if it is short, else the stretch that has most of what was asked for. */
export function bestPassage(text: string, terms: Weighed[]): string {
  if (text.length <= LENGTH) return text;
  const hits: { index: number; term: Weighed }[] = [];
  // In windows that overlap, so that no word or phrase is only ever cut in two.
  for (let index = 0; index < text.length && hits.length < MOST_HITS; index += STEP) {
    const words = indexed(text.slice(index, index + 2 * STEP));
    for (const term of terms) if (occurrences(words, term) > 0) hits.push({ index, term });
  }
  const worth = (start: number) =>
    new Set(
      hits
        .filter(({ index }) => index >= start && index + 2 * STEP < start + LENGTH - LEAD_IN)
        .map(({ term }) => term),
    )
      .values()
      .reduce((sum, { weight }) => sum + weight, 0);
  const [best] = hits
    .map(({ index }) => ({ index, worth: worth(index) }))
    .sort((a, b) => b.worth - a.worth || a.index - b.index);
  return passageAt(text, best?.index ?? 0);
}

export function passageAt(text: string, index: number, length = LENGTH): string {
  if (text.length <= length) return text;
  const start = Math.max(
    0,
    Math.min(index - Math.min(LEAD_IN, length / 4), text.length - length + 2),
  );
  const end = start + length - 2;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`.toWellFormed();
}
