import * as z from "zod";
import { BlobRef } from "./parts.ts";

export const ObjectId = z.string().regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/);

/** A vector clock: for each checkout that changed the work, the time of its latest change. */
export const Clock = z.record(z.string(), z.number());
export type Clock = z.infer<typeof Clock>;

/** Which states this one grew from: as files, and as commits of its branch. */
export const Lineage = z.object({ files: Clock, branch: Clock });
export type Lineage = z.infer<typeof Lineage>;

export const GitState = z.object({
  /** Null when HEAD is detached. */
  branch: z.string().nullable(),
  upstream: z.string().nullable(),
  /** Null before the first commit. */
  head: ObjectId.nullable(),
  indexTree: ObjectId,
  workTree: ObjectId,
  /** Holds `workTree`, and reaches `indexTree` and `head`. */
  commit: ObjectId,
  intentToAdd: z.array(z.string()),
  /** A git pack of every object that no remote has. */
  pack: z.array(BlobRef),
  /** A git pack of pushed commits that the remote may have dropped since. */
  historyPack: z.array(BlobRef).optional(),
  /** A blob in `pack` that lists the paths which the snapshot could not see, and its LFS content. */
  manifest: ObjectId.optional(),
  lineage: Lineage.optional(),
  /** Fingerprints of the states without a `lineage` that this one grew from. */
  follows: z.array(z.string()),
  changedFiles: z.number(),
  /** What could not travel, in words. */
  leftBehind: z.array(z.string()),
});
export type GitState = z.infer<typeof GitState>;
