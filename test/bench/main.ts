// Times Baton as its users call it, beside its peers and the machine's limits, in one run. Arguments choose the jobs.
import { availableParallelism, cpus } from "node:os";
import { benchCheckouts } from "./checkouts.ts";
import { benchBacklog, benchIdle, benchLive } from "./daemon.ts";
import { benchHandoff, benchManyFiles } from "./handoff.ts";
import { benchColdIndex, benchLargeIndex } from "./indexing.ts";
import { benchLoad } from "./load.ts";
import { ms, report } from "./measure.ts";
import { benchMillion } from "./million.ts";
import { benchLongSession } from "./page.ts";
import { hasPeers } from "./peer.ts";
import { benchCodingQuestions, benchRecall } from "./recall.ts";
import { benchRecords } from "./records.ts";
import { openWorld, type World } from "./world.ts";

type Job = (world: World) => Promise<void>;

const withTranscripts =
  (job: Job): Job =>
  async (world) =>
    hasPeers()
      ? job(world)
      : report(
          "A job on generated transcripts",
          "not run",
          "set BATON_PEERS to the folder of make-transcripts.mjs",
        );

const JOBS: Record<string, Job> = {
  records: (world) => benchRecords(world, "loopback"),
  "slow-link": (world) => benchRecords(world, "slow"),
  live: benchLive,
  handoff: benchHandoff,
  files: benchManyFiles,
  checkouts: benchCheckouts,
  backlog: benchBacklog,
  idle: benchIdle,
  index: withTranscripts((world) =>
    world.withMachines((machine) => benchColdIndex(world, machine)),
  ),
  scale: withTranscripts(({ withMachines }) => withMachines(benchLargeIndex)),
  million: withTranscripts(benchMillion),
  page: ({ withMachines }) => withMachines(benchLongSession),
  recall: ({ folder }) => benchRecall(folder).then(() => benchCodingQuestions(folder)),
  load: benchLoad,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS);
if (!chosen.every((name) => name in JOBS)) {
  console.error(`Choose from: ${Object.keys(JOBS).join(", ")}.`);
  process.exit(2);
}

const databaseUrl = process.env.DATABASE_URL;
const world = await openWorld(databaseUrl);
try {
  console.log(
    `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, ${databaseUrl ? "Postgres" : "PGlite"}`,
  );
  report("node -e 0", ms(world.nodeStart));
  for (const name of chosen) await JOBS[name]?.(world);
} finally {
  await world.close();
}
