import type { Facts, NativeEvent } from "../adapter.ts";
import { note, outcome, said, toolCall } from "../common/events.ts";
import { asObject, asObjects, asText, asTime, type Json, textsOf } from "../common/json.ts";

export function readCopilot(record: Json, facts: Facts, position: number): NativeEvent[] {
  const data = asObject(record.data);
  const id = asText(record.id) || String(position);
  const callId = (holder: Json, fallback: string) => `${holder.toolCallId ?? fallback}`;
  const subagent = Boolean(record.agentId || data.parentToolCallId);

  switch (record.type) {
    case "session.start":
    case "session.resume": {
      const { cwd, branch, repository, repositoryHost } = asObject(data.context);
      facts.nativeId ||= asText(data.sessionId);
      facts.cwd ||= asText(cwd);
      facts.createdAt ??= asTime(data.startTime);
      const remote = repository && repositoryHost && `https://${repositoryHost}/${repository}`;
      note(facts, { gitBranch: branch, model: data.selectedModel, remote });
      return [];
    }
    case "session.model_change":
      note(facts, { model: data.newModel });
      return [];
    case "session.title_changed":
      note(facts, { title: data.title });
      return [];
    case "session.permissions_changed":
      facts.approvalMode = data.allowAllPermissions ? "allow-all" : "ask";
      return [];
    case "user.message":
      return subagent ? [] : said(id, "user", textsOf(data.content));
    case "assistant.message":
      if (!subagent) note(facts, { model: data.model });
      return [
        ...(subagent ? [] : said(id, "assistant", textsOf(data.content))),
        ...asObjects(data.toolRequests).map((request, index) => ({
          ...toolCall(asText(request.name), request.arguments),
          key: callId(request, `${id}:${index}`),
          subagent,
        })),
      ];
    // It repeats a request under the same key, or stands alone.
    case "tool.execution_start": {
      const name = asText(data.toolName) || asText(data.mcpToolName) || "tool";
      return [{ ...toolCall(name, data.arguments), key: callId(data, id), subagent }];
    }
    case "permission.completed": {
      const kind = asText(asObject(data.result).kind);
      const granted = kind.startsWith("approved");
      return granted || kind.startsWith("denied")
        ? [{ type: "approval", key: callId(data, id), granted }]
        : [];
    }
    case "tool.execution_complete": {
      const { content, text_result_for_llm, result_type = "success" } = asObject(data.result);
      const output = asText(content ?? text_result_for_llm ?? asObject(data.error).message);
      const exited = /exit code -?[1-9]\d*>\s*$/.test(output.slice(-60));
      return outcome(callId(data, id), {
        failed: data.success === false || result_type !== "success" || exited,
        output,
      });
    }
    default:
      return [];
  }
}
