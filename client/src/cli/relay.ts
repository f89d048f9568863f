// Starts before the rest of Baton is loaded, and has a running daemon answer a listing in its place.
import { statSync } from "node:fs";
import { askDaemon } from "../daemon/socket.ts";
import { hasJournals } from "../git/restore/journal.ts";
import { batonHome, type Env } from "../home.ts";

/** They change nothing, so one that the daemon declines or is late with can simply be run here. */
export const LISTINGS = [
  "sessions",
  "search",
  "observations",
  "memories",
  "handoffs",
  "outbox",
  "shares",
  "devices",
  "team list",
  "roots",
];

const PATIENCE_MS = 500;

export interface Question {
  argv: string[];
  cwd: string;
  env: Env;
  circumstances: string;
}

export interface Answer {
  stdout: string;
  stderr: string;
}

/** A daemon answers only if it is the same build, in the same time zone. */
export const circumstances = (): string =>
  [
    import.meta.dirname,
    statSync(`${import.meta.dirname}/main.js`).ctimeMs,
    new Date().getTimezoneOffset(),
  ].join();

async function answerFromDaemon(argv: string[]): Promise<Answer> {
  const { env } = process;
  const question: Question = { argv, cwd: process.cwd(), env, circumstances: circumstances() };
  return JSON.parse(await askDaemon(batonHome(env), JSON.stringify(question), PATIENCE_MS));
}

export async function relay(runHere: () => void): Promise<void> {
  const argv = process.argv.slice(2);
  // A Windows pipe's name is not private, so another user could be listening on it.
  const mayAsk =
    process.platform !== "win32" &&
    LISTINGS.some((listing) => listing.split(" ").every((word, at) => argv[at] === word)) &&
    !hasJournals(batonHome(process.env));
  const answer = mayAsk && (await answerFromDaemon(argv).catch(() => null));
  if (!answer) return runHere();
  // The reader may have seen enough.
  process.stdout.on("error", () => {}).write(answer.stdout);
  if (answer.stderr) process.stderr.write(answer.stderr);
}
