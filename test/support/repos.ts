import { hash } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Machine, write } from "./machine.ts";

export function commit(
  machine: Machine,
  repo: string,
  files: Record<string, string | Buffer>,
  message = "Change",
): string {
  for (const [name, content] of Object.entries(files)) write(join(repo, name), content);
  machine.git(repo, "add", "--", ...Object.keys(files));
  machine.git(repo, "commit", "-qm", message);
  return machine.git(repo, "rev-parse", "HEAD");
}

export function initRepo(machine: Machine, relative: string): string {
  const repo = machine.path(relative);
  mkdirSync(repo, { recursive: true });
  machine.git(repo, "init", "-q");
  return repo;
}

/** One project with a remote, checked out at another path on each machine. */
export function sharedRepo(a: Machine, b: Machine, paths = ["shop", "src/shop-b"]) {
  const origin = join(dirname(a.home), "shop.git");
  a.git(a.home, "init", "-q", "--bare", origin);
  const [pathA = "", pathB = ""] = paths;
  const onA = initRepo(a, pathA);
  commit(
    a,
    onA,
    {
      "README.md": `# Shop\n\n${origin}\n`,
      "cart.js": "export const cart = [];\n",
      ".gitignore": ".env\n",
    },
    "Start",
  );
  a.git(onA, "remote", "add", "origin", origin);
  a.git(onA, "push", "-qu", "origin", "main");
  b.git(b.home, "clone", "-q", origin, b.path(pathB));
  return { origin, onA, onB: b.path(pathB) };
}

/** Every file below a folder, read without git: its content's hash, and its mode or target. */
export function filesIn(folder: string, skip = /^\.git($|\/)/): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => !skip.test(name),
  );
  return Object.fromEntries(
    names.flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isSymbolicLink()) return [[name, `-> ${readlinkSync(path)}`]];
      return stats.isFile()
        ? [[name, `${stats.mode & 0o100 ? "x" : "-"} ${hash("sha1", readFileSync(path))}`]]
        : [];
    }),
  );
}

export function gitState(machine: Machine, repo: string) {
  const status = machine.git(
    repo,
    "--no-optional-locks",
    "status",
    "--porcelain=v2",
    "--branch",
    "-uall",
  );
  return {
    head: /branch\.oid (.*)/.exec(status)?.[1],
    index: machine.git(repo, "ls-files", "--stage"),
    changes: status.split("\n").filter((line) => !line.startsWith("#")),
    files: filesIn(repo),
  };
}

/** `gitState`, with the refs, settings, worktrees and sibling directories that a resume can change. */
export function readRepositoryState(machine: Machine, repo: string) {
  return {
    ...gitState(machine, repo),
    refs: machine.git(repo, "for-each-ref"),
    config: machine.git(repo, "config", "--local", "--list"),
    worktrees: machine.git(repo, "worktree", "list", "--porcelain"),
    siblings: readdirSync(dirname(repo)),
    indexFiles: readdirSync(join(repo, ".git")).filter((name) => name.startsWith("index")),
  };
}
