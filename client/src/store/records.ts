import { deriveId } from "@baton/shared/ids";
import type { BatonRecord } from "@baton/shared/records/kinds";
import {
  blobsOf,
  groupOf,
  groupOfBlob,
  laneOf,
  ownersOf,
  stepOf,
  versionAt,
} from "@baton/shared/records/placement";
import { packed } from "./columns.ts";
import { type Db, statement } from "./database.ts";
import { erasureIn, type Parts } from "./erasure.ts";
import type { Place } from "./event-blocks.ts";
import { recordReadingIn } from "./record-reading.ts";
import { revisionsIn } from "./revisions.ts";
import { sessionNumberer } from "./session-keys.ts";

/** Keeps a version within the integers that a number holds, whatever date a transcript claims. */
const LAST_SECOND = 2 ** 36;

/** Call every write inside a transaction, so that a record and its outbox entry commit together. */
export function recordsIn(db: Db, parts: Parts) {
  const { outbox, blobs, blocks, sources, sessions, projects } = parts;
  const { isErased, erase } = erasureIn(db, parts);
  const reading = recordReadingIn(db, blocks, projects);
  const sessionKeyOf = sessionNumberer(db);
  const changing = "version, at, project, body, block, start, length, prev";
  const values = "?, ?, ?, ?, ?, ?, ?, unhex(?)";
  const insert = statement(
    db,
    `insert into records (${changing}, id, kind, session) values (${values}, unhex(?), ?, ?) on conflict do nothing`,
  );
  const update = statement(db, `update records set (${changing}) = (${values}) where key = ?`);
  const markShared = statement(db, "update records set is_shared = true where id = unhex(?)");
  const remove = statement(db, "delete from records where key = ?");

  /** False if the record is deleted. */
  function admits(record: BatonRecord): boolean {
    const group = groupOf(record);
    if (record.kind === "tombstone") for (const dependant of erase(group)) forget(dependant);
    else if (isErased(group)) return false;
    else if (ownersOf(record).some((owner) => owner !== group && isErased(owner))) {
      // It was made before its author heard that the session is gone, and the server holds it.
      forget(group);
      return false;
    }
    return true;
  }

  /** Writes a new row, or over the row with this key. Returns the key, or undefined if the id is taken. */
  function writeRow(
    record: BatonRecord,
    version: number,
    body: string,
    over?: number,
  ): number | undefined {
    const { id, kind, at } = record;
    const isEvent = record.kind === "message" || record.kind === "tool";
    const project = "project" in record ? projects.keyOf(record.project) : null;
    const session =
      record.kind === "share" ? record.source : "session" in record ? record.session : null;
    let key = over;
    function write(place?: Place): boolean {
      const changed = [
        version,
        at,
        project,
        place ? "" : kind === "summary" ? packed(body) : body,
        place?.block ?? null,
        place?.start ?? null,
        place?.length ?? null,
        isEvent ? record.prev : null,
      ];
      if (over) return update().run(changed, over).changes > 0;
      const { changes, lastInsertRowid } = insert().run(
        changed,
        id,
        kind,
        session && sessionKeyOf(session),
      );
      key = Number(lastInsertRowid);
      return changes > 0;
    }
    return (isEvent ? blocks.add(record, body, write) : write()) ? key : undefined;
  }

  /** Stores a record if it is new, or `beats` the one that is held. Returns its key if it did. */
  function put(
    record: BatonRecord,
    version: number,
    body: string,
    beats: (held: { version: number; body: string }) => boolean,
  ): number | undefined {
    if (!admits(record)) return undefined;
    let key = writeRow(record, version, body);
    const held = key ? undefined : reading.withId(record.id);
    if (held && beats(held)) key = writeRow(record, version, body, held.key);
    if (!key) return undefined;
    if (record.kind === "session") sessions.put(record);
    if (record.kind === "checkpoint") blobs.erase(record.id, blobsOf(record));
    if (record.kind === "exclusion") sources.reconsiderSkipped();
    return key;
  }

  /** Every device makes the very same tombstone for a group, so they are one record. */
  function forget(group: string): void {
    if (!isErased(group))
      save({ kind: "tombstone", id: deriveId("tombstone", group), at: 0, group });
  }

  /** Saves a record made here and queues it. False if this version, or a later one, is held. */
  function save(record: BatonRecord, step = 0): boolean {
    const body = JSON.stringify(record);
    const version = versionAt(step, body);
    const key = put(record, version, body, (held) => version > held.version);
    if (key) outbox.add(key, version, laneOf(record.kind));
    return key !== undefined;
  }

  /** Stores a record from the server. False if it changed nothing. */
  function receive(record: BatonRecord, version: number, body: string): boolean {
    // The server keeps the first of two equal versions, so every device takes that one.
    const key = put(record, version, body, (held) =>
      version === held.version ? body !== held.body : version > held.version,
    );
    if (key) blobs.want(blobsOf(record).filter((ref) => !isErased(groupOfBlob(ref))));
    return key !== undefined;
  }

  return {
    ...reading,
    ...revisionsIn(db),
    isErased,
    receive,
    save,
    forget,

    /**
     * Saves an edit, which beats every version that this device has seen. Among edits that did not
     * see each other, the later `at` wins, so a restored laptop's new work is not taken for old.
     */
    revise(record: BatonRecord, at = record.at): void {
      const held = reading.withId(record.id);
      if (held?.body === JSON.stringify(record)) return;
      save(
        record,
        Math.max(stepOf(held?.version ?? 0) + 1, Math.min(Math.floor(at / 1000), LAST_SECOND)),
      );
    },

    /** Stores a record that was made from a teammate's share. */
    adopt(record: BatonRecord, version: number): void {
      if (receive(record, version, JSON.stringify(record))) markShared().run(record.id);
    },

    /** Stores a record that came by other means, and queues it, since the server may lack it. */
    carry(record: BatonRecord, version: number, body: string): void {
      const key = receive(record, version, body) && reading.keyOf(record.id);
      if (key) outbox.add(key, version, laneOf(record.kind));
    },

    /**
     * Drops a range or checkpoint that the server refused for blobs which this device lacks too, as after
     * a restore. It is only a pointer: a device that has the blobs has it too, and offers it.
     */
    dropIfHollow(record: BatonRecord, version: number): boolean {
      const isPointer = record.kind === "range" || record.kind === "checkpoint";
      const absent = isPointer ? blobsOf(record).filter((ref) => !blobs.has(ref)) : [];
      const row = reading.withId(record.id);
      if (absent.length === 0 || row?.version !== version) return false;
      remove().run(row.key);
      outbox.remove([row.key]);
      blobs.settle(absent);
      return true;
    },
  };
}
