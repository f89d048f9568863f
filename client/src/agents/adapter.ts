import type { RecordOf } from "@baton/shared/records/kinds";
import type { PlanChange } from "@baton/shared/records/parts";
import type { Env } from "../home.ts";
import type { Edit } from "./common/edits.ts";
import type { Json } from "./common/json.ts";
import type { Planter } from "./planter.ts";

/** `key` is the same wherever and however often the event is read within its session. */
export type NativeEvent = { key: string; subagent?: boolean; at?: number | undefined } & (
  | Message
  | ToolCall
  | { type: "result"; failed: boolean; output: string }
  | { type: "approval"; granted: boolean }
  /** Takes back the message with this key, and all that followed it. */
  | { type: "rewind" }
);

export interface Message {
  type: "message";
  role: "user" | "assistant";
  text: string;
  /** Whether other text under a key that was seen before is a correction. */
  replaces?: boolean;
}

export interface ToolCall {
  type: "call";
  name: string;
  action: RecordOf<"tool">["action"];
  input: string;
  files: string[];
  plan?: PlanChange | undefined;
  /** What it changed. Asked only when someone looks at the call. */
  edits?: (() => Edit[]) | undefined;
}

/** What a transcript has said about itself so far. Stored between reads, so it must be JSON. */
export interface Facts {
  nativeId?: string;
  /** The session's current directory, which a relocation changes and a `cd` in its shell does not. */
  cwd?: string;
  /** What to call the project if the folder cannot be told. */
  projectName?: string;
  createdAt?: number | undefined;
  /** The agent's own title, and what to show if there is neither that nor a typed prompt. */
  title?: string;
  lastResortTitle?: string;
  model?: string;
  approvalMode?: string;
  /** Whether a turn is running, where the agent says so. Otherwise one is until the assistant answers. */
  isTurnRunning?: boolean | undefined;
  gitBranch?: string;
  remote?: string;
  parentNativeId?: string;
  forkedFromNativeId?: string;
  /** What Baton wrote into a copy that it planted. It outlives the store's own record of that. */
  origin?: unknown;
  base?: { nativeId: string; bytes: number };
  /** The adapter's own notes. */
  memo: Record<string, string | number | boolean>;
}

/** One conversation on this machine. `size` and `modifiedAt` change whenever it does. */
export interface Source {
  /** A file or folder, or `DATABASE#ID`. */
  path: string;
  size: number;
  modifiedAt: number;
}

export type Content =
  /** JSON Lines, in one file or carried on through several. */
  | { lines: string[] }
  /** Records that the agent changes in place, in order, each under a key that stays. */
  | { rows(): Iterable<[key: string, record: Json]> };

export interface SideFile {
  /** Relative, with `/` separators. */
  name: string;
  path: string;
  /** A subagent's transcript, whose tool calls belong to the session. */
  isTranscript: boolean;
}

export interface Folder {
  folder: string;
  /** How many folders below it transcripts can lie. */
  depth: number;
  /** A file in it that says which other folders there are. */
  index?: string;
}

export interface Search {
  /** The agent's own folder. */
  home: string;
  env: Env;
  /** Folders that Baton knows work was done in, for an agent that keeps its files there. */
  projects(): string[];
  /** False to pass over places that are slow to search and that no running agent writes to. */
  isThorough: boolean;
  unreadable(path: string, error: unknown): void;
}

export interface MemoryFolder {
  folder: string;
  /** The project that it is about. Neither field is set if it is about all of them. */
  about(): Pick<Facts, "cwd" | "projectName">;
}

/** A session that a running agent has open. */
export interface OpenSession {
  nativeId: string;
  /** Whether a turn is running, if the agent says so. */
  isBusy?: boolean;
}

/** All that Baton knows about one agent. Everything else works on neutral events. */
export interface Adapter {
  name: string;
  label: string;
  /** Holds the session's native id in commands that the agent runs. */
  callerVariable?: string;
  /** The variables that move its files. */
  variables: string[];
  /** The agent's own folders. The first is the one that it would use now. */
  homes(env: Env): string[];
  /** The environment that makes it use another, or null if none does. */
  movedTo(home: string): Record<string, string> | null;

  /** Where its files are. A change to one that `isTranscript` is a reason to read. */
  folders(search: Search): Folder[];
  isTranscript(path: string): boolean;
  /** Lists the conversations, for an agent that does not keep each in one such file. */
  find?(search: Search): Source[];
  /** By default, the source's own file as JSON Lines. */
  content?(path: string): Content;
  /** Whether the file is one JSON object over many lines. */
  isDocument?(path: string): boolean;
  sideFiles?(path: string, facts: Facts, home: string): SideFile[];
  /** Folders of Markdown that the agent writes for itself. */
  memories?(search: Search): MemoryFolder[];

  /** The session's id as the path gives it. `Facts.nativeId` takes precedence. */
  nativeIdOf(path: string): string;
  /** For an agent that files transcripts by directory: whether `path` is where it files `cwd`'s. */
  isFiledUnder?(path: string, cwd: string): boolean;
  /** The current path of a transcript that is no longer at `path`. */
  findMoved?(path: string, home: string): string | undefined;
  /** What files beside the transcript say, which takes precedence over the transcript. */
  describe?(path: string): Partial<Facts> | Promise<Partial<Facts>>;
  /** Turns one record into events, and notes what it learns in `facts`. */
  read(record: Json, facts: Facts, position: number): NativeEvent[];

  /** For an agent that records which sessions it has open. */
  listOpenSessions?(home: string): OpenSession[];

  /** Whether the agent, started in `cwd`, would continue this source as it is. */
  canContinue(path: string, facts: Facts, cwd: string): boolean;
  command(nativeId: string): string[];
  /** What is left to do once the command has started the agent. */
  nextStep?(nativeId: string): string;
  /** Absent if Baton cannot write this agent's sessions. */
  planter?: () => Promise<Planter>;
}
