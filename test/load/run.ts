import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "@baton/shared/errors";
import { readHeader } from "@baton/shared/wire/envelope";
import type { Proof, ResponseOf } from "@baton/shared/wire/protocol";
import { memoryMb } from "../bench/processes.ts";
import { eventually } from "../support/daemon.ts";
import { envelope, newId } from "../support/protocol.ts";
import type { Cluster } from "./cluster.ts";
import { type Device, newAccount } from "./devices.ts";

/** Two writers in each account, so that their commits race. */
export const LOAD = {
  accounts: 100,
  devices: 20,
  writers: 2,
  records: 10,
  recordBytes: 1000,
  pauseMs: 4000,
};
const PHASE_MS = { calm: 15_000, between: 5000, outage: 2000 };

interface Account {
  devices: [Device, ...Device[]];
  readers: { device: Device; seen: Set<string> }[];
  acknowledged: string[];
}

/** Every device follows its account and some write, through the loss of a process and of Postgres. */
export async function runLoad(cluster: Cluster) {
  const ended = new AbortController();
  setMaxListeners(0, ended.signal);
  let [isCalm, isWriting] = [true, true];
  const pushMs = { calm: [] as number[], faults: [] as number[] };
  const deliveryMs: number[] = [];
  const sentAt = new Map<string, number>();
  const faults: Record<string, number> = {};

  /** As the daemon does, but for its growing pauses. */
  async function persist<T>(call: () => Promise<T>): Promise<T | null> {
    while (!ended.signal.aborted) {
      try {
        return await call();
      } catch (error) {
        if (ended.signal.aborted) break;
        const code = String((error as { code?: string }).code ?? error);
        faults[code] = (faults[code] ?? 0) + 1;
        if (hasCode(error, "history_mismatch")) break;
        await sleep(500 + Math.random() * 1500);
      }
    }
    return null;
  }

  async function follow({ api, digest }: Device, seen: Set<string>): Promise<void> {
    let cursor: Proof | null = null;
    const take = (envelopes: Buffer[]) => {
      for (const id of envelopes.map((bytes) => String(readHeader(bytes)?.id))) {
        seen.add(id);
        const at = isCalm && sentAt.get(id);
        if (at) deliveryMs.push(performance.now() - at);
      }
    };
    for (;;) {
      const news: ResponseOf<"watch"> | null = await persist(() =>
        api.call("watch", { digest, cursors: { bulk: cursor } }, ended.signal),
      );
      if (!news) return;
      take(news.envelopes);
      cursor = news.next?.cursor ?? cursor;
      for (let more = news.changed && !news.next; more;) {
        const page: ResponseOf<"pull"> | null = await persist(() =>
          api.call("pull", { digest, lane: "bulk", cursor, receipts: [] }, ended.signal),
        );
        if (!page) return;
        take(page.envelopes);
        ({ cursor, more } = page);
      }
    }
  }

  async function write({ api, digest }: Device, acknowledged: string[]): Promise<void> {
    for (
      await sleep(Math.random() * LOAD.pauseMs);
      isWriting;
      await sleep(Math.random() * 2 * LOAD.pauseMs)
    ) {
      const ids = Array.from({ length: LOAD.records }, newId);
      const envelopes = ids.map((id) => envelope({ id, bytes: LOAD.recordBytes }));
      const started = performance.now();
      sentAt.set(String(ids[0]), started);
      const answer = await persist(() => api.call("push", { digest, lane: "bulk", envelopes }));
      pushMs[isCalm ? "calm" : "faults"].push(performance.now() - started);
      acknowledged.push(
        ...ids.filter((_, n) => ["stored", "duplicate"].includes(String(answer?.outcomes[n]))),
      );
    }
  }

  const accounts: Account[] = [];
  const following: Promise<void>[] = [];
  for (let n = 0; n < LOAD.accounts; n++) {
    const devices = await newAccount(cluster, LOAD.devices);
    const readers = devices.map((device) => ({ device, seen: new Set<string>() }));
    following.push(...readers.map(({ device, seen }) => follow(device, seen)));
    accounts.push({ devices, readers, acknowledged: [] });
  }
  try {
    const connected = await eventually(
      async () => {
        const watches = await cluster.watches();
        return watches >= following.length && watches;
      },
      "every device is connected",
      60_000,
      500,
    );
    const writing = accounts.flatMap(({ devices, acknowledged }) =>
      devices.slice(0, LOAD.writers).map((device) => write(device, acknowledged)),
    );
    await sleep(PHASE_MS.calm);
    isCalm = false;
    const peaks = [memoryMb(cluster.servers[0].pid, "VmHWM")];
    await cluster.servers[0].stop("SIGKILL");
    await sleep(PHASE_MS.between);
    await cluster.postgres.crashFor(PHASE_MS.outage);
    await sleep(PHASE_MS.between);
    await cluster.restartFirst();
    await sleep(PHASE_MS.between);
    isWriting = false;
    await Promise.all(writing);

    const skipped = () =>
      accounts.reduce(
        (sum, { readers, acknowledged }) =>
          sum + readers.filter(({ seen }) => acknowledged.some((id) => !seen.has(id))).length,
        0,
      );
    await eventually(() => skipped() === 0, "", 40_000, 500).catch(() => {});
    let lost = 0;
    for (const { devices, acknowledged } of accounts) {
      const held = await everythingOf(devices[0]);
      lost += acknowledged.filter((id) => !held.has(id)).length;
    }
    return {
      connected: Number(connected),
      writers: writing.length,
      acknowledged: accounts.reduce((sum, { acknowledged }) => sum + acknowledged.length, 0),
      lost,
      readersThatSkipped: skipped(),
      faults,
      pushMs,
      deliveryMs,
      calmSeconds: PHASE_MS.calm / 1000,
      peakMb: [...peaks, memoryMb(cluster.servers[1].pid, "VmHWM")],
    };
  } finally {
    isWriting = false;
    ended.abort();
    await Promise.all(following);
  }
}

async function everythingOf({ api, digest }: Device): Promise<Set<string>> {
  const ids = new Set<string>();
  for (let cursor: Proof | null = null, more = true; more;) {
    const page: ResponseOf<"pull"> = await api.call("pull", {
      digest,
      lane: "bulk",
      cursor,
      receipts: [],
    });
    for (const bytes of page.envelopes) ids.add(String(readHeader(bytes)?.id));
    ({ cursor, more } = page);
  }
  return ids;
}
