import { BatonError } from "@baton/shared/errors";
import type { Baton } from "../baton.ts";
import { eventView } from "../memory/activity.ts";
import { fetchSession } from "../sessions/archive.ts";
import { branchesOf, eventsUpTo } from "../sessions/branches.ts";
import type { ListOptions } from "../sessions/list.ts";
import { lookUp } from "../sessions/lookup.ts";
import { scopeOf } from "../sessions/project-test.ts";
import { briefly } from "../sync/online.ts";
import { syncUrgent } from "../sync/sync.ts";
import { clip, shortId } from "../text.ts";
import { handoffView } from "./handoffs.ts";
import { openHandoffs } from "./standing.ts";

const LAST_MESSAGES = 6;
const MESSAGE_LENGTH = 1500;

/** A handoff as text to go on from, for an agent that is already running. It changes no file. */
export async function loadHandoff(baton: Baton, id: string | undefined, options: ListOptions) {
  const { store } = baton;
  await briefly(baton, syncUrgent);
  const isWanted = await scopeOf(baton, options);
  const named =
    id === undefined ? undefined : (await lookUp(baton, id, "handoff", "session")).record;
  const [handoff] =
    named?.kind === "session"
      ? store.records.ofSession(named.id, "handoff").sort((a, b) => b.at - a.at)
      : named
        ? [named]
        : openHandoffs(store, isWanted);
  if (!handoff)
    throw new BatonError(
      "failed",
      `No handoff is open ${named ? "for that session" : "in this project"}. Look at the recent handoffs of all projects, or at a session's story.`,
    );

  const { session, summary, transcript } = handoff;
  await briefly(baton, (baton) => fetchSession(baton, session));
  const head = transcript.head?.id ?? null;
  const all = store.records.ofSession(session, "message", "tool");
  const messagesUpTo = (last: string | null) =>
    eventsUpTo(all, last).filter((event) => event.kind === "message");
  const messages = messagesUpTo(head);
  const later = messagesUpTo(
    branchesOf(store, session).find((branch) => branch.includes(head))?.tip.head ?? head,
  ).slice(messages.length);
  return {
    ...handoffView(store, handoff),
    goal: summary.request,
    currentThread: summary.currentThread,
    completed: summary.completed,
    learned: summary.learned,
    investigated: summary.investigated,
    nextSteps: summary.nextSteps,
    hotFiles: summary.hotFiles,
    recentOutcomes: summary.recentOutcomes,
    lastTurns: messages
      .slice(-LAST_MESSAGES)
      .map((message) => eventView(store, { ...message, text: clip(message.text, MESSAGE_LENGTH) })),
    newerTurns: later.filter(({ role }) => role === "user").length,
    restore: `The files here were not changed. To get the handoff's branch, commits and uncommitted changes, the user runs: baton resume ${shortId(handoff.id)}`,
  };
}
