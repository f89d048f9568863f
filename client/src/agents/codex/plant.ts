import { v7 } from "uuid";
import { asObject, asText, isObject, type Json, textsOf } from "../common/json.ts";
import type { Native, Planted, Plot, Turn } from "../planter.ts";
import { rolloutPath } from "./layout.ts";
import { getModelProvider } from "./model-provider.ts";

/** Fields of `session_meta` that describe the other machine. */
const MACHINE_META = /^(model_provider|(base_)?instructions|history_base|forked_from_\w+)$/;

/** Where the other machine ran, with what permissions and what instructions. */
const isMachineBound = ({ type, payload }: Json) =>
  type === "turn_context" ||
  type === "world_state" ||
  (type === "event_msg" && asObject(payload).type === "thread_settings_applied") ||
  (type === "response_item" && isMachineItem(payload));

function isMachineItem(item: unknown): boolean {
  const { role, content } = asObject(item);
  const isContext = (text: string) =>
    /^(<environment_context>|# AGENTS\.md instructions)/.test(text);
  return role === "developer" || (role === "user" && textsOf(content).some(isContext));
}

export const newNativeId = (): string => v7();

export const adopt = {
  maxBytes: 400_000,
  write(plot: Plot, turns: Turn[]): Planted {
    // Each turn twice: for the model, and for the screen.
    const records = turns.flatMap(({ role, text, at }) => {
      const [part, shown] =
        role === "user" ? ["input_text", "user_message"] : ["output_text", "agent_message"];
      const line = { timestamp: new Date(at).toISOString(), batonCarried: plot.mark };
      return [
        {
          ...line,
          type: "response_item",
          payload: { type: "message", role, content: [{ type: part, text }] },
        },
        { ...line, type: "event_msg", payload: { type: shown, message: text } },
      ];
    });
    return { path: rolloutPath(plot), records: [sessionHere({}, plot), ...records] };
  },
};

export function plant(plot: Plot, native: Native): Planted {
  const { nativeId } = plot;

  function* flattened(): Generator<Json> {
    const [first] = native.records("own");
    yield sessionHere(first?.type === "session_meta" ? first : {}, plot);
    for (const record of native.records()) {
      if (record.type !== "session_meta" && isObject(record.payload) && !isMachineBound(record))
        yield record;
    }
  }

  function* records(): Generator<Json> {
    let ordinal = 0;
    const seen = new Set<string>();
    for (const record of flattened()) {
      const payload = asObject(record.payload);
      if ("ordinal" in record) {
        // A line that was appended a second time would reach the model twice.
        const identity = `${record.ordinal} ${asText(record.timestamp)} ${asText(record.type)}`;
        if (seen.has(identity)) continue;
        seen.add(identity);
        record.ordinal = ordinal++;
      }
      if (record.type === "compacted") dropMachineItems(payload);
      for (const name of ["thread_id", "session_id"]) if (name in payload) payload[name] = nativeId;
      yield record;
    }
  }
  return { path: rolloutPath(plot), records: records() };
}

function sessionHere(record: Json, { home, env, nativeId, cwd, now, origin }: Plot): Json {
  const meta = asObject(record.payload);
  const portable = Object.entries(meta).filter(([name]) => !MACHINE_META.test(name));
  const timestamp = now.toISOString();
  const payload = {
    timestamp,
    originator: "baton",
    cli_version: "0.0.0",
    ...Object.fromEntries(portable),
    ...("runtime_workspace_roots" in meta && { runtime_workspace_roots: [cwd] }),
    id: nativeId,
    cwd,
    source: "cli",
    model_provider: getModelProvider(home, env),
    baton_origin: origin,
  };
  return { timestamp, type: "session_meta", ...record, payload };
}

/** A compaction restates the history that it keeps, with a parallel list of metadata. */
function dropMachineItems(compacted: Json): void {
  const history = compacted.replacement_history;
  if (!Array.isArray(history)) return;
  for (const name of ["replacement_history", "replacement_history_metadata"]) {
    const list = compacted[name];
    if (Array.isArray(list))
      compacted[name] = list.filter((_, index) => !isMachineItem(history[index]));
  }
}
