import { BatonError, hasCode } from "@baton/shared/errors";
import { isNearlyFull, type Usage } from "@baton/shared/wire/parts";
import type { Store } from "../store/store.ts";

export const noteUsage = ({ settings }: Store, space: string, usage: Usage): void =>
  settings.set(`nearlyFull:${space}`, isNearlyFull(usage) ? usage : null);

/** Returns the server's refusal for lack of room, and throws any other. */
export const unlessFull = (sending: Promise<unknown>): Promise<BatonError | null> =>
  sending.then(
    () => null,
    (error: unknown) =>
      error instanceof BatonError && hasCode(error, "over_quota", "disk_full")
        ? error
        : Promise.reject(error),
  );
