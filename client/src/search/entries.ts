// Turns records into what the index is given. It needs no lock, so another thread can do it.
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Row } from "../store/record-reading.ts";
import type { Doc } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";
import { KIND_OF, SEARCH_KINDS, type Searchable, searchedText, TAGS } from "./documents.ts";
import { indexed } from "./indexed.ts";

/** The tokenizer and FTS5 each fill the processor's cache with a table of words, so they take turns. */
const STRETCH_CHARACTERS = 300_000;

/** `project` is a description, and `words` start with all tags but the project's. */
export type Entry = Omit<Doc, "project"> & { project: string; words: string };

/** Gives the stretches that follow a key. The indexer takes as many as fill a batch. */
export type Supply = (afterKey: number) => Iterable<Stretch>;

/** The entries for the records from just after one key up to another. */
export interface Stretch {
  afterKey: number;
  key: number;
  id: string;
  /** How many revisions there had been before they were read. */
  revisions: number;
  entries: Entry[];
}

export function entryMaker({ records }: Store) {
  const sessions = new Map<string, RecordOf<"session"> | undefined>();
  return ({ key, kind: stored, sessionKey, body }: Row): Entry[] => {
    if (!Object.hasOwn(KIND_OF, stored)) return [];
    const record: Searchable = JSON.parse(body);
    const words = indexed(searchedText(record));
    if (!/\S/.test(words)) return [];
    const session = "session" in record ? record.session : null;
    if (session && !sessions.has(session)) sessions.set(session, records.get(session, "session"));
    const owner = session ? sessions.get(session) : undefined;
    const kind = KIND_OF[record.kind];
    const agent = "agent" in record ? record.agent : owner?.agent;
    const tags = [
      TAGS.kind(kind),
      TAGS.period(record.at),
      session && TAGS.session(session),
      agent && TAGS.agent(agent),
      record.kind === "observation" && TAGS.type(record.type),
    ];
    const isChat = record.kind === "message";
    return [
      {
        key,
        kind: SEARCH_KINDS.indexOf(kind),
        // An event that came before its session is looked at for every project.
        project: JSON.stringify(("project" in record ? record.project : owner?.project) ?? null),
        at: record.at,
        size: words.length,
        chat: isChat ? sessionKey : null,
        depth: isChat ? record.depth : null,
        words: tags.filter(Boolean).join(" ") + words,
      },
    ];
  };
}

export function* stretchesAfter(store: Store, firstKey: number): Generator<Stretch> {
  const revisions = store.records.everNumbered("revisions");
  const after = (key: number): Stretch => ({ afterKey: key, key, id: "", revisions, entries: [] });
  let [stretch, entryOf, characters] = [after(firstKey), entryMaker(store), 0];
  for (const row of store.records.rows(firstKey)) {
    stretch.entries.push(...entryOf(row));
    [stretch.key, stretch.id] = [row.key, row.id];
    characters += row.body.length;
    if (characters < STRETCH_CHARACTERS) continue;
    yield stretch;
    [stretch, entryOf, characters] = [after(row.key), entryMaker(store), 0];
  }
  if (characters > 0) yield stretch;
}
