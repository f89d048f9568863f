import { BatonError } from "@baton/shared/errors";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Transcript } from "@baton/shared/records/parts";
import type { Json } from "../agents/common/json.ts";
import { recordsIn } from "../agents/common/jsonl.ts";
import type { Baton } from "../baton.ts";
import { capture } from "../capture/capture.ts";
import { copyIdOf } from "../capture/ids.ts";
import type { Store } from "../store/store.ts";
import { downloadBlobs } from "../sync/blobs.ts";
import { online } from "../sync/online.ts";
import { pullGroup } from "../sync/pull.ts";

import { shortId } from "../text.ts";
import { type Range, tipsOf, walk } from "./branches.ts";

export const incomplete = (session: string) =>
  new BatonError(
    "failed",
    `Part of session ${shortId(session)} has not reached this device. Run \`baton sync\` where it was made, then here.`,
  );

/** The blobs that make up a file as it was at a range. */
export function blobsUpTo(ranges: Range[], tip: Range): string[] {
  const byId = new Map(ranges.map((range) => [range.id, range]));
  const chain = walk(tip.id, (id) => byId.get(id)?.prev).map((id) => byId.get(id));
  return chain.reverse().map((range) => {
    if (!range) throw incomplete(tip.session);
    return range.blob;
  });
}

/** For a conversation that only its events can tell. */
export const withoutBytes = (
  agent: string,
  end: Pick<Transcript, "head" | "subfolder">,
): Transcript => ({
  agent,
  ...end,
  nativeId: "",
  path: "",
  blobs: [],
  bases: [],
  sideFiles: [],
});

/** Describes the native transcript that ends at a range, with what it builds on and refers to. */
export function transcriptAt(store: Store, tip: Range): Transcript {
  const { records } = store;
  const session = tip.copy ? undefined : records.get(tip.session, "session");
  if (session?.retold) return withoutBytes(session.agent, session.retold);
  const copy = records.get(tip.copy, "copy");
  if (!copy) throw incomplete(tip.session);
  const ranges = records.ofSession(tip.session, "range");
  const sideTips = tipsOf(ranges.filter(({ copy, file }) => copy === tip.copy && file !== null));
  const sideFiles = [...Map.groupBy(sideTips, ({ file }) => String(file))].flatMap(
    ([name, [latest]]) => (latest ? [{ name, blobs: blobsUpTo(ranges, latest) }] : []),
  );

  const last = tip.head ? records.get(tip.head, "message", "tool") : undefined;
  const planted = copy.planted?.head?.id === tip.head ? copy.planted?.head : undefined;
  if (tip.head && !last && !planted) throw incomplete(tip.session);
  const head = last ? { id: last.id, depth: last.depth } : (planted ?? null);
  const { agent, nativeId, path, subfolder } = copy;
  return {
    agent,
    nativeId,
    path,
    subfolder,
    head,
    blobs: blobsUpTo(ranges, tip),
    bases: basesOf(store, copy),
    sideFiles,
  };
}

export function basesOf({ records }: Store, copy: RecordOf<"copy">): Transcript["bases"] {
  const bases: Transcript["bases"] = [];
  const visited = new Set<string>();
  for (let base = copy.base; base && !visited.has(base.nativeId);) {
    const { nativeId, bytes } = base;
    visited.add(nativeId);
    const parent = records.get(copyIdOf(copy.agent, nativeId), "copy");
    const own = parent
      ? records.ofSession(parent.session, "range").filter((range) => range.copy === parent.id)
      : [];
    const end = own.find(({ offset, length }) => offset < bytes && offset + length >= bytes);
    // With no blobs, the base is named as missing when the transcript is planted.
    bases.unshift({ bytes, blobs: end ? blobsUpTo(own, end) : [] });
    base = parent?.base ?? null;
  }

  return bases;
}

export function* baseRecords({ blobs }: Store, bases: Transcript["bases"]): Generator<Json> {
  for (const base of bases) yield* recordsIn(firstBytes(blobs.read(base.blobs), base.bytes));
}

function* firstBytes(pieces: Iterable<Buffer>, bytes: number): Generator<Buffer> {
  let left = bytes;
  for (const piece of pieces) {
    if (left > 0) yield piece.subarray(0, left);
    left -= piece.length;
  }
}

/** The sessions whose native files this one's copies continue. */
function baseSessions({ records }: Store, session: string): string[] {
  const sessions = new Set([session]);
  for (const id of sessions) {
    for (const { agent, base } of records.ofSession(id, "copy")) {
      const parent = base && records.get(copyIdOf(agent, base.nativeId), "copy");
      if (parent) sessions.add(parent.session);
    }
  }
  return [...sessions].slice(1);
}

/** Brings a session's records here ahead of the rest. Without a server, what is here must do. */
export function fetchSession(baton: Baton, session: string): Promise<BatonError | null> {
  return online(baton, async (link) => {
    for (const id of [session, ...baseSessions(baton.store, session)])
      await pullGroup(baton, link, id);
  });
}

/** The session that a record is, or is part of. */
export const sessionOf = (
  record: { kind: "session"; id: string } | { kind: string; session: string },
): string => ("session" in record ? record.session : record.id);

/** A session that is ready to read. The server is asked only if part of it is not here. */
export async function requireSession(baton: Baton, id: string): Promise<RecordOf<"session">> {
  const { records } = baton.store;
  for (const part of [id, ...baton.store.sessions.descendantsOf(id)]) {
    await capture(baton, { session: part });
    if (!isWhole(baton.store, part)) await fetchSession(baton, part);
  }
  const session = records.get(id, "session");
  if (session) return session;
  throw incomplete(id);
}

/** Whether every event and range here has its predecessor, up to the session's last activity. */
export function isWhole(
  { records }: Store,
  id: string,
  events = records.predecessors(id),
): boolean {
  if (records.get(id, "session")?.author) return true;
  const ranges = records.ofSession(id, "range");
  const rangeIds = new Set(ranges.map(({ id }) => id));
  const isHere = (event: string | null) => !event || events.has(event);
  const reached = Math.max(0, ...records.ofSession(id, "summary").map(({ at }) => at));
  return (
    ranges.length > 0 &&
    reached >= (records.get(id, "session")?.at ?? 0) &&
    events.values().every(isHere) &&
    ranges.every(({ prev, head }) => (!prev || rangeIds.has(prev)) && isHere(head))
  );
}

export async function requireBlobs(baton: Baton, refs: string[]): Promise<void> {
  const isMissing = () => refs.some((ref) => !baton.store.blobs.has(ref));
  if (!isMissing()) return;
  baton.store.transaction(() => baton.store.blobs.want(refs));
  const error = await online(baton, (link) => downloadBlobs(baton, link, refs));
  if (!isMissing()) return;
  const cause = error?.message ?? "Run `baton sync` where it was made, then try again.";
  throw new BatonError("failed", `This session's data is not on this device yet. ${cause}`);
}
