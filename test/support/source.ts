import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Machine, ROOT } from "./machine.ts";

/** The PATH as a user would have it, without the directories that npm scripts add. */
export const PATH = String(process.env.PATH)
  .split(delimiter)
  .filter((directory) => !directory.includes("node_modules"))
  .join(delimiter);

export function npm(machine: Machine, cwd: string, ...args: string[]): void {
  const network = Object.entries(process.env).filter(([name]) =>
    /proxy|cert|registry|npm_config_cache/i.test(name),
  );
  const env = { ...Object.fromEntries(network), ...machine.env, PATH };
  execFileSync("npm", [...args, "--loglevel=error", "--no-audit"], { cwd, env, stdio: "pipe" });
}

/** The working tree as a repository of its own, so that the test covers uncommitted work too. */
export function copyOfSource(machine: Machine): string {
  const source = machine.path("source");
  const listed = execFileSync(
    "git",
    ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
    { cwd: ROOT, encoding: "utf8" },
  );
  for (const name of listed.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, name), join(source, name));
  }
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Source"],
  ])
    machine.git(source, ...args);
  return source;
}
