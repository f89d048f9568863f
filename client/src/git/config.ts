import type { Git } from "./run.ts";

/** Git's settings, by key as `git config --list` spells it. The last value of a key stands. */
export type GitConfig = Map<string, string>;

export async function readConfig(git: Git): Promise<GitConfig> {
  const entries = (await git.text(["config", "--list", "-z"])).split("\0");
  return new Map(
    entries.map((entry) => {
      // A key with no value is true.
      const [, key = "", value = "true"] = /^([^\n]*)(?:\n(.*))?$/s.exec(entry) ?? [];
      return [key, value];
    }),
  );
}

export const isEnabled = (config: GitConfig, key: string): boolean =>
  /^(true|yes|on|[1-9]\d*)$/i.test(config.get(key) ?? "");

/**
 * Git runs clean filters to compare files whenever it reads the status or writes an index, and a
 * required filter that fails on one file fails the whole command. These settings prevent that.
 */
export const makeFiltersOptional = (config: GitConfig): Record<string, string> =>
  Object.fromEntries(
    config
      .keys()
      .filter((key) => /^filter\..*\.required$/s.test(key))
      .map((key) => [key, "false"]),
  );
