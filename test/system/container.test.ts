// With no Docker engine, the Dockerfile's steps are carried out in a folder that stands for the image.
import { execFileSync, spawn } from "node:child_process";
import { chmodSync, copyFileSync, cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hasCompose, runComposeConfig } from "../support/compose.ts";
import { scratch } from "../support/fixtures.ts";
import { finished, Machine, ROOT } from "../support/machine.ts";
import { freePort, startPostgres } from "../support/postgres.ts";
import { watch } from "../support/server.ts";
import { copyOfSource, npm } from "../support/source.ts";

const PASSWORD = "p@ss:w/rd#1";

test.runIf(hasCompose && process.getuid() === 0)(
  "the image's steps and the compose file's command serve from Postgres, unprivileged",
  async () => {
    const port = await freePort();
    const variables = {
      BATON_PUBLIC_URL: `https://127.0.0.1:${port}`,
      POSTGRES_PASSWORD: PASSWORD,
    };
    for (const name of Object.keys(variables))
      expect(runComposeConfig({ ...variables, [name]: "" }).stderr).toContain(name);
    const { services, volumes } = JSON.parse(runComposeConfig(variables).stdout);
    expect(services.postgres).toMatchObject({
      healthcheck: {},
      volumes: [{ source: Object.keys(volumes)[0] }],
    });
    expect(services.postgres.ports).toBeUndefined();

    const folder = scratch();
    chmodSync(folder, 0o755);
    const builder = new Machine(folder, "builder");
    const source = copyOfSource(builder);
    const root = join(folder, "image");
    const inImage = (text) => text.replace(/(^|[ =])\/(opt|usr|data)\b/g, `$1${root}/$2`);
    mkdirSync(join(root, "usr/local/bin"), { recursive: true });
    // All that is taken from the base image. Copied, since another user may not reach this one.
    cpSync(join(process.execPath, "../../lib"), join(root, "usr/local/lib"), {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => !path.includes("node_modules"),
    });
    copyFileSync(process.execPath, join(root, "usr/local/bin/node"));
    const image = { env: { PATH: join(root, "usr/local/bin"), OPENSSL_CONF: "/dev/null" } };
    for (const [, step, rest] of readFileSync(join(ROOT, "Dockerfile"), "utf8").matchAll(
      /^([A-Z]+) (.*)/gm,
    )) {
      const words = inImage(rest).split(" ");
      if (step === "RUN" && words[0] === "npm") npm(builder, source, ...words.slice(1));
      else if (step === "RUN") execFileSync("sh", ["-ec", inImage(rest)]);
      else if (step === "COPY" && words[0] === "--from=build")
        cpSync(words[1].replace("/src", source), words[2], { recursive: true });
      else if (step === "USER") [image.uid, image.gid] = rest.split(":").map(Number);
      else if (step === "ENV")
        Object.assign(image.env, Object.fromEntries([inImage(rest).split("=")]));
      else if (step === "ENTRYPOINT") [image.program] = JSON.parse(rest);
    }
    expect(image.uid).toBeGreaterThan(0);

    const postgres = await startPostgres(services.postgres.environment.POSTGRES_PASSWORD);
    onTestFinished(postgres.stop);
    const { command, environment, healthcheck } = services.server;
    const DATABASE_URL = environment.DATABASE_URL.replace(
      "postgres/baton",
      `${new URL(postgres.url).host}/postgres`,
    );
    const inContainer = (program, args) =>
      spawn(program, args, {
        ...image,
        cwd: root,
        env: { ...image.env, ...environment, DATABASE_URL },
      });
    const health = async () =>
      (await finished(inContainer(healthcheck.test[1], healthcheck.test.slice(2)))).status;
    expect(await health()).toBe(1);
    const child = inContainer(image.program, [...command, `--port=${port}`]);
    const server = watch(child);
    onTestFinished(() => server.stop());
    await server.until(/serving at .* on Postgres/);
    expect(await health()).toBe(0);

    const laptop = new Machine(folder, "laptop");
    await laptop.ok([
      "join",
      JSON.parse(
        (await finished(inContainer("baton", ["admin", "invite", "ana", "--json"]))).stdout,
      ).code,
    ]);
    await laptop.ok(["remember", "in a container"]);
    expect(await laptop.json(["sync"])).toMatchObject({ pushed: 1 });
    const backup = await finished(inContainer("baton", ["admin", "backup", "-"]));
    expect(await laptop.json(["admin", "restore", "-"], { input: backup.bytes })).toMatchObject({
      rows: { records: 1 },
    });
    await server.stop();
    expect(child.exitCode).toBe(0);
  },
);
