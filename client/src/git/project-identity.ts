// Decides whether two descriptions are one project. Pure: no filesystem, git or store.
import type { Project } from "@baton/shared/records/parts";
import { isExactSlug, slugKey } from "../agents/common/slug.ts";

/** A `candidate` may be the same project. Nothing is written or deleted on it without confirmation. */
export type ProjectMatch = "same" | "candidate" | "different";

export const hasIdentity = ({ remotes, rootCommit, declared }: Project): boolean =>
  remotes.length > 0 || rootCommit !== null || declared !== null;

/** True for a description that is only a name or a path's slug, such as an import's. */
export const isNameOnly = (project: Project): boolean =>
  project.folder === "" && !hasIdentity(project);

/** Equal for the SSH and HTTPS forms of a URL, with or without a user, a port or `.git`. */
export function normalizeRemote(remote: string): string {
  const location = remote.replace(/^file:\/\//, "");
  const hosted = /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?([\w.-]{2,})(?::\d+\/|:\/?|\/)(.+)$/i.exec(
    location,
  );
  const key = hosted ? `${hosted[1]}/${hosted[2]}`.toLowerCase() : location;
  return key.replace(/\/*(\.git)?\/*$/, "");
}

/** Maps `E:\App` to WSL's `/mnt/e/App`. Letter case is otherwise kept. */
const normalizePath = (path: string) =>
  path.replace(
    /^([a-z]):[\\/](.*)/is,
    (_, drive: string, rest: string) => `/mnt/${drive.toLowerCase()}/${rest.replaceAll("\\", "/")}`,
  );

export const hasSamePath = (a: Project, b: Project): boolean =>
  a.folder !== "" && normalizePath(a.folder) === normalizePath(b.folder);

export const hasSameDirectoryId = (a: Project, b: Project): boolean =>
  Boolean(a.directoryId) && a.directoryId === b.directoryId;

/** The values that another project's `sameAs` holds once `project` is confirmed as that project. */
export function getIdentityKeys({
  remotes: [primary],
  directoryId,
  rootCommit,
}: Project): string[] {
  const keys = [
    ...(primary ? [`remote:${normalizeRemote(primary)}`] : []),
    ...(directoryId ? [`directory:${directoryId}`] : []),
  ];
  return keys.length === 0 && rootCommit ? [`commit:${rootCommit}`] : keys;
}

const hasConfirmed = ({ sameAs }: Project, other: Project) =>
  sameAs !== undefined && getIdentityKeys(other).some((key) => sameAs.includes(key));

/** Whether `clone`'s primary remote is the directory of `source`, as a local path or over SSH. */
function isCloneOf({ remotes: [primary] }: Project, source: Project): boolean {
  if (!primary || !source.folder) return false;
  const path = primary.replace(/^(ssh:\/\/[^/]+|[^/\\:]{2,}:(?!\/\/))/, "");
  return normalizePath(normalizeRemote(path)) === normalizePath(normalizeRemote(source.folder));
}

/** Only primary remotes identify: clones of a template, and forks, share a secondary one. */
function compareRemotes(a: Project, b: Project): ProjectMatch {
  const [keysA, keysB] = [a.remotes.map(normalizeRemote), b.remotes.map(normalizeRemote)];
  if (!keysA.some((key) => keysB.includes(key))) return "different";
  return keysA.includes(keysB[0] ?? "") && keysB.includes(keysA[0] ?? "") ? "same" : "candidate";
}

/** Releases up to 0.2.0 recorded no `directoryId`, so the path has to stand in for it. */
const isSameDirectory = (a: Project, b: Project) =>
  hasSameDirectoryId(a, b) ||
  (hasSamePath(a, b) &&
    (a.directoryId === undefined ||
      b.directoryId === undefined ||
      a.directoryId === b.directoryId));

function compareName({ name }: Project, other: Project): ProjectMatch {
  if (name === "") return "different";
  if (name === other.name) return isNameOnly(other) ? "same" : "candidate";
  if (other.folder === "") return "different";
  if (isExactSlug(name, other.folder)) return "same";
  const isSlug = /^[\w-]+$/.test(name) || slugKey(name) !== "";
  return isSlug && slugKey(name) === slugKey(other.folder) ? "candidate" : "different";
}

/** Symmetric. The first rule that applies decides. */
export function compareProjects(a: Project, b: Project): ProjectMatch {
  if (a.declared && b.declared) return a.declared === b.declared ? "same" : "different";
  if (isNameOnly(a)) return compareName(a, b);
  if (isNameOnly(b)) return compareName(b, a);

  const remoteMatch = compareRemotes(a, b);
  if (remoteMatch === "same") return "same";
  if (a.rootCommit && b.rootCommit && a.rootCommit !== b.rootCommit)
    return hasSameDirectoryId(a, b) ? "candidate" : remoteMatch;
  if (hasSameDirectoryId(a, b) || hasConfirmed(a, b) || hasConfirmed(b, a)) return "same";

  const remoteCount = Number(a.remotes.length > 0) + Number(b.remotes.length > 0);
  if (a.rootCommit && b.rootCommit) {
    if (isSameDirectory(a, b) || isCloneOf(a, b) || isCloneOf(b, a)) return "same";
    const isLegacy = a.directoryId === undefined || b.directoryId === undefined;
    return remoteCount === 0 && (isLegacy || a.name === b.name) ? "same" : "candidate";
  }
  if (hasSamePath(a, b)) return isSameDirectory(a, b) && remoteCount < 2 ? "same" : "candidate";
  const isWorktree = a.worktreeOf === b.folder || b.worktreeOf === a.folder;
  return isWorktree ? "candidate" : remoteMatch;
}

/** The match that writing, deleting and sharing require. */
export const sameProject = (a: Project, b: Project): boolean => compareProjects(a, b) === "same";

/** The match for listings, which adds the candidates that their remotes do not tell apart. */
export function isListedTogether(a: Project, b: Project): boolean {
  const match = compareProjects(a, b);
  return match === "candidate" ? !a.remotes[0] || !b.remotes[0] : match === "same";
}

/** The name, with what tells the project from another of that name. */
export function formatProject({ name, folder, remotes: [primary] }: Project): string {
  const details = [folder, primary].filter(Boolean).join(", ");
  return `${name || "no project"}${details && ` (${details})`}`;
}
