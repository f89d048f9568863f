import { execFileSync, spawn } from "node:child_process";
import { chownSync, existsSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { temporaryFolder, write } from "./machine.ts";
import { watch } from "./server.ts";

const DEBIAN = "/usr/lib/postgresql";
const NOBODY = 65_534;

function program(name: string): string {
  if (process.env.PG_BIN) return join(process.env.PG_BIN, name);
  const newest = existsSync(DEBIAN) && readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a))[0];
  return newest ? join(DEBIAN, newest, "bin", name) : name;
}

export function freePort(): Promise<number> {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address() as { port: number };
      server.close(() => resolve(port));
    });
  });
}

/** A throwaway cluster on loopback, with Postgres's default durability. */
export async function startPostgres(password?: string) {
  const parent = temporaryFolder();
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(parent, user.uid, user.gid);
  const options = { ...user, cwd: parent, env: { PATH: process.env.PATH } };
  const folder = join(parent, "data");
  const access = password
    ? ["-A", "scram-sha-256", "--pwfile", write(join(parent, "password"), password)]
    : ["-A", "trust"];
  execFileSync(
    program("initdb"),
    ["-D", folder, "-U", "baton", ...access, "-E", "UTF8", "--no-sync"],
    options,
  );
  const port = await freePort();
  async function start() {
    const started = watch(
      spawn(
        program("postgres"),
        ["-D", folder, "-h", "127.0.0.1", "-p", String(port), "-k", folder],
        options,
      ),
    );
    await started.until(/ready to accept connections/);
    return started;
  }
  let server = await start();
  return {
    url: `postgres://baton@127.0.0.1:${port}/postgres`,
    /** Stops it with no checkpoint, so that it has to recover from its log. */
    async crashFor(pauseMs: number) {
      await server.stop("SIGQUIT");
      await sleep(pauseMs);
      server = await start();
    },
    async stop() {
      await server.stop("SIGINT");
      rmSync(parent, { recursive: true, force: true });
    },
  };
}
