import type { Baton } from "../baton.ts";
import { refresh } from "../capture/refresh.ts";
import { checkpointCheckouts, describeCheckpointFailures } from "../handoff/checkpoint.ts";
import { sharesWaiting } from "../teams/memberships.ts";
import { noticesOf } from "./notices.ts";

export interface SyncReport {
  joined: boolean;
  /** Transcripts that were new or had changed. */
  captured: number;
  transcripts: { found: number; new: number; updated: number };
  pushed: number;
  pulled: number;
  /** Null with no server, when it would only count the whole store. */
  outbox: { pending: number; failed: number; keptLocal: number } | null;
  /** Shares and withdrawals that have not reached their team. */
  sharesWaiting: number;
  notices: string[];
  error: string | null;
}

/** Keys, schemas and the protocol take longer to load than a walk that finds nothing. */
const loadSyncing = async () => ({
  ...(await import("./online.ts")),
  ...(await import("./pull.ts")),
  ...(await import("./sync.ts")),
});

/** One full pass: capture, send and receive. */
export async function sync(baton: Baton, { background = false } = {}): Promise<SyncReport> {
  const { store } = baton;
  const syncing = store.settings.get("account") && (await loadSyncing());
  const moved = { pushed: 0, pulled: 0 };
  syncing?.hangUp(baton);

  // Deletions and rules decide what capture may take, so they come first.
  await syncing?.online(baton, async (link) => {
    moved.pulled += (await syncing.pull(baton, link, "urgent")).pulled;
  });
  const { found, new: added, updated } = await refresh(baton);
  const { omissions } = await checkpointCheckouts(baton);
  store.outbox.retry("failed");

  const error = await syncing?.online(baton, (link) =>
    syncing.exchangeAll(baton, link, moved, background),
  );
  return {
    joined: syncing !== undefined,
    captured: added + updated,
    transcripts: { found, new: added, updated },
    ...moved,
    outbox: syncing ? store.outbox.counts() : null,
    sharesWaiting: sharesWaiting(store),
    notices: syncing ? [...omissions, ...noticesOf(baton)] : [],
    error: error?.message ?? (describeCheckpointFailures(baton).join("\n") || null),
  };
}
