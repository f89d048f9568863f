// What makes a handoff fit to go to other people.
import { BatonError } from "@baton/shared/errors";
import { newSecret } from "@baton/shared/ids";
import { allNamed, sameName } from "@baton/shared/names";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Transcript } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { AGENT_SETTINGS, inspect, listContents, secretsIn } from "../git/inspect.ts";
import { HANDOFF_LIMITS } from "../git/limits.ts";
import { type Packed, packSnapshot } from "../git/pack.ts";
import type { Checkout } from "../git/project.ts";
import type { Git } from "../git/run.ts";
import { Scratch } from "../git/scratch.ts";
import { takeSnapshot } from "../git/snapshot.ts";
import type { CapturedState } from "../handoff/capture-state.ts";
import { type Handoff, shareOfHandoff } from "../handoff/standing.ts";
import { briefly } from "../sync/online.ts";
import { syncUrgent } from "../sync/sync.ts";
import { shellWord, someOf } from "../text.ts";
import { chooseTeam, knownTeams, noTeam } from "./choose.ts";
import { newShare, requireShareable } from "./share.ts";
import { tellStory } from "./story.ts";

const LIMITS_BETWEEN_PEOPLE = {
  ...HANDOFF_LIMITS,
  withheld: { paths: AGENT_SETTINGS, because: "as agents' settings do not go to other people" },
};

/** The one team in which every name is a teammate's, or which is itself named. */
function addressOf({ store }: Baton, names: string[], team: string | undefined) {
  const teams = team === undefined ? knownTeams(store) : [chooseTeam(store, team)];
  if (teams.length === 0) throw noTeam();
  const othersIn = ({ roster, membership }: (typeof teams)[number]) =>
    [...roster.members.values()].filter(({ id }) => id !== membership.person);
  const fitting = teams.flatMap((known) => {
    const { id, name } = known.roster;
    const found = names.map((wanted) => allNamed(othersIn(known), wanted));
    const people = [...new Set(found.flat())].sort((a, b) => a.id.localeCompare(b.id));
    if (found.every(({ length }) => length === 1))
      return [
        { team: id, name, to: people.map(({ id }) => id), names: people.map(({ name }) => name) },
      ];
    return names.every((wanted) => sameName(wanted, name))
      ? [{ team: id, name, to: null as string[] | null, names: [name] }]
      : [];
  });
  const [first] = fitting;
  // The same people in two teams are the same readers.
  if (
    first &&
    fitting.every((other) => other === first || (other.to && String(other.to) === String(first.to)))
  )
    return first;
  const choices = teams.map(
    (known) =>
      `${known.roster.name}: ${
        someOf(
          othersIn(known).map(({ name }) => name),
          20,
        ) || "nobody else yet"
      }`,
  );
  throw new BatonError(
    "failed",
    first
      ? `${names.join(" and ")} means someone else in each of ${fitting.map(({ name }) => name).join(", ")}. Add --team.`
      : `No team of yours has ${names.join(" and ")}. Name a team, or people in one: ${choices.join("; ")}.`,
  );
}

/** The reader may have no access to the remote. If they have, they can fetch these commits themselves. */
async function withholdSecretHistory(
  git: Git,
  packed: Packed,
  isRefused: (location: string) => boolean,
) {
  if (!packed.history) return;
  const found = await secretsIn(git, await listContents(git, packed.history.revisions));
  const secrets = found.filter(isRefused);
  if (secrets.length === 0) return;
  packed.history = null;
  packed.state.leftBehind.push(
    `the pushed commits, since ${someOf(secrets)} seems to hold a secret (keep their branch on the remote)`,
  );
}

export async function passageTo(
  baton: Baton,
  wanted: string[],
  options: { team?: string | undefined; allow?: string[] | undefined },
) {
  const { store } = baton;
  await briefly(baton, syncUrgent);
  const { team, to, names } = addressOf(baton, wanted, options.team);
  const isRefused = (location: string) => !options.allow?.includes(location);
  const sharesOf = ({ id }: Handoff) => store.records.ofSession(id, "share");

  return {
    names,

    /** It has no lineage, so it replaces nobody's uncommitted work. */
    async captureGitState(checkout: Checkout): Promise<CapturedState> {
      using scratch = new Scratch(baton.env);
      const snapshot = await takeSnapshot(scratch, checkout, { limits: LIMITS_BETWEEN_PEOPLE });
      const packed = await packSnapshot(snapshot, LIMITS_BETWEEN_PEOPLE, "teammate");
      const lfsFiles = packed.lfsObjects.map(({ path, blob }) => ({
        path,
        mode: "100644",
        object: blob,
        before: [],
      }));
      const found = await inspect(checkout, baton.env, packed, (git, { commits, changes }) =>
        secretsIn(git, { commits, changes: [...changes, ...lfsFiles] }),
      );
      const secrets = found.filter(isRefused);
      if (secrets.length === 0) {
        await withholdSecretHistory(snapshot.git, packed, isRefused);
        return { packed, ancestry: { follows: [] }, saveBaseline() {} };
      }
      throw new BatonError(
        "failed",
        `Nothing was handed off: there seems to be a secret in ${someOf(secrets, 20)}. Take it out, of unpushed commits too, or have git ignore the file. ` +
          `If it is no secret, add --allow ${shellWord(String(secrets[0]))}. --no-git sends only the conversation.`,
      );
    },

    async check(session: RecordOf<"session">, transcript: Transcript): Promise<void> {
      requireShareable(store, session);
      await tellStory(baton, session, transcript);
    },

    /** Call inside the handoff's transaction. It replaces the session's earlier ones to the same people. */
    share(handoff: Handoff, earlier: Handoff[]): void {
      const replaced = earlier
        .flatMap(sharesOf)
        .filter(
          (share) =>
            share.what === "handoff" && share.team === team && String(share.to) === String(to),
        );
      for (const { id } of replaced) store.records.forget(id);
      store.records.save(
        newShare(baton, {
          id: shareOfHandoff(handoff.id),
          team,
          what: "handoff",
          source: handoff.id,
          to,
          key: newSecret(),
        }),
      );
    },

    whyUndelivered(handoff: Handoff, ownReason: string | null): string | null {
      if (sharesOf(handoff).every(({ id }) => store.published.has(id))) return null;
      const cause =
        store.settings.get("lastSyncError") ??
        store.settings.get(`trouble:${team}`) ??
        ownReason ??
        "The server has not confirmed it.";
      return `${cause} It goes with a later sync.`;
    },
  };
}
export type Passage = Awaited<ReturnType<typeof passageTo>>;
