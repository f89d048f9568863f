import { statSync } from "node:fs";
import { deriveId, randomId } from "@baton/shared/ids";
import type { Baton } from "../baton.ts";
import type { Baseline } from "../git/baseline.ts";
import { readDirectoryId } from "../git/directory-id.ts";
import type { Checkout } from "../git/project.ts";
import type { CheckoutState } from "../store/checkout-states.ts";

export interface KnownCheckout {
  state: CheckoutState;
  baseline: Baseline | null;
  /** Fingerprints of the states without a lineage that the checkout has held. */
  follows: string[];
}

/** What the store knows of `checkout`. A repository that was deleted and made again starts afresh. */
export function loadCheckout({ store }: Baton, { root, gitDir }: Checkout): KnownCheckout {
  const stored = store.checkoutStates.get(root);
  const repositoryId = readDirectoryId(gitDir);
  const isCurrent = stored?.repositoryId === repositoryId;
  const baseline = isCurrent ? store.checkoutStates.getBaseline(root) : null;
  const state: CheckoutState =
    stored && isCurrent
      ? stored
      : {
          root,
          usedAt: 0,
          repositoryId,
          checkoutId: randomId().slice(0, 12),
          clockTime: 0,
          stamp: null,
          sessions: {},
          replacedAt: stored ? Math.floor(statSync(gitDir).birthtimeMs) : 0,
          transactionId: null,
          undoDirectory: null,
          redirect: null,
        };
  const follows = baseline?.follows ?? (state.replacedAt > 0 ? [] : store.checkouts.states(root));
  return { state, baseline, follows };
}

/** The checkout's key in vector clocks. It differs on a machine that was cloned from a disk image. */
export const getClockKey = ({ checkoutId }: CheckoutState): string =>
  deriveId(checkoutId, process.getBuiltinModule("node:os").hostname()).slice(0, 12);
