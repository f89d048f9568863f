// The full-text index. It follows from the records, so it has a file of its own, which another thread
// can write while they are being saved, and which is rebuilt if it is missing or does not match.
import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "@baton/shared/errors";
import Sqlite from "better-sqlite3";
import { BUSY_TIMEOUT_MS, PAGE_BYTES, statementsOf } from "./database.ts";
import type { recordsIn } from "./records.ts";
import { SHARDS_SCHEMA, wordShardsIn } from "./word-shards.ts";

/** Raise it when the tables, or what goes into them, change. */
const VERSION = 2;

const SCHEMA = `
  create table docs (key integer primary key, kind integer, project integer, at integer, size integer, chat integer, depth integer);
  create index turns on docs (chat, depth) where chat is not null;
  ${SHARDS_SCHEMA};
  create table projects (key integer primary key, body text unique, docs integer default 0);
  create table progress (key, id, revision);
  insert into progress values (0, '', 0);
  pragma user_version = ${VERSION}`;

/** What a record can be ranked by without being read. */
export interface Doc {
  /** Its record's key. */
  key: number;
  /** Its place among the kinds that are searched. */
  kind: number;
  project: number;
  at: number;
  /** The length of its words. */
  size: number;
  /** For a message: its session's key, and its place there. */
  chat: number | null;
  depth: number | null;
}

/** The last record and the last revision that the index has followed. */
export interface IndexProgress {
  key: number;
  id: string;
  revision: number;
}

export function openSearchIndex(
  folder: string,
  records: ReturnType<typeof recordsIn>,
): SearchIndex {
  const path = join(folder, "search.db");
  try {
    return indexAt(path, records);
  } catch (error) {
    if (!hasCode(error, "SQLITE_NOTADB", "SQLITE_CORRUPT")) throw error;
    for (const ending of ["", "-wal", "-shm"]) rmSync(path + ending, { force: true });
    return indexAt(path, records);
  }
}

function indexAt(path: string, records: ReturnType<typeof recordsIn>) {
  const db = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
  db.exec(
    `pragma page_size = ${PAGE_BYTES}; pragma synchronous = normal; pragma secure_delete = on; pragma wal_autocheckpoint = ${2 ** 24 / PAGE_BYTES}; pragma cache_size = -8000`,
  );
  const run = db.transaction((work: () => unknown) => work());
  const transaction = <T>(work: () => T) => run.immediate(work) as T;
  const isCurrent = () => db.pragma("user_version", { simple: true }) === VERSION;
  const prepared = statementsOf(db);
  const shards = wordShardsIn(db, prepared);

  function reset(): void {
    // A virtual table has no root page, and takes its own tables with it.
    const tables = "select name from sqlite_schema where type = 'table' order by rootpage";
    for (const name of db.prepare(tables).pluck().all()) db.exec(`drop table if exists ${name}`);
    db.exec(SCHEMA);
  }

  if (!isCurrent()) {
    chmodSync(path, 0o600);
    db.exec("pragma auto_vacuum = full; pragma journal_mode = wal");
    // A file that an earlier version made can shrink only once it has been rewritten.
    const isOutdated = db.pragma("auto_vacuum", { simple: true }) === 0;
    transaction(() => isCurrent() || reset());
    if (isOutdated) db.exec("vacuum");
  }

  const progress = () => prepared<IndexProgress>("select * from progress").get() as IndexProgress;
  const doc = (key: number) => prepared<Doc>("select * from docs where key = ?").get(key);
  const countIn = (project: number, by: number) =>
    prepared("update projects set docs = docs + ? where key = ?").run(by, project);

  /** The store was put back from a backup, or made anew. */
  function isForeign(): boolean {
    const { key, id, revision } = progress();
    const last = records.idAt(key);
    return (
      (last ? last !== id : records.everNumbered("records") < key) ||
      records.everNumbered("revisions") < revision
    );
  }

  /** `isUnwanted` says whose words must leave the file at once. */
  function remove(keys: number[], isUnwanted: (key: number) => boolean): void {
    const left = new Map<number, number>();
    for (const key of keys) {
      const old = doc(key);
      if (!old) continue;
      shards.remove(key);
      prepared("delete from docs where key = ?").run(key);
      left.set(old.project, (left.get(old.project) ?? 0) + 1);
    }
    for (const [project, docs] of left) countIn(project, -docs);
    shards.purge(keys.filter(isUnwanted));
  }

  return {
    transaction,
    /** Sees one state of the index throughout, and takes its lock once. */
    reading: <T>(work: () => T) => run.deferred(work) as T,
    progress,
    doc,
    remove,
    matcher: shards.matcher,

    /** In key order. `words` are tokens with spaces between. */
    add(docs: Iterable<Doc & { words: string }>): void {
      const added = new Map<number, number>();
      const insert = prepared("insert into docs values (?, ?, ?, ?, ?, ?, ?)");
      const addWords = shards.adder();
      for (const { key, kind, project, at, size, chat, depth, words } of docs) {
        insert.run(key, kind, project, at, size, chat, depth);
        addWords(key, words);
        added.set(project, (added.get(project) ?? 0) + 1);
      }
      for (const [project, docs] of added) countIn(project, docs);
    },

    advance: ({ key, id, revision }: IndexProgress): void =>
      void prepared("update progress set key = ?, id = ?, revision = ?").run(key, id, revision),
    resetIfForeign: (): void => void (isForeign() && reset()),

    /** Roughly how many records the index has yet to look at. */
    backlog(): number {
      const { key, revision } = progress();
      return (
        Math.max(Number(isForeign()), records.lastKey() - key) +
        records.revisedAfter(revision, 1000).length
      );
    },

    projectKey: (body: string): number =>
      prepared<{ key: number }>("select key from projects where body = ?").get(body)?.key ??
      Number(prepared("insert into projects (body) values (?)").run(body).lastInsertRowid),
    projects: () =>
      prepared<{ key: number; body: string; docs: number }>("select * from projects").all(),

    latestKeys: (limit: number): number[] =>
      prepared<number>("select key from docs order by key desc limit ?").pluck().all(limit),

    /** The messages before and after one, nearest first. */
    around: ({ chat, depth }: Doc, each: number): number[][] =>
      [
        ["<", "desc"],
        [">", "asc"],
      ].map(([side, order]) =>
        prepared<number>(
          `select key from docs where chat = ? and depth ${side} ? order by depth ${order} limit ?`,
        )
          .pluck()
          .all(chat, depth, each),
      ),

    /** What is forgotten goes at once, whatever else the index has yet to follow. */
    dropErased(): void {
      transaction(() => {
        if (isForeign()) reset();
        const revised = records.revisedAfter(progress().revision, -1).map(({ key }) => key);
        remove(
          revised.filter((key) => !records.idAt(key)),
          () => true,
        );
        prepared("delete from projects where docs <= 0").run();
      });
      db.pragma("wal_checkpoint(TRUNCATE)");
    },

    close: (): void => void db.close(),
  };
}
export type SearchIndex = ReturnType<typeof indexAt>;
