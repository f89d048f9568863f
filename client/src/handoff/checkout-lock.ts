// One process at a time reads or changes this device's checkouts, so no snapshot sees half a resume.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BatonError } from "@baton/shared/errors";
import type { Baton } from "../baton.ts";
import { hasJournals } from "../git/restore/journal.ts";
import { tryLock } from "../store/lock.ts";

const POLL_INTERVAL_MS = 20;
const DEFAULT_TIMEOUT_MS = 120_000;

function tryLockCheckouts({ store }: Baton): Disposable | null {
  const lock = tryLock(join(store.folder, "checkouts.lock"));
  return lock && { [Symbol.dispose]: () => void lock.close() };
}

const loadRecovery = () => import("./recovery.ts");

/** Fails with `busy` after `timeoutMs`, and if an interrupted update of `root` cannot be settled. */
export async function lockCheckouts(
  baton: Baton,
  root: string,
  { timeoutMs = DEFAULT_TIMEOUT_MS, signal }: { timeoutMs?: number; signal?: AbortSignal } = {},
): Promise<Disposable> {
  const deadline = Date.now() + timeoutMs;
  using stack = new DisposableStack();
  while (!stack.use(tryLockCheckouts(baton))) {
    if (Date.now() >= deadline) {
      throw new BatonError(
        "busy",
        "Another Baton command is working on a checkout. Try again when it is done.",
      );
    }
    await sleep(POLL_INTERVAL_MS);
    signal?.throwIfAborted();
  }
  if (hasJournals(baton.store.folder)) {
    const outcomes = await (await loadRecovery()).settleJournals(baton);
    const failure = outcomes.find((outcome) => outcome.root === root && !outcome.isSettled);
    if (failure) throw new BatonError("failed", failure.message);
  }
  return stack.move();
}

/** Finishes or reverts what a killed process left behind. Returns a message for each checkout. */
export async function recoverCheckouts(baton: Baton): Promise<string[]> {
  if (!hasJournals(baton.store.folder)) return [];
  // If the lock is held, the journal is that of a resume which is still running.
  using lock = tryLockCheckouts(baton);
  const outcomes = lock ? await (await loadRecovery()).settleJournals(baton) : [];
  return outcomes.map(({ message }) => message);
}
