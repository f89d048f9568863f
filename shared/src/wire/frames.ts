/*
 * A backup is frames: a length, a CRC-32 of the body, and the body as `codec.ts` writes it. A frame
 * of its own ends it, so a backup that was cut short is never taken for a whole one.
 */
import { crc32 } from "node:zlib";
import { BatonError } from "../errors.ts";
import { LIMITS } from "../limits.ts";

const HEAD_BYTES = 8;
const MAX_BODY_BYTES = 4 * LIMITS.requestBytes;

export const LAST_BODY = Buffer.from("end");

export function frameOf(body: Buffer): Buffer {
  const head = Buffer.alloc(HEAD_BYTES);
  head.writeUInt32BE(body.length);
  head.writeUInt32BE(crc32(body), 4);
  return Buffer.concat([head, body]);
}

const damaged = (how: string) =>
  new BatonError("failed", `That is not a whole Baton backup: it ${how}. Make or copy it again.`);

/** The bodies, each checked before it is yielded. */
export async function* bodiesIn(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [held, bytes, needed] = [[] as Buffer[], 0, HEAD_BYTES];
  for await (const chunk of chunks) {
    held.push(chunk);
    bytes += chunk.length;
    if (bytes < needed) continue;
    let rest = Buffer.concat(held);
    for (needed = HEAD_BYTES; rest.length >= HEAD_BYTES; needed = HEAD_BYTES) {
      needed += rest.readUInt32BE();
      if (needed > MAX_BODY_BYTES) throw damaged("is damaged, or another kind of file");
      if (rest.length < needed) break;
      const body = rest.subarray(HEAD_BYTES, needed);
      if (body.length === 0 || crc32(body) !== rest.readUInt32BE(4)) throw damaged("is damaged");
      if (body.equals(LAST_BODY)) return;
      yield body;
      rest = rest.subarray(needed);
    }
    [held, bytes] = [[rest], rest.length];
  }
  throw damaged("is cut short");
}
