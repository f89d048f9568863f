import { expect, test } from "vitest";
import { indexed } from "./indexed.ts";
import { analyse, wordsOf } from "./tokens.ts";

test("a text is indexed as the words of a query are analysed, also once the memory of words has been emptied", () => {
  const pieces = [
    "formatPrice",
    "a",
    "HTTP",
    "é",
    "e\u0301",
    "…",
    "连接",
    "🙂",
    "\ud83d",
    "\0",
    "\x1b[31m",
    " ",
    " ",
    "_",
    "7",
    "running",
    "x".repeat(70),
    "ﷺ",
  ];
  let seed = 1;
  const below = (n) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % n;
  };
  const texts = Array.from({ length: 3000 }, () =>
    Array.from({ length: below(30) }, () => pieces[below(pieces.length)]).join(""),
  );
  const manyWords = Array.from({ length: 150_000 }, (_, n) => `w${n}`).join(" ");
  for (const text of [...texts, manyWords, ...texts.slice(0, 100)]) {
    const words = wordsOf(text).map(analyse);
    const tokens = [
      ...words.map(({ parts }) => parts),
      ...words.flatMap(({ whole }) => whole || []),
    ];
    expect(indexed(text)).toBe(["", ...tokens, ""].join(" "));
  }
});
