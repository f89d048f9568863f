// A project's opt-in becomes one share for each of its observations.
import { deriveId } from "@baton/shared/ids";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { flagsOf } from "../memory/flags.ts";
import { createStrictFilter, type ProjectFilter } from "../sessions/project-filter.ts";
import type { Store } from "../store/store.ts";
import { keptLocalTest } from "../sync/kept-local.ts";

type Observation = RecordOf<"observation">;

/** The daemon asks after every turn. Passing over this many is cheaper than writing down that it did. */
const LOOKED_AT_AGAIN = 2000;

/** Every device makes the same id, so a share that was withdrawn stays so. */
export const shareByOptIn = (rule: string, observation: string): string =>
  deriveId("share", rule, observation);

/** Tells whether an opt-in for a project takes an observation. */
export function optInTest(store: Store): (project: Project, observation: Observation) => boolean {
  const [isKeptLocal, { supersededBy }] = [keptLocalTest(store), flagsOf(store)];
  const filters = new Map<Project, ProjectFilter>();
  return (project, observation) =>
    !observation.author &&
    filters.getOrInsertComputed(project, () => createStrictFilter(store, project))(
      observation.project,
    ) &&
    !supersededBy.has(observation.id) &&
    !isKeptLocal(observation);
}

/** Looks at what was stored since it last did, or at everything after a change of opt-ins. */
export function applyOptIns({ store, now }: Pick<Baton, "store" | "now">, team: string): void {
  const { records, settings } = store;
  const rules = records.all("sharing").filter((rule) => rule.team === team);
  const swept = settings.get(`optedIn:${team}`);
  const version = rules.map(({ id }) => id).join();
  const from = swept?.rules === version ? swept.key : 0;
  if (!swept && rules.length === 0) return;
  const isQuiet =
    records.lastKey() - from < LOOKED_AT_AGAIN &&
    records.rows(from, ["observation", "share", "flag"]).next().done;
  if (isQuiet) return;

  const isTaken = optInTest(store);
  const sharesOf = (source: string) =>
    records.ofSession(source, "share").filter((share) => share.team === team);
  store.transaction(() => {
    for (const { body } of records.rows(from, ["observation", "share"])) {
      const record = JSON.parse(body) as RecordOf<"observation" | "share">;
      if (record.kind === "share") {
        // Another device made it before it heard that the opt-in had ended.
        if (record.rule && records.isErased(record.rule)) records.forget(record.id);
        continue;
      }
      const rule = rules.find(({ project }) => isTaken(project, record));
      if (!rule || sharesOf(record.id).length > 0) continue;
      const id = shareByOptIn(rule.id, record.id);
      records.save({
        kind: "share",
        id,
        at: now(),
        team,
        what: "observation",
        source: record.id,
        to: null,
        head: null,
        key: null,
        rule: rule.id,
      });
    }
    for (const source of flagsOf(store).supersededBy.keys())
      for (const { id, rule } of sharesOf(source)) if (rule) records.forget(id);
    settings.set(`optedIn:${team}`, { rules: version, key: records.lastKey() });
  });
}
