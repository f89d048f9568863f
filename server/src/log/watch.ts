import { LIMITS } from "@baton/shared/limits";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { RequestOf, ResponseOf } from "@baton/shared/wire/protocol";
import type { Db, Relay } from "../db/database.ts";
import { stateOfSpace } from "./heads.ts";
import { type Committed, smallBatch } from "./pull.ts";

/** A larger batch is left to `pull`, which the device paces. */
const HANDED_OVER_BYTES = 256 * 1024;

type Answer = ResponseOf<"watch">;
type Watcher = (news: Committed | null) => void;

const bare = (changed: boolean): Answer => ({ changed, next: null, envelopes: [] });

/** Holds devices' long polls. A wake-up is only a hint: the cursor decides what a device has. */
export class Wakeups {
  readonly #watchers = new Map<string, Set<Watcher>>();
  #relay: Relay | undefined;
  #isClosed = false;

  /** Shares wake-ups with the other processes that serve this database. */
  async join(relay: Relay, db: Db): Promise<void> {
    this.#relay = relay;
    await relay.listen(async (news) => {
      if (news === null) return this.#wakeAll();
      const [space = "", lane, seq] = news.split(" ");
      if (!this.#watchers.has(space)) return;
      // Read once here, it spares each waiting device a pull of its own.
      const batch = lane
        ? await smallBatch(db, space, lane as Lane, Number(seq), HANDED_OVER_BYTES).catch(
            () => null,
          )
        : null;
      this.#wakeHere(space, batch);
    });
  }

  /** `left` settles when the caller hangs up. */
  async watch(
    db: Db,
    space: string,
    { digest, cursors }: RequestOf<"watch">,
    left: Promise<unknown>,
  ): Promise<Answer> {
    if (this.#isClosed) return bare(true);
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const watcher: Watcher = (batch) => {
      if (!batch) return resolve(bare(true));
      const cursor = cursors[batch.lane];
      if (cursor === undefined || cursor?.token === batch.proof.token) return;
      const { lane, proof, after, envelopes } = batch;
      const isSmall = envelopes.reduce((sum, { length }) => sum + length, 0) <= HANDED_OVER_BYTES;
      resolve(
        isSmall && after === (cursor?.token ?? null)
          ? { changed: true, next: { lane, cursor: proof }, envelopes }
          : bare(true),
      );
    };

    void left.then(() => resolve(bare(false)));
    const watchers = this.#watchers.get(space) ?? new Set();
    this.#watchers.set(space, watchers.add(watcher));
    const timer = setTimeout(() => resolve(bare(false)), LIMITS.watchMs);
    try {
      // Looked at after subscribing, so that no commit can fall between the two.
      const current = await stateOfSpace(db, space);
      const isBehind = LANES.some(
        (lane) =>
          cursors[lane] !== undefined && cursors[lane]?.token !== current.heads[lane]?.token,
      );
      return isBehind || current.digest !== digest ? bare(true) : await promise;
    } finally {
      clearTimeout(timer);
      watchers.delete(watcher);
      if (watchers.size === 0) this.#watchers.delete(space);
    }
  }

  /** Call after the commit. With no batch the chain changed, which ends a revoked device's poll too. */
  wake(space: string, batch: Committed | null): void {
    this.#wakeHere(space, batch);
    this.#relay?.announce(batch ? `${space} ${batch.lane} ${batch.proof.seq}` : space);
  }

  #wakeHere(space: string, batch: Committed | null): void {
    for (const watcher of this.#watchers.get(space) ?? []) watcher(batch);
  }

  close(): void {
    this.#isClosed = true;
    this.#wakeAll();
  }

  #wakeAll(): void {
    for (const space of this.#watchers.keys()) this.#wakeHere(space, null);
  }
}
