import { randomUUID } from "node:crypto";
import { join, posix } from "node:path";
import { asObject, asObjects, type Json } from "../common/json.ts";
import type { Native, Planted, Plot, Turn } from "../planter.ts";
import { projectFor, projectHash, ROOT_MARKER, spelledForGemini } from "./projects.ts";

export const newNativeId = (): string => randomUUID();

function chat({ home, cwd, nativeId, now, origin }: Plot, body: Iterable<Json>) {
  const project = projectFor(home, cwd);
  const time = now.toISOString();
  const name = `session-${time.slice(0, 16).replace(":", "-")}-${nativeId.slice(0, 8)}.jsonl`;
  function* records(): Generator<Json> {
    // Gemini CLI deletes a chat 30 days after `lastUpdated`.
    const times = { startTime: time, lastUpdated: time };
    yield {
      sessionId: nativeId,
      projectHash: projectHash(cwd),
      ...times,
      kind: "main",
      batonOrigin: origin,
    };
    yield* body;
  }
  const files = new Map<string, () => string | Buffer>([
    [join(project, ROOT_MARKER), () => spelledForGemini(cwd)],
  ]);
  return { path: join(project, "chats", name), records: records(), files };
}

export const adopt = {
  maxBytes: 1_500_000,
  write: (plot: Plot, turns: Turn[]): Planted =>
    chat(
      plot,
      turns.map(({ role, text, at }) => ({
        id: randomUUID(),
        timestamp: new Date(at).toISOString(),
        type: role === "user" ? "user" : "gemini",
        content: [{ text }],
        batonCarried: plot.mark,
      })),
    ),
};

export function plant(plot: Plot, native: Native): Planted {
  /** Of the header, only the title travels: the rest names the other machine's folders and times. */
  function* operations(): Generator<Json> {
    for (const record of native.records()) {
      if (record.type || record.$patch || record.$rewindTo) yield record;
      else {
        const { summary, messages } = record.$set ? asObject(record.$set) : record;
        if (summary) yield { $set: { summary } };
        if (!record.$set) yield* asObjects(messages);
        else if (messages) yield { $set: { messages } };
      }
    }
  }
  const planted = chat(plot, operations());
  for (const { name } of native.transcript.sideFiles) {
    planted.files.set(join(planted.path, "..", plot.nativeId, posix.basename(name)), () =>
      native.sideFile(name),
    );
  }
  return planted;
}
