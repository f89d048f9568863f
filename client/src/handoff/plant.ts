import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { BatonError } from "@baton/shared/errors";
import type { Summary, Transcript } from "@baton/shared/records/parts";
import type { Adapter } from "../agents/adapter.ts";
import { sourceOf } from "../agents/common/files.ts";
import type { Json } from "../agents/common/json.ts";
import { recordsIn } from "../agents/common/jsonl.ts";
import type { Native, Planted, Planter, Plot } from "../agents/planter.ts";
import { type Baton, deviceName } from "../baton.ts";
import { findAgain } from "../capture/find.ts";
import { copyIdOf } from "../capture/ids.ts";
import { freshState } from "../capture/source.ts";
import { envFor, type Root } from "../config/roots.ts";
import type { Place } from "../git/project.ts";
import { baseRecords } from "../sessions/archive.ts";
import type { Store } from "../store/store.ts";

const WRITE_CHARS = 1_000_000;

export interface Conversation {
  session: string;
  title: string;
  transcript: Transcript;
  summary: Summary;
}

export function nativeOf(store: Store, adapter: Adapter, transcript: Transcript): Native {
  if (transcript.sideFiles.some(({ name }) => name.split(/[\\/]/).includes(".."))) {
    throw new BatonError(
      "failed",
      "The session names a file outside its own folder, so it is not written.",
    );
  }
  const sideBlobs = new Map(transcript.sideFiles.map(({ name, blobs }) => [name, blobs]));
  return {
    transcript,
    sideFile: (name) => Buffer.concat([...store.blobs.read(sideBlobs.get(name) ?? [])]),
    *records(part) {
      if (!part) yield* baseRecords(store, transcript.bases);
      yield* recordsIn(store.blobs.read(transcript.blobs), adapter.isDocument?.(transcript.path));
    },
  };
}

/** Writes the conversation where an agent will look, under a new native id. Replaces no file. */
export async function plant(
  baton: Baton,
  { session, title, summary, transcript: { head } }: Conversation,
  { place, root, planter }: { place: Place; root: Root; planter: Planter },
  compose: (plot: Plot) => Planted | Promise<Planted>,
) {
  const { store } = baton;
  const {
    home,
    adapter: { name: agent },
  } = root;
  const { cwd, subfolder } = place;
  const now = new Date(baton.now());
  const nativeId = planter.newNativeId(now);
  const env = { ...baton.env, ...envFor(root) };
  const planted = await compose({
    home,
    env,
    cwd,
    nativeId,
    title,
    now,
    origin: { session, nativeId },
    mark: { session, head },
  });
  const path = planted.source ?? planted.path;
  const copy = copyIdOf(agent, nativeId);
  const state = JSON.stringify({ ...freshState(copy), head, summary, facts: { cwd, memo: {} } });
  const row = { path, session, file: null, root: place.root, agent, home, damaged: 0, state };

  // Neither the agent nor capture sees the file before Baton has recorded whose copy it is.
  const draft = `${planted.path}.baton-draft`;
  const writeOthers = () => {
    for (const [target, content] of planted.files ?? []) {
      if (existsSync(target)) continue;
      mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
      writeFileSync(target, content(), { flag: "wx", mode: 0o600 });
    }
  };
  try {
    const written = writeLines(draft, planted.records);
    // What an agent takes in itself is known by its marks, and may be refused.
    await planted.install?.(draft);
    store.transaction(() => {
      const device = deviceName(baton);
      const where = { agent, nativeId, device, path, subfolder };
      store.records.save({
        kind: "copy",
        id: copy,
        at: now.getTime(),
        session,
        ...where,
        base: null,
        planted: { head, ...written },
      });
      if (!planted.source) store.sources.put({ ...sourceOf(draft), ...row });
    });
    if (!planted.source) writeOthers();
    if (!planted.install) renameSync(draft, planted.path);
    if (planted.source) {
      writeOthers();
      const [found] = findAgain({ ...baton, cwd }, [root], [row]);
      if (found && !store.sources.get(path))
        store.sources.put({ ...row, size: found.size, modifiedAt: found.modifiedAt });
    }
  } finally {
    rmSync(draft, { force: true });
  }
  return { nativeId, path, missing: [...(planted.missing ?? [])] };
}

function writeLines(path: string, records: Iterable<Json>): { bytes: number; crc: number } {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const fd = openSync(path, "wx", 0o600);
  const written = { bytes: 0, crc: 0 };
  let text = "";
  const flush = () => {
    const bytes = Buffer.from(text);
    writeFileSync(fd, bytes);
    written.bytes += bytes.length;
    if (bytes.length > 0) written.crc = crc32(bytes, written.crc);
    text = "";
  };
  try {
    for (const record of records) {
      text += `${JSON.stringify(record)}\n`;
      if (text.length >= WRITE_CHARS) flush();
    }
    flush();
    fsyncSync(fd);
    return written;
  } finally {
    closeSync(fd);
  }
}
