import type { BatonRecord } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import { compareProjects, sameProject } from "../git/project-identity.ts";
import type { Store } from "../store/store.ts";

/** An upload cannot be undone, so candidates are kept local too. */
const mayBeSame = (a: Project, b: Project) => compareProjects(a, b) !== "different";

/** Tells whether a record belongs to a project that this device was told not to upload. */
export function keptLocalTest(store: Store): (record: BatonRecord) => boolean {
  const kept = store.settings.get("keptLocal") ?? [];
  if (kept.length === 0) return () => false;
  const exceptions = store.settings.get("keptLocalExceptions") ?? [];
  const isKept = (project?: Project) => {
    if (!project) return false;
    const isException = exceptions.some((exception) => sameProject(exception, project));
    return kept.some((one) => (isException ? sameProject : mayBeSame)(one, project));
  };
  const sessions = new Map<string, boolean>();
  return (record) => {
    if ("project" in record && isKept(record.project)) return true;
    const session = "session" in record && record.session;
    if (!session) return false;
    if (!sessions.has(session))
      sessions.set(session, isKept(store.records.get(session, "session")?.project));
    return sessions.get(session) === true;
  };
}

export function setKeptLocal(
  store: Store,
  change: { keep?: Project[]; release?: Project[] },
): void {
  const { keep = [], release = [] } = change;
  store.transaction(() => {
    const omitChanged = (projects: Project[] = []) =>
      projects.filter(
        (project) => ![...keep, ...release].some((named) => sameProject(named, project)),
      );
    const kept = [...omitChanged(store.settings.get("keptLocal")), ...keep];
    store.settings.set("keptLocal", kept);
    store.settings.set("keptLocalExceptions", [
      ...omitChanged(store.settings.get("keptLocalExceptions")),
      ...release.filter((project) => kept.some((one) => mayBeSame(one, project))),
    ]);
    if (release.length > 0) store.outbox.retry("local");
  });
}

/** This machine's projects, with what each would upload, largest first. */
export function localProjects(store: Store) {
  const projects: { project: Project; sessions: number; bytes: number }[] = [];
  for (const { session, size } of store.sources.transcripts()) {
    const project = store.records.get(session, "session")?.project;
    if (!project) continue;
    const known = projects.find((entry) => mayBeSame(entry.project, project));
    if (!known) projects.push({ project, sessions: 1, bytes: size });
    else {
      known.sessions++;
      known.bytes += size;
    }
  }
  return projects.sort((a, b) => b.bytes - a.bytes);
}
