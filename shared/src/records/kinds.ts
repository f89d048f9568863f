import * as z from "zod";
import { GitState } from "./git-state.ts";
import { OBSERVATION_TYPES } from "./observation-types.ts";
import {
  Author,
  BlobRef,
  Head,
  Id,
  PlanChange,
  Project,
  Summary,
  Timestamp,
  Transcript,
  WrittenFields,
} from "./parts.ts";

const base = { id: Id, at: Timestamp };
/** Set on what came from a teammate. */
const author = Author.optional();
const inSession = { ...base, session: Id };
const event = {
  ...inSession,
  /** The event before this one. Two events with one predecessor are a fork. */
  prev: Id.nullable(),
  depth: z.number().int(),
  subagent: z.literal(true).optional(),
};

/** One conversation. `at` is its last activity; `cwd` and `device` are where that was. */
const SessionRecord = z.object({
  kind: z.literal("session"),
  ...base,
  agent: z.string(),
  nativeId: z.string(),
  title: z.string(),
  project: Project,
  cwd: z.string(),
  device: z.string(),
  createdAt: Timestamp,
  model: z.string().nullable(),
  gitBranch: z.string().nullable(),
  /** The session that started this one as its subagent. */
  parent: Id.nullable(),
  /** The session that the agent itself forked this one from. */
  forkedFrom: Id.nullable().optional(),
  /** The label of the root that it was last read from. */
  account: z.string().nullable().optional(),
  totals: z.object({ turns: z.number(), toolCalls: z.number() }).optional(),
  /** `mode` is the agent's own word for what it may do unasked. */
  approvals: z
    .object({ mode: z.string().nullable(), granted: z.number(), denied: z.number() })
    .optional(),
  author,
  /** Where a session ends that came as neutral events, and so has no transcript. */
  retold: z.object({ head: Head.nullable(), subfolder: z.string() }).optional(),
});

/** One native transcript of a session: the first, or one that Baton planted. */
const CopyRecord = z.object({
  kind: z.literal("copy"),
  ...inSession,
  agent: z.string(),
  nativeId: z.string(),
  device: z.string(),
  path: z.string(),
  subfolder: z.string(),
  /** The agent's own fork: the copy continues the first `bytes` of another native transcript. */
  base: z.object({ nativeId: z.string(), bytes: z.number() }).nullable(),
  planted: z.object({ head: Head.nullable(), bytes: z.number(), crc: z.number() }).nullable(),
});

/** Bytes appended to a native file. Following `prev` back gives the file as it was then. */
const RangeRecord = z.object({
  kind: z.literal("range"),
  ...inSession,
  copy: Id,
  /** A side file's name, or null for the transcript itself. */
  file: z.string().nullable(),
  /** Null at the start of the file. A rewrite starts another chain beside the old one. */
  prev: Id.nullable(),
  offset: z.number().int(),
  length: z.number().int(),
  blob: BlobRef,
  /** The last event in the file up to here. */
  head: Id.nullable(),
  device: z.string(),
});

export const MessageRecord = z.object({
  kind: z.literal("message"),
  ...event,
  role: z.enum(["user", "assistant"]),
  text: z.string(),
});

export const ToolRecord = z.object({
  kind: z.literal("tool"),
  ...event,
  name: z.string(),
  action: z.enum(["run", "read", "edit", "other"]),
  input: z.string(),
  files: z.array(z.string()),
  plan: PlanChange.optional(),
  /** The person's answer, where the agent asked and wrote it down. */
  approved: z.boolean().optional(),
  /** Both are null until the result is in. */
  failed: z.boolean().nullable(),
  output: z.string().nullable(),
});

const SummaryRecord = z.object({
  kind: z.literal("summary"),
  ...inSession,
  /** The last event that it covers. */
  head: Id,
  summary: Summary,
});

export const ObservationRecord = z.object({
  kind: z.literal("observation"),
  ...base,
  session: Id.nullable(),
  type: z.enum(OBSERVATION_TYPES),
  title: z.string().nullable(),
  text: z.string(),
  files: z.array(z.string()),
  project: Project,
  sourceTool: z.string().nullable(),
  promptNumber: z.number().int().nullable(),
  /** The rule that drew it from a transcript, or the plugin that saved it. Absent if someone wrote it. */
  rule: z.enum(["fix", "commit", "edits", "plan"]).optional(),
  provenance: z
    .object({ plugin: z.string(), version: z.string(), kind: z.string(), source: z.string() })
    .optional(),
  /** The event that a rule drew it from. */
  event: Id.optional(),
  author,
});

