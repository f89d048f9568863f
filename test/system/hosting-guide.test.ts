// Types the commands of docs/hosting.md, as written there, into shells on separate machines.
import { execFileSync, spawn } from "node:child_process";
import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startCluster } from "../load/cluster.ts";
import { promptsOf, scratch } from "../support/fixtures.ts";
import { finished, Machine, ROOT, write } from "../support/machine.ts";
import { freePort, startPostgres } from "../support/postgres.ts";
import { gitState, sharedRepo } from "../support/repos.ts";
import { serve, watch } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

test("a new admin starts on PGlite, adds two people who hand off, backs up, moves to Postgres and on", async () => {
  const folder = scratch();
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const port = await freePort();
  const machines = Object.fromEntries(
    ["server", "ana", "ben"].map((name) => [name, new Machine(folder, name)]),
  );
  const { server: host, ana, ben } = machines;
  const { onA, onB } = sharedRepo(ana, ben);
  chmodSync(
    write(join(folder, "bin", "baton"), `#!/bin/sh\nexec ${host.command.join(" ")} "$@"\n`),
    0o755,
  );
  ClaudeSession.start(ana, onA).turn("Round the totals");
  write(join(onA, "round.js"), "half to even\n");

  const guide = readFileSync(join(ROOT, "docs", "hosting.md"), "utf8");
  const blocks = [...guide.matchAll(/```sh (\w+)\n(.*?)```/gs)];
  expect(blocks).toHaveLength(8);
  let [code, server] = ["", null];
  onTestFinished(() => server?.stop());
  for (const [, who, written] of blocks) {
    // What the guide leaves to the reader: addresses, the code, the answer to a prompt, and Ctrl-C.
    const script = written
      .replace("baton serve --host 0.0.0.0", `exec baton serve --host 0.0.0.0 --port ${port}`)
      .replace("baton.example.com:7420", `127.0.0.1:${port}`)
      .replace("postgres://baton@localhost/baton", postgres.url)
      .replace("CODE", code)
      .replace("baton resume", "baton resume --yes --no-launch");
    if (script.includes("serve")) await server?.stop("SIGINT");
    const { env, home } = machines[who];
    const shell = spawn("sh", ["-ec", script], {
      cwd: { ana: onA, ben: onB }[who] ?? home,
      env: { ...env, PATH: `${join(folder, "bin")}:${env.PATH}` },
    });
    if (script.includes("serve")) {
      server = watch(shell);
      await server.until(/serving at/);
      continue;
    }
    const ran = await finished(shell);
    expect([script, ran.status, ran.stderr]).toEqual([script, 0, expect.any(String)]);
    code = /baton join (baton_\S+)/.exec(ran.stdout)?.[1] ?? code;
  }
  expect(server.log()).toContain("on Postgres");
  expect(statSync(host.path("baton.backup")).mode & 0o077).toBe(0);
  expect(gitState(ben, onB)).toEqual(gitState(ana, onA));

  const [own] = (await ben.json(["sessions"], { cwd: onB })).items.filter(({ author }) => !author);
  const [{ path }] = (await ben.json(["show", own.id])).copies;
  new ClaudeSession(path, onB).turn("Now the tax");
  expect(await ben.json(["handoff", "--to", "ana"], { cwd: onB })).toMatchObject({
    delivered: true,
  });

  await server.stop();
  const moved = await serve(
    host,
    ["--host", "0.0.0.0", "--port", "0", "--public-url", "https://127.0.0.1:1"],
    { DATABASE_URL: postgres.url },
  );
  onTestFinished(() => moved.stop());
  const { url } = JSON.parse(readFileSync(join(moved.data, "admin.json"), "utf8"));
  expect((await ana.run(["sync"])).stderr).toContain("Cannot reach");
  await ana.ok(["move", url]);
  const back = await ana.json(["resume", "--yes", "--no-launch"], { cwd: onA });
  expect(await promptsOf(ana, back.sessionId)).toEqual(["Round the totals", "Now the tax"]);
  expect(await ana.json(["verify"])).toMatchObject({ ok: true });
});

test("a device follows its server behind a TLS proxy, whose certificate an authority must vouch for", async () => {
  const folder = scratch();
  const cluster = await startCluster();
  onTestFinished(cluster.stop);
  const direct = await serve(new Machine(folder, "server"), ["--host", "0.0.0.0", "--port", "0"], {
    DATABASE_URL: cluster.postgres.url,
  });
  onTestFinished(() => direct.stop());
  const laptop = new Machine(folder, "laptop");
  const { url } = JSON.parse(readFileSync(join(direct.data, "admin.json"), "utf8"));
  await laptop.ok([
    "join",
    (await laptop.json(["admin", "invite", "dev", "--data", direct.data])).code,
    "--url",
    url,
  ]);
  expect(await laptop.run(["move", cluster.address.url])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("certificate"),
  });
  await laptop.ok(["sync"]);

  await direct.stop();
  laptop.env.NODE_EXTRA_CA_CERTS = cluster.certificate;
  await laptop.ok(["move", cluster.address.url]);
  await laptop.ok(["remember", "through the proxy"]);
  expect(await laptop.json(["sync"])).toMatchObject({ pushed: 1 });
});

test("systemd accepts the server's unit", () => {
  const verify = 'systemd-analyze verify "$0" 2>&1';
  expect(
    execFileSync("sh", ["-c", verify, join(ROOT, "deploy", "baton.service")], { encoding: "utf8" }),
  ).not.toContain("baton.service");
});
