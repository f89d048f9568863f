import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { asObject, asObjects, asText, type Json, textsOf } from "../common/json.ts";
import type { Native, Planted, Plot, Turn } from "../planter.ts";
import { sideFolders, slugOf } from "./layout.ts";
import { createLinkRepairer } from "./links.ts";
import { ORIGIN_RECORD, PLAN_PATH } from "./read.ts";

/** The other machine's requests, permissions, directories and file backups. */
const MACHINE_RECORD = /^(api-request|file-history|permission-mode$|worktree-state$|relocated$)/;
/** Its system prompt, tools and modes. Claude Code makes this machine's when it resumes. */
const MACHINE_ATTACHMENT =
  /^(deferred_tools_|(prompt_snapshot|environment|model|skill_listing|agent_listing_delta|session_context|command_permissions)$|(auto|plan)_mode)/;
const SAVED_OUTPUT = /[\\/]tool-results[\\/]([\w.-]*\w)/g;

const isMachineBound = (record: Json) =>
  record.type === ORIGIN_RECORD ||
  MACHINE_RECORD.test(asText(record.type)) ||
  MACHINE_ATTACHMENT.test(asText(asObject(record.attachment).type));

export const newNativeId = (): string => randomUUID();

const pathIn = ({ home, cwd, nativeId }: Plot) =>
  join(home, "projects", slugOf(cwd), `${nativeId}.jsonl`);
const originOf = ({ origin, nativeId }: Plot) => ({
  type: ORIGIN_RECORD,
  origin,
  sessionId: nativeId,
});

export const adopt = {
  maxBytes: 300_000,
  write(plot: Plot, turns: Turn[]): Planted {
    const uuids = turns.map(() => randomUUID());
    const records = turns.map(({ role, text, at }, index) => ({
      type: role,
      uuid: uuids[index],
      parentUuid: uuids[index - 1] ?? null,
      isSidechain: false,
      sessionId: plot.nativeId,
      cwd: plot.cwd,
      entrypoint: "cli",
      timestamp: new Date(at).toISOString(),
      message: { role, content: role === "user" ? text : [{ type: "text", text }] },
      batonCarried: plot.mark,
    }));
    return { path: pathIn(plot), records: [originOf(plot), ...records] };
  },
};

export function plant(plot: Plot, native: Native): Planted {
  const { cwd, nativeId } = plot;
  const { transcript } = native;
  const path = pathIn(plot);
  const folders = sideFolders(path, plot.home);
  const sideFiles = new Map<string, string>();
  const plans = new Map<string, string>();
  for (const { name } of transcript.sideFiles) {
    const [folder, ...rest] = name.split("/");
    if (folder === "session" || folder === "tasks")
      sideFiles.set(name, join(folders[folder], ...rest));
    else if (folder === "plans") {
      // Plans share one folder, and an older text of this one is not Baton's to replace.
      const slug = posix.basename(name, ".md");
      const usual = join(folders.plans, `${slug}.md`);
      const isTaken = existsSync(usual) && !readFileSync(usual).equals(native.sideFile(name));
      plans.set(slug, isTaken ? `${slug}-${nativeId.slice(0, 8)}` : slug);
      sideFiles.set(name, join(folders.plans, `${plans.get(slug)}.md`));
    }
  }

  const missing = new Set<string>();
  const oldDirectories = createSessionDirectoryPattern(transcript.path);
  function* records(): Generator<Json> {
    yield originOf(plot);
    const repairLinks = createLinkRepairer(() => native.records(), isMachineBound);
    const localFields = Object.entries({
      sessionId: nativeId,
      session_id: nativeId,
      cwd,
      entrypoint: "cli",
    });
    const seen = new Set<unknown>();
    for (const record of native.records()) {
      for (const name of sideFilesNamedBy(record)) if (!sideFiles.has(name)) missing.add(name);
      repairLinks(record);
      if (isMachineBound(record) || seen.has(record.uuid) || !asText(record.type)) continue;
      if (record.uuid) seen.add(record.uuid);
      delete record.permissionMode;
      for (const [name, value] of localFields) if (name in record) record[name] = value;
      if (plans.has(asText(record.slug))) record.slug = plans.get(asText(record.slug));
      for (const result of toolResults(record)) {
        // The model is told where long output was saved, and may go and read it.
        if (typeof result.content === "string")
          result.content = result.content.replaceAll(oldDirectories, () => folders.session);
      }
      yield record;
    }
  }
  const files = new Map(
    [...sideFiles].map(([name, target]) => [target, () => native.sideFile(name)]),
  );
  return { path, records: records(), files, missing };
}

/** Matches a transcript's side directory under any project directory, since a relocation moves it. */
function createSessionDirectoryPattern(transcriptPath: string): RegExp {
  const directory = transcriptPath.slice(0, -".jsonl".length);
  const [, projects, session] = /^(.*[\\/])[^\\/]+([\\/][^\\/]+)$/s.exec(directory) ?? [];
  return new RegExp(
    projects && session
      ? `${RegExp.escape(projects)}[^\\\\/]+${RegExp.escape(session)}`
      : RegExp.escape(directory),
    "g",
  );
}

const toolResults = (record: Json) =>
  asObjects(asObject(record.message).content).filter(({ type }) => type === "tool_result");

function sideFilesNamedBy(record: Json): string[] {
  const notices = toolResults(record)
    .flatMap(({ content }) => textsOf(content))
    .filter((text) => text.startsWith("<persisted-output>"));
  const { agentId, filePath } = asObject(record.toolUseResult);
  const { planFilePath, planExists } = asObject(record.attachment);
  const planPath = asText(planExists ? planFilePath : filePath);
  const plan = planPath.includes(".claude") && PLAN_PATH.exec(planPath)?.[1];
  return [
    ...notices.flatMap((text) =>
      [...text.matchAll(SAVED_OUTPUT)]
        .slice(0, 1)
        .map(([, name]) => `session/tool-results/${name}`),
    ),
    ...(asText(agentId) ? [`session/subagents/agent-${agentId}.jsonl`] : []),
    ...(plan ? [`plans/${plan}.md`] : []),
  ];
}
