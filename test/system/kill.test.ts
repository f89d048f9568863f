import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { remember } from "@baton/client/memory/observations";
import { expect, onTestFinished, test } from "vitest";
import { eventually, openOn } from "../support/daemon.ts";
import { promptsOf, scratch } from "../support/fixtures.ts";
import { Machine } from "../support/machine.ts";
import { startPostgres } from "../support/postgres.ts";
import { seeded } from "../support/random.ts";
import { enrol, pair, serve, watch } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 12);

/** In a process group of its own, so that a kill takes its full pass too. */
function startDaemon(machine) {
  const [node, ...args] = machine.command;
  const child = spawn(node, [...args, "daemon", "run"], { env: machine.env, detached: true });
  const { stop } = watch(child);
  return () => {
    process.kill(-child.pid, "SIGKILL");
    return stop("SIGKILL");
  };
}

test.each(["PGlite", "Postgres"])(
  `${ROUNDS} rounds of kill -9 under load on %s lose nothing that was saved`,
  { timeout: 120_000 + ROUNDS * 10_000 },
  async (engine) => {
    const folder = scratch();
    const [host, a, b, fresh] = ["server", "laptop", "desktop", "fresh"].map(
      (name) => new Machine(folder, name),
    );
    const postgres = engine === "Postgres" && (await startPostgres());
    if (postgres) onTestFinished(postgres.stop);
    const env = postgres ? { DATABASE_URL: postgres.url } : {};
    let server = await serve(host, undefined, env);
    const { port } = new URL(server.url);
    await enrol(server.data, a, b);
    const kills = [startDaemon(a), startDaemon(b)];
    onTestFinished(() => Promise.all([server.stop(), ...kills.map((kill) => kill())]));

    const devices = [a, b].map((machine) => ({ ...openOn(machine), cwd: "/nowhere" }));
    for (const { store } of devices) onTestFinished(store.close);
    const session = ClaudeSession.start(a, a.home);
    const [saved, prompts] = [[], []];
    let isLoaded = true;
    const load = (async () => {
      for (let n = 0; isLoaded; n++, await sleep(10)) {
        const baton = devices[n % 2];
        saved.push((await remember(baton, { text: `fact ${n} ${"x ".repeat(500)}` })).id);
        baton.store.wakeDaemon();
        if (n % 10 === 0) session.turn(prompts[prompts.push(`turn ${n}`) - 1]);
      }
    })();

    const { below } = seeded(1);
    let logs = "";
    for (let round = 0; round < ROUNDS; round++) {
      // Records are flowing when the kills come: the server has taken something since it started.
      const cursor = () => devices[0].store.settings.get("cursor:bulk")?.seq;
      const before = cursor();
      await eventually(() => cursor() !== before, "syncing resumes", 60_000);
      const killDaemon = sleep(below(150)).then(kills[round % 2]);
      await Promise.all([killDaemon, sleep(below(150)).then(() => server.stop("SIGKILL"))]);
      logs += server.log();
      server = await serve(host, ["--port", port], env);
      kills[round % 2] = startDaemon([a, b][round % 2]);
    }
    isLoaded = false;
    await load;

    const holdsAll = ({ store }) =>
      store.records.counts().observation === saved.length &&
      store.records.counts().message === 2 * prompts.length;
    await eventually(
      () => devices.every((device) => holdsAll(device) && !device.store.outbox.exceeds(0)),
      "the queues drain",
      90_000,
      200,
    );
    // The devices would heal a server that had lost an acknowledged batch, and that would show here.
    expect(logs + server.log()).not.toMatch(/history_mismatch|"level":50/);
    await pair(a, fresh);
    await fresh.ok(["sync"]);
    const { items } = await fresh.json(["observations", "--all", "--limit", "1000000"]);
    expect(items.map(({ id }) => id).sort()).toEqual(saved.sort());
    expect(await promptsOf(fresh, session.id)).toEqual(prompts);
    expect(
      (await fresh.ok(["export", session.id, "--native"])).bytes.equals(readFileSync(session.path)),
    ).toBe(true);
    console.log(
      `${engine}: ${ROUNDS} rounds, ${saved.length} observations and ${prompts.length} turns, none lost`,
    );
  },
);
