import { basename, join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { homeAt } from "../common/files.ts";
import { readHmharness } from "./read.ts";

export const hmharness: Adapter = {
  name: "hmharness",
  label: "hmharness",
  variables: ["HMH_HOME"],
  homes: (env) => [homeAt(env, env.HMH_HOME, ".hmharness")],
  movedTo: (home) => ({ HMH_HOME: home }),
  folders: ({ home }) => [{ folder: join(home, "sessions"), depth: 3 }],
  // What its user threw away is not picked up.
  isTranscript: (path) =>
    path.endsWith(".jsonl") && !/[\\/]sessions[\\/]trash[\\/][^\\/]+$/.test(path),
  nativeIdOf: (path) => basename(path, ".jsonl"),
  read: readHmharness,
  canContinue: (_path, facts, cwd) => facts.cwd === cwd,
  command: (nativeId) => ["hmh", "resume", nativeId],
  planter: () => import("./plant.ts"),
};
