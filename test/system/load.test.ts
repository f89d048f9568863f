import { expect, onTestFinished, test } from "vitest";
import { startCluster } from "../load/cluster.ts";
import { runLoad } from "../load/run.ts";

test("behind nginx, 2,000 devices and 200 writers lose nothing when a process is killed and Postgres crashes", async () => {
  const cluster = await startCluster();
  onTestFinished(cluster.stop);
  const run = await runLoad(cluster);
  expect(run).toMatchObject({ writers: 200, lost: 0, readersThatSkipped: 0 });
  expect(run.connected).toBeGreaterThanOrEqual(2000);
  expect(run.pushMs.faults.length).toBeGreaterThan(200);
  expect(
    Object.keys(run.faults).filter((code) => code !== "unreachable" && code !== "unavailable"),
  ).toEqual([]);
  expect(cluster.servers[1].log()).toContain('"code":"unavailable"');
});
