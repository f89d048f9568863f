import { customType } from "drizzle-orm/sqlite-core";
import { compress, decompress } from "./compression.ts";

const WORTH_COMPRESSING_CHARS = 1000;

/** An id as its 16 bytes, which halves the indexes that hold it. Plain SQL needs `unhex` and `hex`. */
export const binaryId = customType<{ data: string; driverData: Buffer }>({
  dataType: () => "blob",
  toDriver: (id) => Buffer.from(id, "hex"),
  fromDriver: (bytes) => bytes.toString("hex"),
});

/** Text as it is stored: a zstd frame if it is long. */
export const packed = (text: string): string | Buffer =>
  text.length < WORTH_COMPRESSING_CHARS ? text : compress(Buffer.from(text));
export const unpacked = (stored: string | Buffer): string =>
  typeof stored === "string" ? stored : decompress(stored).toString();

export const packedText = customType<{ data: string; driverData: string | Buffer }>({
  dataType: () => "text",
  toDriver: packed,
  fromDriver: unpacked,
});

/** One of a few words, as its place in their list. SQLite stores the first two in no bytes at all. */
export const oneOf = <const Word extends string>(words: readonly Word[]) =>
  customType<{ data: Word; driverData: number }>({
    dataType: () => "integer",
    toDriver: (word) => words.indexOf(word),
    fromDriver: (place) => words[place] as Word,
  })();
