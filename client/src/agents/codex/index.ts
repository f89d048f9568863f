import { basename, join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { entriesOf, homeAt } from "../common/files.ts";
import { isRollout, nativeIdOf } from "./layout.ts";
import { readCodex } from "./read.ts";

export const codex: Adapter = {
  name: "codex",
  label: "Codex",
  callerVariable: "CODEX_THREAD_ID",
  variables: ["CODEX_HOME"],
  homes: (env) => [homeAt(env, env.CODEX_HOME, ".codex")],
  movedTo: (home) => ({ CODEX_HOME: home }),
  folders: ({ home }) =>
    ["sessions", "archived_sessions"].map((name) => ({ folder: join(home, name), depth: 3 })),
  isTranscript: isRollout,
  memories: ({ home }) => [{ folder: join(home, "memories"), about: () => ({}) }],
  nativeIdOf,
  read: readCodex,
  listOpenSessions: (home) =>
    entriesOf(join(home, "thread-writer-locks")).map(({ name }) => ({
      nativeId: basename(name, ".lock"),
    })),
  // Codex goes back to the folder in the rollout, and does not resume an archived one.
  canContinue: (path, facts, cwd) => facts.cwd === cwd && !path.includes("archived_sessions"),
  command: (nativeId) => ["codex", "resume", nativeId],
  planter: () => import("./plant.ts"),
};
