import { mkdirSync } from "node:fs";
import type { Storage } from "@baton/shared/hosting";
import { type Database, refuseNewerSchema } from "./database.ts";

/** Opens either engine, with its migrations applied. */
export async function openDatabase({ dataDir, databaseUrl }: Storage): Promise<Database> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const database = databaseUrl
    ? await (await import("./postgres.ts")).openPostgres(databaseUrl)
    : await (await import("./embedded.ts")).openEmbedded(dataDir);
  try {
    await refuseNewerSchema(database.db);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
