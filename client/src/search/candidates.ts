// Picks a bounded set of documents worth scoring, so that a common word costs no more than a rare one.
import type { SearchIndex } from "../store/search-index.ts";
import type { Term } from "./query.ts";

/** A term with more matches than this is common, and only its newest are taken. */
const MATCHES = 500;
const MATCHES_TOGETHER = 100;
const FEW = 30;
const MOST_TERMS = 24;
const MOST_PAIRED = 4;

export interface Weighed extends Term {
  /** Rare terms weigh more. */
  weight: number;
}

export interface Scope {
  /** FTS5 expressions that every hit must match. */
  filters: string[];
  /** About how many documents do. */
  size: number;
  lastKey: number;
}

/** Tokens hold no quote, so quoting them is all that it takes to keep them from being syntax. */
const expressionOf = ({ spellings, isPrefix }: Term) =>
  `(${spellings.map((tokens) => `"${tokens}"${isPrefix ? "*" : ""}`).join(" OR ")})`;

export function findCandidates(index: SearchIndex, asked: Term[], scope: Scope, most: number) {
  const required = asked.filter(({ isRequired }) => isRequired);
  const match = index.matcher(scope.filters);
  const matching = (terms: Term[], limit: number) =>
    match([...new Set([...terms, ...required].map(expressionOf))], limit);

  const found = new Map<string, Weighed & { keys: number[] }>();
  const queue = [...asked];
  let asks = 0;
  for (const term of queue) {
    if (found.has(expressionOf(term)) || asks++ >= 2 * MOST_TERMS || found.size >= MOST_TERMS)
      continue;
    const keys = matching([term], Math.max(MATCHES, most));
    if (keys.length === 0) queue.push(...term.otherwise);
    else found.set(expressionOf(term), { ...term, keys, weight: weightOf(keys, scope) });
  }
  const terms = [...found.values()].sort((a, b) => b.weight - a.weight);

  /** The terms that each document is known to have, a bit for each. It may have common ones too. */
  const held = new Map<number, number>();
  const note = (keys: number[], together: typeof terms) => {
    const bits = together.reduce((bits, term) => bits | (1 << terms.indexOf(term)), 0);
    for (const key of keys) held.set(key, (held.get(key) ?? 0) | bits);
  };
  for (const term of terms) note(term.keys, [term]);
  // An old document is not among a common word's newest, but stands out by what else it has.
  const rarest = terms.slice(0, MOST_PAIRED);
  const pairs = rarest.flatMap((a, at) => rarest.slice(at + 1).map((b) => [a, b]));
  const limit = Math.max(MATCHES_TOGETHER, most / 4);
  let areAllSeen = false;
  for (const together of [
    ...pairs,
    ...(terms.length > 2 ? [rarest] : []),
    ...(terms.length > MOST_PAIRED ? [terms] : []),
  ]) {
    // Whatever has all the terms has each pair, so a pair with few matches has shown them.
    if (together.every(({ keys }) => keys.length < MATCHES) || (areAllSeen && together.length > 2))
      continue;
    const keys = matching(together, limit);
    areAllSeen ||= keys.length < FEW;
    note(keys, together);
  }

  const byWeight = Map.groupBy(held.keys(), (key) => {
    const bits = Number(held.get(key));
    return terms.reduce((sum, { weight }, term) => sum + ((bits >> term) & 1) * weight, 0);
  });
  const keys: number[] = [];
  for (const [, some] of [...byWeight].sort(([a], [b]) => b - a))
    if (keys.length < most) keys.push(...some.sort((a, b) => b - a).slice(0, most - keys.length));
  return { terms, keys, held };
}

export type Candidates = ReturnType<typeof findCandidates>;

/** BM25's inverse document frequency. A common word's count is estimated from how close its newest lie. */
function weightOf(keys: number[], { size, lastKey }: Scope): number {
  const density = keys.length / (Number(keys[0]) - Number(keys.at(-1)) + 1);
  const count =
    keys.length < MATCHES ? keys.length : Math.max(keys.length, Math.min(size, density * lastKey));
  return Math.log(1 + (Math.max(size, count) - count + 0.5) / (count + 0.5));
}
