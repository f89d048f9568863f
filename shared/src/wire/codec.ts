import * as z from "zod";
import { LIMITS } from "../limits.ts";

/*
 * A body is one line of JSON. If it has `envelopes`, that lists their lengths, and their bytes
 * follow the newline. So ciphertext is never encoded or parsed, and decoding allocates no more
 * than a body really holds.
 */
export const WIRE_TYPE = "application/vnd.baton";

const Head = z.looseObject({
  envelopes: z
    .array(z.number().int().nonnegative())
    .max(2 * LIMITS.batchRecords)
    .optional(),
});

export function encodeWire(message: object): Buffer<ArrayBuffer> {
  const { envelopes }: { envelopes?: Buffer[] } = message;
  const head = JSON.stringify({ ...message, envelopes: envelopes?.map(({ length }) => length) });
  return Buffer.concat([Buffer.from(`${head}\n`), ...(envelopes ?? [])]);
}

export function decodeWire(body: Buffer): unknown {
  let offset = body.indexOf("\n") + 1 || body.length;
  const head = Head.parse(JSON.parse(body.toString("utf8", 0, offset)));
  const envelopes = head.envelopes?.map((length) => {
    offset += length;
    return body.subarray(offset - length, offset);
  });
  if (offset !== body.length) throw new RangeError("The body's length is not what it declares.");
  return envelopes ? { ...head, envelopes } : head;
}