/** That an observation is pinned or superseded, or no longer is. */
const FlagRecord = z.object({
  kind: z.literal("flag"),
  ...base,
  observation: Id,
  flag: z.enum(["pinned", "superseded"]),
  isSet: z.boolean(),
  /** The observation that takes its place. */
  by: Id.nullable(),
});

/** What an agent or a person wrote into a session's summary, which no rule overwrites. */
const WrittenSummaryRecord = z.object({
  kind: z.literal("writtenSummary"),
  ...inSession,
  head: Head.nullable(),
  fields: WrittenFields,
});

/** One of an agent's own memory files, such as `MEMORY.md`. Each version replaces the one before. */
const MemoryRecord = z.object({
  kind: z.literal("memory"),
  ...base,
  agent: z.string(),
  device: z.string(),
  path: z.string(),
  text: z.string(),
  project: Project,
});

const HandoffRecord = z.object({
  kind: z.literal("handoff"),
  ...inSession,
  note: z.string(),
  title: z.string(),
  device: z.string(),
  project: Project,
  summary: Summary,
  transcript: Transcript,
  git: GitState.nullable(),
  /** The session's earlier handoffs, named so that no clock decides which is the latest. */
  supersedes: z.array(Id),
  author,
  /** The names of the people, or of the team, that it was handed to. */
  to: z.array(z.string()).optional(),
});

/** One checkout's git state after its latest live turn. Each version replaces the one before. */
const CheckpointRecord = z.object({
  kind: z.literal("checkpoint"),
  ...base,
  device: z.string(),
  project: Project,
  /** How far each recent session in the checkout had come. */
  heads: z.record(Id, Head),
  git: GitState,
});

/** Keeps a project out of Baton on every device. */
const ExclusionRecord = z.object({
  kind: z.literal("exclusion"),
  ...base,
  project: Project,
  /** `future` stops capture, `all` erases the past too, and `none` is a rule that was lifted. */
  covers: z.enum(["all", "future", "none"]),
});

const MarkRecord = z.object({
  kind: z.literal("mark"),
  ...inSession,
  handoff: Id,
  state: z.enum(["resumed", "closed"]),
  device: z.string(),
  author,
});

/** Tells a person's other devices of a team. Their key pair there derives from `salt`. */
const MembershipRecord = z.object({
  kind: z.literal("membership"),
  ...base,
  team: Id,
  person: Id,
  salt: z.string(),
});

/** That something is to be in a team's space. Any device that has its source puts it there. */
const ShareRecord = z.object({
  kind: z.literal("share"),
  ...base,
  team: Id,
  what: z.enum(["observation", "session", "handoff", "taking"]),
  source: Id,
  /** The only people who may read it, or null for the team. */
  to: z.array(Id).nullable(),
  /** How far a session is shared. */
  head: Head.nullable(),
  /** Seals its blobs. */
  key: z.string().nullable(),
  /** The project's opt-in that made it. */
  rule: Id.nullable(),
});

/** Shares every observation of a project with a team. */
const SharingRecord = z.object({
  kind: z.literal("sharing"),
  ...base,
  team: Id,
  project: Project,
});

/** A session's id is the hash of its native id, so its tombstone also stops a rescan. */
const TombstoneRecord = z.object({
  kind: z.literal("tombstone"),
  ...base,
  group: Id,
});

export const BatonRecord = z.discriminatedUnion("kind", [
  SessionRecord,
  CopyRecord,
  RangeRecord,
  MessageRecord,
  ToolRecord,
  SummaryRecord,
  ObservationRecord,
  FlagRecord,
  WrittenSummaryRecord,
  MemoryRecord,
  HandoffRecord,
  CheckpointRecord,
  ExclusionRecord,
  MarkRecord,
  MembershipRecord,
  ShareRecord,
  SharingRecord,
  TombstoneRecord,
]);
export type BatonRecord = z.infer<typeof BatonRecord>;
export type Kind = BatonRecord["kind"];
export type RecordOf<K extends Kind> = { [R in BatonRecord as R["kind"]]: R }[K];
export type EventRecord = RecordOf<"message" | "tool">;

const compiled = new Map<unknown, z.ZodType<BatonRecord>>();

/** Throws if it is no record. Each kind's schema is compiled when it is first met. */
export function parseRecord(value: { kind?: unknown }): BatonRecord {
  let schema = compiled.get(value.kind);
  if (!schema) {
    const own = BatonRecord.options.find(({ shape }) => shape.kind.value === value.kind);
    if (!own) return BatonRecord.parse(value);
    schema = z.compile(own);
    compiled.set(value.kind, schema);
  }
  return schema.parse(value);
}
