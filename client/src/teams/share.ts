import { BatonError } from "@baton/shared/errors";
import { newSecret, randomId } from "@baton/shared/ids";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import { LANES } from "@baton/shared/wire/envelope";
import type { Baton } from "../baton.ts";
import { refresh } from "../capture/refresh.ts";
import { sameProject } from "../git/project.ts";
import { requireIncluded } from "../privacy/exclusions.ts";
import { requireSession, transcriptAt } from "../sessions/archive.ts";
import { branchesOf, chooseBranch } from "../sessions/branches.ts";
import { cursorAt, DEFAULT_LIMIT, iso, type ListOptions, positionOf } from "../sessions/list.ts";
import { lookUp } from "../sessions/lookup.ts";
import type { Store } from "../store/store.ts";
import { keptLocalTest } from "../sync/kept-local.ts";
import { briefly, online } from "../sync/online.ts";
import { sendPending, syncUrgent } from "../sync/sync.ts";
import { syncTeams } from "../sync/teams.ts";
import { oneLine } from "../text.ts";
import { chooseTeam } from "./choose.ts";
import { membershipsOf } from "./memberships.ts";
import { applyOptIns, optInTest, shareByOptIn } from "./opt-ins.ts";
import { tellStory } from "./story.ts";

type Share = RecordOf<"share">;
type Source = RecordOf<"observation" | "session" | "handoff">;

export const newShare = (
  { now }: Baton,
  fields: Pick<Share, "team" | "what" | "source"> & Partial<Share>,
): Share => ({
  kind: "share",
  id: randomId(),
  at: now(),
  to: null,
  head: null,
  key: null,
  rule: null,
  ...fields,
});

export function requireShareable(store: Store, source: Source): void {
  if (source.author)
    throw new BatonError(
      "failed",
      `${source.author.name} shared that, and only they can share it further.`,
    );
  requireIncluded(store, source.project);
  if (keptLocalTest(store)(source))
    throw new BatonError(
      "failed",
      `${source.project.name} is kept local, so nothing was shared. \`baton sync --include FOLDER\` lets it go.`,
    );
}

/** Sharing works offline, from what this device knows of its teams. */
async function teamFor(baton: Baton, name: string | undefined) {
  await briefly(baton, syncUrgent);
  return chooseTeam(baton.store, name);
}

/** Returns why a team has not got everything yet, if it has not. */
async function deliver(baton: Baton, teams: string[]): Promise<string | null> {
  const { store } = baton;
  // Withdrawals reach this person's other devices first, so that none of them shares it again.
  const error =
    (await sendPending(baton, { lanes: ["urgent"] })) ??
    (await online(baton, (link) => syncTeams(baton, link, LANES)));
  return (
    error?.message ??
    teams.map((team) => store.settings.get(`trouble:${team}`)).find(Boolean) ??
    null
  );
}

const titleOf = (source: Source) =>
  source.title ?? ("text" in source ? oneLine(source.text, 100) : "");

/** A session goes as far as it has come. Sharing again sends what is new. */
export async function share(
  baton: Baton,
  id: string,
  options: { team?: string | undefined; branch?: number | undefined },
) {
  const { store } = baton;
  const { roster } = await teamFor(baton, options.team);
  const { record: source } = await lookUp(baton, id, "observation", "session");
  requireShareable(store, source);
  let cargo: Partial<Share> = {};
  if (source.kind === "session") {
    const session = await requireSession(baton, source.id);
    const transcript = transcriptAt(
      store,
      chooseBranch(branchesOf(store, source.id), source.id, options.branch).tip,
    );
    await tellStory(baton, session, transcript);
    // A new key each time, since someone who has left may hold the last.
    cargo = { head: transcript.head, key: newSecret() };
  }
  const earlier = store.records
    .ofSession(source.id, "share")
    .find(({ team }) => team === roster.id);
  const made = newShare(baton, {
    team: roster.id,
    what: source.kind,
    source: source.id,
    ...cargo,
    ...(earlier && { id: earlier.id }),
  });
  store.transaction(() => store.records.revise(made));
  const reason = await deliver(baton, [roster.id]);
  const delivered = store.published.has(made.id);
  return {
    id: source.id,
    kind: source.kind,
    title: titleOf(source),
    team: roster.name,
    delivered,
    reason: delivered ? null : reason,
  };
}

