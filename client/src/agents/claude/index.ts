import { basename, dirname, join } from "node:path";
import type { Adapter } from "../adapter.ts";
import { homeAt } from "../common/files.ts";
import { findMoved, isFiledUnder, memories, nativeIdOf, sideFiles } from "./layout.ts";
import { listOpenSessions } from "./processes.ts";
import { readClaude } from "./read.ts";

export const claude: Adapter = {
  name: "claude",
  label: "Claude Code",
  callerVariable: "CLAUDE_CODE_SESSION_ID",
  variables: ["CLAUDE_CONFIG_DIR"],
  homes: (env) => [homeAt(env, env.CLAUDE_CONFIG_DIR, ".claude")],
  movedTo: (home) => ({ CLAUDE_CONFIG_DIR: home }),
  folders: ({ home }) => [{ folder: join(home, "projects"), depth: 1 }],
  isTranscript: (path) => path.endsWith(".jsonl"),
  sideFiles,
  memories,
  nativeIdOf,
  isFiledUnder,
  findMoved,
  // Its first lines hold the prompt and no folder, and an exclusion must cover them too.
  describe: (path) => ({ projectName: basename(dirname(path)) }),
  read: readClaude,
  listOpenSessions,
  canContinue: (path, _facts, cwd) => isFiledUnder(path, cwd),
  command: (nativeId) => ["claude", "--resume", nativeId],
  planter: () => import("./plant.ts"),
};
