// The store decides a transaction's fate: it has committed if the checkout's state names its id.
import { rmSync } from "node:fs";
import { BatonError, messageOf } from "@baton/shared/errors";
import type { Baton } from "../baton.ts";
import { deleteJournals, type Journal, readJournals } from "../git/restore/journal.ts";
import { finishTransaction, revertTransaction } from "../git/restore/settle.ts";

export interface Settled {
  root: string;
  isSettled: boolean;
  message: string;
}

const hasCommitted = ({ store }: Baton, { id, root }: Journal) =>
  store.checkoutStates.get(root)?.transactionId === id;

async function settleJournal(baton: Baton, journal: Journal): Promise<string[]> {
  const notes = hasCommitted(baton, journal)
    ? await finishTransaction(journal, baton.env, baton.cwd)
    : await revertTransaction(journal, baton.env);
  deleteJournals(baton.store.folder, [journal.id]);
  return notes;
}

const describeFailure = ({ operation, root }: Journal, error: unknown) =>
  `An interrupted ${operation} in ${root} could not be cleaned up: ${messageOf(error)}. Fix that, and the next Baton command tries again.`;

/** Runs `work`, which ends by committing the journal's transaction, and reverts the checkout if it fails. */
export async function runTransaction<T>(
  baton: Baton,
  journal: Journal,
  work: () => Promise<T>,
): Promise<{ result: T; notes: string[] }> {
  let result: T;
  try {
    result = await work();
  } catch (error) {
    const notes = await settleJournal(baton, journal).catch((revertError: unknown) => {
      throw new BatonError(
        "failed",
        `${messageOf(error)}\n${describeFailure(journal, revertError)}`,
      );
    });
    const isSystemError = error instanceof Error && "syscall" in error;
    if (!(error instanceof BatonError) && !isSystemError) throw error;
    const outcome = notes.length > 0 ? notes : ["The checkout is as it was."];
    throw new BatonError("failed", [messageOf(error), ...outcome].join("\n"));
  }
  // It has committed, so only its clean-up can still fail.
  const notes = await settleJournal(baton, journal).catch((error: unknown) => [
    describeFailure(journal, error),
  ]);
  return { result, notes };
}

/** Requires the lock of `lockCheckouts`. */
export async function settleJournals(baton: Baton): Promise<Settled[]> {
  const outcomes: Settled[] = [];
  for (const journal of readJournals(baton.store.folder)) {
    const { operation, root } = journal;
    const outcome = hasCommitted(baton, journal) ? "is now finished" : "was rolled back";
    try {
      rmSync(journal.scratchDirectory, { recursive: true, force: true });
      const notes = await settleJournal(baton, journal);
      const message = [`An interrupted ${operation} in ${root} ${outcome}.`, ...notes].join(" ");
      outcomes.push({ root, isSettled: true, message });
    } catch (error) {
      outcomes.push({ root, isSettled: false, message: describeFailure(journal, error) });
    }
  }
  deleteJournals(baton.store.folder, []);
  return outcomes;
}
