import * as z from "zod";

/** 128 bits as lower-case hex. */
export const Id = z.string().regex(/^[0-9a-f]{32}$/);

export const Timestamp = z.number().int();

/** The owning group's id followed by the content's hash, so a group's blobs share a prefix. */
export const BlobRef = z.string().regex(/^[0-9a-f]{64}$/);

/** What is known about a repository. Projects are matched on this evidence, never on an id. */
export const Project = z.object({
  name: z.string(),
  /** The main checkout on the device that described it. */
  folder: z.string(),
  /** Clone URLs without credentials. The first is the primary remote. */
  remotes: z.array(z.string()),
  rootCommit: z.string().nullable(),
  /** The first line of a committed `.baton-project` file. */
  declared: z.string().nullable(),
  /** Identifies the directory at `folder`. Null if it could not be read, absent up to 0.2.0. */
  directoryId: z.string().nullable().optional(),
  /** Identity keys of the projects that the user confirmed as this one. */
  sameAs: z.array(z.string()).optional(),
  /** For a deleted directory: the checkout that it was probably a worktree of. */
  worktreeOf: z.string().optional(),
});
export type Project = z.infer<typeof Project>;

/** Who shared a record, through which team, and as which of their shares. */
export const Author = z.object({
  name: z.string(),
  person: Id,
  team: Id,
  teamName: z.string(),
  share: Id,
});
export type Author = z.infer<typeof Author>;

export const PlanStep = z.object({ id: z.string(), text: z.string(), done: z.boolean() });
export type PlanStep = z.infer<typeof PlanStep>;

export const PlanChange = z.discriminatedUnion("op", [
  z.object({ op: z.literal("replace"), steps: z.array(PlanStep) }),
  z.object({ op: z.literal("add"), text: z.string() }),
  z.object({ op: z.enum(["finish", "reopen", "remove"]), id: z.string() }),
]);
export type PlanChange = z.infer<typeof PlanChange>;

/** The end of a line of events, with how many lead up to it. */
export const Head = z.object({ id: Id, depth: z.number().int() });
export type Head = z.infer<typeof Head>;

export const Summary = z.object({
  request: z.string(),
  investigated: z.array(z.string()),
  learned: z.array(z.string()),
  completed: z.array(z.string()),
  nextSteps: z.array(z.string()),
  currentThread: z.string(),
  captureState: z.object({
    prompts: z.number(),
    toolCalls: z.number(),
    granted: z.number().optional(),
    denied: z.number().optional(),
    /** False while the agent still owes an answer. */
    answered: z.boolean(),
  }),
  recentTools: z.array(z.string()),
  hotFiles: z.array(z.object({ path: z.string(), edits: z.number() })),
  recentOutcomes: z.array(
    z.object({ command: z.string(), failed: z.boolean(), detail: z.string() }),
  ),
  plan: z.array(PlanStep),
});
export type Summary = z.infer<typeof Summary>;

export const WrittenFields = Summary.pick({
  request: true,
  investigated: true,
  learned: true,
  completed: true,
  nextSteps: true,
  currentThread: true,
}).partial();
export type WrittenFields = z.infer<typeof WrittenFields>;

/** Everything needed to write a conversation for its agent on another machine. */
export const Transcript = z.object({
  agent: z.string(),
  nativeId: z.string(),
  path: z.string(),
  /** The working folder below the checkout's root, with `/` separators. */
  subfolder: z.string(),
  head: Head.nullable(),
  blobs: z.array(BlobRef),
  /** Other sessions' files that this one builds on, oldest first. */
  bases: z.array(z.object({ blobs: z.array(BlobRef), bytes: z.number() })),
  sideFiles: z.array(z.object({ name: z.string(), blobs: z.array(BlobRef) })),
});
export type Transcript = z.infer<typeof Transcript>;
