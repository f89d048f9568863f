import type { Baton } from "../baton.ts";
import { contestedHandoffs } from "../handoff/standing.ts";
import { membershipsOf } from "../teams/memberships.ts";
import { sizeText } from "../text.ts";

/** What a person should hear of, although syncing goes on. */
export function noticesOf({ store, now }: Baton): string[] {
  const { settings } = store;
  const teams = membershipsOf(store).map(({ team }) => ({
    team,
    name: settings.get(`team:${team}`)?.name ?? "",
  }));
  function nearlyFull(space: string | undefined, who: string, next: string): string[] {
    const usage = settings.get(`nearlyFull:${space}`);
    return usage
      ? [
          `${who} ${Math.floor((100 * usage.bytes) / usage.quota)}% of a quota of ${sizeText(usage.quota)} on the server. ${next}, or ask the admin for more.`,
        ]
      : [];
  }
  return [
    ...nearlyFull(
      settings.get("account")?.space,
      "You use",
      "Free some with `baton forget --older-than 90d`",
    ),
    ...teams.flatMap(({ team, name }) => [
      ...nearlyFull(team, `Team ${name} uses`, "Withdraw some shares"),
      ...[settings.get(`trouble:${team}`) ?? []].flat(),
    ]),
    ...(teams.length > 0 ? contestedHandoffs(store, now()) : []),
  ];
}
