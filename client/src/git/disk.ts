import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
} from "node:fs";
import { hasCode } from "@baton/shared/errors";
import { getParentPath, resolvePath } from "./paths.ts";
import { type Entry, getObjectId, hashObject } from "./trees.ts";

/** `file` includes symbolic links, `repository` is a directory with a `.git`, and `special` a FIFO or the like. */
export type PathKind = "absent" | "file" | "directory" | "repository" | "special" | "unreadable";

export interface DiskView {
  getKind(path: string): PathKind;
  /** Everything below `directory` that is not itself a readable directory. */
  listFiles(directory: string): Iterable<string>;
}

/** Undefined if nothing is at `path`, or a directory above it cannot be searched. */
export function statPath(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR", "EACCES", "EPERM", "ELOOP", "ENAMETOOLONG")) return undefined;
    throw error;
  }
}

/** Differs after the file is edited or replaced, and stays the same when it is renamed. */
export function getFileSignature(path: string | Buffer): string | null {
  const stats = statPath(path);
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.mode}` : null;
}

/** A cached view of a checkout's files. As in git, nothing exists below a symbolic link. */
export class Disk implements DiskView {
  readonly #root: string;
  readonly #kinds = new Map<string, PathKind>([["", "directory"]]);

  constructor(root: string) {
    this.#root = root;
  }

  getKind(path: string): PathKind {
    return this.#kinds.getOrInsertComputed(path, () => this.#readKind(path));
  }

  #readKind(path: string): PathKind {
    const parent = this.getKind(getParentPath(path));
    if (parent === "unreadable") return parent;
    if (parent !== "directory" && parent !== "repository") return "absent";
    try {
      const stats = lstatSync(resolvePath(this.#root, path), { throwIfNoEntry: false });
      if (!stats) return "absent";
      if (stats.isFile() || stats.isSymbolicLink()) return "file";
      if (!stats.isDirectory()) return "special";
      return existsSync(resolvePath(this.#root, `${path}/.git`)) ? "repository" : "directory";
    } catch (error) {
      if (hasCode(error, "EACCES", "EPERM", "ENAMETOOLONG")) return "unreadable";
      throw error;
    }
  }

  *listFiles(directory: string): Generator<string> {
    let names: string[];
    try {
      names = readdirSync(resolvePath(this.#root, directory), "latin1");
    } catch (error) {
      if (!hasCode(error, "EACCES", "EPERM")) throw error;
      return yield directory;
    }
    for (const name of names) {
      const path = directory ? `${directory}/${name}` : name;
      if (this.getKind(path) === "directory") yield* this.listFiles(path);
      else yield path;
    }
  }

  stat(path: string): Stats | undefined {
    return statPath(resolvePath(this.#root, path));
  }

  /** The entry of the file's bytes as they are, with no filter or line-ending conversion. Null if unreadable. */
  hashRawFile(path: string, sampleId: string): Entry | null {
    const stats = this.getKind(path) === "file" && this.stat(path);
    if (!stats) return null;
    const file = resolvePath(this.#root, path);
    try {
      const content = stats.isFile() ? readFileSync(file) : readlinkSync(file, "buffer");
      const mode = !stats.isFile() ? "120000" : stats.mode & 0o100 ? "100755" : "100644";
      return `${mode} ${hashObject("blob", content, sampleId)}`;
    } catch (error) {
      if (hasCode(error, "EACCES", "EPERM", "EBUSY", "ENOENT", "ERR_FS_FILE_TOO_LARGE"))
        return null;
      throw error;
    }
  }

  hasContent(path: string, entry: Entry): boolean {
    const objectId = getObjectId(entry);
    return entry !== "" && this.hashRawFile(path, objectId)?.endsWith(objectId) === true;
  }
}
