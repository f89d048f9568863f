import { utimesSync } from "node:fs";
import { join } from "node:path";
import { blobsIn } from "./blobs.ts";
import { checkoutStatesIn } from "./checkout-states.ts";
import { openDatabase } from "./database.ts";
import { eventBlocksIn } from "./event-blocks.ts";
import { checkoutsIn, listingsIn, sourcesIn } from "./machine.ts";
import { outboxIn } from "./outbox.ts";
import { parkedIn } from "./parked.ts";
import { projectsIn } from "./projects.ts";
import { publishedIn } from "./published.ts";
import { recordsIn } from "./records.ts";
import { openSearchIndex, type SearchIndex } from "./search-index.ts";
import { sessionIndexIn } from "./session-index.ts";
import { settingsIn } from "./settings.ts";

/** The daemon creates and watches this file. Touching it says that there is something to send. */
export const WAKE_FILE = "wake";

export function openStore(folder: string, busyTimeoutMs?: number) {
  const db = openDatabase(folder, busyTimeoutMs);
  const client = db.$client;
  const since = { queued: false, erased: false };
  const blocks = eventBlocksIn(db);
  const outbox = outboxIn(db, blocks, () => {
    since.queued = true;
  });
  const blobs = blobsIn(db);
  const sources = sourcesIn(db);
  const projects = projectsIn(db);
  const sessions = sessionIndexIn(db, projects);
  const onErased = () => {
    since.erased = true;
  };
  const records = recordsIn(db, { outbox, blobs, blocks, sources, sessions, projects, onErased });
  let searchIndex: SearchIndex | undefined;
  function search(): SearchIndex {
    searchIndex ??= openSearchIndex(folder, records);
    return searchIndex;
  }
  const run = client.transaction((work: () => unknown) => work()).immediate;

  function commit<T>(work: () => T): T {
    try {
      return run(() => {
        const result = work();
        blocks.flush();
        return result;
      }) as T;
    } finally {
      blocks.discard();
    }
  }

  /** Whether anything was queued since the last call. */
  function takeQueued(): boolean {
    const { queued } = since;
    since.queued = false;
    return queued;
  }

  return {
    folder,
    outbox,
    blobs,
    sources,
    sessions,
    projects,
    listings: listingsIn(db),
    takeQueued,
    records,
    search,
    parked: parkedIn(db),
    published: publishedIn(db),
    settings: settingsIn(db),
    checkouts: checkoutsIn(db),
    checkoutStates: checkoutStatesIn(db),

    transaction<T>(work: () => T): T {
      if (client.inTransaction) return run(work) as T;
      const result = commit(work);
      if (since.erased) {
        // The log still holds the pages as they were before the erasure.
        since.erased = false;
        client.pragma("wal_checkpoint(TRUNCATE)");
        search().dropErased();
      }
      return result;
    },

    wakeDaemon(): void {
      try {
        const now = new Date();
        utimesSync(join(folder, WAKE_FILE), now, now);
      } catch {
        // No daemon has run here.
      }
    },

    /** Differs whenever this process, or any other, has written since it was last read. */
    revision: (): string =>
      String(
        client
          .prepare("select data_version || '.' || total_changes() from pragma_data_version")
          .pluck()
          .get(),
      ),

    /** SQLite's findings, or nothing if the file is sound. */
    check: (): string | null => {
      const finding = String(client.pragma("quick_check", { simple: true }));
      return finding === "ok" ? null : finding;
    },
    checkpoint: (): void => void client.pragma("wal_checkpoint(PASSIVE)"),

    useSmallCache: (): void => void client.pragma("cache_size = -1000"),
    close(): void {
      searchIndex?.close();
      client.close();
    },
  };
}
export type Store = ReturnType<typeof openStore>;
