import { BatonError, messageOf } from "@baton/shared/errors";
import { drizzle } from "drizzle-orm/postgres-js";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import postgres from "postgres";
import { type Database, MIGRATIONS } from "./database.ts";
import { relayThrough } from "./relay.ts";

const MIGRATION_LOCK = 0x6261746f;
const OPTIONS = {
  onnotice() {},
  connect_timeout: 10,
  /** Seconds. The default grows to 20, which would outlast a restart of Postgres by that much. */
  backoff: () => 0.2 + Math.random() * 0.3,
};

export async function openPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw new BatonError("usage", "Write DATABASE_URL like postgres://user:password@host/baton");
  }
  // One connection, so that the lock is held by the one that migrates and ends with it.
  const migrator = postgres(url, { ...OPTIONS, max: 1 });
  try {
    await migrator`select pg_advisory_lock(${MIGRATION_LOCK})`.catch((error: unknown) => {
      throw new BatonError(
        "failed",
        `Cannot connect to Postgres (${messageOf(error)}). Check DATABASE_URL, or unset it to use the embedded database.`,
      );
    });
    await migrate(drizzle({ client: migrator }), MIGRATIONS);
  } finally {
    await migrator.end();
  }
  const client = postgres(url, OPTIONS);
  // Drizzle prepares nothing, which costs every read a second round trip and a new plan.
  const { unsafe } = client;
  Object.assign(client, {
    unsafe: (query: string, parameters: never[]) => unsafe(query, parameters, { prepare: true }),
  });
  return {
    db: drizzle({ client }),
    hasRoom: () => true,
    relay: relayThrough(client),
    close: () => client.end({ timeout: 5 }),
  };
}
