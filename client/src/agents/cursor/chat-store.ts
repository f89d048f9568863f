// Cursor's command line keeps each conversation in a database of its own.
import { dirname, join } from "node:path";
import type { Source } from "../adapter.ts";
import { objectAt, sourceAcross, statOf } from "../common/files.ts";
import { asText, type Json, parseObject } from "../common/json.ts";
import { readDatabase } from "../common/sqlite.ts";

/** Reading leaves an empty log behind, which is no change. */
export const chatSource = (path: string): Source =>
  sourceAcross(path, statOf(`${path}-wal`)?.size ? [path, `${path}-wal`] : [path]);

/** Blobs that are no JSON message hold the turn graph, and are kept so that the store is whole. */
export function chatRows(path: string): [string, Json][] {
  return readDatabase(path, (query) => {
    const [meta] = query("select cast(value as text) as value from meta where key = '0'");
    const chat = {
      ...objectAt(join(dirname(path), "meta.json")),
      ...parseObject(Buffer.from(asText(meta?.value), "hex").toString()),
    };
    const blobs = query<{ id: string; data: Buffer }>(
      "select id, cast(coalesce(data, '') as blob) as data from blobs order by rowid",
    );
    return [
      ["chat", { chat }],
      ...blobs.map(({ id, data }): [string, Json] => {
        const message = parseObject(data.toString());
        return [
          id,
          message ? { id, role: message.role, message } : { id, base64: data.toString("base64") },
        ];
      }),
    ];
  });
}
