// Matches stored descriptions against a project, using what the store knows of later remote changes.
import type { Project } from "@baton/shared/records/parts";
import {
  compareProjects,
  hasSameDirectoryId,
  isListedTogether,
  sameProject,
} from "../git/project-identity.ts";
import type { Store } from "../store/store.ts";

export type ProjectFilter = (project: Project) => boolean;

/** Maps a description to the latest one of the same directory. Reads the store on first use. */
export function createLatestLookup(store: Store): (project: Project) => Project {
  let latestById: Map<Project["directoryId"], Project> | undefined;
  return (project) => {
    if (!project.directoryId) return project;
    latestById ??= new Map(
      [
        ...store.projects.all(),
        ...store.projects.byLastUse().reverse(),
        ...store.checkouts.all().map((row) => row.project),
      ].map((known) => [known.directoryId, known]),
    );
    return latestById.get(project.directoryId) ?? project;
  };
}

/** Sessions that ran in no known directory have no evidence to match, so they count as one project. */
const isUnknown = ({ name, folder }: Project) => !name && !folder;

/** For listings and search: also takes what a checkout recorded before or after its remote changed. */
export function createListingFilter(store: Store, target: Project): ProjectFilter {
  const getLatest = createLatestLookup(store);
  let ownDescriptions: Project[] | undefined;
  return (project) => {
    if (compareProjects(project, target) === "different")
      return isUnknown(project) && isUnknown(target);
    if (isListedTogether(project, target)) return true;
    ownDescriptions ??= store.projects.all().filter((known) => hasSameDirectoryId(known, target));
    return [target, ...ownDescriptions].some((own) => sameProject(getLatest(project), own));
  };
}

/**
 * For deleting and sharing. A template's clone has the template's remote at first, so a description
 * matches only if its directory's latest description does too.
 */
export function createStrictFilter(store: Store, target: Project): ProjectFilter {
  const getLatest = createLatestLookup(store);
  return (project) =>
    sameProject(project, target) &&
    (hasSameDirectoryId(project, target) ||
      sameProject(getLatest(project), target) ||
      sameProject(getLatest(project), getLatest(target)));
}
