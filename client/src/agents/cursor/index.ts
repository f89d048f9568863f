import { basename, dirname, join } from "node:path";
import type { Adapter, Search, Source } from "../adapter.ts";
import { attempt, filesUnder, foldersIn, homeAt, sideFilesIn, sourceOf } from "../common/files.ts";
import { placeOfSlug } from "../common/slug.ts";
import { splitRowPath } from "../common/sqlite.ts";
import { chatRows, chatSource } from "./chat-store.ts";
import { composerRows, editorSources } from "./editor.ts";
import { readCursor } from "./read.ts";

const isTranscript = (path: string) => path.endsWith(".jsonl");
const isChatStore = (path: string) => basename(path) === "store.db";

const homes: Adapter["homes"] = (env) => [
  ...new Set(
    [env.CURSOR_CONFIG_DIR, env.CURSOR_DATA_DIR]
      .filter(Boolean)
      .concat("")
      .map((moved) => homeAt(env, moved, ".cursor")),
  ),
];

function nativeIdOf(path: string): string {
  if (isTranscript(path)) return basename(path, ".jsonl");
  return isChatStore(path) ? basename(dirname(path)) : splitRowPath(path)[1];
}

/** One conversation can be in all three places. The databases hold more of it than the transcript. */
function find(search: Search): Source[] {
  const { home, env, unreadable } = search;
  const stores = filesUnder(join(home, "chats"), 2, unreadable).filter(isChatStore);
  const transcripts = (attempt(home, unreadable, () => foldersIn(join(home, "projects"))) ?? [])
    .flatMap((project) => filesUnder(join(project, "agent-transcripts"), 1, unreadable))
    .filter((path) => isTranscript(path) && basename(dirname(path)) !== "subagents");
  const all = [
    ...transcripts.map((path) => sourceOf(path)),
    ...(home === homeAt(env, undefined, ".cursor") ? editorSources(search) : []),
    ...stores.map(chatSource),
  ];
  return [
    ...new Map(
      all.filter(({ size }) => size > 0).map((source) => [nativeIdOf(source.path), source]),
    ).values(),
  ];
}

export const cursor: Adapter = {
  name: "cursor",
  label: "Cursor",
  variables: ["CURSOR_CONFIG_DIR", "CURSOR_DATA_DIR", "XDG_CONFIG_HOME"],
  homes,
  movedTo: (home) => ({ CURSOR_CONFIG_DIR: home, CURSOR_DATA_DIR: home }),
  // Not the editor's database, which changes with every click.
  folders: ({ home }) => [
    { folder: join(home, "chats"), depth: 2 },
    { folder: join(home, "projects"), depth: 3 },
  ],
  isTranscript: (path) => /(\.jsonl|store\.db(-wal)?)$/.test(path),
  find,
  content(path) {
    if (isTranscript(path)) return { lines: [path] };
    return {
      rows: () => (isChatStore(path) ? chatRows(path) : composerRows(...splitRowPath(path))),
    };
  },
  sideFiles: (path) =>
    isTranscript(path) && basename(dirname(path)) === nativeIdOf(path)
      ? sideFilesIn("subagents", join(dirname(path), "subagents"), /\.jsonl$/)
      : [],
  nativeIdOf,
  describe(path) {
    const slug = /([^\\/]+)[\\/]agent-transcripts[\\/]/.exec(path)?.[1];
    return slug ? placeOfSlug(slug) : {};
  },
  read: readCursor,
  canContinue: (path, facts, cwd) => isChatStore(path) && facts.cwd === cwd,
  command: (nativeId) => ["cursor-agent", "--resume", nativeId],
};
