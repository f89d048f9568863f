import { type Root, rootKey } from "../config/roots.ts";
import type { Store } from "../store/store.ts";

/** Gives a root's sessions its label, when that has changed. A root that was removed leaves them theirs. */
export function relabel(store: Store, roots: Root[]): void {
  const { settings, sources, records } = store;
  const labels = settings.get("accounts") ?? {};
  for (const root of roots.filter((root) => (labels[rootKey(root)] ?? null) !== root.account)) {
    const { adapter, home, account } = root;
    store.transaction(() => {
      for (const source of sources.transcripts()) {
        const session =
          source.agent === adapter.name &&
          source.home === home &&
          records.get(source.session, "session");
        if (session) records.revise({ ...session, account });
      }
      labels[rootKey(root)] = account;
      settings.set("accounts", labels);
    });
  }
}
