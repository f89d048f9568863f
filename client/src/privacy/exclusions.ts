import { BatonError } from "@baton/shared/errors";
import { deriveId } from "@baton/shared/ids";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import { isAscii, slugKey, toSlug } from "../agents/common/slug.ts";
import { isWithin } from "../git/project.ts";
import {
  compareProjects,
  hasIdentity,
  hasSameDirectoryId,
  hasSamePath,
  isNameOnly,
  sameProject,
} from "../git/project-identity.ts";
import { createStrictFilter, type ProjectFilter } from "../sessions/project-filter.ts";
import type { Store } from "../store/store.ts";

export type Exclusion = RecordOf<"exclusion">;

/** The kinds that are a group of their own and name a project. */
export const PROJECT_KINDS = ["session", "observation", "memory", "handoff", "checkpoint"] as const;
export type InProject = RecordOf<(typeof PROJECT_KINDS)[number]>;

/** A repository's own path is not enough, since another repository can have it later or on another device. */
const isCoveredByPath = (rule: Project, project: Project) =>
  rule.folder !== "" &&
  project.folder !== "" &&
  isWithin(rule.folder, project.folder) &&
  !(hasIdentity(rule) && hasSamePath(rule, project));

/** What a rule deletes: exactly its project, and the projects below its directory. */
export function createDeletionFilter(store: Store, rule: Project): ProjectFilter {
  const isSameProject = createStrictFilter(store, rule);
  return (project) => isSameProject(project) || isCoveredByPath(rule, project);
}

/** Whether `slug` may encode a path in `directory`. `app-legacy` encodes like `app/legacy`. */
function maySlugBeWithin(directory: string, slug: string): boolean {
  if (`${slug}-`.startsWith(`${toSlug(directory)}-`)) return true;
  const key = slugKey(directory);
  return isAscii(directory) && key !== "" && slugKey(slug).startsWith(key);
}

/** True unless a known directory outside `rule`'s explains the slug better. */
function isCoveredBySlug(store: Store, rule: Project, slug: string): boolean {
  if (rule.folder === "" || !maySlugBeWithin(rule.folder, slug)) return false;
  return !store.projects
    .all()
    .some(
      ({ folder }) =>
        folder.length > rule.folder.length &&
        !isWithin(rule.folder, folder) &&
        maySlugBeWithin(folder, slug),
    );
}

/** What a rule stops from being captured: what it deletes, and what has no identity to rule that out. */
function blocksCapture(store: Store, rule: Project, project: Project): boolean {
  const match = compareProjects(rule, project);
  if (match === "same" || isCoveredByPath(rule, project) || hasSameDirectoryId(rule, project))
    return true;
  if (isNameOnly(project) && isCoveredBySlug(store, rule, project.name)) return true;
  // A rule from 0.2.0 or earlier kept out every candidate, and whatever had its path.
  if (rule.directoryId === undefined) return match === "candidate" || hasSamePath(rule, project);
  return match === "candidate" && !(hasIdentity(rule) && hasIdentity(project));
}

export const activeExclusions = ({ records }: Store): Exclusion[] =>
  records.all("exclusion").filter((rule) => rule.covers !== "none");

/** The rule that keeps `project` out, or kept its checkout out until the remote changed. */
export function findExclusion(store: Store, project: Project): Exclusion | undefined {
  const rules = activeExclusions(store);
  if (rules.length === 0) return undefined;
  const previous = store.checkouts.getPreviousDescriptions(project);
  return rules.find(
    (rule) =>
      blocksCapture(store, rule.project, project) ||
      previous.some((description) => sameProject(rule.project, description)),
  );
}

export const isExcluded = (store: Store, project: Project): boolean =>
  findExclusion(store, project) !== undefined;

export function requireIncluded(store: Store, project: Project): void {
  if (!isExcluded(store, project)) return;
  throw new BatonError(
    "failed",
    `${project.name} is excluded, so nothing was saved. \`baton exclude --undo PATH\` lets it back in.`,
  );
}

/**
 * Forgets what the rules cover and this device has not looked at yet: all of it after a new rule,
 * else what came since. Call it with the urgent lane up to date, or a lifted rule would still act.
 */
export function enforceExclusions(store: Store): void {
  const rules = activeExclusions(store).filter((rule) => rule.covers === "all");
  if (rules.length === 0) return;
  const { records, settings } = store;
  const version = deriveId(JSON.stringify(rules));
  const filters = rules.map((rule) => createDeletionFilter(store, rule.project));
  store.transaction(() => {
    const swept = settings.get("swept");
    for (const { id, body } of records.rows(swept?.rules === version ? swept.key : 0, [
      ...PROJECT_KINDS,
    ])) {
      const { project } = JSON.parse(body) as InProject;
      if (filters.some((isCovered) => isCovered(project))) records.forget(id);
    }
    settings.set("swept", { rules: version, key: records.lastKey() });
  });
}
