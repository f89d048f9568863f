import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Env } from "../home.ts";
import type { Checkout } from "./project.ts";
import { Git } from "./run.ts";

/** Fixed, so that one state always makes the same commits, and no identity need be configured. */
const AUTHOR = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Baton"],
    [`GIT_${role}_EMAIL`, "baton@localhost"],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

/** For git commands on an index other than the checkout's own. */
export const TEMPORARY_INDEX_CONFIG = {
  "core.splitIndex": "false",
  "core.safecrlf": "false",
  "core.ignoreStat": "false",
  "index.sparse": "false",
  "submodule.recurse": "false",
};

/** Does nothing if there is no index yet. Git trusts cached stat data by the index's mtime, so that is kept. */
export function copyIndex(from: string, to: string): void {
  const stats = statSync(from, { throwIfNoEntry: false });
  if (!stats) return;
  copyFileSync(from, to);
  utimesSync(to, stats.atime, Math.floor(stats.mtimeMs) / 1000);
}

/**
 * A temporary directory for git objects and indexes. Git run through it reads the repository's
 * objects and adds none to them, so it takes no lock and writes nothing into the repository.
 */
export class Scratch implements Disposable {
  readonly directory = mkdtempSync(join(tmpdir(), "baton-git-"));
  readonly #env: Env;
  readonly #signal: AbortSignal | undefined;
  #pathCount = 0;

  constructor(env: Env, signal?: AbortSignal) {
    this.#env = env;
    this.#signal = signal;
    mkdirSync(join(this.directory, "objects"));
  }

  /** A path in the directory that nothing uses yet. */
  createPath(): string {
    return join(this.directory, String(this.#pathCount++));
  }

  /** Git in `checkout` with an index of its own: empty, or a copy of the checkout's. */
  openGit(checkout: Checkout, index: "empty" | "copy" = "empty"): Git {
    const indexPath = this.createPath();
    if (index === "copy") copyIndex(join(checkout.gitDir, "index"), indexPath);
    return this.#createGit(checkout.root, {
      GIT_INDEX_FILE: indexPath,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(checkout.commonDir, "objects")),
    });
  }

  /** Git in a new bare repository, which has only this directory's objects. */
  async openBareGit(): Promise<Git> {
    await new Git(this.directory, this.#env).text(["init", "--quiet", "--bare", "--template="]);
    return this.#createGit(this.directory, { GIT_DIR: this.directory });
  }

  #createGit(cwd: string, extra: Env): Git {
    const objects = { GIT_OBJECT_DIRECTORY: join(this.directory, "objects") };
    return new Git(cwd, this.#env, { ...AUTHOR, ...objects, ...extra }, this.#signal).withConfig({
      ...TEMPORARY_INDEX_CONFIG,
      "core.fsync": "none",
    });
  }

  [Symbol.dispose](): void {
    try {
      rmSync(this.directory, { recursive: true, force: true });
    } catch {
      // A temporary directory that stays must not turn a finished command into a failed one.
    }
  }
}
