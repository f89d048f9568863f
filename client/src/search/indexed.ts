// Turns text into what the index holds. Much of a first index is spent here, so it works on bytes, four
// at a time, and remembers what each word became: making a string of every word takes several times as long.
import { analyse, tokenOf, unstyled, wordsOf } from "./tokens.ts";

const SLOTS = 1 << 17;
const LONGEST_REMEMBERED = 64;
const LONGEST_SPELLING = 255;
const SPACE = 0x20;
/** Letters, digits, and every byte of what is not ASCII, which `wordsOf` then divides further. */
const IN_RUN = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[a-z\d]/i.test(String.fromCharCode(byte))),
);

/** Bytes that can also be read and written as numbers. */
function bytesOf(size: number) {
  const bytes = Buffer.allocUnsafeSlow(size);
  return { bytes, view: new DataView(bytes.buffer) };
}

/** Where a run's entry starts in `entries`: the lengths of the run, its tokens and its whole names, then each. */
const slots = new Int32Array(SLOTS);
const { bytes: entries, view: entryView } = bytesOf(4_000_000);
let [used, remembered] = [1, 0];
let [input, output] = [bytesOf(0), bytesOf(0)];

function spelledOut(run: string): [tokens: string, wholes: string] {
  if (/^[a-z\d]+$/.test(run)) return [`${tokenOf(run)} `, ""];
  const words = wordsOf(run).map(analyse);
  return [
    words.map(({ parts }) => `${parts} `).join(""),
    words.map(({ whole }) => whole && `${whole} `).join(""),
  ];
}

/** The entry for a run, or else the complement of the slot that it would take. */
function find(view: DataView, start: number, length: number): number {
  const last = (length - 1) & ~3;
  const mask = -1 >>> (8 * (last + 4 - length));
  const tail = view.getInt32(start + last, true) & mask;
  let hash = Math.imul(tail, 0x9e3779b1);
  for (let at = 0; at < last; at += 4)
    hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(start + at, true), 0x9e3779b1);
  for (let slot = hash >>> Math.clz32(SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
    const entry = slots[slot] as number;
    if (entry === 0) return ~slot;
    let differs =
      ((entries[entry] as number) ^ length) |
      ((entryView.getInt32(entry + 3 + last, true) & mask) ^ tail);
    for (let at = 0; at < last; at += 4)
      differs |= entryView.getInt32(entry + 3 + at, true) ^ view.getInt32(start + at, true);
    if (differs === 0) return entry;
  }
}

function remember(slot: number, run: string, [tokens, wholes]: [string, string]): void {
  if (3 * (tokens.length + wholes.length) > LONGEST_SPELLING) return;
  if (++remembered > SLOTS / 2 || used > entries.length - 1024) {
    slots.fill(0);
    [used, remembered] = [1, 0];
    return;
  }
  slots[slot] = used;
  entries[used] = Buffer.byteLength(run);
  entries[used + 1] = Buffer.byteLength(tokens);
  entries[used + 2] = Buffer.byteLength(wholes);
  used += 3 + entries.write(run + tokens + wholes, used + 3);
}

/** Grows the output, if need be, and returns it. */
function roomFor(bytes: number): typeof output {
  const small = output;
  if (bytes + LONGEST_SPELLING + 4 <= small.bytes.length) return small;
  output = bytesOf(2 * bytes + 4096);
  small.bytes.copy(output.bytes);
  return output;
}

/** A text's tokens in order, then its camel-case names whole, with a space around each. */
export function indexed(given: string): string {
  const text = unstyled(given);
  if (input.bytes.length < 3 * text.length + 4) input = bytesOf(3 * text.length + 4096);
  const { bytes, view } = input;
  const size = bytes.write(text);
  bytes[size] = SPACE;
  let [written, wholes] = [1, ""];
  for (let at = 0; at < size; at++) {
    const start = at;
    while (IN_RUN[bytes[at] as number] === 1) at++;
    if (at === start) continue;

    const entry = at - start > LONGEST_REMEMBERED ? 0 : find(view, start, at - start);
    if (entry <= 0) {
      const run = bytes.toString("utf8", start, at);
      const spelled = spelledOut(run);
      if (entry < 0) remember(~entry, run, spelled);
      written += roomFor(written + 3 * spelled[0].length).bytes.write(spelled[0], written);
      wholes += spelled[1];
      continue;
    }
    const to = roomFor(written).view;
    const from = entry + 3 + at - start;
    const length = entries[entry + 1] as number;
    for (let copied = 0; copied < length; copied += 4)
      to.setInt32(written + copied, entryView.getInt32(from + copied, true), true);
    written += length;
    const end = from + length + (entries[entry + 2] as number);
    if (end > from + length) wholes += entries.toString("utf8", from + length, end);
  }
  return ` ${output.bytes.toString("utf8", 1, written)}${wholes}`;
}
