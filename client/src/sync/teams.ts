import type { Lane } from "@baton/shared/wire/envelope";
import type { Link } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { membershipsOf } from "../teams/memberships.ts";

/** Settles each team's keys, reads these lanes, and sends what waits. Someone in no team loads none of that. */
export async function syncTeams(baton: Baton, link: Link, lanes: readonly Lane[]) {
  const moved = { pushed: 0, pulled: 0 };
  for (const membership of membershipsOf(baton.store)) {
    const { pushed, pulled } = await (await import("../teams/exchange.ts")).exchangeWith(
      baton,
      link,
      membership,
      lanes,
    );
    moved.pushed += pushed;
    moved.pulled += pulled;
  }
  return moved;
}
