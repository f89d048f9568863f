import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Facts, MemoryFolder, Search, SideFile } from "../adapter.ts";
import { foldersIn, sideFilesIn } from "../common/files.ts";
import { placeOfSlug, toSlug } from "../common/slug.ts";

const SLUG_LENGTH = 200;

/** The name of the folder in which Claude Code looks for a working folder's sessions. */
export function slugOf(cwd: string): string {
  const slug = toSlug(cwd);
  if (slug.length <= SLUG_LENGTH) return slug;
  let hash = 0;
  for (let i = 0; i < cwd.length; i++) hash = (hash * 31 + cwd.charCodeAt(i)) | 0;
  return `${slug.slice(0, SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`;
}

export const nativeIdOf = (path: string): string => basename(path, ".jsonl");

export const isFiledUnder = (transcriptPath: string, cwd: string): boolean =>
  basename(dirname(transcriptPath)) === slugOf(cwd);

/** Claude Code moves a transcript to the project directory of the session's new working directory. */
export const findMoved = (transcriptPath: string, home: string): string | undefined =>
  foldersIn(join(home, "projects"))
    .map((project) => join(project, basename(transcriptPath)))
    .find((path) => existsSync(path));

/** The folders that side files live in, by the first part of a side file's name. */
export function sideFolders(transcriptPath: string, home: string) {
  return {
    session: transcriptPath.slice(0, -".jsonl".length),
    tasks: join(home, "tasks", nativeIdOf(transcriptPath)),
    plans: join(home, "plans"),
  };
}

export function sideFiles(transcriptPath: string, { memo }: Facts, home: string): SideFile[] {
  const { session, tasks, plans } = sideFolders(transcriptPath, home);
  const plan = { name: `plans/${memo.plan}.md`, path: join(plans, `${memo.plan}.md`) };
  return [
    // The copies of model requests are not part of the conversation.
    ...sideFilesIn("session", session, /\/agent-[^/]*\.jsonl$/).filter(
      ({ name }) => !name.includes("/model-calls/"),
    ),
    ...sideFilesIn("tasks", tasks).filter(({ name }) => name.endsWith(".json")),
    ...(memo.plan && existsSync(plan.path) ? [{ ...plan, isTranscript: false }] : []),
  ];
}

export const memories = ({ home }: Search): MemoryFolder[] =>
  foldersIn(join(home, "projects")).map((project) => ({
    folder: join(project, "memory"),
    about() {
      const slug = basename(project);
      const { cwd } = placeOfSlug(slug);
      // The lookup ignores non-ASCII characters, so for `/home/a/项目` it finds `/home/a`.
      return cwd?.length === slug.length ? { cwd } : { projectName: slug };
    },
  }));
