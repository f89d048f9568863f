// The agents beyond Claude Code and Codex, as writers of their own formats and places.
import { randomBytes, randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Machine, write } from "./machine.ts";
import { stamp, type ToolRun } from "./transcripts.ts";

abstract class LinesSession {
  readonly path: string;
  readonly id: string;

  constructor(path: string, id: string) {
    this.path = path;
    this.id = id;
    mkdirSync(dirname(path), { recursive: true });
  }

  add(...records: object[]): this {
    appendFileSync(this.path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
    return this;
  }

  turn(prompt: string, answer = `Done: ${prompt}`, tools: ToolRun[] = []): this {
    this.prompt(prompt);
    for (const tool of tools) this.tool(tool);
    this.answer(answer);
    return this;
  }

  protected abstract prompt(text: string): void;
  protected abstract tool(run: ToolRun): void;
  protected abstract answer(text: string): void;
}

export class GeminiSession extends LinesSession {
  static start(machine: Machine, cwd: string): GeminiSession {
    const [id, project] = [randomUUID(), `.gemini/tmp/${basename(cwd)}`];
    machine.write(`${project}/.project_root`, cwd);
    const session = new GeminiSession(
      machine.path(project, "chats", `session-2027-01-02T08-00-${id.slice(0, 8)}.jsonl`),
      id,
    );
    return session.add({ sessionId: id, projectHash: "0", startTime: stamp(), kind: "main" });
  }

  message(type: string, content: unknown, more = {}) {
    const message = { id: randomUUID(), timestamp: stamp(), type, content, ...more };
    this.add(message, { $set: { lastUpdated: message.timestamp } });
    return message;
  }

  protected prompt(text: string): void {
    this.message("user", [{ text }, { text: "<hook_context>Not typed.</hook_context>" }]);
  }

  protected tool({ command, output, failed }: ToolRun): void {
    const call = { id: randomUUID(), name: "run_shell_command", args: { command } };
    const response = {
      output: `${output}${failed ? "\nExit Code: 1" : ""}\nProcess Group PGID: 7`,
    };
    const result = [{ functionResponse: { id: call.id, name: call.name, response } }];
    const message = this.message("gemini", "", { toolCalls: [{ ...call, status: "scheduled" }] });
    this.add({ ...message, toolCalls: [{ ...call, status: "success", result }] });
    this.message("user", result);
  }

  protected answer(text: string): void {
    this.message("gemini", text, { model: "m1", tokens: {} });
  }
}

export class CopilotSession extends LinesSession {
  static start(machine: Machine, cwd: string): CopilotSession {
    const id = randomUUID();
    const session = new CopilotSession(
      machine.path(".copilot", "session-state", id, "events.jsonl"),
      id,
    );
    return session.event("session.start", { sessionId: id, context: { cwd, branch: "main" } });
  }

  event(type: string, data: object, more = {}): this {
    return this.add({ type, data, id: randomUUID(), timestamp: stamp(), ...more });
  }

  protected prompt(content: string): void {
    this.event("user.message", { content, transformedContent: `<current_datetime/>${content}` });
  }

  protected tool({ command, output, failed }: ToolRun): void {
    const call = { toolCallId: randomUUID(), arguments: { command } };
    this.event("assistant.message", { content: "", toolRequests: [{ ...call, name: "bash" }] });
    this.event("tool.execution_start", { ...call, toolName: "bash" });
    this.event("tool.execution_complete", {
      toolCallId: call.toolCallId,
      success: !failed,
      result: { content: output },
    });
  }

  protected answer(content: string): void {
    this.event("assistant.message", { content, model: "m1" });
  }
}

export class CursorSession extends LinesSession {
  static start(machine: Machine, cwd: string): CursorSession {
    const [id, slug] = [randomUUID(), cwd.slice(1).replaceAll("/", "-")];
    return new CursorSession(
      machine.path(".cursor", "projects", slug, "agent-transcripts", id, `${id}.jsonl`),
      id,
    );
  }

  #say(role: string, block: object): void {
    this.add({ timestamp: stamp(), role, message: { content: [block] } });
  }

  protected prompt(text: string): void {
    this.#say("user", { type: "text", text: `<user_query>\n${text}\n</user_query>` });
  }

  protected tool({ command, output, failed }: ToolRun): void {
    const id = randomUUID();
    this.#say("assistant", { type: "tool_use", id, name: "Shell", input: { command } });
    this.#say("user", { type: "tool_result", tool_use_id: id, content: output, is_error: failed });
  }

  protected answer(text: string): void {
    this.#say("assistant", { type: "text", text: `${text}\n\n[REDACTED]` });
  }
}

/** Some providers number their calls from one in every reply. */
const chatCall = (command: string) => [
  {
    id: "c1",
    type: "function",
    function: { name: "bash", arguments: JSON.stringify({ command }) },
  },
];

export class HmharnessSession extends LinesSession {
  static start(machine: Machine, cwd: string, more = {}, folder = "2027/01/02"): HmharnessSession {
    const id = `2027-01-02T08-00-00-${randomBytes(3).toString("hex")}`;
    const session = new HmharnessSession(
      machine.path(".hmharness", "sessions", folder, `${id}.jsonl`),
      id,
    );
    return session.event("session/start", {
      id,
      cwd,
      model: "m1",
      git: { branch: "main" },
      ...more,
    });
  }

  event(t: string, fields: object): this {
    return this.add({ t, time: stamp(), ...fields });
  }

  protected prompt(text: string): void {
    this.event("user", { text });
  }

  protected tool({ command, output, failed = false }: ToolRun): void {
    this.event("assistant", { text: null, tool_calls: chatCall(command) });
    this.event("approval", { tool: "bash", granted: true }).event("tool", {
      name: "bash",
      output,
      isError: failed,
    });
  }

  protected answer(text: string): void {
    this.event("assistant", { text }).event("final", { text, turns: 1, toolUses: 0 });
  }
}

export class EmrgSession extends LinesSession {
  static start(machine: Machine, cwd: string): EmrgSession {
    const id = `s_270102_0800_${randomBytes(4).toString("hex")}`;
    const folder = join(cwd, ".emrg", "sessions", id);
    write(join(folder, "meta.json"), JSON.stringify({ session_id: id, cwd }));
    machine.write(".emrg/sessions_index.json", JSON.stringify({ [id]: folder }));
    return new EmrgSession(join(folder, "history_270102.jsonl"), id);
  }

  /** Every record goes to the day's file and to the one that the model sees. */
  record(fields: object): this {
    const record = { timestamp: stamp().replace("Z", "000"), ...fields };
    appendFileSync(join(dirname(this.path), "history.jsonl"), `${JSON.stringify(record)}\n`);
    return this.add(record);
  }

  protected prompt(content: string): void {
    this.record({ type: "message", role: "user", content });
  }

  protected tool({ command, output, failed = false }: ToolRun): void {
    this.record({ type: "message", role: "assistant", content: "", tool_calls: chatCall(command) });
    this.record({
      type: "tool_result",
      tool_name: "bash",
      tool_call_id: "c1",
      content: output,
      error: failed,
    });
  }

  protected answer(content: string): void {
    this.record({ type: "message", role: "assistant", content });
  }
}
