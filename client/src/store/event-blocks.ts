// Messages and tool calls are most of a store, and too short to compress one by one. So their bodies lie
// end to end in blocks. A block belongs to one session and only grows, until that session is erased.
import { BatonError } from "@baton/shared/errors";
import { unpacked } from "./columns.ts";
import { compress, decompress } from "./compression.ts";
import { type Db, statement } from "./database.ts";

const BLOCK_BYTES = 64 * 1024;
const BLOCKS_CACHED = 48;

export interface Place {
  block: number;
  start: number;
  length: number;
}

/** An event's id and that of the one before it. */
interface Link {
  id: string;
  prev: string | null;
}

/** A record's row. `body` is empty if it is in a block. */
export interface Stored extends Link {
  body: string;
  block: number | null;
  start: number | null;
  length: number | null;
}

/** For plain SQL. */
export const STORED_COLUMNS =
  "lower(hex(id)) as id, lower(hex(prev)) as prev, body, block, start, length";

/** Ids do not compress, and the row has them. In a block, characters that no JSON holds stand for them. */
const [ID, PREV] = ["\x01", "\x02"];
const withoutIds = (body: string, { id, prev }: Link) =>
  (prev ? body.replace(prev, PREV) : body).replace(id, ID);
const withIds = (text: string, { id, prev }: Link) =>
  text.replace(ID, id).replace(PREV, prev ?? "");

interface Draft {
  key: number;
  session: string;
  /** The bytes that the store has of it, and those with what this transaction adds. */
  stored: number;
  bytes: number;
  added: string[];
}

export function eventBlocksIn(db: Db) {
  type Block = { key: number; bytes: number; compressed: Buffer };
  const select = statement<Block>(db, "select * from event_blocks where key = ?");
  const lastOf = statement<Omit<Block, "compressed">>(
    db,
    "select key, bytes from event_blocks where session = ? order by key desc limit 1",
  );
  const lastKey = statement<{ seq: number }>(
    db,
    "select seq from sqlite_sequence where name = 'event_blocks'",
  );
  const replace = statement(
    db,
    "replace into event_blocks (key, session, bytes, compressed) values (?, ?, ?, ?)",
  );
  const remove = statement(db, "delete from event_blocks where session = ?");

  const cached = new Map<number, Buffer>();
  /** The blocks that this transaction has added to, and each session's last of them. */
  const [drafts, latest] = [new Map<number, Draft>(), new Map<string, Draft>()];
  let nextKey: number | undefined;

  function storedContent(key: number, atLeast: number): Buffer {
    const known = cached.get(key);
    if (known && known.length >= atLeast) return known;
    const row = select().get(key);
    // Another process has erased its session since the record's row was read.
    if (!row) throw new BatonError("failed", "That session has just been forgotten.");
    const content = decompress(row.compressed, row.bytes);
    if (cached.size >= BLOCKS_CACHED) cached.delete(Number(cached.keys().next().value));
    cached.set(key, content);
    return content;
  }

  function draftedContent({ key, stored, added }: Draft): Buffer {
    const fresh = Buffer.from(added.join(""));
    return stored === 0 ? fresh : Buffer.concat([storedContent(key, stored), fresh]);
  }

  function draftFor(session: string, length: number): Draft {
    const open = latest.get(session);
    if (open && open.bytes + length <= BLOCK_BYTES) return open;
    const last = open ? undefined : lastOf().get(session);
    nextKey ??= (lastKey().get()?.seq ?? 0) + 1;
    const { key, bytes } =
      last && last.bytes + length <= BLOCK_BYTES ? last : { key: nextKey++, bytes: 0 };
    const draft = { key, session, stored: bytes, bytes, added: [] };
    drafts.set(key, draft);
    latest.set(session, draft);
    return draft;
  }

  return {
    bodyOf(row: Stored): string {
      const { body, block, start, length } = row;
      if (block === null) return unpacked(body);
      const [draft, end] = [drafts.get(block), Number(start) + Number(length)];
      const content =
        draft && end > draft.stored ? draftedContent(draft) : storedContent(block, end);
      return withIds(content.toString("utf8", Number(start), end), row);
    },

    /** Adds a body, if `writeRow` says that it has stored the place. */
    add(
      event: Link & { session: string },
      body: string,
      writeRow: (place: Place) => boolean,
    ): boolean {
      if (!db.$client.inTransaction) throw new Error("An event is saved inside a transaction.");
      const text = withoutIds(body, event);
      const length = Buffer.byteLength(text);
      const draft = draftFor(event.session, length);
      if (!writeRow({ block: draft.key, start: draft.bytes, length })) return false;
      draft.added.push(text);
      draft.bytes += length;
      return true;
    },

    /** Call just before the outermost commit. */
    flush(): void {
      for (const draft of drafts.values())
        if (draft.added.length > 0)
          replace().run(draft.key, draft.session, draft.bytes, compress(draftedContent(draft)));
    },

    /** Call once the outermost transaction is over, however it ended. */
    discard(): void {
      drafts.clear();
      latest.clear();
      nextKey = undefined;
    },

    erase(session: string): void {
      remove().run(session);
      for (const draft of drafts.values()) if (draft.session === session) drafts.delete(draft.key);
      latest.delete(session);
    },
  };
}

export type EventBlocks = ReturnType<typeof eventBlocksIn>;
