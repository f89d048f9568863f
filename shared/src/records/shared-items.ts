// What one person sends to others. It is untrusted, so every field is bounded and none is native bytes.
import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { PublicKey } from "../trust/statements.ts";
import { GitState } from "./git-state.ts";
import { MessageRecord, ObservationRecord, ToolRecord } from "./kinds.ts";
import { Id, Summary } from "./parts.ts";

/** Goes up when an item can be something that an older Baton cannot read. */
export const ITEM_FORMAT = 1;

const Time = z.int().min(0).max(8e15);
const Label = z.string().max(5000);
const BlobNames = z.array(Id).max(LIMITS.blobsPerShare);

/** Without the folder, which is the sender's own business. */
export const SharedProject = z.object({
  name: Label,
  remotes: z.array(Label).max(100),
  rootCommit: Label.nullable(),
  declared: Label.nullable(),
});
export type SharedProject = z.infer<typeof SharedProject>;

const placed = { session: true, prev: true, depth: true, subagent: true } as const;

export const Story = z.object({
  agent: Label,
  title: Label,
  device: Label,
  project: SharedProject,
  gitBranch: Label.nullable(),
  subfolder: Label,
  summary: Summary,
  /** One line of the conversation, oldest first. */
  events: z.array(
    z.discriminatedUnion("kind", [
      MessageRecord.omit(placed).extend({ at: Time }),
      ToolRecord.omit({ ...placed, approved: true }).extend({ at: Time }),
    ]),
  ),
  note: z.string().max(10_000),
  git: GitState.omit({
    pack: true,
    historyPack: true,
    lineage: true,
    follows: true,
    intentToAdd: true,
  }).nullable(),
});
export type Story = z.infer<typeof Story>;

/** A story and git packs, as blobs under a key of their own. */
const cargo = { story: BlobNames, pack: BlobNames, historyPack: BlobNames.optional() };

export const Item = z.discriminatedUnion("type", [
  ObservationRecord.pick({ files: true }).extend({
    type: z.literal("observation"),
    category: ObservationRecord.shape.type,
    title: Label.nullable(),
    text: z.string().max(100_000),
    madeAt: Time,
    rule: ObservationRecord.shape.rule,
    project: SharedProject,
  }),
  z.object({ type: z.literal("session"), ...cargo, key: PublicKey }),
  z.object({
    type: z.literal("handoff"),
    ...cargo,
    /** As it is if the whole team may read it, else wrapped for each person who may. */
    key: z.union([PublicKey, z.record(Id, z.string())]),
  }),
  /** That its author resumed a handoff. */
  z.object({ type: z.literal("taking"), sender: Id, share: Id }),
  z.object({ type: z.literal("withdrawal") }),
]);
export type Item = z.infer<typeof Item>;

export const listItemBlobs = ({
  story,
  pack,
  historyPack = [],
}: Extract<Item, { story: unknown }>): string[] => [
  ...new Set([...story, ...pack, ...historyPack]),
];

/** What an author signs. `item` is read afterwards, since it may be from a newer Baton. */
export const Signed = z.object({
  team: Id,
  signKey: PublicKey,
  share: Id,
  version: z.int().min(0),
  at: Time,
  item: z.unknown(),
});
export type Signed = z.infer<typeof Signed>;
