import { LANES } from "@baton/shared/wire/envelope";
import type { Store } from "../store/store.ts";

/**
 * For a server that lacks what this device took it to have: wipes nothing, offers everything
 * again and pulls from zero. Source-derived ids make whatever it does have a duplicate.
 */
export function startOver(store: Store): void {
  store.transaction(() => {
    for (const lane of LANES) store.settings.set(`cursor:${lane}`, null);
    store.settings.set("lastSyncedAt", null);
    store.outbox.dropReceipts();
    store.outbox.addAll();
    store.blobs.sendAllAgain();
  });
}
