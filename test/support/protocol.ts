// For tests that speak to a server without the client's own care.
import { randomBytes } from "node:crypto";
import { decodeWire } from "@baton/shared/wire/codec";
import { type Header, writeHeader } from "@baton/shared/wire/envelope";

export const newId = () => randomBytes(16).toString("hex");

export const codeOf = (promise: Promise<unknown>): Promise<string> =>
  promise.then(
    () => "accepted",
    ({ code }) => code,
  );

export function envelope({
  id = newId(),
  bytes = 40,
  ...header
}: Partial<Header> & { bytes?: number } = {}): Buffer {
  const fields: Header = {
    type: "record",
    lane: "bulk",
    id,
    group: id,
    version: 0,
    keyId: "0".repeat(16),
    blobs: [],
    ...header,
  };
  return Buffer.concat([writeHeader(fields), randomBytes(bytes)]);
}

export async function postTo(url: string, body: string | Buffer<ArrayBuffer>, token?: string) {
  const response = await fetch(url, {
    method: "POST",
    body,
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  return {
    status: response.status,
    ...(decodeWire(Buffer.from(await response.arrayBuffer())) as object),
  };
}
