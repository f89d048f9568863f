import { blobsOf } from "@baton/shared/records/placement";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { RequestOf, ResponseOf } from "@baton/shared/wire/protocol";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { openHandoffs } from "../handoff/standing.ts";
import { enforceExclusions } from "../privacy/exclusions.ts";
import { downloadBlobs } from "../sync/blobs.ts";
import { applyPage, cursorOf, pull } from "../sync/pull.ts";
import { push } from "../sync/push.ts";
import { reportSynced } from "../sync/sync.ts";
import { LiveTeams } from "./live-teams.ts";

/** More than this is a backlog, which a full pass takes. */
const LIVE = { records: 2000, blobs: 32 };
/** While a full pass runs, this many of the newest records still go at once. */
const NEWEST_RECORDS = 100;
const REPORT_EVERY_MS = 20_000;

interface Poll {
  link: Link;
  cursors: RequestOf<"watch">["cursors"];
  outcome?: PromiseSettledResult<ResponseOf<"watch">>;
}

/** Keeps one long poll open, and moves small changes in both directions the moment they exist. */
export class LiveSync {
  readonly #baton: Baton;
  readonly #onNews: () => void;
  readonly #sessions = new Set<string>();
  readonly #teams: LiveTeams;
  #poll: Poll | undefined;
  #reportedAt = 0;
  #urgentToken: string | undefined;

  constructor(baton: Baton, onNews: () => void) {
    this.#baton = baton;
    this.#onNews = onNews;
    this.#teams = new LiveTeams(baton, onNews);
  }

  noteGrown(sessions: string[]): void {
    for (const session of sessions) this.#sessions.add(session);
  }

  /** One exchange with the server. Returns whether there is a backlog. */
  async step(link: Link, isPassRunning: boolean): Promise<boolean> {
    const baton = this.#baton;
    const { outbox, blobs } = baton.store;
    const behind = this.#takeNews(link);
    // Rules and deletions are applied before anything is pushed.
    if (behind.delete("urgent")) await pull(baton, link, "urgent");
    enforceExclusions(baton.store);

    // What waits for room is no backlog: no pass could send it, and news must still come in.
    const isFull = link.full !== undefined && baton.now() < link.full.retryAt;
    let hasBacklog = !isFull && outbox.exceeds(LIVE.records);
    await this.#push(link, hasBacklog || isPassRunning);
    for (const lane of LANES) {
      if (lane === "bulk" && (hasBacklog || isPassRunning)) continue;
      if (!behind.has(lane) && outbox.receipts(lane).length === 0) continue;
      if ((await pull(baton, link, lane, lane === "bulk" ? "page" : "all")).more) hasBacklog = true;
    }
    this.#watch(link, hasBacklog || isPassRunning ? ["urgent"] : LANES);

    const wanted = blobs.countWanted();
    const urgentToken = cursorOf(baton.store, "urgent")?.token;
    const hasNews = urgentToken !== this.#urgentToken;
    if (wanted > LIVE.blobs) hasBacklog = true;
    if (wanted > 0 && !hasBacklog) await downloadBlobs(baton, link);
    else if (wanted > 0 && hasNews)
      await downloadBlobs(baton, link, openHandoffs(baton.store).flatMap(blobsOf));

    await this.#teams.step(link);

    // A machine that hands off to its own server waits for this report, so news is reported at once.
    if (
      !hasBacklog &&
      !isPassRunning &&
      (hasNews || Date.now() - this.#reportedAt > REPORT_EVERY_MS)
    ) {
      this.#reportedAt = Date.now();
      await reportSynced(baton, link);
    }
    this.#urgentToken = urgentToken;
    return hasBacklog;
  }

  /** Stores the batch that the poll brought, if it did, and says which lanes need a pull. */
  #takeNews(link: Link): Set<Lane> {
    const poll = this.#poll;
    if (poll?.link === link && !poll.outcome) return new Set();
    this.#poll = undefined;
    if (poll?.link !== link || !poll.outcome) return new Set(LANES);
    if (poll.outcome.status === "rejected") throw poll.outcome.reason;

    const { changed, next, envelopes } = poll.outcome.value;
    // If the cursor has moved meanwhile this does nothing, and the next poll says what is missing.
    if (next)
      applyPage(this.#baton, link, {
        ...next,
        from: poll.cursors[next.lane] ?? null,
        envelopes,
        proven: [],
      });
    return new Set(changed && !next ? LANES : []);
  }

  async #push(link: Link, onlyNewest: boolean): Promise<void> {
    const baton = this.#baton;
    if (!onlyNewest) {
      if (baton.store.outbox.exceeds(0)) await push(baton, link);
    } else {
      for (const session of this.#sessions) await push(baton, link, { session });
      await push(baton, link, { afterKey: baton.store.records.lastKey() - NEWEST_RECORDS });
    }
    this.#sessions.clear();
  }

  #watch(link: Link, lanes: readonly Lane[]): void {
    // A poll that left the bulk lane to a full pass is replaced when that ends.
    if (this.#poll && lanes.every((lane) => this.#poll?.cursors[lane] !== undefined)) return;
    const cursors = Object.fromEntries(
      lanes.map((lane) => [lane, cursorOf(this.#baton.store, lane)]),
    );
    const poll: Poll = { link, cursors };
    this.#poll = poll;
    void Promise.allSettled([link.api.call("watch", { digest: link.digest, cursors })]).then(
      ([outcome]) => {
        poll.outcome = outcome;
        if (this.#poll === poll) this.#onNews();
      },
    );
  }
}
