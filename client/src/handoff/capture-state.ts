// Saves a checkout's git state, for a handoff or a checkpoint.
import type { GitState } from "@baton/shared/records/git-state";
import type { Baton } from "../baton.ts";
import { advanceLineage, createBaseline } from "../git/baseline.ts";
import type { SizeLimits } from "../git/limits.ts";
import { type Packed, packSnapshot } from "../git/pack.ts";
import type { Checkout } from "../git/project.ts";
import { Scratch } from "../git/scratch.ts";
import { takeSnapshot } from "../git/snapshot.ts";
import type { CheckoutState } from "../store/checkout-states.ts";
import type { Store } from "../store/store.ts";
import { getClockKey, loadCheckout } from "./checkout-state.ts";
import { saveChunks } from "./chunks.ts";

export interface CapturedState {
  packed: Packed;
  ancestry: Pick<GitState, "follows" | "lineage">;
  /** Records the state as the checkout's latest. Call it in the transaction that saves the record. */
  saveBaseline(
    update: (state: CheckoutState, flaggedPaths: string[]) => Partial<CheckoutState>,
  ): void;
}

/** Requires the lock of `lockCheckouts` until `saveBaseline` has run. */
export async function captureGitState(
  baton: Baton,
  checkout: Checkout,
  limits: SizeLimits,
  { state, baseline, follows } = loadCheckout(baton, checkout),
): Promise<CapturedState> {
  using scratch = new Scratch(baton.env);
  const snapshot = await takeSnapshot(scratch, checkout, { limits, baseline });
  const clockTime = Math.max(baton.now(), state.clockTime + 1);
  const lineage = advanceLineage(snapshot, baseline, getClockKey(state), clockTime);
  return {
    packed: await packSnapshot(snapshot, limits, "own-device"),
    ancestry: { follows, lineage },
    saveBaseline: (update) =>
      baton.store.checkoutStates.put(
        { ...state, clockTime, ...update(state, [...snapshot.editableFlags.keys()]) },
        createBaseline(snapshot, baseline, lineage, follows),
      ),
  };
}

/** Stores the packs as blobs of the record `recordId`. Requires an open transaction. */
export function saveGitState(
  store: Store,
  recordId: string,
  { packed: { state, pack, history }, ancestry }: CapturedState,
  splitIntoChunks: (pack: Buffer) => Iterable<Buffer>,
): GitState {
  const save = (bytes: Buffer) => saveChunks(store, recordId, splitIntoChunks(bytes));
  return {
    ...state,
    ...ancestry,
    pack: save(pack),
    ...(history && { historyPack: save(history.pack) }),
  };
}
