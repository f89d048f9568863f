import type { Kind } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import { sql } from "drizzle-orm";
import { blob, check, index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { binaryId, oneOf, packedText } from "./columns.ts";

export const settings = sqliteTable("settings", {
  name: text().primaryKey(),
  value: text({ mode: "json" }).notNull(),
});

/** Events are found by session, so the index by time leaves them out. A query must spell this to use it. */
export const IS_NOT_EVENT = "kind not in ('message', 'tool')";
export const isNotEvent = sql.raw(IS_NOT_EVENT);

export const records = sqliteTable(
  "records",
  {
    /** Never reused, so a late answer about an erased record cannot settle another. */
    key: integer().primaryKey({ autoIncrement: true }),
    id: binaryId().notNull().unique(),
    kind: text().$type<Kind>().notNull(),
    /** A key of `session_keys`. For a share, it stands for its source. */
    session: integer(),
    version: integer().notNull(),
    at: integer().notNull(),
    /** For a record that names a project. */
    project: integer(),
    /** It came from a teammate. Each device fetches it from the team, so it is never sent. */
    isShared: integer("is_shared", { mode: "boolean" }).notNull().default(false),
    /** For an event: where its body is, and the id of the event before it. */
    block: integer(),
    start: integer(),
    length: integer(),
    prev: binaryId(),
    /** The JSON as its author wrote it, so fields from a newer Baton survive. Empty if that is in a block. Only a summary's is packed. */
    body: packedText().notNull(),
  },
  (table) => [
    // A daemon from before an upgrade would write ids as text. It fails instead, and loses nothing.
    check("id_is_bytes", sql`length(id) = 16`),
    index("records_by_time").on(table.kind, table.at).where(isNotEvent),
    index("records_by_session").on(table.session, table.kind).where(sql`session is not null`),
    index("records_by_project")
      .on(table.project, table.kind, table.at, table.id)
      .where(sql`project is not null`),
    index("copies_by_native_id").on(sql`lower(body ->> 'nativeId')`).where(sql`kind = 'copy'`),
  ],
);

export const sessionKeys = sqliteTable("session_keys", {
  key: integer().primaryKey(),
  id: binaryId().notNull().unique(),
});

export const eventBlocks = sqliteTable(
  "event_blocks",
  {
    /** Never reused, so what a process has cached of a block stays true. */
    key: integer().primaryKey({ autoIncrement: true }),
    session: text().notNull(),
    bytes: integer().notNull(),
    compressed: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [index("event_blocks_by_session").on(table.session)],
);

/** What sessions are filtered and sorted by. It follows from their records. */
export const sessionIndex = sqliteTable(
  "session_index",
  {
    id: text().primaryKey(),
    updatedAt: integer("updated_at").notNull(),
    createdAt: integer("created_at").notNull(),
    project: integer().notNull(),
    agent: text().notNull(),
    account: text(),
    device: text().notNull(),
    branch: text(),
    cwd: text().notNull(),
    parent: text(),
    /** What a typed filter looks through, in lower case. */
    words: text().notNull(),
  },
  (table) => [
    index("sessions_by_update").on(table.updatedAt, table.id),
    index("sessions_by_creation").on(table.createdAt, table.id),
    index("sessions_by_project").on(
      table.project,
      table.updatedAt,
      table.agent,
      table.parent,
      table.id,
    ),
    index("sessions_by_parent").on(table.parent).where(sql`parent is not null`),
  ],
);

/** Each description of a project that a record names. Several can be one project. */
export const projects = sqliteTable("projects", {
  key: integer().primaryKey(),
  body: text().notNull().unique(),
});

/** Records that were replaced or deleted, for the search index to follow. Triggers fill it. */
export const revisions = sqliteTable("revisions", {
  seq: integer().primaryKey({ autoIncrement: true }),
  key: integer().notNull(),
});

/** Groups that a tombstone named. */
export const erased = sqliteTable("erased", { id: text().primaryKey() });

export const STATES = ["pending", "syncing", "failed", "local"] as const;

/** An entry leaves once its record is proven to be on the server. */
export const outbox = sqliteTable(
  "outbox",
  {
    key: integer().primaryKey(),
    version: integer().notNull(),
    lane: oneOf(LANES).notNull(),
    state: oneOf(STATES).notNull(),
    receipt: integer(),
    attempts: integer().notNull().default(0),
    error: text(),
  },
  (table) => [index("outbox_not_pending").on(table.state).where(sql`state != 0`)],
);

/** The server's answers to pushes, kept until the cursor has verified and passed them. */
export const receipts = sqliteTable("receipts", {
  id: integer().primaryKey({ autoIncrement: true }),
  lane: text().$type<Lane>().notNull(),
  seq: integer().notNull(),
  token: text().notNull(),
  /** False for the proof of records that were fetched ahead of the cursor. */
  own: integer({ mode: "boolean" }).notNull(),
});

/** This person's shares, as their team's lanes have shown them. */
export const published = sqliteTable("published", {
  share: text().primaryKey(),
  team: text().notNull(),
  version: integer().notNull(),
  isWithdrawn: integer("is_withdrawn", { mode: "boolean" }).notNull(),
});

/** Pulled envelopes that cannot be read yet. */
export const parked = sqliteTable("parked", {
  id: text().primaryKey(),
  envelope: blob({ mode: "buffer" }).notNull(),
});

export const blobs = sqliteTable("blobs", {
  ref: text().primaryKey(),
  compressed: blob({ mode: "buffer" }).notNull(),
});

/** Blobs that only one side has. */
export const transfers = sqliteTable("transfers", {
  ref: text().primaryKey(),
  direction: text({ enum: ["up", "down"] }).notNull(),
});

/** The agents' files on this machine, and how far each has been read. */
export const sources = sqliteTable(
  "sources",
  {
    path: text().primaryKey(),
    size: integer().notNull(),
    modifiedAt: real("modified_at").notNull(),
    /** Empty for a file that is left alone, because it is forgotten or excluded. */
    session: text().notNull(),
    /** A side file's name, or null for a transcript. */
    file: text(),
    /** The checkout that the agent ran in. */
    root: text(),
    /** The agent, and the folder of its own that the file was found through. */
    agent: text().notNull().default(""),
    home: text().notNull().default(""),
    damaged: integer().notNull(),
    state: packedText().notNull(),
  },
  (table) => [
    index("sources_by_session").on(table.session),
    index("sources_by_time").on(table.modifiedAt),
    index("sources_in_checkouts").on(table.modifiedAt).where(sql`root is not null`),
    index("sources_damaged").on(table.damaged).where(sql`damaged > 0`),
  ],
);

/** A checksum of the names, sizes and times in each folder whose transcripts have all been read. */
export const listings = sqliteTable("listings", {
  folder: text().primaryKey(),
  digest: text().notNull(),
});

/** Checkouts seen on this machine. */
export const checkouts = sqliteTable("checkouts", {
  root: text().primaryKey(),
  project: text({ mode: "json" }).$type<Project>().notNull(),
  /** Fingerprints of the git states that 0.2.0 or earlier saved or restored here. A baseline takes them over. */
  states: text({ mode: "json" }).$type<string[]>().notNull(),
  /** How to tell, without git, that `project` still holds. */
  seen: text({ mode: "json" }).$type<{ commonDir: string; stamp: string }>(),
});

/** What Baton last saved from each checkout, or restored in it. */
export const checkoutStates = sqliteTable("checkout_states", {
  root: text().primaryKey(),
  /** When a handoff, a resume or an agent's turn last used it. */
  usedAt: integer("used_at").notNull(),
  /** JSON: the rest of `CheckoutState`. */
  state: packedText().notNull(),
  /** JSON: the `Baseline`. It is apart because it lists every changed path, and few reads need it. */
  baseline: packedText().notNull(),
});
