import { crc32 } from "node:zlib";
import * as z from "zod";
import { BatonError } from "../errors.ts";
import type { Address } from "../wire/address.ts";

export const CODE_SECRET_BYTES = 20;
export const CODE_PATTERN = /baton_(invite|pair|recovery|team)_([\w-]{20,})/;
const CodeKind = z.enum(["invite", "pair", "recovery", "team"]);

export interface Code extends Address {
  kind: z.infer<typeof CodeKind>;
  secret: Buffer;
  /** The account or team that the code opens. An invite has none yet. */
  space: string | null;
}

/** A code holds a checksum, then secret, space, pin and URL. All but the URL start with a length. */
export function formatCode({ kind, secret, space, pin, url }: Code): string {
  const sized = [secret, Buffer.from(space ?? "", "hex"), Buffer.from(pin ?? "", "hex")];
  const fields = Buffer.concat([
    ...sized.flatMap((field) => [Buffer.of(field.length), field]),
    Buffer.from(url),
  ]);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(fields));
  return `baton_${kind}_${Buffer.concat([checksum, fields]).toString("base64url")}`;
}

/** Takes a code as pasted: wrapped over lines, quoted, or with `baton join` before it. */
export function parseCode(pasted: string): Code {
  const [, kind, body] = CODE_PATTERN.exec(pasted.replace(/\s+/g, "")) ?? [];
  if (!body) {
    throw new BatonError(
      "usage",
      "That is not a Baton code. One starts with baton_invite_, baton_team_, baton_pair_ or baton_recovery_.",
    );
  }
  const bytes = Buffer.from(body, "base64url");
  if (bytes.readUInt32BE(0) !== crc32(bytes.subarray(4))) {
    throw new BatonError("usage", "The code is cut short or mistyped. Copy all of it again.");
  }
  let rest = bytes.subarray(4);
  const next = () => {
    const field = rest.subarray(1, 1 + (rest[0] ?? 0));
    rest = rest.subarray(1 + field.length);
    return field;
  };
  const [secret, space, pin] = [next(), next().toString("hex"), next().toString("hex")];
  return {
    kind: CodeKind.parse(kind),
    secret,
    space: space || null,
    pin: pin || null,
    url: rest.toString(),
  };
}
