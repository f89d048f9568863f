/*
 *  a transcript grows ─┐
 *  a checkout changes ─┤
 *  a command saves ────┼─► wake ─► capture ─► checkpoint ─► push ─► pull ─► long poll ─► wait
 *  the server answers ─┘                                      └─ fault ─► back off, still capturing
 *
 * Anything large, and the rescan behind the watcher, is left to a full pass in another process.
 */

import { setMaxListeners } from "node:events";
import { unwatchFile, watch, watchFile, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@baton/shared/errors";
import type { Logger } from "pino";
import { type Baton, withOwnLine } from "../baton.ts";
import { searchIn } from "../capture/find.ts";
import { lastWalk } from "../capture/refresh.ts";
import { describeRoots, type Root, rootsOf, rootsOrUsual } from "../config/roots.ts";
import type { Env } from "../home.ts";
import { configPath } from "../home.ts";
import { catchUpIndex } from "../search/alongside.ts";
import { WAKE_FILE } from "../store/store.ts";
import { hangUp, online } from "../sync/online.ts";
import { giveBackMemory } from "../system/footprint.ts";
import { CheckoutPoller } from "./checkout-poller.ts";
import { claimDaemon } from "./control.ts";
import { TranscriptFolders } from "./folders.ts";
import { FullPass } from "./full-pass.ts";
import { LiveCapture } from "./live-capture.ts";
import { LiveSync } from "./live-sync.ts";
import { logPath, openLog } from "./log.ts";
import { openFileCheck } from "./open-files.ts";
import { answerQuestions } from "./socket.ts";
import { backoffMs, watchSurroundings } from "./surroundings.ts";

export const RESCAN_EVERY_MS = 10 * 60_000;
const CONFIG_POLL_MS = 3000;
const OPEN_FILES_POLL_MS = 3000;
const LIVE_INDEXING = { records: 1000, pauseMs: 1000, passPauseMs: 60_000 };
const REST_AFTER_MS = 5000;
const GROWTH_BYTES = 2_000_000;

/** Answers a command's question. `batonFor` gives what it would run with, or null if the store is not current for it. */
export type Answerer = (
  question: string,
  batonFor: (env: Env, cwd: string) => Promise<Baton | null>,
) => Promise<string>;

/** Keeps this home current until it is stopped. False, at once, if another daemon does. */
export async function runDaemon(
  baton: Baton,
  stopped: AbortSignal,
  answer: Answerer,
): Promise<boolean> {
  const release = claimDaemon(baton.store.folder);
  if (!release) return false;
  try {
    await new Daemon(baton).run(stopped, answer);
    return true;
  } finally {
    release();
  }
}

class Daemon {
  readonly #baton: Baton;
  readonly #log: Logger;
  readonly #capture: LiveCapture;
  readonly #sync: LiveSync;
  readonly #pass: FullPass;
  readonly #folders: TranscriptFolders;
  #woken = Promise.withResolvers<void>();
  #requests = new AbortController();
  #failures = 0;
  #fruitlessPasses = 0;
  #retryAt = 0;
  #nextBacklogPassAt = 0;
  #rescanAt = 0;
  #indexAt = 0;
  #restingBytes = 0;
  /** The roots that are watched, and the last walk that began before something was left to a pass. */
  #roots = "";
  #watched: Root[] = [];
  readonly #checkOpenFiles: ReturnType<typeof openFileCheck>;
  #staleWalk = Number.POSITIVE_INFINITY;

  constructor(baton: Baton) {
    const transport: Baton["transport"] = (address) => {
      const [send, { signal }] = [baton.transport(address), this.#requests];
      setMaxListeners(0, signal);
      return (path, body, token) => send(path, body, token, signal);
    };
    this.#baton = withOwnLine({ ...baton, transport, progress() {} });
    this.#log = openLog(logPath(baton.store.folder));
    this.#capture = new LiveCapture(this.#baton);
    this.#sync = new LiveSync(this.#baton, this.#wake);
    this.#pass = new FullPass(baton, this.#log, (madeProgress) => {
      // A backlog that no pass can clear must not start one pass after another.
      this.#fruitlessPasses = madeProgress ? 0 : this.#fruitlessPasses + 1;
      this.#nextBacklogPassAt = Date.now() + backoffMs(this.#fruitlessPasses + 1);
      this.#wake();
    });
    const onChange = (root: Root, path: string) => this.#capture.note(root, path) && this.#wake();
    this.#checkOpenFiles = openFileCheck(baton.store, onChange);
    this.#folders = new TranscriptFolders(
      this.#log,
      (root) => root.adapter.folders(searchIn(baton, root, false)),
      onChange,
    );
  }

  readonly #wake = (): void => this.#woken.resolve();

  /** Drops requests that may hang on a dead connection, and tries again at once. */
  #reconnect(): void {
    this.#requests.abort();
    this.#requests = new AbortController();
    hangUp(this.#baton);
    this.#failures = 0;
    this.#retryAt = 0;
    this.#nextBacklogPassAt = 0;
    this.#wake();
  }

  async run(stopped: AbortSignal, answer: Answerer): Promise<void> {
    const { store, env } = this.#baton;
    store.useSmallCache();
    const wakeFile = join(store.folder, WAKE_FILE);
    writeFileSync(wakeFile, "");
    const commands = watch(wakeFile, () => {
      // Someone is at work, and may have fixed what was wrong.
      this.#retryAt = 0;
      this.#wake();
    });
    watchFile(configPath(env), { interval: CONFIG_POLL_MS }, () => {
      this.#rescanAt = 0;
      this.#wake();
    });
    const stopAnswering = answerQuestions(store.folder, async (question) =>
      question ? answer(question, this.#batonFor).finally(this.#wake) : this.#currentFor(),
    );
    const stopLooking = watchSurroundings((cause) => {
      this.#log.info({ cause }, "reconnecting");
      if (cause === "sleep") this.#rescanAt = 0;
      this.#reconnect();
    });
    const checking = setInterval(() => this.#checkOpenFiles(this.#watched), OPEN_FILES_POLL_MS);
    const poller = new CheckoutPoller(
      this.#baton,
      (root) => {
        this.#capture.requestCheckpoint(root);
        this.#wake();
      },
      (error) => this.#log.warn({ cause: messageOf(error) }, "checkouts not polled"),
    );
    poller.start();
    stopped.addEventListener("abort", () => this.#reconnect());
    this.#log.info({ pid: process.pid }, "started");

    while (!stopped.aborted) {
      this.#woken = Promise.withResolvers();
      const dueAt = await this.#step().catch((error: unknown) => this.#backOff(messageOf(error)));
      const timers = [
        setTimeout(this.#wake, Math.max(0, dueAt - Date.now())),
        setTimeout(() => this.#rest(), REST_AFTER_MS),
      ];
      await this.#woken.promise;
      timers.forEach(clearTimeout);
    }

    this.#requests.abort();
    this.#pass.stop();
    this.#folders.close();
    commands.close();
    unwatchFile(configPath(env));
    stopAnswering();
    stopLooking();
    clearInterval(checking);
    poller.stop();
    await this.#capture.checkpoint();
    this.#log.info("stopped");
  }

  /** The roots that the store is current for, or nothing. */
  #currentFor(): string {
    this.#checkOpenFiles(this.#watched);
    const hasWalked = lastWalk(this.#baton.store.folder).finished > this.#staleWalk;
    return this.#capture.isIdle && hasWalked ? this.#roots : "";
  }

  readonly #batonFor = async (env: Env, cwd: string): Promise<Baton | null> => {
    const baton = this.#baton;
    const currentFor = this.#currentFor();
    await rootsOf(env);
    if (
      currentFor !== (await describeRoots(env)) ||
      baton.store.search().backlog() > LIVE_INDEXING.records
    )
      return null;
    return {
      ...baton,
      env,
      cwd,
      takesStoreAsIs: true,
      line: { link: baton.line.link, down: null },
    };
  };

  #rest(): void {
    if (process.memoryUsage.rss() < this.#restingBytes + GROWTH_BYTES) return;
    giveBackMemory();
    this.#restingBytes = process.memoryUsage.rss();
  }

  /** Returns when the next step is due, if nothing wakes it sooner. */
  async #step(): Promise<number> {
    if (Date.now() >= this.#rescanAt) {
      this.#rescanAt = Date.now() + RESCAN_EVERY_MS;
      const { env } = this.#baton;
      this.#watched = await rootsOrUsual(env);
      this.#folders.refresh(this.#watched);
      this.#roots = await describeRoots(env);
      this.#leaveToPass();
    }
    const { sessions, leftOver } = await this.#capture.run();
    if (leftOver) this.#leaveToPass();
    this.#sync.noteGrown(sessions);
    const retryAt = await this.#exchange();
    return Math.min(this.#rescanAt, this.#capture.dueAt, retryAt, await this.#index());
  }

  /** After the exchange and not too often, so that it holds no record up. A search does not wait for it. */
  async #index(): Promise<number> {
    const { store } = this.#baton;
    const backlog = store.search().backlog();
    if (backlog === 0 || this.#pass.isRunning) return Number.POSITIVE_INFINITY;
    if (Date.now() < this.#indexAt) return this.#indexAt;
    const isLarge = backlog > LIVE_INDEXING.records;
    this.#indexAt = Date.now() + (isLarge ? LIVE_INDEXING.passPauseMs : LIVE_INDEXING.pauseMs);
    if (isLarge) this.#pass.request();
    else await catchUpIndex(this.#baton);
    return Number.POSITIVE_INFINITY;
  }

  #leaveToPass(): void {
    this.#staleWalk = lastWalk(this.#baton.store.folder).started;
    this.#pass.request();
  }

  async #exchange(): Promise<number> {
    const baton = this.#baton;
    const account = baton.store.settings.get("account");
    if (!account) return Number.POSITIVE_INFINITY;
    if (Date.now() < this.#retryAt) return this.#retryAt;
    const linked = baton.line.link?.account;
    if (
      linked &&
      (linked.seed !== account.seed || !isDeepStrictEqual(linked.address, account.address))
    )
      this.#reconnect();

    let hasBacklog = false;
    baton.line.down = null;
    const error = await online(baton, async (link) => {
      hasBacklog = await this.#sync.step(link, this.#pass.isRunning);
    });
    if (error) return this.#backOff(error.message);
    if (this.#failures > 0) {
      this.#log.info({ attempts: this.#failures }, "back in reach");
      this.#failures = 0;
      this.#nextBacklogPassAt = 0;
    }
    if (!hasBacklog) this.#fruitlessPasses = 0;
    if (!hasBacklog || this.#pass.isRunning) return Number.POSITIVE_INFINITY;
    if (Date.now() < this.#nextBacklogPassAt) return this.#nextBacklogPassAt;
    this.#pass.request();
    return Number.POSITIVE_INFINITY;
  }

  #backOff(cause: string): number {
    const attempts = ++this.#failures;
    this.#retryAt = Date.now() + backoffMs(attempts);
    this.#log.warn({ cause, attempts }, "not synced");
    try {
      this.#baton.store.settings.set("lastSyncError", cause);
      this.#baton.store.settings.set("retry", { attempts, at: this.#retryAt });
    } catch {
      // The store may be what failed. The log has the cause.
    }
    return this.#retryAt;
  }
}
