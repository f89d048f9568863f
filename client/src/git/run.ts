import { devNull } from "node:os";
import { BatonError, hasCode } from "@baton/shared/errors";
import type { Env } from "../home.ts";

/** Set inside git hooks, where they would point every command at the hook's repository. */
const AMBIENT = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_COMMON_DIR",
];

interface Options {
  input?: string | Buffer;
  /** Ends git once its output is longer, and fails with `too_large`. */
  maxBytes?: number;
  /** Runs git outside this process group, so that no signal makes it leave a lock file behind. */
  isAtomic?: boolean;
}

/** Runs git in one directory. Arguments never pass through a shell. */
export class Git {
  readonly #cwd: string;
  readonly #env: Env;
  readonly #signal: AbortSignal | undefined;

  constructor(cwd: string, env: Env, extra: Env = {}, signal?: AbortSignal) {
    const inherited = Object.entries(env).filter(([name]) => !AMBIENT.includes(name));
    this.#cwd = cwd;
    this.#signal = signal;
    this.#env = {
      ...Object.fromEntries(inherited),
      GIT_OPTIONAL_LOCKS: "0",
      GIT_LITERAL_PATHSPECS: "1",
      ...extra,
    };
  }

  withEnv(extra: Env): Git {
    return new Git(this.#cwd, {}, { ...this.#env, ...extra }, this.#signal);
  }

  withConfig(settings: Record<string, string>): Git {
    return this.withEnv(addConfig(this.#env, settings));
  }

  /** Fails with `failed` if git reports an error, and with `interrupted` if a signal ends it. */
  run(
    args: string[],
    { input, maxBytes = Number.POSITIVE_INFINITY, isAtomic = false }: Options = {},
  ): Promise<{ stdout: Buffer; stderr: Buffer }> {
    return new Promise((resolve, reject) => {
      const child = process.getBuiltinModule("node:child_process").spawn("git", args, {
        cwd: this.#cwd,
        env: this.#env,
        windowsHide: true,
        detached: isAtomic && process.platform !== "win32",
        signal: isAtomic ? undefined : this.#signal,
      });
      const command = args.find((word) => /^[a-z-]+$/.test(word) && !word.startsWith("-"));
      const interrupted = () => new BatonError("interrupted", `A signal ended git ${command}.`);
      const output: Buffer[] = [];
      const errors: Buffer[] = [];
      let length = 0;
      child.stdout.on("data", (chunk: Buffer) => {
        length += chunk.length;
        if (length > maxBytes) child.kill();
        else output.push(chunk);
      });
      child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
      // Git may exit without reading its input, and then its status tells why.
      child.stdin.on("error", () => {}).end(input);
      child.on("error", (error) => {
        if (hasCode(error, "ENOENT"))
          reject(new BatonError("not_found", "git is not on the PATH. Install it first."));
        else if (!hasCode(error, "ABORT_ERR")) reject(error);
      });
      // A filter that git started can hold its pipes open, which delays `close`.
      child.on("exit", () => this.#signal?.aborted && !isAtomic && reject(interrupted()));
      child.on("close", (status) => {
        const stderr = Buffer.concat(errors);
        if (length > maxBytes)
          reject(new BatonError("too_large", `git ${command} wrote over ${maxBytes} bytes.`));
        else if (status === 0) resolve({ stdout: Buffer.concat(output), stderr });
        else if (status === null) reject(interrupted());
        else {
          const cause = String(stderr).trim();
          reject(new BatonError("failed", `git ${command} failed in ${this.#cwd}: ${cause}`));
        }
      });
    });
  }

  async bytes(args: string[], options?: Options): Promise<Buffer> {
    return (await this.run(args, options)).stdout;
  }

  async lines(args: string[], options?: Options): Promise<string[]> {
    return (await this.text(args, options)).split("\n").filter(Boolean);
  }

  async text(args: string[], options?: Options): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  /** For questions that git answers with its exit status: null means no. */
  maybe(args: string[], options?: Options): Promise<string | null> {
    return this.text(args, options).catch((error: unknown) => {
      if (hasCode(error, "failed")) return null;
      throw error;
    });
  }
}

export const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");

function addConfig(env: Env, settings: Record<string, string>): Env {
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const entries = Object.entries(settings);
  const added = entries.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return {
    ...env,
    ...Object.fromEntries(added),
    GIT_CONFIG_COUNT: String(first + entries.length),
  };
}

/** Adds settings under which git runs no program that a project's files could supply. */
export const withoutHooks = (env: Env): Env =>
  addConfig(env, { "core.hooksPath": devNull, "core.fsmonitor": "false" });
