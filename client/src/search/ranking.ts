import type { Doc } from "../store/search-index.ts";
import type { Weighed } from "./candidates.ts";
import { kindOf, type SearchKind } from "./documents.ts";
import type { Query } from "./query.ts";

/** BM25's two constants, both low: having more of the words counts, and repeating one or being long hardly does. */
const SATURATION = 0.6;
const LENGTH_EFFECT = 0.3;
/** A turn means what it does with those around it: an answer rarely repeats its question. */
const NEARBY = { before: [0.5, 0.25], after: [0.3, 0.15] };
const LOOKED_AROUND = 15;
/** The weight of a word that about one document in seven has. */
const TELLING = 2;
/** "Thanks!" and "Did it work?" answer nothing, so a turn of under two sentences counts for less. */
const SUBSTANTIAL = 200;
const BREVITY_EFFECT = 0.3;
const ADJACENT_BONUS = 0.3;
const IN_PERIOD = 1.6;
/** What was distilled goes before what it was distilled from. */
const KIND_WEIGHT: Record<SearchKind, number> = {
  observation: 1.4,
  memory: 1.2,
  handoff: 1.1,
  chat: 1,
  summary: 0.8,
  tool: 0.8,
};

export function occurrences(
  words: string,
  { spellings, isPrefix }: Pick<Weighed, "spellings" | "isPrefix">,
): number {
  let most = 0;
  for (const spelling of spellings) {
    const needle = ` ${spelling}${isPrefix ? "" : " "}`;
    let count = 0;
    for (let at = words.indexOf(needle); at >= 0 && count < 20; at = words.indexOf(needle, at + 1))
      count++;
    most = Math.max(most, count);
  }
  return most;
}

/** What is known of a document: how often it has each term, and its words if it has been read. */
export interface Known {
  doc: Doc;
  counts: number[];
  words: string;
}

export interface Source {
  load(key: number): Known | undefined;
  /** The keys of so many messages before and after one, nearest first. */
  around(doc: Doc, each: number): number[][];
}

/** Scores documents, and the turns around the best of them, which may be the answers to those. None is scored twice. */
export function scorer(source: Source, terms: Weighed[], { terms: asked, period }: Query) {
  const load = (key: number) => source.load(key) ?? [];
  const around = (doc: Doc) =>
    kindOf(doc) === "chat" && terms.length > 1 ? source.around(doc, NEARBY.before.length) : [];

  const weightOf = (spelling?: string) =>
    terms.find(({ spellings }) => spellings[0] === spelling)?.weight ?? 0;
  const pairs = asked.slice(1).map(({ spellings: [second] }, at) => {
    const first = asked[at]?.spellings[0];
    return {
      words: ` ${first} ${second} `,
      bonus: ADJACENT_BONUS * Math.min(weightOf(first), weightOf(second)),
    };
  });

  function scored({ doc, counts, words }: Known, usualLength: number) {
    const [before = [], after = []] = around(doc);
    const sharesOf = (keys: number[], shares: number[]) =>
      keys.map((key, distance) => ({
        counts: source.load(key)?.counts ?? [],
        share: Number(shares[distance]),
      }));
    const nearby = [...sharesOf(before, NEARBY.before), ...sharesOf(after, NEARBY.after)];
    const length = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * doc.size) / usualLength;
    const matched = terms.reduce((sum, { weight }, term) => {
      // A word that is everywhere is always nearby, which says nothing.
      const context =
        weight < TELLING
          ? 0
          : nearby.reduce((sum, { counts, share }) => sum + (counts[term] ? share : 0), 0);
      const count = Number(counts[term]) / length + context;
      return sum + (weight * count) / (count + SATURATION);
    }, 0);
    const adjacent = pairs.reduce(
      (sum, pair) => sum + (words.includes(pair.words) ? pair.bonus : 0),
      0,
    );
    const isInPeriod = period && doc.at >= period[0] && doc.at <= period[1];
    const substance = Math.min(1, doc.size / SUBSTANTIAL) ** BREVITY_EFFECT;
    const score =
      (matched + adjacent) *
      KIND_WEIGHT[kindOf(doc)] *
      (isInPeriod ? IN_PERIOD : 1) *
      (kindOf(doc) === "chat" ? substance : 1);
    return { doc, score, neighbours: [...before, ...after] };
  }

  const done = new Set<number>();
  const isNew = (key: number) => !done.has(key) && Boolean(done.add(key));
  return (keys: number[]) => {
    const given = keys.filter(isNew).flatMap(load);
    const usualLength = given.reduce((sum, { doc }) => sum + doc.size, 0) / given.length;
    const ranked = given.map((one) => scored(one, usualLength)).sort((a, b) => b.score - a.score);
    const answers = ranked
      .slice(0, LOOKED_AROUND)
      .flatMap(({ neighbours }) => neighbours.filter(isNew).flatMap(load))
      .filter(
        ({ counts }) =>
          counts.some(Boolean) &&
          terms.every(({ isRequired }, term) => !isRequired || counts[term]),
      );
    return [...ranked, ...answers.map((one) => scored(one, usualLength))];
  };
}
