// The parts of a git state that can outgrow a record. They travel as a JSON blob in its pack.
import { BatonError } from "@baton/shared/errors";
import { ObjectId } from "@baton/shared/records/git-state";
import * as z from "zod";
import { parseObject } from "../agents/common/json.ts";
import type { Git } from "./run.ts";

const MAX_MANIFEST_BYTES = 100_000_000;

const LfsObject = z.object({
  path: z.string(),
  oid: z.string().regex(/^[0-9a-f]{64}$/),
  blob: ObjectId,
});
export type LfsObject = z.infer<typeof LfsObject>;

const Manifest = z.object({
  /** Each path that the snapshot could not see, with the last version of it that travelled. */
  unseen: z.array(z.tuple([z.string(), z.string().nullable()])),
  lfs: z.array(LfsObject),
});
export type Manifest = z.infer<typeof Manifest>;

/** Returns the blob's id, or undefined for an empty manifest. */
export async function writeManifest(git: Git, manifest: Manifest): Promise<string | undefined> {
  if (manifest.unseen.length + manifest.lfs.length === 0) return undefined;
  return git.text(["hash-object", "-w", "--stdin"], { input: JSON.stringify(manifest) });
}

export async function readManifest(git: Git, blob: string | undefined): Promise<Manifest> {
  if (!blob) return { unseen: [], lfs: [] };
  const json = await git.maybe(["cat-file", "blob", blob], { maxBytes: MAX_MANIFEST_BYTES });
  const { data } = Manifest.safeParse(parseObject(json ?? ""));
  if (data) return data;
  throw new BatonError(
    "failed",
    "The saved git state's manifest is damaged. Hand off again, or resume with --no-git.",
  );
}
