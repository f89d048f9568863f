// Resolves the project that a deleting command names. Anything ambiguous is refused.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import type { Project } from "@baton/shared/records/parts";
import { statOf } from "../agents/common/files.ts";
import type { Baton } from "../baton.ts";
import { requireProjectRoot, rootOf } from "../git/here.ts";
import { realPath } from "../git/project.ts";
import { formatProject, isNameOnly, sameProject } from "../git/project-identity.ts";
import { createLatestLookup } from "../sessions/project-filter.ts";
import { findProjectById, hasName, isExplicitPath, projectIdOf } from "../sessions/project-test.ts";
import type { Store } from "../store/store.ts";

/** One description for each project among `descriptions`: its directory's latest. */
export function listDistinctProjects(store: Store, descriptions: Project[]): Project[] {
  const distinct: Project[] = [];
  for (const project of descriptions.map(createLatestLookup(store)))
    if (!distinct.some((other) => sameProject(other, project))) distinct.push(project);
  return distinct;
}

/** A `--project` value that selects exactly `project`: the id of a stored description, else its directory. */
export function getProjectArgument(store: Store, project: Project): string {
  const stored = store.projects.all().filter((known) => sameProject(known, project));
  const closest =
    stored.find((known) => projectIdOf(known) === projectIdOf(project)) ??
    stored.findLast((known) => known.folder === project.folder) ??
    stored.at(-1);
  return closest ? projectIdOf(closest) : project.folder;
}

function requireUnambiguous(store: Store, value: string, descriptions: Project[]): Project[] {
  const projects = listDistinctProjects(store, descriptions);
  if (projects.length <= 1) return projects;
  throw new BatonError(
    "usage",
    [
      `"${value}" matches ${projects.length} projects. Give one project's directory as a path, or its id:`,
      ...projects.map(
        (project) => `  ${getProjectArgument(store, project)}  ${formatProject(project)}`,
      ),
    ].join("\n"),
  );
}

/** The project with the id or root directory `value`. The directory may be deleted, or another device's. */
export async function selectProjectByPath(baton: Baton, value: string): Promise<Project> {
  const { store } = baton;
  const described = findProjectById(store, value);
  if (described) return described;
  const path = resolve(baton.cwd, value);
  if (!existsSync(path)) {
    const known = [...store.projects.all(), ...store.checkouts.all().map((row) => row.project)];
    const atPath = known.filter(({ folder }) => folder === path || folder === value);
    const [project] = requireUnambiguous(store, value, atPath);
    if (project) return project;
  }
  return requireProjectRoot(baton, value);
}

/**
 * The descriptions that a `--project` value selects. A name selects the one project that has it,
 * and the records that carry only that name. Empty if no project has it.
 */
export async function selectProjects(baton: Baton, value: string): Promise<Project[]> {
  const { store } = baton;
  const descriptions = store.projects.all();
  const named = descriptions.filter((project) => hasName(project, value));
  const path = resolve(baton.cwd, value);
  const isDirectory = statOf(path)?.isDirectory() === true;
  if (
    findProjectById(store, value) ||
    (named.length === 0 && (isDirectory || isExplicitPath(value)))
  )
    return [await selectProjectByPath(baton, value)];

  // A directory of that name competes with the name only if it is a project itself.
  const root = isDirectory ? rootOf(path) : null;
  const isProjectDirectory = root
    ? root === realPath(path)
    : isDirectory && descriptions.some(({ folder }) => folder === realPath(path));
  const contenders = [
    ...(isProjectDirectory ? [await requireProjectRoot(baton, value)] : []),
    ...named.filter((project) => !isNameOnly(project)),
  ];
  return [...requireUnambiguous(store, value, contenders), ...named.filter(isNameOnly)];
}
