/** The share of words that two texts must have in common. */
const ALIKE = 0.8;

/**
 * Takes texts one by one, as words with spaces between, and returns the earlier item that says nearly
 * the same, if there is one. Texts with different numbers say different things.
 */
export function duplicateFinder<Item>() {
  const earlier = new Map<string, { words: Set<string>; item: Item }[]>();
  return (group: string, text: string, item: Item): Item | undefined => {
    const words = new Set(text.trim().split(" "));
    const negations = ["not", "no", "never", "t"].filter((word) => words.has(word));
    const key = [
      group,
      ...negations,
      ...[...words].filter((word) => /\d/.test(word)).sort(),
    ].join();
    const others = earlier.get(key) ?? [];
    const twin = others.find((other) => {
      const shared = words.intersection(other.words).size;
      return shared >= ALIKE * (words.size + other.words.size - shared);
    });
    if (!twin) earlier.set(key, [...others, { words, item }]);
    return twin?.item;
  };
}
