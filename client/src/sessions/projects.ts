import type { Project } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { NEWEST_FIRST } from "../store/session-index.ts";
import { createListingFilter } from "./project-filter.ts";
import { projectIdOf } from "./project-test.ts";
import { sessionView } from "./query.ts";

/** The projects that were last worked in, each under its latest description. */
export function recentProjects({ store }: Baton, limit: number) {
  const projects: Project[] = [];
  for (const project of store.projects.byLastUse()) {
    if (projects.length === limit) break;
    if (!projects.some(createListingFilter(store, project))) projects.push(project);
  }
  return projects.map((project) => ({ id: projectIdOf(project), project }));
}

export function recentWork(baton: Baton, most: { projects: number; sessions: number }) {
  const { sessions } = baton.store;
  return recentProjects(baton, most.projects).flatMap(({ id, project }) => {
    const filter = { project: createListingFilter(baton.store, project) };
    const latest = sessions.page(filter, NEWEST_FIRST, most.sessions).map(sessionView);
    return latest.length > 0
      ? [{ id, name: project.name, total: sessions.total(filter, NEWEST_FIRST), latest }]
      : [];
  });
}
