/** Seeded, so that a failure can be replayed (mulberry32). */
export function seeded(seed: number) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit: number) => Math.floor(next() * limit);
  return { next, below, pick: <T>(items: readonly T[]) => items[below(items.length)] as T };
}
export type Random = ReturnType<typeof seeded>;

const SYLLABLES = "ar be cu do en fa gi ho is ja ke lu mo ne or pa qu ri so tu va we xe yo".split(
  " ",
);

/** Text with a few common words and many rare ones, so that it compresses about as prose does. */
export function prose({ next, below }: Random, length: number): string {
  let text = "";
  while (text.length < length) {
    for (let word = Math.floor(20_000 ** next()) + 23; word > 0; word = Math.floor(word / 24))
      text += SYLLABLES[word % 24];
    text += below(12) === 0 ? ".\n" : " ";
  }
  return text.trimEnd();
}
