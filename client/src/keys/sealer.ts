import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomFillSync,
} from "node:crypto";
import { type BatonRecord, type Kind, parseRecord } from "@baton/shared/records/kinds";
import {
  blobsOf,
  groupOf,
  groupOfBlob,
  laneOf,
  type Placed,
} from "@baton/shared/records/placement";
import { type Header, headerBytes, readHeader, writeHeader } from "@baton/shared/wire/envelope";
import type { Blob } from "../store/blobs.ts";
import { compress, decompress } from "../store/compression.ts";
import type { Keyring } from "../store/settings.ts";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const NONCES_PER_DRAW = 256;
/** Below this, compressing costs several times more than sealing and saves little. */
const COMPRESS_FROM_CHARS = 2048;
const JSON_START = "{".charCodeAt(0);

const TYPES: Partial<Record<Kind, Header["type"]>> = {
  tombstone: "tombstone",
  checkpoint: "snapshot",
};

export interface Opened {
  record: BatonRecord;
  version: number;
  body: string;
}

type Unkeyed = Omit<Header, "keyId">;

const secretKey = (key: string) => createSecretKey(key, "base64url");

/** Turns records and blobs into envelopes that only the space's devices can read, and back. */
export class Sealer {
  readonly #idKey: KeyObject;
  readonly #keys: Map<string, KeyObject>;
  readonly #keyId: string;
  #nonces = Buffer.alloc(0);
  #lastGroup = { group: "", id: "" };

  constructor({ idKey, keys }: Keyring, keyId: string) {
    this.#idKey = secretKey(idKey);
    this.#keys = new Map(Object.entries(keys).map(([id, key]) => [id, secretKey(key)]));
    this.#keyId = keyId;
  }

  /** The keyed hash under which the server knows an id. */
  wireId(id: string): string {
    return createHmac("sha256", this.#idKey).update(id).digest("hex").slice(0, 32);
  }

  sealRecord({ record, version, body }: Omit<Opened, "record"> & { record: Placed }): Buffer {
    const id = this.wireId(record.id);
    const group = groupOf(record);
    const header: Unkeyed = {
      type: TYPES[record.kind] ?? "record",
      lane: laneOf(record.kind),
      id,
      group: group === record.id ? id : this.#groupId(group),
      version,
      blobs: blobsOf(record).map((ref) => this.wireId(ref)),
    };
    return this.seal(
      header,
      body.length < COMPRESS_FROM_CHARS ? body : compress(Buffer.from(body)),
    );
  }

  sealBlob({ ref, compressed }: Blob): Buffer {
    const ids = { id: this.wireId(ref), group: this.wireId(groupOfBlob(ref)) };
    return this.seal({ type: "blob", lane: "bulk", version: 0, blobs: [], ...ids }, compressed);
  }

  /** Null for what cannot be read: a missing key, a newer kind or format, or altered bytes. */
  openRecord(envelope: Buffer): Opened | null {
    const opened = this.open(envelope);
    if (!opened || opened.header.type === "blob") return null;
    try {
      const { header, content } = opened;
      const body = (content[0] === JSON_START ? content : decompress(content)).toString();
      return { record: parseRecord(JSON.parse(body)), version: header.version, body };
    } catch {
      return null;
    }
  }

  open(envelope: Buffer): { header: Header; content: Buffer } | null {
    const header = readHeader(envelope);
    const key = header && this.#keys.get(header.keyId);
    if (!header || !key) return null;
    const start = headerBytes(header);
    try {
      const nonce = envelope.subarray(start, start + NONCE_BYTES);
      const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
      decipher.setAAD(envelope.subarray(0, start)).setAuthTag(envelope.subarray(-TAG_BYTES));
      const content = decipher.update(envelope.subarray(start + NONCE_BYTES, -TAG_BYTES));
      decipher.final();
      return { header, content };
    } catch {
      return null;
    }
  }

  seal(header: Unkeyed, content: Buffer | string): Buffer {
    const key = this.#keys.get(this.#keyId);
    if (!key) throw new Error("The sealing key is not in the keyring.");
    const clear = writeHeader({ ...header, keyId: this.#keyId });
    const nonce = this.#nonce();
    const cipher = createCipheriv(CIPHER, key, nonce).setAAD(clear);
    return Buffer.concat([
      clear,
      nonce,
      cipher.update(content),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
  }

  /** A session's records come one after another. */
  #groupId(group: string): string {
    if (this.#lastGroup.group !== group) this.#lastGroup = { group, id: this.wireId(group) };
    return this.#lastGroup.id;
  }

  #nonce(): Buffer {
    if (this.#nonces.length === 0) {
      this.#nonces = randomFillSync(Buffer.alloc(NONCE_BYTES * NONCES_PER_DRAW));
    }
    const nonce = this.#nonces.subarray(0, NONCE_BYTES);
    this.#nonces = this.#nonces.subarray(NONCE_BYTES);
    return nonce;
  }
}
