// How often search finds the turns that answer a question.
import { existsSync, globSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { search } from "@baton/client/search/search";
import { openDevice } from "../support/in-process.ts";
import { ROOT } from "../support/machine.ts";
import { ClaudeSession } from "../support/transcripts.ts";
import { CODING_QUESTIONS } from "./coding-questions.ts";
import { report } from "./measure.ts";

const FOLDER = resolve(ROOT, process.env.BATON_RECALL ?? "../shared/recall");

interface Conversation {
  sessions: { date: string; turns: { id: string; text: string }[] }[];
  questions: { question: string; evidence: string[] }[];
}

/** Each question's share of its evidence turns among ten hits of any kind. */
async function recallsIn(folder: string, { sessions, questions }: Conversation): Promise<number[]> {
  const baton = openDevice(folder, "laptop");
  const textOf = new Map<string, string>();
  for (const { date, turns } of sessions) {
    const session = ClaudeSession.start(baton.machine, baton.cwd);
    for (const [index, { id, text }] of turns.entries()) {
      const timestamp = new Date(Date.parse(date) + index * 1000).toISOString();
      session.add({
        type: index % 2 === 0 ? "user" : "assistant",
        timestamp,
        message: { content: text },
      });
      textOf.set(id, text);
    }
  }
  const recalls = [];
  for (const { question, evidence } of questions) {
    const found = new Set(
      (await search(baton, question)).items
        .filter(({ kind }) => kind === "chat")
        .map(({ text }) => text),
    );
    recalls.push(evidence.filter((id) => found.has(textOf.get(id) ?? "")).length / evidence.length);
  }
  baton.store.close();
  return recalls;
}

const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export async function benchRecall(folder: string): Promise<void> {
  if (!existsSync(FOLDER))
    return report("Recall@10", "not run", "set BATON_RECALL to a folder of LoCoMo conversations");
  const all = [];
  for (const name of readdirSync(FOLDER).sort()) {
    const recalls = await recallsIn(folder, JSON.parse(readFileSync(join(FOLDER, name), "utf8")));
    report(`  ${name}`, mean(recalls).toFixed(3), `${recalls.length} questions`);
    all.push(...recalls);
  }
  report("Recall@10 on LoCoMo", mean(all).toFixed(3), "aim 0.73", mean(all) >= 0.73);
}

/** The recorded sessions of Claude Code, Codex and Gemini CLI, searched as one store. */
export async function benchCodingQuestions(folder: string): Promise<void> {
  const corpus = resolve(ROOT, process.env.BATON_CORPUS ?? "../shared/corpus");
  if (!existsSync(corpus)) return report("Coding questions", "not run", "set BATON_CORPUS");
  const baton = openDevice(folder, "laptop");
  const places = {
    claude: ".claude/projects/all",
    codex: ".codex/sessions",
    gemini: ".gemini/tmp/all/chats",
  };
  for (const [agent, place] of Object.entries(places)) {
    const files = globSync(join(corpus, agent, "*", "*.json*"));
    for (const [index, file] of files.entries())
      baton.machine.write(`${place}/${index}-${basename(file)}`, readFileSync(file));
  }
  const ranks: number[] = [];
  for (const [question, answer] of CODING_QUESTIONS)
    ranks.push(
      (await search(baton, question, { all: true })).items.findIndex(({ text }) =>
        answer.test(text),
      ) + 1,
    );
  baton.store.close();
  const within = (most: number) => ranks.filter((rank) => rank > 0 && rank <= most).length;
  report(
    "Coding questions answered among ten hits",
    `${within(10)} of ${ranks.length}`,
    `${within(3)} among three, ${within(1)} first; model-labelled`,
  );
}
