import { crc32 } from "node:zlib";
import type { RecordOf } from "@baton/shared/records/kinds";
import { blobRef } from "@baton/shared/records/placement";
import type { Adapter } from "../agents/adapter.ts";
import { asTime, withPlainKeywords } from "../agents/common/json.ts";
import { JsonLines, type Line } from "../agents/common/jsonl.ts";
import { type Baton, deviceName } from "../baton.ts";
import type { Finding } from "../memory/rules.ts";
import { compressAside } from "../store/compression.ts";
import type { SourceRow } from "../store/machine.ts";
import type { Batch } from "./batch.ts";
import type { Content } from "./content.ts";
import { EventChain } from "./event-chain.ts";
import { idWithin } from "./ids.ts";
import { carriedHead } from "./marks.ts";
import type { SourceState } from "./source.ts";

const PIECES_PER_COMMIT = 8;

export interface Reading {
  /** The file's row among the sources, but for how far it has been read. */
  row: Omit<SourceRow, "state" | "damaged">;
  content: Content;
  /** The row that `state` came from, to notice another process reading the same file. */
  previous: SourceRow | undefined;
  state: SourceState;
  /** Null for a side file that is only archived. */
  adapter: Adapter | null;
  /**
   * Runs once a batch is parsed, before it is queued, with each directory that the session has had
   * in this read. False abandons the batch and the rest of the file.
   */
  prepareSave?(directories: Set<string>): Promise<boolean>;
  /** Saves more in the same transaction as each batch. */
  alsoSave?(findings: Finding[]): void;
  /** Another process got there first, so nothing more was saved. */
  onOvertaken?(): void;
}

/**
 * Archives and parses what a file has gained. Each commit holds the bytes, their events and the new
 * offset together, so a crash costs only rereading. Returns false if `prepareSave` abandoned it.
 */
export async function readGrowth(baton: Baton, batch: Batch, reading: Reading): Promise<boolean> {
  const { store } = baton;
  const { row, content, state, adapter } = reading;
  const { session, file } = row;
  const device = deviceName(baton);
  const modifiedAt = Math.floor(row.modifiedAt);
  const lines = new JsonLines(state.parsed, content.isDocument);
  const chain = new EventChain(store, session, state);
  let ranges: { range: RecordOf<"range">; ready: Promise<void>; compressed?: Buffer }[] = [];
  let expected = reading.previous?.state;
  let isOvertaken = false;
  const directories = new Set<string>();

  function parse(found: Iterable<Line>): void {
    for (const { record, position } of found) {
      const events = adapter?.read(withPlainKeywords(record), state.facts, position) ?? [];
      if (state.facts.cwd) directories.add(state.facts.cwd);
      if (events.length === 0 || position < state.plantedBytes) continue;
      const carried = carriedHead(record, session);
      if (carried) chain.skipTo(carried);
      for (const event of carried ? [] : events) {
        // What a subagent and its parent say to each other is in the parent's tool call.
        if (file !== null && event.type === "message") continue;
        if (file !== null) event.subagent = true;
        const written = event.at ?? asTime(record.timestamp ?? record.time);
        state.hasClock ||= written !== undefined;
        const at = written ?? ((state.hasClock && state.lastEventAt) || modifiedAt);
        state.firstEventAt ??= at;
        state.lastEventAt = Math.max(at, state.lastEventAt ?? at);
        chain.add(event, at);
      }
    }
  }

  function archive(bytes: Buffer): void {
    const blob = blobRef(session, bytes);
    const { copy, archived: offset } = state;
    const prev = state.tip?.id ?? null;
    const id = idWithin(session, "range", copy, file, prev, blob);
    const crc = crc32(bytes);
    state.tip = { id, offset, crc };
    state.crc = offset === 0 ? crc : crc32(bytes, state.crc);
    state.archived += bytes.length;
    const head = state.archived < state.plantedBytes ? null : (state.head?.id ?? null);
    const place = { copy, file, prev, offset, length: bytes.length };
    const entry: (typeof ranges)[number] = {
      range: { kind: "range", id, at: modifiedAt, session, ...place, blob, head, device },
      ready: compressAside(bytes).then((compressed) => {
        entry.compressed = compressed;
      }),
    };
    ranges.push(entry);
  }

  function save(isLast: boolean): void {
    isOvertaken =
      store.sources.get(row.path)?.state !== expected || store.records.isErased(session);
    if (isOvertaken) {
      reading.onOvertaken?.();
      return;
    }
    for (const { range, compressed } of ranges) {
      if (compressed) store.blobs.save({ ref: range.blob, compressed });
      store.records.save(range);
    }
    chain.save();
    state.parsed = adapter ? lines.position : state.archived;
    state.damaged += lines.damaged;
    reading.alsoSave?.(chain.takeFindings());
    expected = JSON.stringify(state);
    // No file has a size of -1, so an interrupted read is taken up again.
    store.sources.put({
      ...row,
      size: isLast ? row.size : -1,
      damaged: state.damaged,
      state: expected,
    });
    ranges = [];
    lines.damaged = 0;
  }
  const queue = (isLast: boolean) =>
    batch.add({
      session,
      bytes: ranges.reduce((sum, { range }) => sum + range.length, 0),
      ready: Promise.all(ranges.map(({ ready }) => ready)),
      save: () => save(isLast),
    });

  let offset = state.parsed;
  for await (const piece of content.rest(state)) {
    if (ranges.length >= PIECES_PER_COMMIT) {
      if ((await reading.prepareSave?.(directories)) === false) return false;
      await queue(false);
      await batch.flush();
      if (isOvertaken) return true;
    }
    if (adapter) parse(lines.push(piece));
    // The first bytes may be an unfinished line that is archived already.
    const unarchived = piece.subarray(Math.max(0, state.archived - offset));
    if (unarchived.length > 0) archive(unarchived);
    offset += piece.length;
  }
  parse(lines.finish());
  const last = ranges.at(-1);
  if (last) last.range.head = state.head?.id ?? null;
  if ((await reading.prepareSave?.(directories)) === false) return false;
  await queue(true);
  return true;
}
