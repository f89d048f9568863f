// The words of the search index, in FTS5 tables that keep no text. With no text to go by, FTS5 drops a
// deleted document's words only when it rewrites a table. So each table has one range of keys, and stays small.
import type Sqlite from "better-sqlite3";
import type { Prepared } from "./database.ts";

const KEYS_PER_SHARD = 2 ** 16;

export const SHARDS_SCHEMA = "create table shards (shard integer primary key, has_deleted integer)";

const shardOf = (key: number) => Math.floor(key / KEYS_PER_SHARD);

export function wordShardsIn(db: Sqlite.Database, prepared: Prepared) {
  const newestFirst = () =>
    prepared<number>("select shard from shards order by shard desc").pluck().all();

  /** Merges it into one segment, which is also the smallest and the quickest to search. */
  function rewrite(shard: number): void {
    prepared(`insert into words${shard} (words${shard}) values ('optimize')`).run();
    prepared("update shards set has_deleted = false where shard = ?").run(shard);
  }

  function inserterFor(shard: number) {
    const table = `words${shard}`;
    const [latest] = newestFirst();
    if (prepared("insert or ignore into shards values (?, false)").run(shard).changes > 0) {
      if (latest !== undefined && latest < shard) rewrite(latest);
      db.exec(`
        create virtual table ${table} using fts5(words, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_'");
        insert into ${table} (${table}, rank) values ('hashsize', 8000000), ('automerge', 12)`);
    }
    return { shard, insert: prepared(`insert into ${table} (rowid, words) values (?, ?)`) };
  }

  const select = (shard: number, order: "asc" | "desc") =>
    prepared<number>(`select rowid from words${shard}(?) order by rowid ${order} limit ?`).pluck();

  /** FTS5 reads forwards half again as fast, and most searches take all that a shard has. */
  function newestIn(shard: number, expression: string, limit: number): number[] {
    const oldest = select(shard, "asc").all(expression, limit + 1);
    return oldest.length > limit ? select(shard, "desc").all(expression, limit) : oldest.reverse();
  }

  return {
    /** Use within one transaction. Add in key order, or FTS5 writes a segment for each row. */
    adder(): (key: number, words: string) => void {
      let current: ReturnType<typeof inserterFor> | undefined;
      return (key, words) => {
        if (current?.shard !== shardOf(key)) current = inserterFor(shardOf(key));
        current.insert.run(key, words);
      };
    },

    remove(key: number): void {
      prepared(`delete from words${shardOf(key)} where rowid = ?`).run(key);
      prepared("update shards set has_deleted = true where shard = ?").run(shardOf(key));
    },

    /** Leaves no word in the file of what was removed under these keys. */
    purge(keys: number[]): void {
      for (const shard of new Set(keys.map(shardOf)))
        if (prepared("select 1 from shards where shard = ? and has_deleted").get(shard))
          rewrite(shard);
    },

    /** For one query. What it returns gives the keys of the newest matches that also match the filters. */
    matcher(filters: string[] = []): (expressions: string[], limit: number) => number[] {
      const shards = newestFirst();
      const isInScope: boolean[] = [];
      return (expressions, limit) => {
        const expression = [...expressions, ...filters].join(" AND ");
        const keys: number[] = [];
        for (const shard of shards) {
          isInScope[shard] ??=
            filters.length === 0 || select(shard, "asc").all(filters.join(" AND "), 1).length > 0;
          if (isInScope[shard]) keys.push(...newestIn(shard, expression, limit - keys.length));
          if (keys.length >= limit) break;
        }
        return keys;
      };
    },
  };
}
