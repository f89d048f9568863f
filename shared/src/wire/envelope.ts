/*
 * byte  0 format   1 type   2 lane   3 id (16)   19 group (16)   35 version (8)
 *      43 key id (8)   51 blob count (2)   53 blob ids (16 each)   then the sealed body
 *
 * Everything before the body is clear, and is the body's authenticated data.
 */
const ENVELOPE_FORMAT = 1;
export const LANES = ["urgent", "bulk"] as const;
export type Lane = (typeof LANES)[number];
/** A snapshot is a record whose group keeps only the blobs that its latest version names. */
const TYPES = ["record", "tombstone", "blob", "snapshot"] as const;

const AT = { id: 3, group: 19, version: 35, keyId: 43, blobCount: 51, blobs: 53 } as const;
const ID_BYTES = 16;

export interface Header {
  type: (typeof TYPES)[number];
  lane: Lane;
  id: string;
  group: string;
  version: number;
  keyId: string;
  blobs: string[];
}

export const headerBytes = (header: Header): number => AT.blobs + header.blobs.length * ID_BYTES;

export function writeHeader(header: Header): Buffer {
  const bytes = Buffer.allocUnsafe(headerBytes(header)).fill(0);
  bytes[0] = ENVELOPE_FORMAT;
  bytes[1] = TYPES.indexOf(header.type);
  bytes[2] = LANES.indexOf(header.lane);
  bytes.write(header.id + header.group, AT.id, "hex");
  bytes.writeBigUInt64BE(BigInt(header.version), AT.version);
  bytes.write(header.keyId, AT.keyId, "hex");
  bytes.writeUInt16BE(header.blobs.length, AT.blobCount);
  bytes.write(header.blobs.join(""), AT.blobs, "hex");
  return bytes;
}

/** Null if the bytes are not an envelope of this format. */
export function readHeader(envelope: Buffer): Header | null {
  if (envelope.length < AT.blobs || envelope[0] !== ENVELOPE_FORMAT) return null;
  const type = TYPES[envelope.readUInt8(1)];
  const lane = LANES[envelope.readUInt8(2)];
  const version =
    envelope.readUInt32BE(AT.version) * 2 ** 32 + envelope.readUInt32BE(AT.version + 4);
  const end = AT.blobs + envelope.readUInt16BE(AT.blobCount) * ID_BYTES;
  if (!type || !lane || !Number.isSafeInteger(version) || envelope.length <= end) return null;

  const idAt = (offset: number) => envelope.toString("hex", offset, offset + ID_BYTES);
  const blobs = [];
  for (let offset = AT.blobs; offset < end; offset += ID_BYTES) blobs.push(idAt(offset));
  const keyId = envelope.toString("hex", AT.keyId, AT.blobCount);
  return { type, lane, id: idAt(AT.id), group: idAt(AT.group), version, keyId, blobs };
}
