import { rmSync } from "node:fs";
import type { TestProject } from "vitest/node";
import { Machine, temporaryFolder } from "./machine.ts";
import { serve } from "./server.ts";

declare module "vitest" {
  interface ProvidedContext {
    serverData: string;
    /** A Postgres to create databases in, for the tests that run on both engines. */
    postgresUrl?: string;
  }
}

/** One real server for a whole run. Each test makes an account of its own on it. */
export default async function setup(project: TestProject) {
  const folder = temporaryFolder();
  const server = await serve(new Machine(folder, "server"));
  project.provide("serverData", server.data);
  return async () => {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  };
}
