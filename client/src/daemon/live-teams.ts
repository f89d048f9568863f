import { LANES } from "@baton/shared/wire/envelope";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { type Membership, membershipsOf, waitingFor } from "../teams/memberships.ts";

/** After trouble, a team is tried again at the first step after this. */
const RETRY_MS = 20_000;

interface Watch {
  link: Link;
  hasNews: boolean;
  isPolled: boolean;
  /** Shares that the last exchange could not send. */
  leftOver: number;
  retryAt: number;
}

/** Keeps one long poll open on each team, and exchanges with it when either side has news. */
export class LiveTeams {
  readonly #baton: Baton;
  readonly #onNews: () => void;
  readonly #watches = new Map<string, Watch>();

  constructor(baton: Baton, onNews: () => void) {
    this.#baton = baton;
    this.#onNews = onNews;
  }

  async step(link: Link): Promise<void> {
    for (const membership of membershipsOf(this.#baton.store)) await this.#stepIn(link, membership);
  }

  async #stepIn(link: Link, membership: Membership): Promise<void> {
    const baton = this.#baton;
    const { store } = baton;
    const { team } = membership;
    const [{ exchangeWith, progressIn }, { applyOptIns }] = await Promise.all([
      import("../teams/exchange.ts"),
      import("../teams/opt-ins.ts"),
    ]);
    applyOptIns(baton, team);
    const last = this.#watches.get(team);
    const isQuiet = last?.link === link && !last.hasNews;
    if (isQuiet && Date.now() < last.retryAt && waitingFor(store, team) <= last.leftOver) return;

    const opened = (await exchangeWith(baton, link, membership, LANES)).link;
    const leftOver = waitingFor(store, team);
    const retryAt = opened && leftOver === 0 ? Number.POSITIVE_INFINITY : Date.now() + RETRY_MS;
    // An open poll ends on this exchange's own pushes, and then a new one is made.
    if (isQuiet && (last.isPolled || last.hasNews))
      return void Object.assign(last, { leftOver, retryAt });
    const watch: Watch = { link, hasNews: false, isPolled: opened !== null, leftOver, retryAt };
    this.#watches.set(team, watch);
    if (!opened) return;

    const { urgent = null, bulk = null } = progressIn(store, team).cursors;
    const poll = async () => {
      while (
        this.#watches.get(team) === watch &&
        !(await opened.api.call("watch", { digest: opened.digest, cursors: { urgent, bulk } }))
          .changed
      );
    };
    void Promise.allSettled([poll()]).then(([{ status }]) => {
      watch.isPolled = false;
      // A poll that failed is not made again at once.
      if (status === "rejected") watch.retryAt = Date.now() + RETRY_MS;
      else watch.hasNews = true;
      if (this.#watches.get(team) === watch) this.#onNews();
    });
  }
}
