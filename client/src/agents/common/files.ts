import {
  closeSync,
  type Dirent,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { hasCode } from "@baton/shared/errors";
import { type Env, userHome } from "../../home.ts";
import type { Search, SideFile, Source } from "../adapter.ts";
import { type Json, parseObject } from "./json.ts";

const IF_THERE = { throwIfNoEntry: false } as const;
export const statOf = (path: string) => statSync(path, IF_THERE);

/** An agent's folder: where its variable says, else in the user's home. */
export const homeAt = (env: Env, moved: string | undefined, ...usual: string[]): string =>
  resolve(moved || join(userHome(env), ...usual));

function unlessMissing<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return otherwise;
    throw error;
  }
}

export const entriesOf = (folder: string): Dirent[] =>
  unlessMissing(() => readdirSync(folder, { withFileTypes: true }), []);

/** Empty if there is no such file. */
export const textAt = (path: string): string =>
  unlessMissing(() => new TextDecoder().decode(readFileSync(path)), "");

/** As text, and shorter if the file is. */
export function startOfFile(path: string, bytes: number): string {
  const [start, fd] = [Buffer.alloc(bytes), openSync(path, "r")];
  try {
    return start.toString("utf8", 0, readSync(fd, start));
  } finally {
    closeSync(fd);
  }
}

/** Whole or not at all, since another program may be reading it. */
export function replaceFile(path: string, text: string, mode = 0o600): void {
  writeFileSync(`${path}.baton-draft`, text, { mode });
  renameSync(`${path}.baton-draft`, path);
}

/** Undefined if the file is missing, damaged or half written. */
export const objectAt = (path: string): Json | undefined => parseObject(textAt(path));

const rethrow = (_path: string, error: unknown) => {
  throw error;
};

/** The files of each folder, down to `depth` folders below the first. A missing folder has none. */
export function* foldersUnder(
  folder: string,
  depth: number,
  unreadable: Search["unreadable"] = rethrow,
): Generator<{ folder: string; files: string[] }> {
  const files: string[] = [];
  const below: string[] = [];
  attempt(folder, unreadable, () => {
    for (const entry of entriesOf(folder)) {
      // Not `join`, which costs as much as the `stat` that follows.
      const path = folder + sep + entry.name;
      const target = entry.isSymbolicLink() ? attempt(path, unreadable, () => statOf(path)) : entry;
      if (target?.isFile()) files.push(path);
      else if (target?.isDirectory() && depth > 0) below.push(path);
    }
  });
  if (files.length > 0) yield { folder, files };
  for (const path of below) yield* foldersUnder(path, depth - 1, unreadable);
}

export const filesUnder = (...walk: Parameters<typeof foldersUnder>): string[] =>
  [...foldersUnder(...walk)].flatMap(({ files }) => files);

export const foldersIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter((entry) => !entry.isFile())
    .map(({ name }) => join(folder, name));

/** One bad file must not hide the rest. */
export function attempt<T>(
  path: string,
  unreadable: Search["unreadable"],
  work: () => T,
): T | undefined {
  try {
    return work();
  } catch (error) {
    unreadable(path, error);
    return undefined;
  }
}

/** A conversation that lies in these files. */
export function sourceAcross(path: string, files: string[]): Source {
  const each = files.map(sourceOf);
  const size = each.reduce((sum, { size }) => sum + size, 0);
  return {
    path,
    size,
    modifiedAt: each.reduce((last, { modifiedAt }) => Math.max(last, modifiedAt), 0),
  };
}

export function sourceOf(path: string): Source {
  const stats = statOf(path);
  return { path, size: stats?.size ?? 0, modifiedAt: stats?.mtimeMs ?? 0 };
}

/** The files below a folder, named as side files under a prefix. */
export function sideFilesIn(prefix: string, folder: string, transcripts?: RegExp): SideFile[] {
  // Most sessions have none, and an error takes longer to make than a look.
  return (statOf(folder) ? filesUnder(folder, 5) : []).map((path) => {
    const name = `${prefix}/${relative(folder, path).split(sep).join("/")}`;
    return { name, path, isTranscript: transcripts?.test(name) ?? false };
  });
}
