// Runs a Compose service of the official Postgres image without a Docker engine: real Postgres
// binaries, as an unprivileged user, with the volume at its real path in a mount namespace.
import { spawn } from "node:child_process";
import { chmodSync, chownSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { ComposeService } from "./compose.ts";
import { scratch } from "./fixtures.ts";
import { write } from "./machine.ts";
import { freePort } from "./postgres.ts";

const NOBODY = 65_534;

const IMAGES: Record<string, { binDirectory: string | undefined; PGDATA: string }> = {
  "postgres:17": { binDirectory: process.env.PG17_BIN, PGDATA: "/var/lib/postgresql/data" },
  "postgres:18": { binDirectory: process.env.PG18_BIN, PGDATA: "/var/lib/postgresql/18/docker" },
};

export const hasPostgresBinaries = Object.values(IMAGES).every(({ binDirectory }) => binDirectory);

/** Substitutes for the image's entrypoint, without its check for an older cluster. */
const ENTRYPOINT = `#!/bin/bash -e
if [ ! -s "$PGDATA/PG_VERSION" ]; then
  initdb --username "$POSTGRES_USER" --pwfile <(echo "$POSTGRES_PASSWORD") --auth-host scram-sha-256 --no-sync
  echo "create database $POSTGRES_USER" | postgres --single postgres
fi
exec "$@"
`;

const MOUNT_AND_EXEC = `
mount -t tmpfs -o mode=755 tmpfs /var/lib
mkdir -p "$2"
mount --bind "$1/volume" "$2"
mount --bind "$1/hosts" /etc/hosts
shift 2
exec setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups --pdeathsig keep "$@"`;

/** Creates an empty volume, and a loopback port on which the host name `postgres` is served. */
export async function createPostgresHost() {
  const directory = scratch();
  chmodSync(directory, 0o755);
  const volumeDirectory = join(directory, "volume");
  mkdirSync(volumeDirectory);
  chownSync(volumeDirectory, NOBODY, NOBODY);
  write(join(directory, "hosts"), "127.0.0.1 localhost postgres\n");
  chmodSync(write(join(directory, "bin", "docker-entrypoint.sh"), ENTRYPOINT), 0o755);
  const port = await freePort();

  function spawnInNamespaces(service: ComposeService, argv: string[], unshareOptions: string[]) {
    const image = IMAGES[service.image];
    const [volume] = service.volumes;
    if (!image || !volume) throw new Error(`Unknown image ${service.image}, or no volume.`);
    const mountArgs = ["sh", "-ec", MOUNT_AND_EXEC, "sh", directory, volume.target];
    return spawn("unshare", ["--mount", ...unshareOptions, ...mountArgs, ...argv], {
      cwd: directory,
      env: {
        PATH: `${directory}/bin:${image.binDirectory}:/usr/bin:/bin`,
        LANG: "C.UTF-8",
        PGDATA: image.PGDATA,
        PGPORT: String(port),
        ...service.environment,
      },
    });
  }

  const getArgv = ({ entrypoint, command }: ComposeService) => [
    ...(entrypoint ?? ["docker-entrypoint.sh"]),
    ...(command ?? (entrypoint ? [] : ["postgres"])),
  ];

  return {
    port,
    volumeDirectory,
    /** The returned process is the service's own, so that it receives signals. */
    startService: (service: ComposeService) => spawnInNamespaces(service, getArgv(service), []),
    /** As in a container, every process that `argv` started is killed when it exits. */
    runCommand: (service: ComposeService, argv = getArgv(service)) =>
      spawnInNamespaces(service, argv, ["--pid", "--kill-child"]),
  };
}