/** From every team, unless one is named. */
export async function withdraw(baton: Baton, id: string, team: string | undefined) {
  const { store } = baton;
  const { records } = store;
  const { record: source } = await lookUp(baton, id, "observation", "session", "handoff");
  const teams =
    team === undefined
      ? membershipsOf(store).map(({ team }) => team)
      : [chooseTeam(store, team).id];
  const shares = records
    .ofSession(source.id, "share")
    .filter((share) => teams.includes(share.team) && share.what !== "taking");
  const isTaken = optInTest(store);
  const rules = records
    .all("sharing")
    .filter(
      (rule) =>
        teams.includes(rule.team) && source.kind === "observation" && isTaken(rule.project, source),
    );
  // Those that an opt-in would make are forgotten too, or it would share this again.
  const doomed = [
    ...shares.map(({ id }) => id),
    ...rules.map((rule) => shareByOptIn(rule.id, source.id)),
  ].filter((id) => !records.isErased(id));
  if (doomed.length === 0)
    throw new BatonError(
      "failed",
      "You have not shared that with a team that you are in. `baton shares` lists what you have.",
    );
  store.transaction(() => doomed.forEach(records.forget));
  const reason = await deliver(baton, teams);
  return {
    id: source.id,
    kind: source.kind,
    title: titleOf(source),
    delivered: reason === null,
    reason,
  };
}

/** Shares a project's observations, those so far and those to come, or withdraws them. */
export async function shareProject(
  baton: Baton,
  project: Project,
  options: { team?: string | undefined; undo?: boolean | undefined },
  confirm: (observations: number, team: string) => Promise<void>,
) {
  const { store } = baton;
  const { records } = store;
  const { roster } = await teamFor(baton, options.team);
  const rules = records
    .all("sharing")
    .filter((rule) => rule.team === roster.id && sameProject(rule.project, project));
  let observations: number;
  if (options.undo) {
    if (rules.length === 0)
      throw new BatonError(
        "failed",
        `${project.name} is not shared with ${roster.name}. \`baton shares\` lists what is.`,
      );
    const shares = records.all("share").filter(({ rule }) => rules.some(({ id }) => id === rule));
    observations = shares.length;
    store.transaction(() => {
      for (const { id } of [...rules, ...shares]) records.forget(id);
    });
  } else {
    requireIncluded(store, project);
    await refresh(baton);
    const isTaken = optInTest(store);
    const inProject = records.newest("observation", undefined, (other) =>
      sameProject(other, project),
    );
    observations = inProject
      .filter((observation) => isTaken(project, observation))
      .reduce((sum) => sum + 1, 0);
    await confirm(observations, roster.name);
    if (rules.length === 0)
      store.transaction(() =>
        records.save({
          kind: "sharing",
          id: randomId(),
          at: baton.now(),
          team: roster.id,
          project,
        }),
      );
    applyOptIns(baton, roster.id);
  }
  const reason = await deliver(baton, [roster.id]);
  return {
    project: project.name,
    team: roster.name,
    observations,
    delivered: reason === null,
    reason,
  };
}

/** What this person has shared, newest first, and the projects that share by themselves. */
export function listShares({ store }: Baton, { limit = DEFAULT_LIMIT, cursor }: ListOptions) {
  const { records, settings, published } = store;
  const nameOf = (team: string) => settings.get(`team:${team}`)?.name ?? "";
  const shares = records
    .newest("share", cursor ? positionOf(cursor) : undefined)
    .filter(({ what }) => what !== "taking")
    .take(limit + 1)
    .toArray();
  const items = shares.slice(0, limit).map(({ id, what, source, team, at }) => {
    const record = records.get(source, "observation", "session", "handoff");
    const to = record?.kind === "handoff" ? record.to : undefined;
    return {
      id: source,
      kind: what,
      title: record ? titleOf(record) : "",
      team: nameOf(team),
      to: to ?? null,
      sharedAt: iso(at),
      delivered: published.has(id),
    };
  });
  const last = shares.length > limit ? shares[limit - 1] : undefined;
  const projects = records
    .all("sharing")
    .map(({ project, team }) => ({ name: project.name, team: nameOf(team) }));
  return { items, nextCursor: last ? cursorAt(last) : null, projects };
}
