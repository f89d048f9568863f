import { BatonError, hasCode } from "@baton/shared/errors";
import { ITEM_FORMAT } from "@baton/shared/records/shared-items";
import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import type { TeamProgress } from "../store/settings.ts";
import type { Store } from "../store/store.ts";
import { openTeam, type TeamLink } from "./link.ts";
import type { Membership } from "./memberships.ts";
import { applyOptIns } from "./opt-ins.ts";
import { publish } from "./publish.ts";
import { prepare } from "./receive.ts";
import { type Incoming, openItem } from "./sealing.ts";

const ATTEMPTS = 4;

export const progressIn = ({ settings }: Store, team: string): TeamProgress =>
  settings.get(`progress:${team}`) ?? { cursors: {} };

/** One team's trouble is noted and holds up nothing else. `link` is null if there was any, or if this person is out. */
export async function exchangeWith(
  baton: Baton,
  account: Link,
  membership: Membership,
  lanes: readonly Lane[],
) {
  const { store } = baton;
  const { team } = membership;
  const moved = { pushed: 0, pulled: 0 };
  for (let attempt = 1; ; attempt++) {
    try {
      const link = await openTeam(baton, account, membership);
      for (const lane of lanes) moved.pulled += await pullTeam(baton, link, lane);
      if (lanes.length === 0) return { ...moved, link };
      // Without the bulk lane, what another device has shared would be sent again.
      if (lanes.includes("bulk")) applyOptIns(baton, team);
      const { written, trouble } = await publish(baton, link);
      moved.pushed += written.urgent + written.bulk;
      // A share counts as sent only once the cursor has passed it.
      for (const lane of LANES)
        if (written[lane] > 0) moved.pulled += await pullTeam(baton, link, lane);
      store.settings.set(`trouble:${team}`, trouble);
      return { ...moved, link };
    } catch (error) {
      if (hasCode(error, "history_mismatch")) {
        store.transaction(() => {
          store.settings.set(`progress:${team}`, { cursors: {} });
          store.published.doubt(team);
        });
      }
      if (attempt < ATTEMPTS && hasCode(error, "history_mismatch", "chain_changed")) continue;
      const isTheTeams = hasCode(
        error,
        "not_in_team",
        "history_mismatch",
        "chain_changed",
        "failed",
        "bad_statement",
        "too_large",
        "code_expired",
        "code_unknown",
      );
      if (!(error instanceof BatonError) || !isTheTeams) throw error;
      store.settings.set(`trouble:${team}`, error.code === "not_in_team" ? null : error.message);
      return { ...moved, link: null };
    }
  }
}

/** Reads a lane to its end. Taking an item twice changes nothing, so the cursor moves after each page. */
async function pullTeam(baton: Baton, link: TeamLink, lane: Lane): Promise<number> {
  const { store } = baton;
  const team = link.roster.id;
  const canRead = `${Object.keys(link.keyring.keys).length} keys, format ${ITEM_FORMAT}`;
  const { skippedWith = canRead } = progressIn(store, team);
  if (skippedWith !== canRead) store.settings.set(`progress:${team}`, { cursors: {} });

  let pulled = 0;
  for (let more = true; more;) {
    const from = progressIn(store, team).cursors[lane] ?? null;
    const page = await link.api.call("pull", {
      digest: link.digest,
      lane,
      cursor: from,
      receipts: [],
    });
    more = page.more;
    if (page.cursor?.token === from?.token) break;
    const opened = await Promise.all(page.envelopes.map((envelope) => openItem(link, envelope)));
    const items = opened.filter((one): one is Incoming => one !== null && one !== "later");
    const steps: (() => void)[] = [];
    // A handoff comes before the word that someone took it.
    for (const incoming of items.sort(
      (a, b) => Number(a.item.type === "taking") - Number(b.item.type === "taking"),
    )) {
      const step = await prepare(baton, link, incoming);
      if (!step) continue;
      if (incoming.author.id !== link.self.id) pulled++;
      // Sessions are large, so they are not held until the page ends.
      if ("story" in incoming.item) store.transaction(step);
      else steps.push(step);
    }
    store.transaction(() => {
      for (const step of steps) step();
      const progress = progressIn(store, team);
      if (progress.cursors[lane]?.token !== from?.token) return;
      const cursors = { ...progress.cursors, [lane]: page.cursor };
      store.settings.set(`progress:${team}`, {
        ...progress,
        cursors,
        ...(opened.includes("later") && { skippedWith: canRead }),
      });
    });
  }
  return pulled;
}
