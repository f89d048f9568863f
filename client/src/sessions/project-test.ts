// Resolves the `--project` value of a listing or search.
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { contentId } from "@baton/shared/ids";
import type { Project } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { projectHere, rootOf } from "../git/here.ts";
import { realPath } from "../git/project.ts";
import { sameProject } from "../git/project-identity.ts";
import type { Store } from "../store/store.ts";
import { createListingFilter, type ProjectFilter } from "./project-filter.ts";

/** Names one description of a project, where a name could mean several. */
export const projectIdOf = (project: Project): string => contentId(JSON.stringify(project));

export const findProjectById = ({ projects }: Store, id: string): Project | undefined =>
  /^[0-9a-f]{32}$/.test(id)
    ? projects.all().find((project) => projectIdOf(project) === id)
    : undefined;

/** Whether `value` can only be a path, because it has a separator or is `.` or `..`. */
export const isExplicitPath = (value: string): boolean =>
  basename(value) !== value || /^\.\.?$/.test(value);

/** macOS can spell an accented directory name decomposed, and a keyboard types it composed. */
export const hasName = (project: Project, name: string): boolean =>
  project.name.normalize() === name.normalize();

/** `value` is a project's directory, its name or its id. A name takes every project of that name. */
async function resolveListingFilter(baton: Baton, value: string): Promise<ProjectFilter> {
  const { store } = baton;
  const described = findProjectById(store, value);
  if (described) return createListingFilter(store, described);

  const path = resolve(baton.cwd, value);
  const root = rootOf(path);
  const isDirectory = existsSync(path) && (isExplicitPath(value) || root === realPath(path));
  if (isDirectory) return createListingFilter(store, await projectHere(baton, path));

  // A bare name never selects the repository that has a subdirectory of that name.
  const isInPlainDirectory =
    existsSync(path) && !root ? createListingFilter(store, await projectHere(baton, path)) : null;
  const isNamed = (project: Project) => hasName(project, value) || project.folder === path;
  let namedProjects: Project[] | undefined;
  return (project) => {
    if (isNamed(project) || isInPlainDirectory?.(project)) return true;
    namedProjects ??= store.projects.all().filter(isNamed);
    return namedProjects.some((named) => sameProject(named, project));
  };
}

/** The project that was named, else this one, or undefined for all. */
export const scopeOf = (
  baton: Baton,
  { all, project }: { all?: boolean | undefined; project?: string | undefined },
) => (all && project === undefined ? undefined : resolveListingFilter(baton, project ?? "."));
