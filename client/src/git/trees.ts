import { encodePath } from "./paths.ts";
import { type Git, joinLines } from "./run.ts";

/** What a tree or the index holds at a path, as `MODE OBJECT_ID`. Empty if it holds nothing. */
export type Entry = string;

export interface EntryChange {
  from: Entry;
  to: Entry;
}
export type TreeDiff = Map<string, EntryChange>;

export const isSubmodule = (entry: Entry): boolean => entry.startsWith("160000");
export const isFile = (entry: Entry): boolean => entry !== "" && !isSubmodule(entry);
export const getObjectId = (entry: Entry): string => entry.slice(7);
export const createEntry = (mode: string, objectId: string): Entry =>
  mode === "000000" ? "" : `${mode} ${objectId}`;

const isSha256 = (objectId: string) => objectId.length === 64;

/** The id of an object in the repository that `sampleId` is from, which sets the hash function. */
export function hashObject(type: "blob" | "tree", content: Buffer, sampleId: string): string {
  return process
    .getBuiltinModule("node:crypto")
    .createHash(isSha256(sampleId) ? "sha256" : "sha1")
    .update(`${type} ${content.length}\0`)
    .update(content)
    .digest("hex");
}

export const getEmptyTree = (sampleId: string): string =>
  hashObject("tree", Buffer.alloc(0), sampleId);

/** The files that differ between two trees or commits. `from` is null for an unborn branch. */
export async function diffTrees(git: Git, from: string | null, to: string): Promise<TreeDiff> {
  if (from === to) return new Map();
  const flags = ["-r", "-z", "--no-renames", "--ignore-submodules=none"];
  const output = await git.bytes(["diff-tree", ...flags, from ?? getEmptyTree(to), to]);
  const lines = output.toString("latin1").matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g);
  return new Map(
    lines.map(([, fromMode = "", toMode = "", fromId = "", toId = "", path = ""]) => [
      path,
      { from: createEntry(fromMode, fromId), to: createEntry(toMode, toId) },
    ]),
  );
}

/** Sets or removes index entries. It reads no file, and clears the entries' flags and stat data. */
export async function setIndexEntries(
  git: Git,
  entries: [path: string, entry: Entry][],
  sampleId: string,
): Promise<void> {
  if (entries.length === 0) return;
  const removal = `0 ${"0".repeat(sampleId.length)}`;
  // Removals come first, since a file can replace a directory and the reverse.
  const lines = entries
    .toSorted(([, a], [, b]) => Number(a !== "") - Number(b !== ""))
    .map(([path, entry]) => `${entry || removal}\t${path}\0`);
  await git.text(["update-index", "-z", "--index-info"], { input: encodePath(lines.join("")) });
}

export async function readObjects(git: Git, objectIds: string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  if (objectIds.length === 0) return contents;
  const batch = await git.bytes(["cat-file", "--batch"], {
    input: joinLines([...new Set(objectIds)]),
  });
  for (let offset = 0; offset < batch.length;) {
    const start = batch.indexOf("\n", offset) + 1;
    const [objectId = "", , size = "-1"] = batch.toString("latin1", offset, start - 1).split(" ");
    contents.set(objectId, batch.subarray(start, start + Math.max(0, Number(size))));
    offset = start + Number(size) + 1;
  }
  return contents;
}

/** In bytes, in the order of `objectIds`. NaN for an object that is not a blob. */
export async function readBlobSizes(git: Git, objectIds: string[]): Promise<number[]> {
  if (objectIds.length === 0) return [];
  const lines = await git.lines(["cat-file", "--batch-check"], { input: joinLines(objectIds) });
  return lines.map((line) => Number(/ blob (\d+)$/.exec(line)?.[1]));
}

/** Everything that was not committed, as `git diff` prints it. Fails with `too_large` over `maxBytes`. */
export function readUncommittedDiff(
  git: Git,
  { head, workTree }: { head: string | null; workTree: string },
  maxBytes: number,
): Promise<string> {
  const trees = [head ?? getEmptyTree(workTree), workTree];
  return git.text(["-c", "core.quotePath=false", "diff-tree", "-p", "-M", ...trees], { maxBytes });
}
