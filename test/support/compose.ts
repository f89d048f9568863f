import { spawnSync } from "node:child_process";
import { scratch } from "./fixtures.ts";
import { ROOT } from "./machine.ts";

export interface ComposeService {
  image: string;
  entrypoint: string[] | null;
  command: string[] | null;
  environment: Record<string, string>;
  volumes: { source: string; target: string }[];
}

export const hasCompose = spawnSync("docker-compose", ["version"]).status === 0;

/** Runs `docker-compose config`, which needs no Docker engine, with `variables` in place of `.env`. */
export const runComposeConfig = (variables: Record<string, string>, globalOptions: string[] = []) =>
  spawnSync(
    "docker-compose",
    [...globalOptions, "--env-file", "/dev/null", "config", "--format", "json"],
    { cwd: ROOT, env: { PATH: process.env.PATH, HOME: scratch(), ...variables }, encoding: "utf8" },
  );

/** The services as a container receives them: the config's output still escapes `$` as `$$`. */
export function getComposeServices(
  variables: Record<string, string>,
  globalOptions?: string[],
): Record<string, ComposeService> {
  const { status, stdout, stderr } = runComposeConfig(variables, globalOptions);
  if (status !== 0) throw new Error(`docker-compose config exited with ${status}:\n${stderr}`);
  return JSON.parse(stdout.replaceAll("$$", () => "$")).services;
}
