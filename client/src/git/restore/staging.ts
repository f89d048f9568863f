// Writes a plan's files outside the checkout, so that every filter has run before the checkout changes.
import { mkdirSync, statfsSync } from "node:fs";
import { BatonError, hasCode, messageOf } from "@baton/shared/errors";
import { sizeText } from "../../text.ts";
import { encodePathList } from "../paths.ts";
import type { Git } from "../run.ts";
import { type Entry, getObjectId, readBlobSizes } from "../trees.ts";

/** For the index, refs and journal. */
const RESERVED_BYTES = 1_000_000;

/** `extraBytes` are needed besides `writes`, which take whole blocks. */
export async function requireFreeSpace(
  git: Git,
  directory: string,
  writes: Map<string, Entry>,
  extraBytes: number,
): Promise<void> {
  const { bavail, bsize, blocks } = statfsSync(directory);
  const sizes = await readBlobSizes(git, [...writes.values()].map(getObjectId));
  const requiredBytes = sizes.reduce(
    (sum, size) => sum + Math.ceil((size || 0) / Math.min(bsize, 4096)) * Math.min(bsize, 4096),
    extraBytes + RESERVED_BYTES,
  );
  // Some virtual filesystems report no size at all.
  if (blocks === 0 || requiredBytes <= bavail * bsize) return;
  throw new BatonError(
    "failed",
    `The files need ${sizeText(requiredBytes)}, and the disk of ${directory} has ${sizeText(bavail * bsize)} free. Free some space and run the command again.`,
  );
}

/** Checks `paths` of `tree` out below `stagedRoot`. `git` must have an empty index to itself. */
export async function stageFiles(
  git: Git,
  tree: string,
  paths: string[],
  stagedRoot: string,
): Promise<void> {
  mkdirSync(stagedRoot, { recursive: true });
  if (paths.length === 0) return;
  // LFS content that neither travelled nor can be downloaded stays a pointer, which resume names.
  const checkoutGit = git.withConfig({
    "core.sparseCheckout": "false",
    "lfs.skipDownloadErrors": "true",
  });
  try {
    await checkoutGit.text(["read-tree", tree]);
    await checkoutGit.text(["checkout-index", `--prefix=${stagedRoot}/`, "-z", "--stdin"], {
      input: encodePathList(paths),
    });
  } catch (error) {
    if (!hasCode(error, "failed")) throw error;
    throw new BatonError(
      "failed",
      `Git cannot write the files here. Fix that and run the command again, or resume with --no-git.\n${messageOf(error)}`,
    );
  }
}
