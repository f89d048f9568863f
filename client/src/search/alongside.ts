import { createRequire } from "node:module";
import type { Baton, Progress } from "../baton.ts";
import { scavengeAlone } from "../system/footprint.ts";
import type { Supply } from "./entries.ts";
import { hangUp, openLine, sayAllIsSaved, supplyFrom } from "./thread-line.ts";

/** Fewer new records than this are indexed in less time than a thread takes to start. */
const WORTH_A_THREAD = 1500;
/** With a low ceiling, V8 collects the thread's garbage long before it would otherwise. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 96 };

/** Does work that saves records, and returns once they can be searched. Many are indexed on a second core meanwhile. */
export async function withIndexing<T>(
  baton: Baton,
  work: (baton: Baton) => Promise<T>,
  { useThread = true } = {},
): Promise<T> {
  const { store } = baton;
  const firstKey = store.records.lastKey();
  let finish: (() => Promise<void>) | undefined;

  function progress(update: Progress): void {
    baton.progress(update);
    if (finish || !useThread) return;
    if (store.records.lastKey() - firstKey + (update.expected ?? 0) >= WORTH_A_THREAD)
      finish = startThread(baton);
  }

  try {
    return await work({ ...baton, progress });
  } finally {
    await finish?.();
    await catchUpIndex(baton);
    store.records.dropRevisions(store.search().progress().revision);
  }
}

/** Returns what to call once all is saved. Whatever the thread leaves undone, a search or `catchUpIndex` does. */
function startThread(baton: Baton): () => Promise<void> {
  const { store } = baton;
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const [line, theirs] = openLine();
  const thread = new Worker(createRequire(import.meta.url).resolve("#indexing-thread"), {
    workerData: { folder: store.folder, line: theirs },
    transferList: [theirs.port],
    resourceLimits: HEAP,
  });
  // Not before, since a new flag makes V8 reject the compiled code that a thread starts from.
  thread.once("online", scavengeAlone);
  const ended = new Promise((resolve) => thread.on("error", () => {}).on("exit", resolve));
  return async () => {
    try {
      sayAllIsSaved(line);
      // While the thread commits, and not later as the store closes.
      store.checkpoint();
      await catchUpIndex(baton, supplyFrom(line));
    } finally {
      hangUp(line);
      await ended;
    }
  };
}

export async function catchUpIndex({ store, progress }: Baton, supply?: Supply): Promise<void> {
  if (store.search().backlog() === 0) return;
  const { indexAll } = await import("./indexer.ts");
  indexAll(store, (done, total) => progress({ task: "Indexing for search", done, total }), supply);
}
