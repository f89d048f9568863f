import { BatonError } from "@baton/shared/errors";
import { checkAgentName } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { catchUp } from "../capture/catch-up.ts";
import { flagsOf } from "../memory/flags.ts";
import { badCursor, iso, type ListOptions } from "../sessions/list.ts";
import { lookUp } from "../sessions/lookup.ts";
import { scopeOf } from "../sessions/project-test.ts";
import type { Store } from "../store/store.ts";
import { authorView } from "../teams/author.ts";
import { catchUpIndex } from "./alongside.ts";
import { kindOf, projectOf, SEARCH_KINDS, textOf } from "./documents.ts";
import { findHits, MOST_HITS } from "./hits.ts";
import { marksIn } from "./marks.ts";
import { bestPassage, passageAt } from "./passage.ts";
import { parseQuery } from "./query.ts";
import type { Filters } from "./scope.ts";

const DEFAULT_LIMIT = 10;
const MAX_QUERY_LENGTH = 10_000;
const QUICK_TO_INDEX = 2000;
const MANY_TRANSCRIPTS = 1000;
const FRESH_MS = 2000;

const freshUntil = new WeakMap<Store, number>();

export interface SearchOptions extends ListOptions, Filters {
  /** The last word may be unfinished, and each hit says where it matches. */
  asTyped?: boolean | undefined;
}

/** With no daemon, a run of searches does not walk thousands of transcripts for each. */
async function catchUpUnlessJustDone(baton: Baton): Promise<void> {
  const { store } = baton;
  if (Date.now() < (freshUntil.get(store) ?? 0)) return;
  const { found } = await catchUp(baton);
  if (found > MANY_TRANSCRIPTS) freshUntil.set(store, Date.now() + FRESH_MS);
}

/** Ranked hits among observations, summaries, handoffs, chat, tool calls and the agents' memory files. */
export async function search(baton: Baton, text: string, options: SearchOptions = {}) {
  const { store } = baton;
  const { limit = DEFAULT_LIMIT, cursor = "0", kind } = options;
  if (text.length > MAX_QUERY_LENGTH)
    throw new BatonError(
      "usage",
      `A query can be ${MAX_QUERY_LENGTH} characters long. Shorten it.`,
    );
  if (kind !== undefined && !SEARCH_KINDS.some((known) => known === kind))
    throw new BatonError(
      "usage",
      `"${kind}" is not a kind. Choose from: ${SEARCH_KINDS.join(", ")}.`,
    );
  if (!/^\d{1,6}$/.test(cursor)) throw badCursor();
  checkAgentName(options.agent);
  const session =
    options.session === undefined
      ? undefined
      : (await lookUp(baton, options.session, "session")).record.id;
  const [isWanted] = await Promise.all([
    scopeOf(baton, session ? { all: true } : options),
    catchUpUnlessJustDone(baton),
  ]);
  if (!baton.takesStoreAsIs || store.search().backlog() < QUICK_TO_INDEX) await catchUpIndex(baton);

  const query = parseQuery(text, baton.now(), options.asTyped);
  const literal = query.terms.length === 0 ? text.trim() : undefined;
  const [start, end] = [Number(cursor), Math.min(MOST_HITS, Number(cursor) + limit)];
  const flags = flagsOf(store);
  const asked = { ...options, session, query, literal, isWanted, flags };
  const { hits, terms } = store.search().reading(() => findHits(store, asked, end));

  const items = hits.slice(start, end).map(({ record, doc, duplicates }) => {
    const sessionId = "session" in record ? record.session : null;
    const session = sessionId ? store.records.get(sessionId, "session") : undefined;
    const whole = textOf(record);
    const text = literal ? passageAt(whole, whole.indexOf(literal)) : bestPassage(whole, terms);
    return {
      kind: kindOf(doc),
      id: record.id,
      sessionId,
      text,
      ...(options.asTyped && {
        marks: literal
          ? [[text.indexOf(literal), text.indexOf(literal) + literal.length] as const]
          : marksIn(text, terms),
      }),
      title: (record.kind === "observation" ? record.title : session?.title) ?? null,
      project: projectOf(store, record)?.name ?? null,
      at: iso(record.at),
      ...authorView("author" in record ? record : session),
      ...(record.kind === "message" && { role: record.role }),
      ...(record.kind === "observation" && {
        type: record.type,
        files: record.files.slice(0, 10),
        pinned: flags.pinned.has(record.id),
      }),
      ...(record.kind === "memory" && { path: record.path }),
      ...(duplicates > 0 && { duplicates }),
    };
  });
  return { items, nextCursor: hits.length > end && end < MOST_HITS ? String(end) : null };
}
