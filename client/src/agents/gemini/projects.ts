import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "@baton/shared/ids";
import { foldersIn, objectAt, textAt } from "../common/files.ts";
import { asObject, asText } from "../common/json.ts";

export const ROOT_MARKER = ".project_root";

export const projectHash = (cwd: string): string => sha256(cwd);
export const spelledForGemini = (cwd: string): string =>
  process.platform === "win32" ? cwd.toLowerCase() : cwd;

const registryIn = (home: string) => asObject(objectAt(join(home, "projects.json"))?.projects);
const markedCwd = (project: string) => textAt(join(project, ROOT_MARKER)).trim();

/** The working folder that a folder in `tmp` stands for. Old ones are named by its hash. */
export function cwdOfProject(project: string): string {
  const name = basename(project);
  return (
    markedCwd(project) ||
    (Object.entries(registryIn(dirname(dirname(project)))).find(
      ([cwd, slug]) => slug === name || projectHash(cwd) === name,
    )?.[0] ??
      "")
  );
}

/**
 * The folder in `tmp` for a working folder, or a free name for one. Gemini CLI adopts a folder by
 * its marker, so `projects.json` need not be edited.
 */
export function projectFor(home: string, folder: string): string {
  const cwd = spelledForGemini(folder);
  const registry = registryIn(home);
  const at = (slug: string) => join(home, "tmp", slug);
  const listed = asText(registry[cwd]);
  if (/^[\w-]+$/.test(listed) && [cwd, ""].includes(markedCwd(at(listed)))) return at(listed);
  const marked = foldersIn(join(home, "tmp")).find((project) => markedCwd(project) === cwd);
  if (marked) return marked;

  const name =
    basename(cwd)
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "project";
  for (let n = 0; ; n++) {
    const slug = n === 0 ? name : `${name}-${n}`;
    const isTaken = [at(slug), join(home, "history", slug)].some(existsSync);
    if (!isTaken && !Object.values(registry).includes(slug)) return at(slug);
  }
}
