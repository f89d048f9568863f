// Other people's real transcripts, read in place from the folder that BATON_CORPUS names.
import { randomUUID } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { Machine, temporaryFolder } from "../support/machine.ts";
import { enrol } from "../support/server.ts";

const corpus = process.env.BATON_CORPUS;
const filesOf = (agent) =>
  corpus
    ? readdirSync(join(corpus, agent), { recursive: true })
        .filter((name) => name.endsWith(".jsonl") && !name.includes("subagents"))
        .map((name) => [name, join(corpus, agent, name)])
    : [];

function recordsOf(path) {
  return readFileSync(path, "utf8")
    .split("\n")
    .flatMap((line) => {
      try {
        return [JSON.parse(line)];
      } catch {
        return [];
      }
    });
}

const once = (items, key) => [
  ...new Map(items.map((item, index) => [key(item) ?? index, item])).values(),
];
const blocksOf = ({ message }) =>
  typeof message?.content === "string"
    ? [{ type: "text", text: message.content }]
    : (message?.content ?? []);

// The expected values come from the corpus's own notes on what counts, and share no code with Baton.
function expectedOfClaude(paths) {
  const records = paths.flatMap(recordsOf);
  const typed = records
    .filter(
      ({ type, isSidechain, isMeta, isCompactSummary }) =>
        type === "user" && !isSidechain && !isMeta && !isCompactSummary,
    )
    .filter((record) => !blocksOf(record).some(({ type }) => type === "tool_result"))
    .map((record) => ({ uuid: record.uuid, text: blocksOf(record).find(({ text }) => text)?.text }))
    .filter(
      ({ text }) =>
        text && !/^(<command-|<local-command|<task-notification|\[Request interrupted)/.test(text),
    );
  const calls = records.flatMap(blocksOf).filter(({ type }) => type === "tool_use");
  return {
    prompts: once(typed, ({ uuid }) => uuid).map(({ text }) => text),
    tools: once(calls, ({ id }) => id).map(({ name }) => name),
  };
}

function expectedOfCodex(path) {
  const payloads = recordsOf(path).map(({ payload }) => payload);
  const shown = payloads
    .filter(({ type }) => type === "user_message")
    .map(({ message }) => message);
  const sent = payloads.filter(({ role }) => role === "user").map(({ content }) => content[0].text);
  return {
    prompts: payloads[0].source?.subagent ? [] : shown.length > 0 ? shown : sent,
    tools: payloads
      .filter(({ type }) => type?.endsWith("_call"))
      .map(({ name }) => name ?? "web_search"),
  };
}

describe.skipIf(!corpus)("a corpus file reaches B with its prompts, tool calls and bytes", () => {
  const folder = temporaryFolder();
  const [a, b] = [new Machine(folder, "laptop"), new Machine(folder, "desktop")];
  beforeAll(() => enrol(inject("serverData"), a, b));
  afterAll(() => rmSync(folder, { recursive: true }));

  async function expectOnB(from, to, nativeId, source, expected) {
    await from.ok(["sync"]);
    await to.ok(["sync"]);
    const { messages, tools } = await to.json(["show", nativeId]);
    expect(messages.filter(({ role }) => role === "user").map(({ text }) => text)).toEqual(
      expected.prompts,
    );
    expect(tools.map(({ name }) => name).sort()).toEqual(expected.tools.sort());
    expect((await to.ok(["export", nativeId, "--native"])).bytes.equals(readFileSync(source))).toBe(
      true,
    );
    expect((await to.json(["resume", nativeId, "--no-launch", "--into", "anywhere"])).planted).toBe(
      true,
    );
  }

  test.each(filesOf("claude"))("claude %s", async (_, source) => {
    const id = randomUUID();
    a.write(`.claude/projects/-corpus/${id}.jsonl`, readFileSync(source));
    const side = source.slice(0, -".jsonl".length);
    const subagents = existsSync(side)
      ? readdirSync(join(side, "subagents")).map((name) => join(side, "subagents", name))
      : [];
    if (existsSync(side)) cpSync(side, a.path(".claude/projects/-corpus", id), { recursive: true });

    b.write("anywhere/file", "");
    await expectOnB(a, b, id, source, expectedOfClaude([source, ...subagents]));
    for (const path of subagents) {
      expect(
        (await b.ok(["export", id, "--file", basename(path)])).bytes.equals(readFileSync(path)),
      ).toBe(true);
    }
  });

  test.each(filesOf("codex"))("codex %s", async (name, source) => {
    // Two of the files are versions of one session, so each gets an account of its own.
    const [from, to] = ["from", "to"].map((role) => new Machine(join(folder, name), role));
    await enrol(inject("serverData"), from, to);
    const { id } = recordsOf(source)[0].payload;
    from.write(
      `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`,
      readFileSync(source),
    );
    to.write("anywhere/file", "");
    await expectOnB(from, to, id, source, expectedOfCodex(source));
  });
});
