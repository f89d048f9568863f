import { isObject } from "../agents/common/json.ts";
import { clip } from "../text.ts";

/** About 10,000 tokens, where agents begin to warn or cut. */
const MAX_RESULT_LENGTH = 40_000;

function shortened(value: unknown, characters: number, items: number): unknown {
  if (typeof value === "string") return clip(value, characters);
  if (Array.isArray(value))
    return value.slice(0, items).map((item) => shortened(item, characters, items));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, shortened(field, characters, items)]),
  );
}

/** A result that is too long loses the ends of its long texts first, then of its lists, and says so. */
export function bounded(result: object): { data: object; text: string } {
  let data = result;
  let text = JSON.stringify(data);
  for (let [characters, items] = [16_000, 200]; text.length > MAX_RESULT_LENGTH;) {
    const cut = shortened(result, characters, items) as object;
    const hasLostItems =
      "items" in result && Array.isArray(result.items) && result.items.length > items;
    // Its cursor would skip what was cut.
    data = {
      ...cut,
      ...(hasLostItems && "nextCursor" in cut && { nextCursor: null }),
      truncated: "Shortened to fit. Ask for fewer items to see more of each.",
    };
    text = JSON.stringify(data);
    if (characters > 250) characters /= 2;
    else items = Math.floor(items * 0.7);
  }
  return { data, text };
}
