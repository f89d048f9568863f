// Git holds only a pointer for an LFS file. Its content travels as one more blob in the pack.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import { sha256 } from "@baton/shared/ids";
import { statPath } from "./disk.ts";
import { describeSizeLimits } from "./left-behind.ts";
import { partitionBySize, type SizeLimits } from "./limits.ts";
import type { LfsObject } from "./manifest.ts";
import { decodePath, describePaths, parsePath } from "./paths.ts";
import { joinLines } from "./run.ts";
import type { Snapshot } from "./snapshot.ts";
import { readBlobSizes, readObjects } from "./trees.ts";

const MAX_POINTER_BYTES = 1024;
const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n.*^oid sha256:([0-9a-f]{64})$/ms;

const getStorageDirectory = ({ checkout, config }: Snapshot): string =>
  resolve(checkout.commonDir, config.get("lfs.storage") || "lfs");

const getObjectPath = (storage: string, oid: string) =>
  join(storage, "objects", oid.slice(0, 2), oid.slice(2, 4), oid);

export function isLfsPointerFile(path: Buffer): boolean {
  const stats = statPath(path);
  const isSmall = stats?.isFile() && stats.size < MAX_POINTER_BYTES && stats.size > 100;
  return isSmall === true && POINTER.test(readFileSync(path, "latin1"));
}

/** Writes the content behind each pointer in `revisions` as a blob, newest first and within `limits`. */
export async function collectLfsObjects(
  snapshot: Snapshot,
  revisions: string[],
  limits: SizeLimits,
): Promise<{ objects: LfsObject[]; leftBehind: string[] }> {
  const { git } = snapshot;
  const storage = getStorageDirectory(snapshot);
  if (!existsSync(join(storage, "objects"))) return { objects: [], leftBehind: [] };
  const listing = await git.text(["rev-list", "--objects", "--missing=allow-any", "--stdin"], {
    input: joinLines(revisions),
  });
  const named = [...listing.matchAll(/^(\w+) (.+)$/gm)].map(([, id = "", path = ""]) => ({
    id,
    path: parsePath(path),
  }));
  const sizes = await readBlobSizes(
    git,
    named.map(({ id }) => id),
  );
  const small = named.filter((_, position) => Number(sizes[position]) < MAX_POINTER_BYTES);
  const contents = await readObjects(
    git,
    small.map(({ id }) => id),
  );
  const stored = small.flatMap(({ id, path }) => {
    const oid = POINTER.exec(String(contents.get(id)))?.[1];
    const size = oid && statPath(getObjectPath(storage, oid))?.size;
    return oid && size ? [{ path, oid, size }] : [];
  });
  const { fitting, oversized } = partitionBySize(stored, limits);
  const blobs =
    fitting.length === 0
      ? []
      : await git.lines(["hash-object", "-w", "--no-filters", "--stdin-paths"], {
          input: joinLines(fitting.map(({ oid }) => getObjectPath(storage, oid))),
        });
  const omitted = describePaths([...new Set(oversized.map(({ path }) => path))]);
  return {
    objects: fitting.map(({ path, oid }, position) => ({
      path: decodePath(path),
      oid,
      blob: String(blobs[position]),
    })),
    leftBehind: omitted ? [`the Git LFS content of ${omitted}: ${describeSizeLimits(limits)}`] : [],
  };
}

/** Adds content that travelled to the repository's LFS storage, where the smudge filter finds it. */
export async function storeLfsObjects(snapshot: Snapshot, objects: LfsObject[]): Promise<void> {
  if (objects.length === 0) return;
  const storage = getStorageDirectory(snapshot);
  const absent = objects.filter(({ oid }) => !existsSync(getObjectPath(storage, oid)));
  const contents = await readObjects(
    snapshot.git,
    absent.map(({ blob }) => blob),
  );
  for (const { path, oid, blob } of absent) {
    const content = contents.get(blob);
    if (!content || sha256(content) !== oid) {
      throw new BatonError(
        "failed",
        `The Git LFS content of ${path} does not match its hash. Run \`git lfs fsck\` on the other machine and hand off again.`,
      );
    }
    const target = getObjectPath(storage, oid);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(`${target}.baton-draft`, content, { flush: true });
    renameSync(`${target}.baton-draft`, target);
  }
}
