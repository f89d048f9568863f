import { workerData } from "node:worker_threads";
import { openStore } from "../store/store.ts";
import { stretchesAfter } from "./entries.ts";
import { indexSome } from "./indexer.ts";
import { isAllSaved, type Line, send } from "./thread-line.ts";

const PAUSE_MS = 5;

const { folder, line } = workerData as { folder: string; line: Line };
const store = openStore(folder);
store.useSmallCache();

function* untilAllIsSaved(afterKey: number) {
  for (const stretch of stretchesAfter(store, afterKey)) {
    yield stretch;
    if (isAllSaved(line)) return;
  }
}

try {
  for (let isBusy = true; !isAllSaved(line, isBusy ? 0 : PAUSE_MS);)
    isBusy = indexSome(store, untilAllIsSaved);
  for (const stretch of stretchesAfter(store, store.search().progress().key))
    if (!send(line, stretch)) break;
} finally {
  send(line, null);
}
store.close();
