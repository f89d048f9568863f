import { hasCode } from "@baton/shared/errors";
import { makeFiltersOptional, readConfig } from "./config.ts";
import { decodePath } from "./paths.ts";
import type { Git } from "./run.ts";
import { createEntry, type Entry } from "./trees.ts";

export interface Change {
  path: string;
  kind: "tracked" | "untracked" | "conflicted";
  /** The letters of `git status`, for the index and the working tree. */
  staged: string;
  unstaged: string;
  headEntry: Entry;
  /** The index's entry, if the file's mode still equals it. */
  sameModeEntry: Entry;
  isSubmodule: boolean;
}

export interface Status {
  head: string | null;
  branch: string | null;
  upstream: string | null;
  changes: Change[];
  /** Files, and directories with a trailing `/`. Empty unless `--ignored` was passed. */
  ignoredPaths: string[];
  /** What git could not search or stat, and therefore does not list. */
  unreadablePaths: string[];
  /** Everything that git printed. */
  output: string;
}

/** How many fields come before the path in each kind of porcelain v2 entry. */
const ENTRIES = { "1": [8, "tracked"], u: [10, "conflicted"], "?": [1, "untracked"] } as const;

/** emrg keeps its conversations inside the project. They travel as sessions, not as changes. */
const AGENT_SESSIONS = /(^|\/)\.emrg\/sessions\//;

const UNREADABLE = /^(?:warning: could not open directory '(.+)'|([^:\n]+)): Permission denied$/gm;

export async function readStatus(git: Git, ...flags: string[]): Promise<Status> {
  return runStatus(git, flags).catch(async (error: unknown) => {
    if (!hasCode(error, "failed")) throw error;
    return runStatus(git.withConfig(makeFiltersOptional(await readConfig(git))), flags);
  });
}

async function runStatus(git: Git, flags: string[]): Promise<Status> {
  const { stdout, stderr } = await git
    .withEnv({ LANGUAGE: "en" })
    .run([
      "status",
      ...["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"],
      ...["--untracked-files=all", "--ignore-submodules=none", ...flags],
    ]);
  const output = stdout.toString("latin1");
  const entries = output.split("\0");
  const getHeader = (name: string) => {
    const value = entries.find((entry) => entry.startsWith(`# branch.${name} `))?.split(" ")[2];
    return !value || value === "(initial)" || value === "(detached)" ? null : decodePath(value);
  };
  const warnings = stderr.toString("latin1").matchAll(UNREADABLE);
  return {
    head: getHeader("oid"),
    branch: getHeader("head"),
    upstream: getHeader("upstream"),
    changes: entries.flatMap(parseChange),
    ignoredPaths: entries.filter((entry) => entry.startsWith("! ")).map((entry) => entry.slice(2)),
    unreadablePaths: [...new Set(warnings.map(([, directory, file]) => String(directory ?? file)))],
    output,
  };
}

function parseChange(entry: string): Change[] {
  const type = entry.charAt(0);
  if (type !== "1" && type !== "u" && type !== "?") return [];
  const [fieldCount, kind] = ENTRIES[type];
  const fields = entry.split(" ");
  const path = fields.slice(fieldCount).join(" ");
  if (kind === "untracked") {
    const change = {
      path,
      kind,
      staged: ".",
      unstaged: "?",
      headEntry: "",
      sameModeEntry: "",
      isSubmodule: false,
    };
    return AGENT_SESSIONS.test(path) ? [] : [change];
  }
  const [
    ,
    [staged = ".", unstaged = "."] = "",
    submodule = "",
    headMode = "",
    indexMode = "",
    fileMode,
  ] = fields;
  const sameModeEntry =
    kind === "tracked" && indexMode === fileMode ? createEntry(indexMode, String(fields[7])) : "";
  // A file that replaced a submodule, or the reverse, is a type change and still marked `S`.
  const isSubmodule = submodule.startsWith("S") && (kind !== "tracked" || indexMode === "160000");
  const headEntry = kind === "tracked" ? createEntry(headMode, String(fields[6])) : "";
  return [{ path, kind, staged, unstaged, headEntry, sameModeEntry, isSubmodule }];
}
