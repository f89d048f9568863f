import { duplicateFinder } from "../memory/duplicates.ts";
import type { Flags } from "../memory/flags.ts";
import type { ProjectTest } from "../store/projects.ts";
import type { Doc } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import { findCandidates, type Weighed } from "./candidates.ts";
import { kindOf, projectOf, textOf } from "./documents.ts";
import type { Query } from "./query.ts";
import { bestFirst, GUESSED, type Read, readDoc } from "./rounds.ts";
import { type Filters, scopeIn } from "./scope.ts";

export const MOST_HITS = 2000;
/** Punctuation is not indexed, so a query of nothing else is looked for among the newest. */
const SCANNED = 2000;
const PINNED = 1.3;

export type Hit = Read & { duplicates: number };

interface Asked extends Filters {
  query: Query;
  /** A query with no words. */
  literal: string | undefined;
  isWanted: ProjectTest | undefined;
  flags: Flags;
}

/** The best `count` hits, and one more if there is one. */
export function findHits(store: Store, asked: Asked, count: number) {
  const { query, literal, isWanted, flags, since = -Infinity, before = Infinity } = asked;
  const index = store.search();
  const scope = scopeIn(store, isWanted, asked);
  const hits: Hit[] = [];
  if (!scope) return { hits, terms: [] };
  const isInPeriod = ({ at }: Doc) => at >= since && at < before;

  let terms: Weighed[] = [];
  let ranked: Iterable<Read>;
  if (literal) {
    const keys =
      scope.filters.length > 0
        ? index.matcher(scope.filters)([], SCANNED)
        : index.latestKeys(SCANNED);
    ranked = keys
      .flatMap((key) => index.doc(key) ?? [])
      .filter(isInPeriod)
      .sort((a, b) => b.at - a.at || b.key - a.key)
      .values()
      .map((doc) => readDoc(store, doc))
      .flatMap((read) => (read && textOf(read.record).includes(literal) ? [read] : []));
  } else {
    const most = count > GUESSED ? 2 * MOST_HITS : 4 * GUESSED;
    const candidates = findCandidates(index, query.terms, scope, most);
    const pinned = new Set([...flags.pinned].flatMap((id) => store.records.keyOf(id) ?? []));
    const favour = (doc: Doc) => (isInPeriod(doc) ? (pinned.has(doc.key) ? PINNED : 1) : 0);
    terms = candidates.terms;
    ranked = bestFirst(store, candidates, query, favour);
  }

  const duplicateOf = duplicateFinder<Hit>();
  for (const { doc, record, words } of ranked) {
    if (flags.supersededBy.has(record.id)) continue;
    if (isWanted && doc.project === scope.unknownProject) {
      const project = projectOf(store, record);
      if (!project || !isWanted(project)) continue;
    }
    const hit = { doc, record, words, duplicates: 0 };
    const first = kindOf(doc) === "chat" ? undefined : duplicateOf(kindOf(doc), words, hit);
    if (first) first.duplicates++;
    else if (hits.push(hit) > count) break;
  }
  return { hits, terms };
}
