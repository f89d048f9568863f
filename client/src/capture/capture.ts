import { crc32 } from "node:zlib";
import { hasCode, messageOf } from "@baton/shared/errors";
import type { Project } from "@baton/shared/records/parts";
import { sourceOf } from "../agents/common/files.ts";
import type { Baton } from "../baton.ts";
import { defaultRoots, type Root, rootsOf } from "../config/roots.ts";
import { placeFinder } from "../git/project.ts";
import { configPath } from "../home.ts";
import { activeExclusions, isExcluded } from "../privacy/exclusions.ts";
import { extendExclusions } from "../privacy/remote-changes.ts";
import type { Unreadable } from "../store/settings.ts";
import { stopNurseryGrowing } from "../system/footprint.ts";
import { DAY_MS } from "../text.ts";
import { relabel } from "./accounts.ts";
import { Batch } from "./batch.ts";
import {
  digestOf,
  type Found,
  findAgain,
  findMovedTranscripts,
  isUnchanged,
  listingsOf,
  searchIn,
} from "./find.ts";
import { captureMemories } from "./memories.ts";
import { plainPath } from "./pieces.ts";
import { changedSideFiles } from "./side-files.ts";
import { stateOf } from "./source.ts";

/** Most captures find nothing new, and need neither the parsers nor the redaction rules. */
const reader = () => import("./transcript.ts");

/** A background subagent can go on writing while its parent's transcript rests. */
const ACTIVE = { ms: DAY_MS, sessions: 50 };

/** With none of the first three, everything is captured. */
export interface Scope {
  /** So that a handoff or a live turn does not wait for all other history. */
  session?: string;
  /** `cwd` is empty for a session that may have moved since its first record. */
  ranIn?(cwd: string, nativeId: string): boolean;
  /** What a watcher reported. */
  changed?: { root: Root; path: string }[];
  /** Leaves more files than this, and any that has grown by more, unread. */
  limits?: { files: number; bytes: number };
  /** Told how many transcripts there are to read, once the walk is over. */
  onWalked?(toRead: number): void;
  /** Asked between transcripts, which are read newest first. None that is left is later than `unreadUpTo`. */
  isEnough?(unreadUpTo: number): boolean;
}

export interface CaptureReport {
  /** Transcripts on disk, and how many of them were read for the first time or again. */
  found: number;
  new: number;
  updated: number;
  /** Those that were left for later, by the scope. */
  unread: number;
  /** The sessions that were read. */
  sessions: Set<string>;
}

/** Reads what the agents have written since last time. */
export async function capture(
  baton: Baton,
  scope: Scope = {},
  placeOf = placeFinder(baton),
): Promise<CaptureReport> {
  return new Capture(baton, scope, placeOf).run();
}

