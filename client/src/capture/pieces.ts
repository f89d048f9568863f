import { closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { pipeline } from "node:stream";
import { crc32, createZstdDecompress } from "node:zlib";
import { LIMITS } from "@baton/shared/limits";

/** A compressed transcript is the same source as the plain one that it replaced. */
export const plainPath = (path: string): string => path.replace(/(?<=\.jsonl)\.zst$/, "");

/** The content of files, one after the other, from an offset, in pieces that each fit a blob. */
export async function* piecesOf(
  paths: string[],
  start = 0,
  pieceBytes: number = LIMITS.blobSourceBytes,
): AsyncGenerator<Buffer> {
  let skip = start;
  for (const path of paths) {
    if (plainPath(path) !== path) return yield* unzipped(path, skip, pieceBytes);
    const fd = openSync(path, "r");
    try {
      // What the agent appends from now on is the next pass's work.
      const { size } = fstatSync(fd);
      for (let offset = skip; offset < size;) {
        const piece = Buffer.allocUnsafe(Math.min(pieceBytes, size - offset));
        const read = readSync(fd, piece, 0, piece.length, offset);
        if (read === 0) return;
        offset += read;
        yield piece.subarray(0, read);
      }
      skip = Math.max(0, skip - size);
    } finally {
      closeSync(fd);
    }
  }
}

async function* unzipped(path: string, start: number, pieceBytes: number): AsyncGenerator<Buffer> {
  const content: AsyncIterable<Buffer> = pipeline(
    createReadStream(path),
    createZstdDecompress({ chunkSize: 256 * 1024 }),
    () => {},
  );
  let skip = start;
  let held = Buffer.alloc(0);
  for await (const chunk of content) {
    held = Buffer.concat([held, chunk.subarray(skip)]);
    skip = Math.max(0, skip - chunk.length);
    for (; held.length >= pieceBytes; held = held.subarray(pieceBytes))
      yield held.subarray(0, pieceBytes);
  }
  if (held.length > 0) yield held;
}

/** Whether the bytes from `start` to `end` are still those that had this checksum. */
export async function stillHolds(
  paths: string[],
  start: number,
  end: number,
  expected: number,
): Promise<boolean> {
  let crc = 0;
  let left = end - start;
  for await (const piece of piecesOf(paths, start)) {
    crc = crc32(piece.subarray(0, left), crc);
    left -= piece.length;
    if (left <= 0) break;
  }
  return left <= 0 && crc === expected;
}
