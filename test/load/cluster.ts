// Two server processes on one Postgres, behind the nginx site that the docs give.
import { execFileSync, spawn } from "node:child_process";
import { X509Certificate } from "node:crypto";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pinOf } from "@baton/shared/wire/address";
import { Machine, ROOT, temporaryFolder, write } from "../support/machine.ts";
import { freePort, startPostgres } from "../support/postgres.ts";
import { serve, watch } from "../support/server.ts";

export async function startCluster() {
  const folder = temporaryFolder();
  // For nginx's worker, which is not root.
  chmodSync(folder, 0o755);
  const postgres = await startPostgres();
  const [front, ...ports] = [await freePort(), await freePort(), await freePort()];
  const url = `https://127.0.0.1:${front}`;
  const start = (index: number) =>
    serve(
      new Machine(folder, `server-${index}`),
      ["--behind-proxy", "--public-url", url, "--port", String(ports[index])],
      { DATABASE_URL: postgres.url, BATON_METRICS_TOKEN: "metrics" },
    );
  const servers = await Promise.all([start(0), start(1)]);

  const certificate = join(folder, "fullchain.pem");
  const subject = ["-subj", "/CN=baton", "-addext", "subjectAltName=IP:127.0.0.1"];
  const key = [
    "-newkey",
    "ec",
    "-pkeyopt",
    "ec_paramgen_curve:P-256",
    "-nodes",
    "-keyout",
    join(folder, "privkey.pem"),
  ];
  execFileSync("openssl", ["req", "-x509", ...key, ...subject, "-out", certificate], {
    stdio: "pipe",
  });
  const site = readFileSync(join(ROOT, "deploy", "nginx.conf"), "utf8")
    .replace(":7420", `:${ports[0]}`)
    .replace(":7421", `:${ports[1]}`)
    .replace("listen 443", `listen 127.0.0.1:${front}`)
    .replaceAll("/etc/ssl/baton", folder);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  const config = write(
    join(folder, "nginx.conf"),
    `daemon off; pid ${folder}/nginx.pid; error_log stderr notice; worker_rlimit_nofile 10000;
    events { worker_connections 10000; }
    http { access_log off; error_log stderr crit; ${temporary.join("")} ${site} }`,
  );
  const nginx = watch(
    spawn("nginx", ["-e", "stderr", "-c", config], {
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
    }),
  );
  await nginx.until(/start worker process \d+/);

  return {
    address: { url, pin: pinOf(new X509Certificate(readFileSync(certificate)).raw) },
    certificate,
    postgres,
    servers,
    /** The long polls that the processes say they hold. */
    async watches(): Promise<number> {
      const headers = { authorization: "Bearer metrics" };
      const pages = await Promise.all(
        ports.map(async (port) =>
          (await fetch(`http://127.0.0.1:${port}/metrics`, { headers })).text(),
        ),
      );
      return pages.reduce((sum, page) => sum + Number(/^baton_watches (\d+)/m.exec(page)?.[1]), 0);
    },
    async restartFirst() {
      servers[0] = await start(0);
    },
    async stop() {
      await Promise.all([nginx.stop(), ...servers.map((server) => server.stop())]);
      await postgres.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
export type Cluster = Awaited<ReturnType<typeof startCluster>>;
