import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { asObject, asText, type Json } from "../common/json.ts";
import { rowPath } from "../common/sqlite.ts";
import type { Native, Planted, Plot, Turn } from "../planter.ts";
import { databaseIn } from "./database.ts";
import { modelHere, runOpencode } from "./program.ts";
import { type Exported, PLANTED } from "./rows.ts";

/** Each prompt must name a model, and `opencode run` goes on with the last one's. Its screen picks one that works. */
const SOME_MODEL = { providerID: "anthropic", modelID: "claude-sonnet-5-5" };
const IDS_A_MILLISECOND = 0x1000n;

/** opencode orders by id: 48 bits of time and a counter, then 14 random characters. */
const idAt = (prefix: string, tick: bigint) =>
  `${prefix}_${BigInt.asUintN(48, tick).toString(16).padStart(12, "0")}${PLANTED}${randomBytes(4).toString("hex")}`;

/** Sessions count down, so that the newest sorts first. */
export const newNativeId = (now: Date): string =>
  idAt("ses", ~(BigInt(now.getTime()) * IDS_A_MILLISECOND));

export const adopt = {
  maxBytes: 200_000,
  write: (plot: Plot, turns: Turn[]): Promise<Planted> =>
    imported(
      plot,
      turns.map(({ role, text, at }) => ({
        info: { role, time: { created: at } },
        parts: [{ type: "text", text }],
      })),
    ),
};

/** The archive is a log, in which a later line replaces the earlier one with its id. */
export function plant(plot: Plot, native: Native): Promise<Planted> {
  const messages = new Map<unknown, { info: Json; parts: Map<unknown, Json> }>();
  let revert: Json = {};
  for (const { session, message, part, messageID } of native.records()) {
    if (session) revert = asObject(asObject(session).revert);
    const info = asObject(message);
    if (message) messages.set(info.id, { info, parts: messages.get(info.id)?.parts ?? new Map() });
    if (part) messages.get(messageID)?.parts.set(asObject(part).id, asObject(part));
  }
  // Turns that were undone stay in the database until the next prompt.
  const undoneFrom = [...messages.keys()].indexOf(revert.messageID);
  const kept = [...messages.values()].slice(0, undoneFrom < 0 ? undefined : undoneFrom);
  return imported(
    plot,
    kept.map(({ info, parts }) => ({ info, parts: [...parts.values()] })),
  );
}

/** Every id is new, since importing one that the database holds would silently drop its row. */
async function imported(plot: Plot, given: Exported["messages"]): Promise<Planted> {
  const model = await modelHere(plot);
  const { home, env, cwd, nativeId: sessionID, title, origin, mark } = plot;
  const now = plot.now.getTime();
  let tick = BigInt(now - 1000) * IDS_A_MILLISECOND;
  const newIds = new Map<unknown, string>();
  let [prompt, created] = ["", 0];

  const messages = given.map(({ info, parts }, index) => {
    const id = idAt("msg", tick++);
    newIds.set(info.id, id);
    // In order and in the past, whatever the other machine's clock said.
    created = Math.min(
      Math.max(created + 1, Number(asObject(info.time).created) || 0),
      now - given.length + index,
    );
    if (info.role === "user") prompt = id;
    const fields =
      info.role === "user"
        ? asPrompt(info, model)
        : asAnswer(info, cwd, newIds.get(info.parentID) ?? prompt);
    const time = { created, ...(info.role !== "user" && { completed: created }) };
    return {
      info: { ...fields, time, id, sessionID },
      // Snapshots name git objects that only the other machine has.
      parts: parts
        .filter(({ type }) => type !== "patch" && type !== "snapshot")
        .map(({ snapshot: _, ...part }) => ({
          ...part,
          ...(part.type === "tool" && settled(part, created)),
          ...(part.tail_start_id ? { tail_start_id: newIds.get(part.tail_start_id) } : {}),
          id: idAt("prt", tick++),
          sessionID,
          messageID: id,
        })),
    };
  });
  const info = {
    id: sessionID,
    slug: "baton",
    title: title || "Resumed by Baton",
    version: "0.0.0",
    metadata: { baton: { origin, mark } },
    time: { created: now, updated: now },
  };
  return {
    path: join(home, `${sessionID}.json`),
    source: rowPath(databaseIn(home, env), sessionID),
    records: [{ info, messages }],
    install: (file) => runOpencode(plot, "import", file),
  };
}

/** `tools` and `system` were the other machine's rules. */
const asPrompt = (
  { tools: _tools, system: _system, ...info }: Json,
  model: Json | undefined,
): Json => ({
  agent: "build",
  ...info,
  model: model ?? info.model ?? SOME_MODEL,
});

const asAnswer = (info: Json, cwd: string, parentID: string): Json => ({
  agent: "build",
  mode: "build",
  providerID: "",
  modelID: "",
  cost: 0,
  tokens: { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } },
  finish: "stop",
  ...info,
  path: { cwd, root: cwd },
  parentID,
});

/** Older sessions lack fields that the import insists on. */
function settled(part: Json, at: number): Json {
  const state = { title: "", metadata: {}, time: { start: at, end: at }, ...asObject(part.state) };
  return { callID: asText(part.callID) || asText(part.id), state };
}
