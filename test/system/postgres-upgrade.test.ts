// Follows "From Postgres 17" in docs/hosting.md, with the services that its commands select.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { describe, expect, onTestFinished, test } from "vitest";
import { getComposeServices, hasCompose } from "../support/compose.ts";
import { scratch } from "../support/fixtures.ts";
import { finished, Machine, ROOT } from "../support/machine.ts";
import { createPostgresHost, hasPostgresBinaries } from "../support/postgres-container.ts";
import { enrol, pair, serve, watch } from "../support/server.ts";

const PASSWORD = "p@ss:w/rd#1$x";
const VARIABLES = { BATON_PUBLIC_URL: "https://127.0.0.1:7420", POSTGRES_PASSWORD: PASSWORD };
const GUIDE = readFileSync(join(ROOT, "docs", "hosting.md"), "utf8");
const CLEANUP_ARGV = ["sh", "-c", /^docker compose exec postgres (.*)$/m.exec(GUIDE)[1]];

const SERVICE_IN_0_2_0 = {
  image: "postgres:17",
  entrypoint: null,
  command: null,
  environment: { POSTGRES_USER: "baton", POSTGRES_PASSWORD: PASSWORD },
  volumes: [{ source: "postgres", target: "/var/lib/postgresql/data" }],
};

/** The services of `docker compose up`, and those of the guide's upgrade command. */
function getServices() {
  const [, options, name] = /^docker compose (-f .*) run --rm (\w+)$/m.exec(GUIDE);
  const overridden = getComposeServices(VARIABLES, options.split(" "));
  return {
    current: getComposeServices(VARIABLES).postgres,
    source: overridden.postgres,
    upgrade: overridden[name],
  };
}

/** Returns a function that stops the service. */
async function startService(host, service) {
  const { until, stop } = watch(host.startService(service));
  onTestFinished(() => stop("SIGINT"));
  await until(/ready to accept connections/);
  return () => stop("SIGINT");
}

async function runQuery({ port }, statement, password = PASSWORD) {
  const sql = postgres({ host: "127.0.0.1", port, user: "baton", database: "baton", password });
  return await sql.unsafe(statement).finally(() => sql.end());
}

async function expectStartRefused(host, service) {
  const child = host.runCommand(service);
  onTestFinished(() => child.kill("SIGKILL"));
  expect(await finished(child)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"From Postgres 17" in docs/hosting.md'),
  });
  expect(existsSync(join(host.volumeDirectory, "18", "docker"))).toBe(false);
}

describe.runIf(hasCompose && hasPostgresBinaries && process.getuid?.() === 0)("Compose", () => {
  test("a 0.2.0 volume is refused until it is upgraded, and then serves the same devices and records", async () => {
    const { current, source, upgrade } = getServices();
    for (const { volumes } of [current, source, upgrade])
      expect(volumes).toMatchObject([{ source: SERVICE_IN_0_2_0.volumes[0].source }]);
    const host = await createPostgresHost();
    const directory = scratch();
    const [serverMachine, laptop, desktop] = ["server", "laptop", "desktop"].map(
      (name) => new Machine(directory, name),
    );
    async function startServer(port) {
      const server = await serve(serverMachine, ["--port", port], {
        DATABASE_URL: `postgres://baton@127.0.0.1:${host.port}/baton`,
        PGPASSWORD: PASSWORD,
      });
      onTestFinished(() => server.stop());
      return server;
    }

    let stopPostgres = await startService(host, SERVICE_IN_0_2_0);
    const oldServer = await startServer("0");
    await enrol(oldServer.data, laptop);
    await laptop.ok(["remember", "Saved on Postgres 17"]);
    await laptop.ok(["sync"]);
    await oldServer.stop();
    await stopPostgres();
    await expectStartRefused(host, current);

    stopPostgres = await startService(host, source);
    for (const expected of ["Upgraded to Postgres 18", "Nothing was changed"])
      expect(await finished(host.runCommand(upgrade))).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(expected),
      });
    await stopPostgres();

    stopPostgres = await startService(host, current);
    expect((await finished(host.runCommand(current, CLEANUP_ARGV))).status).toBe(0);
    expect(readdirSync(host.volumeDirectory)).toEqual(["18"]);
    await stopPostgres();

    await startService(host, current);
    expect(await runQuery(host, "show server_version")).toMatchObject([
      { server_version: expect.stringMatching(/^18\./) },
    ]);
    await expect(runQuery(host, "select 1", "wrong")).rejects.toThrow("password authentication");
    await startServer(new URL(oldServer.url).port);
    expect(await laptop.json(["sync"])).toMatchObject({ pushed: 0 });
    await pair(laptop, desktop);
    await desktop.ok(["sync"]);
    expect((await desktop.ok(["search", "Saved", "--all"])).stdout).toContain("on Postgres 17");
  });

  test("a failed dump or restore leaves no cluster to serve, and the upgrade can run again", async () => {
    const { current, source, upgrade } = getServices();
    const host = await createPostgresHost();
    let stopPostgres = await startService(host, SERVICE_IN_0_2_0);
    await runQuery(
      host,
      `create table notes as select 'kept' as body;
      create function broken() returns language_handler language c as 'plpgsql', 'plpgsql_call_handler';
      update pg_proc set probin = 'missing_library' where proname = 'broken'`,
    );
    await stopPostgres();

    stopPostgres = await startService(host, source);
    const wrongPassword = { ...upgrade, environment: { ...upgrade.environment, PGPASSWORD: "x" } };
    for (const [service, expectedError] of [
      [wrongPassword, "password authentication failed"],
      [upgrade, "missing_library"],
    ]) {
      const { status, stderr } = await finished(host.runCommand(service));
      expect(stderr).toContain(expectedError);
      expect(status).not.toBe(0);
      await expectStartRefused(host, current);
    }
    expect((await finished(host.runCommand(source, CLEANUP_ARGV))).status).toBe(1);

    await runQuery(host, "drop function broken");
    expect((await finished(host.runCommand(upgrade))).status).toBe(0);
    await stopPostgres();
    await startService(host, current);
    expect(await runQuery(host, "select body from notes")).toMatchObject([{ body: "kept" }]);
  });

  test("an empty volume has nothing to upgrade, and starts as a new Postgres 18 cluster", async () => {
    const { current, source } = getServices();
    const host = await createPostgresHost();
    expect((await finished(host.runCommand(source))).status).not.toBe(0);
    expect(readdirSync(host.volumeDirectory)).toEqual([]);
    await startService(host, current);
    expect(readFileSync(join(host.volumeDirectory, "18/docker/PG_VERSION"), "utf8")).toBe("18\n");
  });
});
