import type { Store } from "../store/store.ts";
import { TAGS } from "./documents.ts";
import { type Entry, entryMaker, type Supply, stretchesAfter } from "./entries.ts";

const BATCH = { records: 10_000, characters: 5_000_000 };

/** Follows the records by one batch. False if there was nothing to do, or the supply had nothing that fits. */
export function indexSome(store: Store, supply?: Supply): boolean {
  const { records } = store;
  const index = store.search();
  if (index.backlog() === 0) return false;

  const projects = new Map<string, number>();
  function add(entries: Iterable<Entry>): void {
    index.add(
      Iterator.from(entries).map((entry) => {
        const project = projects.get(entry.project) ?? index.projectKey(entry.project);
        projects.set(entry.project, project);
        return { ...entry, project, words: `${TAGS.project(project)} ${entry.words}` };
      }),
    );
  }

  /** People edit an observation to take something out of it. What a rule replaces is still in the archive. */
  function isErasedOrEdited(key: number): boolean {
    const row = records.atKey(key);
    return !row || (row.kind === "observation" && !JSON.parse(row.body).rule);
  }

  // What is erased while the index is locked is dropped after it has been added, not before.
  return index.transaction(() => {
    index.resetIfForeign();
    const progress = index.progress();
    const firstKey = progress.key;

    const revised = records.revisedAfter(progress.revision, BATCH.records);
    const keys = [...new Set(revised.map(({ key }) => key))]
      .filter((key) => key <= progress.key)
      .sort((a, b) => a - b);
    index.remove(keys, isErasedOrEdited);
    const entryOf = entryMaker(store);
    add(keys.values().flatMap((key) => [records.atKey(key) ?? []].flat().flatMap(entryOf)));
    progress.revision = revised.at(-1)?.seq ?? progress.revision;

    let characters = 0;
    for (const stretch of supply?.(firstKey) ?? stretchesAfter(store, firstKey)) {
      // It may have been read before this lock was taken.
      const isStale = supply && stretch.revisions !== records.everNumbered("revisions");
      if (isStale || stretch.afterKey !== progress.key) break;
      add(stretch.entries);
      [progress.key, progress.id] = [stretch.key, stretch.id];
      characters += stretch.entries.reduce((sum, { size }) => sum + size, 0);
      if (progress.key - firstKey >= BATCH.records || characters >= BATCH.characters) break;
    }
    index.advance(progress);
    return revised.length > 0 || progress.key > firstKey;
  });
}

export function indexAll(
  store: Store,
  onProgress: (done: number, total: number) => void,
  supply?: Supply,
): void {
  const total = store.search().backlog();
  while (indexSome(store, supply)) onProgress(Math.max(0, total - store.search().backlog()), total);
}
