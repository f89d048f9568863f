import { existsSync, type FSWatcher, readdirSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Logger } from "pino";
import type { Folder } from "../agents/adapter.ts";
import { statOf } from "../agents/common/files.ts";
import type { Root } from "../config/roots.ts";

/** A quarter of the lowest default limit on Linux. The rescan covers the folders beyond it. */
const MAX_WATCHES = 2000;

/**
 * Watches the folders that hold transcripts with Node's own watcher, which names the file that
 * changed. Watcher libraries list and remember every file, which 60,000 sessions make too costly.
 */
export class TranscriptFolders {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #log: Logger;
  readonly #foldersOf: (root: Root) => Folder[];
  readonly #onChange: (root: Root, path: string) => void;
  #budget = 0;

  constructor(
    log: Logger,
    foldersOf: (root: Root) => Folder[],
    onChange: (root: Root, path: string) => void,
  ) {
    this.#log = log;
    this.#foldersOf = foldersOf;
    this.#onChange = onChange;
  }

  /** Starts afresh, most recently used folders first. Rescan afterwards for what came meanwhile. */
  refresh(roots: Root[]): void {
    this.close();
    let inUse = roots.filter(({ home }) => existsSync(home)).length;
    for (const root of roots) {
      // What one agent leaves of its share goes to those after it.
      this.#budget = this.#watchers.size + (MAX_WATCHES - this.#watchers.size) / Math.max(1, inUse);
      if (existsSync(root.home)) inUse--;
      this.#watchRoot(root, false);
    }
  }

  #watchRoot(root: Root, isNew: boolean): void {
    this.#guarded(() => {
      for (const top of this.#foldersOf(root)) {
        if (!this.#watchers.has(`above ${top.folder}`)) this.#watchOrAwait(root, top, isNew);
      }
    });
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  /** An agent that is installed later makes its folder then, so the nearest one above is watched. */
  #watchOrAwait(root: Root, top: Folder, isNew: boolean): void {
    const { folder } = top;
    let next = folder;
    while (!existsSync(dirname(next))) next = dirname(next);
    const arrive = () => {
      if (next === folder) this.#watchTree(root, top, true);
      else this.#watchOrAwait(root, top, true);
    };
    this.#watch(
      `above ${folder}`,
      dirname(next),
      (path) => path === next && existsSync(next) && arrive(),
    );
    if (next === folder && existsSync(folder)) this.#watchTree(root, top, isNew);
    else if (existsSync(next)) arrive();
  }

  #watchTree(root: Root, { folder, depth, index }: Folder, isNew: boolean): void {
    if (!isNew && this.#watchers.size >= this.#budget) return;
    const visit = (path: string, isNew: boolean) => {
      if (root.adapter.isTranscript(path)) {
        if (isNew && basename(path) === index) this.#watchRoot(root, true);
        if (isNew) this.#onChange(root, path);
      } else if (depth > 0 && statOf(path)?.isDirectory())
        this.#watchTree(root, { folder: path, depth: depth - 1 }, isNew);
    };
    // Listed after the watch is set, so that no file can fall between the two.
    if (!this.#watch(folder, folder, (path) => visit(path, true)) || (depth === 0 && !isNew))
      return;
    const paths = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((path) => isNew || !root.adapter.isTranscript(path));
    const byUse = paths
      .map((path) => ({ path, usedAt: statOf(path)?.mtimeMs ?? 0 }))
      .sort((a, b) => b.usedAt - a.usedAt);
    for (const { path } of byUse) this.#guarded(() => visit(path, isNew));
  }

  #watch(key: string, folder: string, onEvent: (path: string) => void): boolean {
    return this.#guarded(() => {
      const watcher = watch(
        folder,
        (_, name) => name && this.#guarded(() => onEvent(join(folder, name))),
      );
      this.#watchers.get(key)?.close();
      this.#watchers.set(
        key,
        watcher.on("error", () => watcher.close()),
      );
    });
  }

  #guarded(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      this.#log.warn(
        { code: (error as NodeJS.ErrnoException).code },
        "a folder is left to the rescan",
      );
      return false;
    }
  }
}
