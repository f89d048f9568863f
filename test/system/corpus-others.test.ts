// The corpus's files of Gemini CLI, Copilot CLI, Cursor and opencode. The expected values were read off the files.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { listSessions } from "@baton/client/sessions/query";
import { status } from "@baton/client/sync/status";
import { describe, expect, test } from "vitest";
import { device, read, resume } from "../support/reading.ts";

const corpus = process.env.BATON_CORPUS ?? "";
const filesOf = (agent) =>
  corpus
    ? readdirSync(join(corpus, agent), { recursive: true }).filter((name) => /\.jsonl?$/.test(name))
    : [];
const nameOf = (file) => file.replace(/^[^/]*\/|(\/events)?\.jsonl?$/g, "").replace(/.*\//, "");

/** The last word of each prompt, the number of answers, and each call: `+` passed, `-` failed, `?` has no result. */
const EXPECTED = {
  gemini: {
    "gemini-session-simple": ["@index.ts", 5, "????"],
    "auto-executed-tool-call": ["'done'.", 2, "+"],
    "checkpoint-rewind": ["one three", 2, "++++"],
    "context-compaction": ["ok still-here", 2, ""],
    "self-correction-iteration": ["done.", 1, "-+"],
    "session-resume": ["ok again", 2, ""],
    "shell-escape-command": ["ready alive", 2, ""],
    "task-list": ["done", 1, "++++++++"],
    "user-esc-interrupt": ["response. ok", 1, ""],
    standard_session: ["bug right", 2, ""],
    system_messages: ["", 0, ""],
    thinking_only: ["works", 1, ""],
    tool_calls: ["file", 1, "+"],
    tool_calls_with_results: ["doc", 1, "++"],
  },
  copilot: {
    copilot_cli_session_events: ["file", 1, "+"],
    "session-mcp": ["", 0, expect.stringMatching(/^\+-[-+?]{22}$/)],
    "auto-executed-tool-call": ["done", 2, "+"],
    "context-compaction": ["ok still-here", 2, ""],
    "foreground-subagent": ["done", 4, "--+"],
    "self-correction-iteration": ["done", 2, "-+"],
    "session-resume": ["ok again", 2, ""],
    "shell-escape-command": ["ready alive", 2, ""],
  },
  cursor: {
    "cursor-session-simple": ["it", 3, "??????????"],
    "cursor-native-session-1": ["proof.", 1, "+"],
  },
};

const outline = ({ prompts, messages, tools }) => [
  prompts.map((prompt) => prompt.split(/\s/).at(-1)).join(" "),
  messages.length - prompts.length,
  tools.map(({ failed }) => (failed === null ? "?" : failed ? "-" : "+")).join(""),
];

const PLACES = {
  gemini: (file) => `.gemini/tmp/project/chats/session-${basename(file)}`,
  copilot: () => ".copilot/session-state/one/events.jsonl",
  cursor: () => ".cursor/projects/gone/agent-transcripts/one/one.jsonl",
};

describe.skipIf(!corpus)("a corpus file", () => {
  test.each(Object.keys(PLACES).flatMap((agent) => filesOf(agent).map((file) => [agent, file])))(
    "of %s is read with its turns, calls and bytes, and can be resumed: %s",
    async (agent, file) => {
      const baton = device();
      const bytes = readFileSync(join(corpus, agent, file));
      baton.machine.write(PLACES[agent](file), bytes);
      const { items } = await listSessions(baton, { all: true });
      expect([items.length, status(baton).problems]).toEqual([1, []]);
      const story = await read(baton, items[0].id);
      expect(outline(story)).toEqual(EXPECTED[agent][nameOf(file)]);
      expect(story.bytes.equals(bytes)).toBe(true);
      expect((await resume(baton, story.id, { into: ".", agent: "codex" })).planted).toBe(true);
    },
  );

  async function opencodeWith(...copies) {
    const baton = device();
    for (const [from, to] of copies)
      cpSync(join(corpus, "opencode", from), baton.machine.path(".local/share/opencode", to), {
        recursive: true,
      });
    const { items } = await listSessions(baton, { all: true });
    expect(status(baton).problems).toEqual([]);
    return Promise.all(items.map(({ id }) => read(baton, id)));
  }
  const database = ["git-ai-project__git-ai/opencode-sqlite/opencode.db", "opencode.db"];
  const tree = ["git-ai-project__git-ai/opencode-storage", "storage"];

  test("of opencode's database is read, in preference to the tree that it was migrated from", async () => {
    const stories = await opencodeWith(database, tree);
    expect(stories).toMatchObject([
      { title: "Test Session", model: "gpt-5", cwd: "/Users/test/project" },
    ]);
    expect(stories.map(outline)).toEqual([["data", 2, "+"]]);
  });

  test("of opencode's tree is read, also with no file for its session", async () => {
    expect((await opencodeWith(tree)).map(outline)).toEqual([["World'", 2, "+"]]);
    const stories = await opencodeWith([
      "supermaciz__sessions-chronicle/opencode_storage",
      "storage",
    ]);
    expect(stories.map(outline)).toEqual([
      ["message", 0, ""],
      ["OpenCode", 1, "+"],
    ]);
    expect(stories[1]).toMatchObject({
      cwd: "/projects/alpha",
      subagents: [{ nativeId: "session-002" }],
    });
  });
});
