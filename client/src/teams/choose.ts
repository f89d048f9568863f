import { BatonError } from "@baton/shared/errors";
import { theOneNamed } from "@baton/shared/names";
import type { Store } from "../store/store.ts";
import { knownRoster } from "./link.ts";
import { membershipsOf } from "./memberships.ts";

/** As of the last contact with the server. */
export const knownTeams = (store: Store) =>
  membershipsOf(store)
    .map((membership) => ({ membership, roster: knownRoster(store, membership.team) }))
    .filter(({ membership, roster }) => roster.members.has(membership.person));

export const noTeam = () =>
  new BatonError(
    "failed",
    "You are in no team. `baton team create NAME` makes one, and `baton team join CODE` joins one.",
  );

/** The team with this name, or the only one. */
export function chooseTeam(store: Store, name: string | undefined) {
  const teams = knownTeams(store).map((team) => ({
    ...team,
    id: team.roster.id,
    name: team.roster.name,
  }));
  const [first, second] = teams;
  if (!first) throw noTeam();
  if (name !== undefined) return theOneNamed(teams, name, "team");
  if (!second) return first;
  throw new BatonError(
    "usage",
    `You are in several teams. Add --team with one of: ${teams.map(({ name }) => name).join(", ")}.`,
  );
}
