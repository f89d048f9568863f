import { expect, test } from "vitest";
import { walk } from "./branches.ts";

test("a walk gives each id once, whatever loop its links make", () => {
  for (let length = 1; length < 40; length++) {
    const ids = Array.from({ length }, (_, n) => `e${n}`);
    for (const loopsTo of [undefined, ...ids])
      expect(walk("e0", (id) => ids[ids.indexOf(id) + 1] ?? loopsTo)).toEqual(ids);
  }
});
