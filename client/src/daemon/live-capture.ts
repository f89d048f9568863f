import { sourceOf } from "../agents/common/files.ts";
import type { Baton } from "../baton.ts";
import { capture } from "../capture/capture.ts";
import { stateOf } from "../capture/source.ts";
import type { Root } from "../config/roots.ts";
import { placeFinder } from "../git/project.ts";
import { checkpointCheckouts } from "../handoff/checkpoint.ts";

/** More than this at once is history arriving, not a live turn. */
const LIVE = { files: 100, bytes: 8 * 1024 * 1024 };
/** A database is written with every word, and is searched as a whole, so it is looked at less often. */
const SEARCH = { pauseMs: 200, restFactor: 10 };
const QUIET_AFTER_TURN_MS = 1500;
/** A turn that goes on is checkpointed too, since the lid may close before it ends. */
const LONGEST_UNSAVED_MS = 30_000;
const BUSY_RETRY_MS = 2000;
const PLACES_KEPT_MS = 60_000;

/** Reads the transcripts that the watcher reports, and checkpoints once their turns settle. */
export class LiveCapture {
  readonly #baton: Baton;
  readonly #changed = new Map<string, Root>();
  readonly #stamps = new Map<string, string>();
  #isReading = false;
  #searchAt = 0;
  #places: { find: ReturnType<typeof placeFinder>; since: number } | undefined;
  readonly #unsavedRoots = new Set<string>();
  #unsavedSince: number | undefined;
  #checkpointAt = Number.POSITIVE_INFINITY;

  constructor(baton: Baton) {
    this.#baton = baton;
  }

  get isIdle(): boolean {
    return this.#changed.size === 0 && !this.#isReading;
  }

  /** When it next has something to do, if nothing more is noted. */
  get dueAt(): number {
    return Math.min(
      this.#checkpointAt,
      this.#changed.size > 0 ? this.#searchAt : Number.POSITIVE_INFINITY,
    );
  }

  /** False if the notification was only the echo of Baton's own reading, as SQLite causes. */
  note(root: Root, path: string): boolean {
    if (root.adapter.find) {
      const { size, modifiedAt } = sourceOf(path);
      if (size === 0 || this.#stamps.get(path) === `${size} ${modifiedAt}`) return false;
      this.#stamps.set(path, `${size} ${modifiedAt}`);
    }
    this.#changed.set(path, root);
    return true;
  }

  /** Returns the sessions that grew, and whether some files are left for a full pass. */
  async run(): Promise<{ sessions: string[]; leftOver: boolean }> {
    const baton = this.#baton;
    const { sources } = baton.store;
    const now = Date.now();
    const noted = [...this.#changed]
      .map(([path, root]) => ({ path, root }))
      .filter(({ root }) => !root.adapter.find || now >= this.#searchAt);
    for (const { path } of noted) this.#changed.delete(path);

    let [sessions, leftOver] = [new Set<string>(), noted.length > LIVE.files];
    if (noted.length > 0 && !leftOver) {
      if (!this.#places || now - this.#places.since > PLACES_KEPT_MS)
        this.#places = { find: placeFinder(baton), since: now };
      this.#isReading = true;
      try {
        const report = await capture(baton, { changed: noted, limits: LIVE }, this.#places.find);
        [sessions, leftOver] = [report.sessions, report.unread > 0];
      } catch (error) {
        for (const { root, path } of noted) this.#changed.set(path, root);
        throw error;
      } finally {
        this.#isReading = false;
      }
      if (noted.some(({ root }) => root.adapter.find))
        this.#searchAt =
          Date.now() + Math.max(SEARCH.pauseMs, SEARCH.restFactor * (Date.now() - now));
    }
    const rows = [...sessions]
      .flatMap((session) => sources.transcripts(session))
      .flatMap(({ path }) => sources.get(path) ?? []);
    const inCheckouts = rows.filter(({ root }) => root);
    if (inCheckouts.length > 0) {
      for (const { root } of inCheckouts) this.#unsavedRoots.add(String(root));
      this.#unsavedSince ??= now;
      const hasEnded = inCheckouts.some((row) => stateOf(row).summary.captureState.answered);
      this.#checkpointAt = Math.min(
        this.#unsavedSince + LONGEST_UNSAVED_MS,
        hasEnded ? now + QUIET_AFTER_TURN_MS : Number.POSITIVE_INFINITY,
      );
    }
    if (now >= this.#checkpointAt) await this.checkpoint();
    return { sessions: [...sessions], leftOver };
  }

  /** Has the next `run` checkpoint `root` after `delayMs`, or sooner. */
  requestCheckpoint(root: string, delayMs = 0): void {
    this.#unsavedRoots.add(root);
    this.#unsavedSince ??= Date.now();
    this.#checkpointAt = Math.min(this.#checkpointAt, Date.now() + delayMs);
  }

  async checkpoint(): Promise<void> {
    const roots = [...this.#unsavedRoots];
    this.#unsavedRoots.clear();
    this.#unsavedSince = undefined;
    this.#checkpointAt = Number.POSITIVE_INFINITY;
    if (roots.length === 0) return;
    const { busyRoots } = await checkpointCheckouts(this.#baton, { roots, lockTimeoutMs: 0 });
    for (const root of busyRoots) this.requestCheckpoint(root, BUSY_RETRY_MS);
  }
}
