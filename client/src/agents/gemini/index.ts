import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { foldersIn, homeAt, sideFilesIn } from "../common/files.ts";
import { cwdOfProject } from "./projects.ts";
import { readGemini } from "./read.ts";

const projectOf = (chat: string) => dirname(dirname(chat));

export const gemini: Adapter = {
  name: "gemini",
  label: "Gemini CLI",
  variables: ["GEMINI_CLI_HOME"],
  homes: (env) => [join(homeAt(env, env.GEMINI_CLI_HOME), ".gemini")],
  movedTo: (home) => (basename(home) === ".gemini" ? { GEMINI_CLI_HOME: dirname(home) } : null),
  folders: ({ home }) => [{ folder: join(home, "tmp"), depth: 2 }],
  // Resuming an old `.json` chat carries it on in a `.jsonl` beside it.
  isTranscript: (path) =>
    /[\\/]chats[\\/][^\\/]+\.jsonl?$/.test(path) && (path.endsWith("l") || !existsSync(`${path}l`)),
  isDocument: (path) => path.endsWith(".json"),
  sideFiles: (path, { nativeId = "" }) =>
    /^[\w-]+$/.test(nativeId)
      ? sideFilesIn("subagents", join(dirname(path), nativeId), /\.jsonl$/)
      : [],
  memories: ({ home }) =>
    foldersIn(join(home, "tmp")).map((project) => ({
      folder: join(project, "memory"),
      about: () => ({ cwd: cwdOfProject(project), projectName: basename(project) }),
    })),
  nativeIdOf: (path) => basename(path).replace(/\.jsonl?$/, ""),
  describe: (path) => ({
    cwd: cwdOfProject(projectOf(path)),
    projectName: basename(projectOf(path)),
  }),
  read: readGemini,
  canContinue: (path, _facts, cwd) => cwdOfProject(projectOf(path)) === cwd,
  command: (nativeId) => ["gemini", "--resume", nativeId],
  planter: () => import("./plant.ts"),
};
