// Agents that keep their conversations in SQLite. Each writer stays open, as a running agent's does.
import { hash, randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { onTestFinished } from "vitest";
import type { Machine } from "./machine.ts";
import { stamp, type ToolRun } from "./transcripts.ts";

function open(path: string, ...tables: string[]): DatabaseSync {
  mkdirSync(dirname(path), { recursive: true });
  const db = new DatabaseSync(path);
  onTestFinished(() => db.close());
  db.exec(
    [
      "pragma journal_mode = wal",
      ...tables.map((table) => `create table if not exists ${table}`),
    ].join(";"),
  );
  return db;
}

const now = () => Date.parse(stamp());

export class OpencodeSession {
  readonly id = `ses_${randomUUID().replaceAll("-", "")}`;
  readonly db: DatabaseSync;

  constructor(machine: Machine, cwd: string, parent: string | null = null) {
    const row = "id text primary key, time_created integer, time_updated integer";
    this.db = open(
      machine.path(".local/share/opencode/opencode.db"),
      `session (${row}, parent_id text, directory text, title text)`,
      `message (${row}, session_id text, data text)`,
      `part (${row}, session_id text, message_id text, data text)`,
    );
    this.db
      .prepare("insert into session values (?, ?, 0, ?, ?, ?)")
      .run(this.id, now(), parent, cwd, `New session - ${stamp()}`);
  }

  static start = (machine: Machine, cwd: string, parent?: string) =>
    new OpencodeSession(machine, cwd, parent);

  message(role: string, isComplete = true): string {
    const at = now();
    const data = {
      role,
      modelID: "m1",
      time: { created: at, completed: isComplete ? at : undefined },
    };
    this.db
      .prepare("insert into message values (?, ?, ?, ?, ?)")
      .run(`msg_${at}`, at, at, this.id, JSON.stringify(data));
    return `msg_${at}`;
  }

  part(message: string, data: object, id = `prt_${now()}`): string {
    this.db
      .prepare("replace into part values (?, 0, ?, ?, ?, ?)")
      .run(id, now(), this.id, message, JSON.stringify(data));
    return id;
  }

  turn(prompt: string, answer = `Done: ${prompt}`, tools: ToolRun[] = []): this {
    this.part(this.message("user"), { type: "text", text: prompt });
    const reply = this.message("assistant");
    for (const { command, output, failed } of tools) {
      const state = {
        status: "completed",
        input: { command },
        output,
        metadata: { exit: failed ? 1 : 0 },
      };
      this.part(reply, { type: "tool", tool: "bash", state });
    }
    this.part(reply, { type: "text", text: answer });
    return this;
  }
}

export class CursorChat {
  readonly id = randomUUID();
  readonly db: DatabaseSync;

  constructor(machine: Machine, cwd: string) {
    const path = machine.path(".cursor/chats", hash("md5", cwd), this.id, "store.db");
    this.db = open(
      path,
      "meta (key text primary key, value text)",
      "blobs (id text primary key, data blob)",
    );
    const meta = { agentId: this.id, name: "New Agent", createdAt: now() };
    this.db
      .prepare("insert into meta values ('0', ?)")
      .run(Buffer.from(JSON.stringify(meta)).toString("hex"));
    this.#add("user", `<user_info>\nOS Version: linux\nWorkspace Path: ${cwd}\n</user_info>`);
  }

  static start = (machine: Machine, cwd: string) => new CursorChat(machine, cwd);

  /** Each message is followed by a blob of the turn graph, which is no JSON. */
  #add(role: string, content: unknown): void {
    for (const data of [
      JSON.stringify({ role, content, id: randomUUID() }),
      `\n\x20${randomUUID()}`,
    ])
      this.db
        .prepare("insert into blobs values (?, ?)")
        .run(hash("sha256", data), Buffer.from(data));
  }

  turn(prompt: string, answer = `Done: ${prompt}`, tools: ToolRun[] = []): this {
    this.#add("user", [{ type: "text", text: `<user_query>\n${prompt}\n</user_query>` }]);
    for (const { command, output, failed } of tools) {
      const call = { toolCallId: randomUUID(), toolName: "Shell" };
      this.#add("assistant", [
        { type: "reasoning", text: "Hm." },
        { type: "tool-call", ...call, args: { command } },
      ]);
      this.#add("tool", [{ type: "tool-result", ...call, result: output, isError: failed }]);
    }
    this.#add("assistant", [{ type: "text", text: answer }]);
    return this;
  }
}

export class CursorComposer {
  readonly id = randomUUID();
  readonly db: DatabaseSync;
  readonly #cwd: string;
  readonly #headers: { bubbleId: string }[] = [];

  constructor(machine: Machine, cwd: string) {
    this.#cwd = cwd;
    const path = machine.path(".config/Cursor/User/globalStorage/state.vscdb");
    this.db = open(path, "cursorDiskKV (key text unique on conflict replace, value blob)");
    this.#put(`composerData:${randomUUID()}`, null);
    this.#put(`composerData:${randomUUID()}`, "{}");
  }

  static start = (machine: Machine, cwd: string) => new CursorComposer(machine, cwd);

  #put(key: string, value: string | null): void {
    this.db.prepare("insert into cursorDiskKV values (?, ?)").run(key, value);
  }

  #bubble(fields: object): void {
    const bubbleId = randomUUID();
    this.#headers.push({ bubbleId });
    this.#put(`bubbleId:${this.id}:${bubbleId}`, JSON.stringify(fields));
    const composer = {
      lastUpdatedAt: now(),
      fullConversationHeadersOnly: this.#headers,
      workspaceIdentifier: { uri: { fsPath: this.#cwd } },
    };
    this.#put(`composerData:${this.id}`, JSON.stringify(composer));
  }

  turn(prompt: string, answer = `Done: ${prompt}`, tools: ToolRun[] = []): this {
    this.#bubble({ type: 1, text: prompt });
    for (const { command, output, failed } of tools) {
      const toolFormerData = {
        name: "run_terminal_cmd",
        rawArgs: JSON.stringify({ command }),
        result: output,
        status: failed ? "error" : "completed",
      };
      this.#bubble({ type: 2, text: "", toolFormerData });
    }
    this.#bubble({ type: 2, text: answer });
    return this;
  }
}
