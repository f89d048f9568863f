import { basename, dirname, join } from "node:path";
import type { Adapter, Facts } from "../adapter.ts";
import { note } from "../common/events.ts";
import { homeAt, textAt } from "../common/files.ts";
import { asObject } from "../common/json.ts";
import { readCopilot } from "./read.ts";

const isInFolder = (path: string) => basename(path) === "events.jsonl";

async function describe(path: string): Promise<Partial<Facts>> {
  const text = isInFolder(path) && textAt(join(dirname(path), "workspace.yaml"));
  if (!text) return {};
  const { parseDocument } = (await import("yaml")).default;
  const document = parseDocument(text, { schema: "failsafe" });
  const { name, summary, cwd } = asObject(document.errors.length === 0 && document.toJS());
  const facts: Facts = { memo: {} };
  note(facts, { title: name || summary, cwd });
  return facts;
}

export const copilot: Adapter = {
  name: "copilot",
  label: "Copilot CLI",
  variables: ["COPILOT_HOME"],
  homes: (env) => [homeAt(env, env.COPILOT_HOME, ".copilot")],
  movedTo: (home) => ({ COPILOT_HOME: home }),
  folders: ({ home }) => [{ folder: join(home, "session-state"), depth: 1 }],
  isTranscript: (path) => /[\\/](events|session-state[\\/][^\\/]+)\.jsonl$/.test(path),
  nativeIdOf: (path) => (isInFolder(path) ? basename(dirname(path)) : basename(path, ".jsonl")),
  describe,
  read: readCopilot,
  canContinue: (_path, facts, cwd) => facts.cwd === cwd,
  command: (nativeId) => ["copilot", "--resume", nativeId],
};
