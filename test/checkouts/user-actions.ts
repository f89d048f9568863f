// What a person does to a checkout between Baton's commands.
import {
  appendFileSync,
  chmodSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { write } from "../support/machine.ts";
import type { Random } from "../support/random.ts";
import { type Device, PATHS } from "./device.ts";
import { readFiles } from "./observation.ts";

export interface ActionContext {
  device: Device;
  random: Random;
  createToken(): string;
}

interface Action {
  weight: number;
  /** Which of the tokens that it removes the user means to delete. Those of a branch that is left are not. */
  deletes?: "files" | "files-and-commits";
  /** Returns a description for the trace. */
  run(context: ActionContext): string;
}

const BRANCHES = ["main", "feature", "feature/nested", "other"];
const IGNORE_PATTERNS = [".env", "notes/", "*.flt", "y/", "d", "x/sub"];
const OVER_CHECKPOINT_LIMIT = 10_000_001;
const OVER_HANDOFF_LIMIT = 50_000_001;

const ROT13 = "tr a-zA-Z n-za-mN-ZA-M";
/** Clean and smudge commands: reversible, lossy, and failing on the way in or out. */
const FILTERS = [
  [ROT13, ROT13],
  ["tr -d z", "cat"],
  ["false", "cat"],
  ["cat", "false"],
  ["cat", "cat"],
];

function runGit({ device }: ActionContext, ...args: string[]): string {
  return `git ${args.join(" ")}${device.tryGit(...args) === null ? " (refused)" : ""}`;
}

/** Clears whatever stands where `path` and its directories go. */
function preparePath({ device }: ActionContext, path: string): string {
  const file = join(device.root, path);
  const parent = lstatSync(dirname(file), { throwIfNoEntry: false });
  if (parent && !parent.isDirectory()) rmSync(dirname(file));
  if (!lstatSync(file, { throwIfNoEntry: false })?.isFile())
    rmSync(file, { recursive: true, force: true });
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

function pickFile({ device, random }: ActionContext): string {
  const files = Object.keys(readFiles(device.root)).filter((path) => PATHS.includes(path));
  return random.pick(files.length > 0 ? files : PATHS);
}

function writeLine(context: ActionContext, replaces: boolean): string {
  const path = context.random.pick(PATHS);
  const file = preparePath(context, path);
  const line = `${context.createToken()} lazy${context.random.pick(["\n", "\n", "\r\n"])}`;
  const isLarge = (lstatSync(file, { throwIfNoEntry: false })?.size ?? 0) > 1000;
  if (replaces || isLarge) write(file, line);
  else appendFileSync(file, line);
  return `${replaces ? "write" : "append"} ${path} ${JSON.stringify(line)}`;
}

/** Large files are never staged, which would only make the seed slow. */
function stageAll(context: ActionContext): string {
  const files = Object.entries(readFiles(context.device.root));
  const large = files.filter(([, description]) => Number(description.split(" ")[1]) > 100_000);
  return runGit(context, "add", "-A", "--", ".", ...large.map(([path]) => `:!${path}`));
}

export const USER_ACTIONS: Action[] = [
  { weight: 10, deletes: "files", run: (context) => writeLine(context, false) },
  { weight: 4, deletes: "files", run: (context) => writeLine(context, true) },
  {
    weight: 3,
    deletes: "files",
    run(context) {
      const path = pickFile(context);
      rmSync(preparePath(context, path), { force: true });
      return `delete ${path}`;
    },
  },
  {
    weight: 2,
    deletes: "files",
    run(context) {
      const path = pickFile(context);
      const file = preparePath(context, path);
      appendFileSync(file, `${context.createToken()}\n`);
      const [description, change] = context.random.pick([
        ["chmod +x", () => chmodSync(file, 0o755)],
        ["rename to café.txt", () => renameSync(file, preparePath(context, "café.txt"))],
        ["replace with a symlink", () => [rmSync(file), symlinkSync(context.createToken(), file)]],
        ["grow past a handoff's limit", () => truncateSync(file, OVER_HANDOFF_LIMIT)],
        ["grow past a checkpoint's limit", () => truncateSync(file, OVER_CHECKPOINT_LIMIT)],
      ] as const);
      change();
      return `${path}: ${description}`;
    },
  },
  { weight: 2, run: stageAll },
  {
    weight: 2,
    run(context) {
      const command = context.random.pick([
        ["add", "-N"],
        ["rm", "-q", "--cached"],
        ["update-index", "--assume-unchanged"],
        ["update-index", "--skip-worktree"],
      ]);
      return runGit(context, ...command, "--", pickFile(context));
    },
  },
  {
    weight: 3,
    run: (context) => `${stageAll(context)}; ${runGit(context, "commit", "-qm", "Change")}`,
  },
  {
    weight: 2,
    deletes: "files-and-commits",
    run(context) {
      const command = context.random.pick([
        ["commit", "-q", "--amend", "-m", "Amended"],
        ["rebase", "-q", "--autostash", "origin/main"],
        ["rebase", "-q", "--autostash", "--force-rebase", "HEAD~1"],
        ["reset", "-q", "--hard", "HEAD~1"],
        ["reset", "-q", "--hard"],
        ["stash", "-q", "-u"],
      ]);
      const description = runGit(context, ...command);
      if (command[0] === "rebase") context.device.tryGit("rebase", "--abort");
      return description;
    },
  },
  {
    weight: 2,
    run(context) {
      const branch = context.random.pick(BRANCHES);
      const args = context.random.pick([["-c", branch], ["-c", branch], [branch], ["--detach"]]);
      return runGit(context, "switch", "-q", "--no-overwrite-ignore", ...args);
    },
  },
  {
    weight: 2,
    run(context) {
      const branch = context.random.pick(BRANCHES.slice(1));
      const origin = join(dirname(context.device.machine.home), "origin.git");
      const command = context.random.pick([
        ["push", "-q", "origin", "HEAD"],
        ["push", "-q", "--force", "origin", "HEAD"],
        ["fetch", "-q"],
        ["-C", origin, "branch", "-D", branch],
      ]);
      return runGit(context, ...command).replace(origin, "origin.git");
    },
  },
  {
    weight: 4,
    run({ device, random }) {
      const file = random.pick([".gitignore", ".git/info/exclude"]);
      const patterns = IGNORE_PATTERNS.filter(() => random.below(3) === 0);
      write(join(device.root, file), patterns.map((pattern) => `${pattern}\n`).join(""));
      return `${file}: ${patterns.join(" ")}`;
    },
  },
  {
    weight: 2,
    // Git deletes a directory that leaves the cone if it has only ignored files.
    deletes: "files",
    run(context) {
      const cone = context.random.pick(["x", "y", "x/sub", null]);
      return runGit(context, "sparse-checkout", ...(cone ? ["set", "--cone", cone] : ["disable"]));
    },
  },
  {
    weight: 2,
    run({ device, random }) {
      const [clean, smudge] = random.pick(FILTERS);
      write(join(device.root, ".git/info/attributes"), "*.flt filter=test\n");
      const settings = `[filter "test"]\nclean = ${clean}\nsmudge = ${smudge}\nrequired = true\n`;
      appendFileSync(join(device.root, ".git/config"), settings);
      return `filter: clean ${clean}, smudge ${smudge}`;
    },
  },
  {
    weight: 2,
    run(context) {
      const [key, value] = context.random.pick([
        ["core.autocrlf", "true"],
        ["core.autocrlf", "input"],
        ["core.fileMode", "false"],
        ["submodule.recurse", "true"],
      ] as const);
      return runGit(context, "config", key, value);
    },
  },
];
