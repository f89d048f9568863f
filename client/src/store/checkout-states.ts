import type { Head } from "@baton/shared/records/parts";
import type { Baseline } from "../git/baseline.ts";
import { packed, unpacked } from "./columns.ts";
import { type Db, statement } from "./database.ts";

/** Stored as JSON. */
export interface CheckoutState {
  root: string;
  usedAt: number;
  /** Differs if the repository at `root` is deleted and made again. */
  repositoryId: string | null;
  /** Names this checkout in vector clocks. */
  checkoutId: string;
  /** The last value of its own entry in them, which never goes back. */
  clockTime: number;
  /** What `readCheckoutStamp` needs, and what it gave for the last checkpoint. */
  stamp: { value: string; gitDir: string; flaggedPaths: string[] } | null;
  /** The point in a session that the files belong to as of `at`, or null for none. A later turn here overrides it. */
  sessions: Record<string, { head: Head | null; at: number }>;
  /** Sessions whose last turn was before this ran in an earlier repository at `root`. */
  replacedAt: number;
  /** The last transaction that committed here. */
  transactionId: string | null;
  /** The directory with the undo record of the last resume that changed this checkout. */
  undoDirectory: string | null;
  /** Set if the last resume that was run here went to another worktree. */
  redirect: { root: string; undoDirectory: string } | null;
}

type Packed = string | Buffer;

export function checkoutStatesIn(db: Db) {
  const select = statement<{ state: Packed }>(
    db,
    "select state from checkout_states where root = ?",
  );
  const selectBaseline = statement<{ baseline: Packed }>(
    db,
    "select baseline from checkout_states where root = ?",
  );
  const selectRecent = statement<{ root: string }>(
    db,
    "select root from checkout_states where used_at >= ? order by used_at desc",
  );
  const upsert = statement(
    db,
    `insert into checkout_states (root, used_at, state, baseline) values (@root, @usedAt, @state, coalesce(@baseline, 'null'))
     on conflict do update set used_at = @usedAt, state = @state, baseline = coalesce(@baseline, baseline)`,
  );
  return {
    get(root: string): CheckoutState | undefined {
      const row = select().get(root);
      return row && JSON.parse(unpacked(row.state));
    },

    getBaseline(root: string): Baseline | null {
      const row = selectBaseline().get(root);
      return row ? JSON.parse(unpacked(row.baseline)) : null;
    },

    /** Most recently used first. */
    listRootsUsedSince: (time: number): string[] =>
      selectRecent()
        .all(time)
        .map(({ root }) => root),

    /** Keeps the stored baseline if `baseline` is undefined. */
    put(state: CheckoutState, baseline?: Baseline | null): void {
      upsert().run({
        root: state.root,
        usedAt: state.usedAt,
        state: packed(JSON.stringify(state)),
        baseline: baseline === undefined ? null : packed(JSON.stringify(baseline)),
      });
    },
  };
}
