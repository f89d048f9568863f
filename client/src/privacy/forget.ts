import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { BatonError, hasCode } from "@baton/shared/errors";
import { randomId } from "@baton/shared/ids";
import type { Project } from "@baton/shared/records/parts";
import { LANES } from "@baton/shared/wire/envelope";
import { isJoined } from "../account/link.ts";
import { checkAgentName } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { catchUp } from "../capture/catch-up.ts";
import { realPath } from "../git/project.ts";
import {
  compareProjects,
  formatProject,
  hasSameDirectoryId,
  sameProject,
} from "../git/project-identity.ts";
import { lookUp } from "../sessions/lookup.ts";
import { createStrictFilter, type ProjectFilter } from "../sessions/project-filter.ts";
import type { Store } from "../store/store.ts";
import { online } from "../sync/online.ts";
import { pull } from "../sync/pull.ts";
import { sendPending, syncUrgent } from "../sync/sync.ts";
import { syncTeams } from "../sync/teams.ts";
import {
  activeExclusions,
  createDeletionFilter,
  type Exclusion,
  findExclusion,
  type InProject,
  PROJECT_KINDS,
} from "./exclusions.ts";
import {
  getProjectArgument,
  listDistinctProjects,
  selectProjectByPath,
  selectProjects,
} from "./project-selection.ts";
import { extendExclusions, refreshCheckouts } from "./remote-changes.ts";

export interface Filter {
  id?: string | undefined;
  agent?: string | undefined;
  /** A project's root directory, name or id. */
  project?: string | undefined;
  olderThan?: number | undefined;
}

/** What a deletion would take. */
export type Loss = ReturnType<typeof lossOf>;
export type Confirm = (loss: Loss) => Promise<void>;

interface Criteria {
  /** Only records from before this time are deleted. */
  cutoff?: number | undefined;
  /** The descriptions that were selected, and the filter that was made of them. */
  selection?: { projects: Project[]; filter: ProjectFilter } | undefined;
}

/** Projects that may be the selected one, and that the deletion therefore names but leaves. */
function listSkippedCandidates(store: Store, selection: Criteria["selection"]) {
  if (!selection) return [];
  const candidates = store.projects
    .byLastUse()
    .filter(
      (project) =>
        !selection.filter(project) &&
        selection.projects.some((selected) => compareProjects(selected, project) === "candidate"),
    );
  return listDistinctProjects(store, candidates).map((project) => ({
    id: getProjectArgument(store, project),
    description: formatProject(project),
  }));
}

