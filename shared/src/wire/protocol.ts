import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { Id } from "../records/parts.ts";
import { ADMIN_CALLS } from "./admin-calls.ts";
import { LANES } from "./envelope.ts";
import { Name, Usage } from "./parts.ts";

/** The number in every path. It changes only when an older client or server could not follow. */
export const PROTOCOL = 1;

const Envelopes = z.array(z.custom<Buffer>(Buffer.isBuffer));
const Statements = z.array(z.string().max(LIMITS.statementBytes));
const NewStatements = Statements.min(1).max(LIMITS.statementsPerRequest);
const Lane = z.enum(LANES);
/** Part of a handoff, which may use the room that a quota keeps for those. */
const reserved = z.boolean().optional();
const Roster = z.object({
  /** In the order in which they count. Null when the caller's digest is the server's. */
  statements: Statements.nullable(),
  digest: Id,
  /** Members whom the admin has offboarded, and whom the team has yet to remove. */
  barred: z.array(Id),
  usage: Usage,
});

/** A committed batch. Only a server that still holds its history knows the token. */
export const Proof = z.object({ seq: z.number().int().positive(), token: Id });
export type Proof = z.infer<typeof Proof>;

/** What became of one pushed record. All but the first two are refusals. */
export const Outcome = z.enum([
  "stored",
  "duplicate",
  "missing_blobs",
  "erased",
  "too_large",
  "malformed",
]);
export type Outcome = z.infer<typeof Outcome>;

/** When each device last called, and last said that it had nothing left to send or fetch. */
export const Activity = z.array(
  z.object({
    member: Id,
    seenAt: z.number().nullable(),
    syncedAt: z.number().nullable(),
    /** How far it had then read the urgent lane. */
    urgentSeq: z.number().nullable(),
    /** The admin has shut it out, so the others are to revoke it and rotate the keys. */
    barred: z.boolean(),
  }),
);
export type Activity = z.infer<typeof Activity>;

export const ErrorBody = z.object({
  code: z.string(),
  message: z.string(),
  now: z.number(),
  retryAfterMs: z.number().optional(),
});

/** Every call is `POST /v1/<name>`. */
export const CALLS = {
  ...ADMIN_CALLS,
  signUp: {
    summary: "Makes an account from an invite and its first statements",
    request: z.object({
      invite: z.hex().max(128),
      /** Set if the invite is a team's. */
      team: Id.optional(),
      statements: NewStatements,
    }),
    response: z.object({ person: z.string() }),
  },
  chain: {
    summary: "Returns an account's statements, and the server's time",
    request: z.object({ digest: Id.nullable() }),
    response: z.object({
      /** Null when the caller's digest is the server's. */
      statements: Statements.nullable(),
      activity: Activity,
      usage: Usage,
      person: Name,
      publicUrl: z.string(),
      now: z.number(),
    }),
  },
  append: {
    summary: "Adds statements to an account",
    request: z.object({ statements: NewStatements }),
    response: z.object({}),
  },
  heal: {
    summary: "Lets in a device that a restored server has forgotten",
    request: z.object({ statements: Statements.min(1).max(LIMITS.statementsPerSpace) }),
    response: z.object({}),
  },
  roster: {
    summary: "Returns a team's statements to a member",
    request: z.object({ digest: Id.nullable() }),
    response: Roster,
  },
  invitedRoster: {
    summary: "Returns a team's statements to the holder of an open invite",
    request: z.object({}),
    response: Roster,
  },
  amendRoster: {
    summary: "Adds statements to a team, which founds, joins, changes or heals it",
    request: z.object({ team: Id, statements: Statements.min(1).max(LIMITS.statementsPerSpace) }),
    response: Roster,
  },
  synced: {
    summary: "Notes that a device has nothing left to do",
    request: z.object({ urgentSeq: z.number().int().nonnegative() }),
    response: z.object({ activity: Activity }),
  },
  watch: {
    summary: "Waits for a lane or the members to change",
    /** A lane that is left out is not watched. */
    request: z.object({ digest: Id, cursors: z.partialRecord(Lane, Proof.nullable()) }),
    response: z.object({
      changed: z.boolean(),
      /** Set if `envelopes` is the one batch that follows this lane's cursor. */
      next: z.object({ lane: Lane, cursor: Proof }).nullable(),
      envelopes: Envelopes,
    }),
  },
  push: {
    summary: "Commits a batch of records to a lane",
    request: z.object({
      digest: Id,
      lane: Lane,
      reserved,
      envelopes: Envelopes.min(1).max(LIMITS.batchRecords),
    }),
    response: z.object({ outcomes: z.array(Outcome), receipt: Proof, usage: Usage }),
  },
  pull: {
    summary: "Returns the batches after a cursor",
    request: z.object({
      digest: Id,
      lane: Lane,
      cursor: Proof.nullable(),
      /** Verified like the cursor. The caller's own batches are left out of the page. */
      receipts: z.array(Proof.extend({ own: z.boolean() })).max(LIMITS.receiptsPerPull),
    }),
    response: z.object({ envelopes: Envelopes, cursor: Proof.nullable(), more: z.boolean() }),
  },
  group: {
    summary: "Returns one group's records ahead of their turn",
    request: z.object({ group: Id, after: Id.nullable() }),
    response: z.object({
      envelopes: Envelopes,
      next: Id.nullable(),
      /** The history that these records are part of. */
      heads: z.record(Lane, Proof.nullable()),
    }),
  },
  putBlobs: {
    summary: "Stores blobs",
    request: z.object({
      digest: Id,
      reserved,
      envelopes: Envelopes.min(1).max(LIMITS.batchRecords),
    }),
    response: z.object({}),
  },
  lacksBlobs: {
    summary: "Says which blobs are missing",
    request: z.object({ ids: z.array(Id).min(1).max(LIMITS.blobsPerFetch) }),
    response: z.object({ ids: z.array(Id) }),
  },
  getBlobs: {
    summary: "Returns blobs",
    request: z.object({ ids: z.array(Id).min(1).max(LIMITS.blobsPerFetch) }),
    /** `answered` counts the leading ids dealt with; one without an envelope is not there. */
    response: z.object({ envelopes: Envelopes, answered: z.number().int().positive() }),
  },
} as const;

export type Call = keyof typeof CALLS;
export type RequestOf<C extends Call> = z.output<(typeof CALLS)[C]["request"]>;
export type ResponseOf<C extends Call> = z.output<(typeof CALLS)[C]["response"]>;

export const TOKEN_AUDIENCE = "baton";

/** In a team, the ids of what a person writes start with this much of their account's id. */
export const authorPrefix = (person: string): string => person.slice(0, 16);