class Capture {
  readonly #baton: Baton;
  readonly #scope: Scope;
  readonly #placeOf: ReturnType<typeof placeFinder>;
  readonly #batch: Batch;
  readonly #report: CaptureReport = {
    found: 0,
    new: 0,
    updated: 0,
    unread: 0,
    sessions: new Set(),
  };
  readonly #unreadable: Unreadable[] = [];
  readonly #changed: (Found & { listing?: string })[] = [];
  /** The folders that will have been read whole. */
  readonly #digests = new Map<string, string>();

  constructor(baton: Baton, scope: Scope, placeOf: ReturnType<typeof placeFinder>) {
    this.#baton = baton;
    this.#scope = scope;
    this.#placeOf = placeOf;
    this.#batch = new Batch(baton.store);
  }

  async run(): Promise<CaptureReport> {
    const baton = this.#baton;
    const { store } = baton;
    const { session, ranIn, changed } = this.#scope;
    const isWhole = !session && !ranIn && !changed;
    const roots = changed ? [] : await this.#roots();

    if (session) {
      const rows = store.sources.transcripts(session);
      for (const file of [...findAgain(baton, roots, rows), ...findMovedTranscripts(roots, rows)])
        this.#consider(file);
    } else if (changed) this.#look(changed);
    else this.#walk(roots, true);
    this.#scope.onWalked?.(this.#changed.length);
    await this.#readChanged();

    const since = baton.now() - ACTIVE.ms;
    const active = session
      ? store.sources.transcripts(session)
      : isWhole
        ? store.sources.latest(since, ACTIVE.sessions)
        : [];
    await this.#readSideFiles(roots, active);
    if (isWhole && this.#report.unread === 0) {
      await captureMemories(baton, roots, this.#placeOf, this.#fail);
      await extendExclusions(baton);
      if (this.#digests.size > 0)
        store.transaction(() =>
          this.#digests.forEach((digest, key) => void store.listings.put(key, digest)),
        );
      store.settings.set("unreadable", this.#unreadable);
    }
    return this.#report;
  }

  /** A mistake in the config must not stop the agents' own folders from being saved. */
  async #roots(): Promise<Root[]> {
    const { env } = this.#baton;
    try {
      const roots = await rootsOf(env);
      relabel(this.#baton.store, roots);
      return roots;
    } catch (error) {
      if (!hasCode(error, "failed")) throw error;
      this.#unreadable.push({
        path: configPath(env),
        reason: messageOf(error).replace(`${configPath(env)}, `, ""),
      });
      return defaultRoots(env);
    }
  }

  /** One bad file must not hold up the rest, but a fault in the store concerns them all. */
  readonly #fail = ({ adapter }: Root, path: string, error: unknown): void => {
    if (error instanceof Error && error.name === "SqliteError") throw error;
    if (!hasCode(error, "ENOENT") && !this.#unreadable.some((known) => known.path === path))
      this.#unreadable.push({ path, reason: messageOf(error), agent: adapter.name });
  };

  #consider(file: Found & { listing?: string }): void {
    if (
      file.size === 0 ||
      isUnchanged(this.#baton.store.sources.stampOf(plainPath(file.path)), file)
    )
      return;
    // A long list survives every collection, which V8 takes for a reason to grow its nursery.
    if (this.#changed.push(file) % 500 === 0) stopNurseryGrowing();
  }

  #look(changed: NonNullable<Scope["changed"]>): void {
    for (const { root, path } of changed)
      if (!root.adapter.find) this.#consider({ ...sourceOf(path), root });
    this.#walk(
      [...new Set(changed.map(({ root }) => root))].filter(({ adapter }) => adapter.find),
      false,
    );
  }

  #walk(roots: Root[], isThorough: boolean): void {
    const { store } = this.#baton;
    const settled = isThorough ? store.listings.all() : new Map();
    // What one rule kept out, the next may let in.
    const rules = crc32(JSON.stringify(activeExclusions(store)));
    const shared = new Set<string>();
    for (const root of roots) {
      if (!root.isDefault && sourceOf(root.home).modifiedAt === 0)
        this.#fail(
          root,
          root.home,
          "There is no such folder. `baton roots remove` stops Baton looking for it.",
        );
      for (const listing of listingsOf(root, searchIn(this.#baton, root, isThorough, this.#fail))) {
        // A search of one root can find what belongs to another.
        if (root.adapter.find)
          listing.sources = listing.sources.filter(
            ({ path }) => !shared.has(path) && shared.add(path),
          );
        this.#report.found += listing.sources.length;
        const digest = `${digestOf(listing)} ${rules}`;
        if (listing.sources.length === 0 || settled.get(listing.key) === digest) continue;
        this.#digests.set(listing.key, digest);
        for (const source of listing.sources)
          this.#consider({ ...source, root, listing: listing.key });
      }
    }
  }

  async #readChanged(): Promise<void> {
    const files = this.#changed.sort((a, b) => b.modifiedAt - a.modifiedAt);
    this.#report.unread += files.splice(this.#scope.limits?.files ?? files.length).length;
    const total = files.length;
    for (let done = 0; done < files.length; done++) {
      const file = files[done] as (typeof files)[number];
      if (this.#batch.isEmpty && this.#scope.isEnough?.(file.modifiedAt)) {
        this.#report.unread = files.length - done;
        return;
      }
      await this.#read(file).catch((error: unknown) => {
        this.#digests.delete(file.listing ?? "");
        this.#fail(file.root, file.path, error);
      });
      this.#baton.progress({ task: "Reading sessions", done: Math.min(done + 1, total), total });
      // A flush can add to the files.
      if (done === files.length - 1) await this.#batch.flush();
    }
  }

  async #read(file: Found): Promise<void> {
    const baton = this.#baton;
    const { store } = baton;
    const path = plainPath(file.path);
    const known = store.sources.stampOf(path);
    if (isUnchanged(known, file)) return;
    if (file.size - (known?.size ?? 0) > (this.#scope.limits?.bytes ?? file.size + 1)) {
      this.#report.unread++;
      return;
    }
    const { openTranscript, captureTranscript } = await reader();
    const opened = await openTranscript(baton, file);
    const { session, parent, cwd, nativeId } = opened;
    const mayHaveMoved = known || file.root.adapter.isFiledUnder?.(file.path, cwd) === false;
    if (this.#scope.ranIn && !this.#scope.ranIn(mayHaveMoved ? "" : cwd, nativeId)) return;

    const isCaptured =
      !(parent && this.#isOut(parent)) &&
      (await captureTranscript(baton, this.#batch, opened, {
        resolvePlace: async (directory, clues) => {
          const place = await this.#placeOf(directory, clues);
          return this.#isOut(session, place.project) ? null : place;
        },
        onOvertaken: () => this.#changed.push(file),
      }));
    if (!isCaptured) return store.sources.skip({ ...file, path });
    if (!this.#report.sessions.has(session) || !known) this.#report[known ? "updated" : "new"]++;
    this.#report.sessions.add(session);
  }

  #isOut(session: string, project?: Project): boolean {
    const { store } = this.#baton;
    const projects = [project, store.records.get(session, "session")?.project];
    return (
      store.records.isErased(session) ||
      projects.some((project) => project && isExcluded(store, project))
    );
  }

  async #readSideFiles(roots: Root[], rows: Parameters<typeof findAgain>[2]): Promise<void> {
    const { sources } = this.#baton.store;
    const plain = rows.filter(({ agent }) =>
      roots.some(({ adapter }) => adapter.name === agent && adapter.sideFiles && !adapter.find),
    );
    for (const file of findAgain(this.#baton, roots, plain)) {
      const row = sources.get(plainPath(file.path));
      try {
        const changed = row?.session
          ? changedSideFiles(this.#baton.store, file, row.session, stateOf(row))
          : [];
        if (changed.length > 0 && !this.#isOut(String(row?.session)))
          await (await reader()).captureSideFiles(this.#baton, this.#batch, changed);
      } catch (error) {
        this.#fail(file.root, file.path, error);
      }
    }
    await this.#batch.flush();
  }
}
