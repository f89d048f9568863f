import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BatonError, messageOf } from "@baton/shared/errors";
import { parse } from "smol-toml";
import type { Env } from "../../home.ts";
import { asText, type Json } from "../common/json.ts";

const SYSTEM_CONFIG_PATH = "/etc/codex/config.toml";
const DEFAULT_PROVIDER = "openai";

function readConfig(path: string): Json {
  try {
    return existsSync(path) ? parse(readFileSync(path, "utf8")) : {};
  } catch (error) {
    throw new BatonError(
      "failed",
      `Cannot read model_provider from ${path}. Fix that file and resume again.\n${messageOf(error)}`,
    );
  }
}

/**
 * The `model_provider` for a rollout written into `dataDirectory`. Codex resumes a rollout only with
 * the provider that it names. It fills in a missing one only while creating its state database, so
 * the result is undefined if that has not happened and no provider is configured yet.
 */
export function getModelProvider(dataDirectory: string, env: Env): string | undefined {
  const config = {
    ...readConfig(SYSTEM_CONFIG_PATH),
    ...readConfig(join(dataDirectory, "config.toml")),
  };
  if (config.model_provider) return asText(config.model_provider);
  const stateDirectory = asText(config.sqlite_home) || env.CODEX_SQLITE_HOME || dataDirectory;
  const hasStateDatabase = globSync("state_*.sqlite", { cwd: stateDirectory }).length > 0;
  return hasStateDatabase ? DEFAULT_PROVIDER : undefined;
}
