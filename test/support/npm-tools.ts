import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { getCacheDirectory } from "../../bin/cache-directory.cjs";
import { write } from "./machine.ts";

/** Installs packages once, outside the checkout. Returns the folder that holds `node_modules`. */
export function installOnce(packages: string[], ...flags: string[]): string {
  const folder = join(getCacheDirectory(), "tools", hash("sha1", packages.join()).slice(0, 12));
  const complete = join(folder, ".complete");
  if (!existsSync(complete)) {
    write(join(folder, "package.json"), "{}");
    execFileSync(
      "npm",
      ["install", "--loglevel=error", "--prefix", folder, ...flags, ...packages],
      { cwd: folder, stdio: ["ignore", 2, 2] },
    );
    write(complete, "");
  }
  return folder;
}
