import { basename, dirname, join } from "node:path";
import type { Adapter, Search } from "../adapter.ts";
import { attempt, filesUnder, homeAt } from "../common/files.ts";
import { splitRowPath } from "../common/sqlite.ts";
import { databaseIn, readFromDatabase, sessionsInDatabase } from "./database.ts";
import { readOpencode } from "./read.ts";
import { rowsOf } from "./rows.ts";
import { readFromTree, sessionsInTree } from "./tree.ts";

const isInDatabase = (path: string) => /#[^\\/]+$/.test(path);
const nativeIdOf = (path: string) => (isInDatabase(path) ? splitRowPath(path)[1] : basename(path));

/** Preview builds keep a database of their own. A session that was migrated is in the tree too. */
function find({ home, env, isThorough, unreadable }: Search) {
  const files = filesUnder(home, 0, unreadable).filter((path) =>
    /^opencode.*\.db$/.test(basename(path)),
  );
  const databases = new Set([databaseIn(home, env), ...files]);
  const current = [...databases].flatMap(
    (path) => attempt(path, unreadable, () => sessionsInDatabase(path)) ?? [],
  );
  const ids = new Set(current.map(({ path }) => nativeIdOf(path)));
  const tree = join(home, "storage");
  return [
    ...current,
    ...((isThorough && attempt(tree, unreadable, () => sessionsInTree(tree, ids))) || []),
  ];
}

export const opencode: Adapter = {
  name: "opencode",
  label: "opencode",
  variables: ["XDG_DATA_HOME", "OPENCODE_DB"],
  homes: (env) => [join(homeAt(env, env.XDG_DATA_HOME, ".local", "share"), "opencode")],
  movedTo: (home) => (basename(home) === "opencode" ? { XDG_DATA_HOME: dirname(home) } : null),
  folders: ({ home, env }) =>
    [...new Set([home, dirname(databaseIn(home, env))])].map((folder) => ({ folder, depth: 0 })),
  isTranscript: (path) => /(\.db|-wal)$/.test(path),
  find,
  content: (path) => ({
    rows: () =>
      rowsOf(isInDatabase(path) ? readFromDatabase(...splitRowPath(path)) : readFromTree(path)),
  }),
  nativeIdOf,
  read: readOpencode,
  canContinue: (path, facts, cwd) => isInDatabase(path) && facts.cwd === cwd,
  command: (nativeId) => ["opencode", "--session", nativeId],
  planter: () => import("./plant.ts"),
};