function lossOf(store: Store, doomed: InProject[], { cutoff, selection }: Criteria) {
  const { records, sources, sessions: index } = store;
  const named = doomed.filter(({ kind }) => kind === "session").map(({ id }) => id);
  const sessions = [...new Set([...named, ...named.flatMap(index.descendantsOf)])].flatMap(
    (id) => records.get(id, "session") ?? [],
  );
  const all = [
    ...doomed,
    ...sessions.flatMap(({ id }) => records.ofSession(id, "handoff", "observation")),
  ];
  const countOf = (kind: InProject["kind"]) =>
    new Set(all.filter((record) => record.kind === kind).map(({ id }) => id)).size;
  const bytesOf = (some: typeof sessions) =>
    some
      .flatMap(({ id }) => records.ofSession(id, "range"))
      .reduce((sum, { length }) => sum + length, 0);
  const onlyInBaton = sessions.filter(
    ({ id }) =>
      !sources
        .transcripts(id)
        .some(({ path }) => [path, `${path}.zst`, path.replace(/#[^#]*$/, "")].some(existsSync)),
  );
  return {
    sessions: sessions.length,
    observations: countOf("observation"),
    memories: countOf("memory"),
    handoffs: countOf("handoff"),
    checkpoints: countOf("checkpoint"),
    bytes: bytesOf(sessions),
    /** Every project that loses a record, under each of its paths and primary remotes. */
    projects: [...new Set([...doomed, ...sessions].map(({ project }) => formatProject(project)))],
    skippedProjects: listSkippedCandidates(store, selection),
    cutoff: cutoff === undefined ? null : new Date(Math.max(0, cutoff)).toISOString(),
    titles: sessions.slice(0, 10).map(({ title }) => title),
    /** Sessions whose agent has no transcript of them on this machine. */
    onlyCopy: { sessions: onlyInBaton.length, bytes: bytesOf(onlyInBaton) },
  };
}

function matching({ records }: Store, test: (record: InProject) => boolean): InProject[] {
  return PROJECT_KINDS.flatMap((kind) => records.newest(kind).filter(test).toArray());
}

/** So that the question covers what other devices made, and what the agents wrote a moment ago. */
async function gatherEverything(baton: Baton): Promise<void> {
  if (isJoined(baton)) {
    await online(baton, async (link) => {
      for (const lane of LANES) await pull(baton, link, lane);
      await syncTeams(baton, link, LANES);
    });
  }
  await catchUp(baton);
}

/** Sends deletions and rules ahead of any backlog. True once the server is known to have them. */
const deliver = async (baton: Baton) => (await sendPending(baton, { lanes: ["urgent"] })) === null;

async function resolveSelection(baton: Baton, value: string) {
  const projects = await selectProjects(baton, value);
  await refreshCheckouts(
    baton,
    projects.map(({ rootCommit }) => rootCommit),
  );
  const filters = projects.map((project) => createStrictFilter(baton.store, project));
  return { projects, filter: (project: Project) => filters.some((filter) => filter(project)) };
}

/** Deletes on every device and on the server, for ever. The agents' own files are not touched. */
export async function forget(baton: Baton, filter: Filter, confirm: Confirm) {
  const { store } = baton;
  const { id, agent, project, olderThan } = filter;
  const filters = [agent, project, olderThan].filter((value) => value !== undefined);
  if (filters.length > 0 === (id !== undefined) || filters.includes("")) {
    throw new BatonError(
      "usage",
      "Give either an id, or any of --agent, --project and --older-than.",
    );
  }
  checkAgentName(agent);
  await gatherEverything(baton);

  const selection = project === undefined ? undefined : await resolveSelection(baton, project);
  const cutoff = olderThan === undefined ? undefined : baton.now() - olderThan;
  const doomed =
    id === undefined
      ? matching(
          store,
          (record) =>
            (!agent || ("agent" in record && record.agent === agent)) &&
            (!selection || selection.filter(record.project)) &&
            (cutoff === undefined || record.at < cutoff),
        )
      : [(await lookUp(baton, id, "session", "handoff", "observation", "memory")).record];
  const loss = lossOf(store, doomed, { cutoff, selection });
  if (doomed.length === 0) return { ...loss, delivered: true };
  await confirm(loss);
  store.transaction(() => {
    for (const record of doomed) store.records.forget(record.id);
  });
  return { ...loss, delivered: await deliver(baton) };
}

/** `path` is the root directory or the id of the project to keep out. */
export async function exclude(
  baton: Baton,
  path: string,
  { keepPast }: { keepPast: boolean },
  confirm: (loss: Loss, project: Project) => Promise<void>,
) {
  const { store } = baton;
  await gatherEverything(baton);
  const selected = await selectProjectByPath(baton, path);
  // Only rules from 0.2.0 and earlier lack the field.
  const project = { ...selected, directoryId: selected.directoryId ?? null };
  // A remote that changed before this rule existed must not extend it.
  await refreshCheckouts(baton, [project.rootCommit]);
  await extendExclusions(baton);
  const filter = createDeletionFilter(store, project);
  const doomed = keepPast ? [] : matching(store, (record) => filter(record.project));
  const loss = lossOf(store, doomed, { selection: { projects: [project], filter } });
  await confirm(loss, project);
  const earlier = rulesFor(store, project);
  const rule: Exclusion = {
    kind: "exclusion",
    id: randomId(),
    at: baton.now(),
    project,
    covers: keepPast ? "future" : "all",
  };
  store.transaction(() => {
    for (const { id } of earlier.length > 0 ? earlier : [rule])
      store.records.revise({ ...rule, id });
    for (const record of doomed) store.records.forget(record.id);
  });
  return { ...loss, project: project.name, delivered: await deliver(baton) };
}

const rulesFor = (store: Store, project: Project) =>
  activeExclusions(store).filter((rule) => sameProject(rule.project, project));

/** The rules of the project at `path`, else those that `status` lists under that path. */
async function selectRules(baton: Baton, path: string): Promise<Exclusion[]> {
  const { store } = baton;
  const directory = realPath(resolve(baton.cwd, path));
  const atPath = activeExclusions(store).filter(({ project }) =>
    [directory, path].includes(project.folder),
  );
  const project = await selectProjectByPath(baton, path).catch((error: unknown) => {
    if (atPath[0] && hasCode(error, "usage")) return atPath[0].project;
    throw error;
  });
  const rules = [rulesFor(store, project), atPath].find(({ length }) => length > 0);
  if (rules) return rules;
  const blocking = findExclusion(store, project)?.project;
  throw new BatonError(
    "failed",
    blocking
      ? `No rule names ${project.name}. It is kept out by the rule for ${formatProject(blocking)}: give that directory to lift it.`
      : `No rule names ${project.name}. \`baton status\` lists the excluded directories.`,
  );
}

/** Lets new work in again. What was erased stays erased. */
export async function liftExclusion(baton: Baton, path: string) {
  const { store } = baton;
  if (isJoined(baton)) await syncUrgent(baton);
  await extendExclusions(baton);
  const selected = await selectRules(baton, path);
  // A directory has one rule for each remote that it has had.
  const rules = activeExclusions(store).filter(({ id, project }) =>
    selected.some((rule) => rule.id === id || hasSameDirectoryId(rule.project, project)),
  );
  store.transaction(() => {
    for (const rule of rules) store.records.revise({ ...rule, at: baton.now(), covers: "none" });
  });
  return { project: selected[0]?.project.name ?? path, delivered: await deliver(baton) };
}
