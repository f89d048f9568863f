import { setTimeout as sleep } from "node:timers/promises";
import { BatonError, hasCode } from "@baton/shared/errors";
import { connect, isJoined, type Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { retryParked } from "./pull.ts";
import { startOver } from "./start-over.ts";

const BRIEF_WAIT_MS = 2000;
const ATTEMPTS = 4;
const CURED_BY_RECONNECTING = ["history_mismatch", "chain_changed", "unknown_member"];

/**
 * Runs repeatable work against the server, and starts it again if the account's devices or the
 * server's history changed under it. Returns why it could not be done, or null if it was.
 */
export async function online(
  baton: Baton,
  work: (link: Link) => Promise<unknown>,
): Promise<BatonError | null> {
  const { store, line } = baton;
  // One command does not wait for the same dead server twice.
  if (line.down) return line.down;
  for (let attempt = 1; ; attempt++) {
    try {
      if (!line.link) {
        line.link = await connect(baton);
        retryParked(baton, line.link);
      }
      await work(line.link);
      store.settings.set("lastSyncError", null);
      store.settings.set("retry", null);
      return null;
    } catch (error) {
      line.link = null;
      if (!(error instanceof BatonError)) throw error;
      if (error.code === "history_mismatch") startOver(store);
      if (attempt < ATTEMPTS && hasCode(error, ...CURED_BY_RECONNECTING)) continue;
      if (error.code === "unreachable") line.down = error;
      if (isJoined(baton)) store.settings.set("lastSyncError", error.message);
      return error;
    }
  }
}

/** Forgets the connection and any fault, so that the next use starts afresh. */
export function hangUp({ line }: Baton): void {
  line.link = null;
  line.down = null;
}

/** For a caller that can make do with what is here: the work goes on, but is not waited for long. */
export async function briefly(
  baton: Baton,
  work: (baton: Baton) => Promise<unknown>,
): Promise<void> {
  if (!isJoined(baton)) return;
  const working = work(baton);
  working.catch(() => {});
  await Promise.race([working, sleep(BRIEF_WAIT_MS, null, { ref: false })]);
}
