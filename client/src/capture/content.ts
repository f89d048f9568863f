import { crc32 } from "node:zlib";
import { LIMITS } from "@baton/shared/limits";
import type { Json } from "../agents/common/json.ts";
import { JsonLines, type Line } from "../agents/common/jsonl.ts";
import type { Found } from "./find.ts";
import { piecesOf, stillHolds } from "./pieces.ts";
import type { SourceState } from "./source.ts";

const OPENING_PIECE_BYTES = 16 * 1024;
/** Above this size a file that only grew is checked by its last range, not from the start. */
const FULL_CHECK_BYTES = 32 * 1024 * 1024;

/** A conversation as a run of bytes that is only appended to, however its agent stores it. */
export interface Content {
  isDocument: boolean;
  /** Its records from the start, for as long as the caller reads. */
  opening(): AsyncIterable<Line>;
  /** False if it was cut short or rewritten since, which makes it a new version. */
  continues(state: SourceState): Promise<boolean> | boolean;
  /** The bytes from `state.parsed` on. */
  rest(state: SourceState): AsyncIterable<Buffer> | Iterable<Buffer>;
  startsWith(bytes: number, crc: number): Promise<boolean> | boolean;
}

export function contentOf({ root: { adapter }, path, size }: Found): Content {
  const content = adapter.content?.(path) ?? { lines: [path] };
  return "rows" in content
    ? rowLog([...content.rows()])
    : inFiles(content.lines, size, adapter.isDocument?.(path));
}

export function inFiles(paths: string[], size: number, isDocument = false): Content {
  return {
    isDocument,
    async *opening() {
      const lines = new JsonLines(0, isDocument);
      for await (const piece of piecesOf(paths, 0, OPENING_PIECE_BYTES)) yield* lines.push(piece);
      yield* lines.finish();
    },
    continues: ({ archived, crc, tip }) =>
      !isDocument &&
      (tip && archived > FULL_CHECK_BYTES && size > archived
        ? stillHolds(paths, tip.offset, archived, tip.crc)
        : stillHolds(paths, 0, archived, crc)),
    rest: ({ parsed }) => piecesOf(paths, parsed),
    startsWith: (bytes, crc) => stillHolds(paths, 0, bytes, crc),
  };
}

/** Rows change in place, so their archive is a log: a line for each, and another whenever it has changed. */
function rowLog(rows: [string, Json][]): Content {
  const lines = rows.map(([key, record]) => {
    const text = `${JSON.stringify(record)}\n`;
    const row = crc32(key).toString(36);
    return { text, row, version: `${row}:${crc32(text).toString(36)}` };
  });
  return {
    isDocument: false,
    async *opening() {
      for (const [, record] of rows) yield { record, position: 0 };
    },
    continues({ rows: logged }) {
      const present = new Set(lines.map(({ row }) => row));
      return (
        logged?.split(" ").every((version) => present.has(version.replace(/:.*/, ""))) ?? false
      );
    },
    *rest(state) {
      const logged = new Set(state.rows?.split(" "));
      // Until the end, so that a log which was cut off in mid-line starts again.
      delete state.rows;
      const bytes = Buffer.concat(
        lines.filter(({ version }) => !logged.has(version)).map(({ text }) => Buffer.from(text)),
      );
      for (let start = 0; start < bytes.length; start += LIMITS.blobSourceBytes)
        yield bytes.subarray(start, start + LIMITS.blobSourceBytes);
      state.rows = lines.map(({ version }) => version).join(" ");
    },
    startsWith: () => false,
  };
}
