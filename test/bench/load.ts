import type { Proof } from "@baton/shared/wire/protocol";
import { type Cluster, startCluster } from "../load/cluster.ts";
import { type Device, newAccount } from "../load/devices.ts";
import { LOAD, runLoad } from "../load/run.ts";
import { envelope } from "../support/protocol.ts";
import { median, ms, percentile, ratio, report, timed } from "./measure.ts";

const ROWS = [30_000, 300_000] as const;
const SAMPLES = 300;
const FLAT_OUT_MS = 10_000;

const push = ({ api, digest }: Device, records: number) =>
  api.call("push", {
    digest,
    lane: "bulk",
    envelopes: Array.from({ length: records }, () => envelope({ bytes: LOAD.recordBytes })),
  });

/** One account grows, so both its own rows and the table's are ten times as many. */
async function benchGrowth(cluster: Cluster): Promise<void> {
  const [device] = await newAccount(cluster, 1);
  const costs: { push: number; pull: number }[] = [];
  let [rows, cursor] = [0, null as Proof | null];
  for (const size of ROWS) {
    for (; rows < size; rows += 2000) cursor = (await push(device, 2000)).receipt;
    const times = { push: [] as number[], pull: [] as number[] };
    // The first half warms the processes up.
    for (let n = 0; n < 2 * SAMPLES; n++) {
      times.push.push(await timed(() => push(device, LOAD.records)));
      times.pull.push(
        await timed(async () => {
          ({ cursor } = await device.api.call("pull", {
            digest: device.digest,
            lane: "bulk",
            cursor,
            receipts: [],
          }));
        }),
      );
    }
    costs.push({
      push: median(times.push.slice(SAMPLES)),
      pull: median(times.pull.slice(SAMPLES)),
    });
  }
  const [few, many] = costs;
  for (const call of ["push", "pull"] as const)
    if (few && many)
      report(
        `A ${call} of ${LOAD.records} records among ${ROWS[1]} rows`,
        ms(many[call]),
        `${ratio(many[call] / few[call])} its ${ms(few[call])} among ${ROWS[0]}`,
      );
}

async function benchFlatOut(cluster: Cluster): Promise<void> {
  const writers: Device[] = [];
  while (writers.length < LOAD.accounts * LOAD.writers)
    writers.push(...(await newAccount(cluster, LOAD.writers)));
  const times: number[] = [];
  const end = performance.now() + FLAT_OUT_MS;
  const tookMs = await timed(() =>
    Promise.all(
      writers.map(async (writer) => {
        while (performance.now() < end) times.push(await timed(() => push(writer, LOAD.records)));
      }),
    ),
  );
  report(
    `${writers.length} writers flat out, with no readers`,
    `${Math.round((1000 * LOAD.records * times.length) / tookMs)}/s`,
    `records; a push's p99 is ${ms(percentile(times, 0.99))}`,
  );
}

export async function benchLoad(): Promise<void> {
  const cluster = await startCluster();
  try {
    await benchGrowth(cluster);
    await benchFlatOut(cluster);
  } finally {
    await cluster.stop();
  }
  const fresh = await startCluster();
  const run = await runLoad(fresh).finally(fresh.stop);
  const {
    connected,
    writers,
    acknowledged,
    lost,
    readersThatSkipped,
    pushMs,
    deliveryMs,
    calmSeconds,
    peakMb,
  } = run;
  const perSecond = (batches: number[]) =>
    Math.round((LOAD.records * batches.length) / calmSeconds);
  const spread = (times: number[]) =>
    [ms(median(times)), `p99 ${ms(percentile(times, 0.99))}`] as const;
  report(
    `${connected} devices and ${writers} writers`,
    `${perSecond(pushMs.calm)}/s`,
    `records written, and ${perSecond(deliveryMs)}/s delivered`,
  );
  report("  a push", ...spread(pushMs.calm));
  report("  from a push to each reader", ...spread(deliveryMs));
  report("  a push, while a process and Postgres are lost", ...spread(pushMs.faults));
  report("  peak memory of the killed process, and of the other", `${peakMb.join(", ")} MB`);
  report(
    `  lost of ${acknowledged} acknowledged`,
    String(lost),
    `${readersThatSkipped} readers skipped one`,
    lost + readersThatSkipped === 0,
  );
}
