// The index keeps no text, and reading a record costs far more than guessing its score from the
// index. So many candidates are guessed at, and the best guesses are read, a round at a time.
import type { Doc } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import type { Candidates } from "./candidates.ts";
import { type Searchable, searchedText } from "./documents.ts";
import { indexed } from "./indexed.ts";
import type { Query } from "./query.ts";
import { occurrences, scorer } from "./ranking.ts";

/** Rounds are of fixed sizes, so that pages follow on from each other. */
export const GUESSED = 120;
const READ = 20;

export interface Read {
  doc: Doc;
  record: Searchable;
  words: string;
}

/** Undefined if it has been erased since it was indexed. */
export function readDoc({ records }: Store, doc: Doc | undefined): Read | undefined {
  const row = doc && records.atKey(doc.key);
  if (!row) return undefined;
  const record: Searchable = JSON.parse(row.body);
  return { doc, record, words: indexed(searchedText(record)) };
}

function onceForEach<T>(make: (key: number) => T): (key: number) => T {
  const made = new Map<number, T>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as T;
  };
}

/** `favour` multiplies a document's score. Zero leaves it out. */
export function* bestFirst(
  store: Store,
  { terms, keys, held }: Candidates,
  query: Query,
  favour: (doc: Doc) => number,
): Generator<Read> {
  const index = store.search();
  const docAt = onceForEach(index.doc);
  const neighbours = new Map<number, number[][]>();
  function around(doc: Doc, each: number): number[][] {
    const found = neighbours.get(doc.key) ?? index.around(doc, each);
    neighbours.set(doc.key, found);
    return found;
  }

  function guessAt(key: number) {
    const bits = held.get(key) ?? 0;
    const doc = bits === 0 ? undefined : docAt(key);
    return doc && { doc, words: "", counts: terms.map((_, term) => (bits >> term) & 1) };
  }
  const readAt = onceForEach((key) => {
    const read = readDoc(store, docAt(key));
    return read && { ...read, counts: terms.map((term) => occurrences(read.words, term)) };
  });
  const guess = scorer({ load: guessAt, around }, terms, query);
  const score = scorer({ load: readAt, around }, terms, query);

  const inOrder = (scored: { doc: Doc; score: number }[]) =>
    scored
      .filter(({ doc }) => favour(doc) > 0)
      .map(({ doc, score }) => ({ doc, worth: favour(doc) * score }))
      .sort((a, b) => b.worth - a.worth || b.doc.at - a.doc.at || b.doc.key - a.doc.key)
      .map(({ doc }) => doc.key);

  for (let start = 0; start < keys.length; start += GUESSED) {
    const likeliest = inOrder(guess(keys.slice(start, start + GUESSED)));
    for (let at = 0; at < likeliest.length; at += READ)
      yield* inOrder(score(likeliest.slice(at, at + READ))).flatMap((key) => readAt(key) ?? []);
  }
}
