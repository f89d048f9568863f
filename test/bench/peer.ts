import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { getCacheDirectory } from "../../bin/cache-directory.cjs";
import { ROOT } from "../support/machine.ts";
import { installOnce } from "../support/npm-tools.ts";
import { prose, seeded } from "../support/random.ts";

export const PEERS = resolve(ROOT, process.env.BATON_PEERS ?? "../shared/peers");
const script = join(PEERS, "pouchdb-sync.mjs");

export interface PeerResult {
  endToEndMs: number;
  liveMs: { p50: number; p95: number };
}

export const hasPeers = (): boolean => existsSync(script);

/** PouchDB's two servers. CouchDB is installed once from conda-forge, where there is micromamba. */
export function pouchServers(): Record<string, Record<string, string>> {
  const prefix = join(getCacheDirectory(), "couchdb");
  const COUCHDB_BIN = process.env.COUCHDB_BIN ?? join(prefix, "bin", "couchdb");
  if (!existsSync(COUCHDB_BIN))
    spawnSync("micromamba", [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      "couchdb",
    ]);
  return { "express-pouchdb": {}, ...(existsSync(COUCHDB_BIN) && { CouchDB: { COUCHDB_BIN } }) };
}

export function runPouchDb(
  records: number,
  server: Record<string, string>,
  isSlowLink = false,
): PeerResult {
  const PEERS_DIR = installOnce(
    ["pouchdb@9.0.0", "express-pouchdb@4.2.0", "express@4"],
    "--ignore-scripts",
  );
  const delay = isSlowLink
    ? ["--import", pathToFileURL(join(import.meta.dirname, "slow-peer.ts")).href]
    : [];
  const options = { env: { PEERS_DIR, ...server }, encoding: "utf8" } as const;
  return JSON.parse(execFileSync(process.execPath, [...delay, script, String(records)], options));
}

/** Lines for `baton import` of about 1 KB each: the peer's own records, if it is there. */
export async function recordLines(count: number): Promise<string> {
  const random = seeded(1);
  let record = (_: number): object => ({ title: prose(random, 55), text: prose(random, 900) });
  if (existsSync(script)) {
    const peer = await import(pathToFileURL(join(PEERS, "common.mjs")).href);
    const source = peer.random(1);
    record = (index) => {
      const { body, ...rest } = peer.record(source, index);
      return { ...rest, text: body };
    };
  }
  return Array.from({ length: count }, (_, index) => JSON.stringify(record(index))).join("\n");
}
