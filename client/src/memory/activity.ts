// What happened lately, in one project or all of them.

import type { EventRecord, RecordOf } from "@baton/shared/records/kinds";
import type { Baton } from "../baton.ts";
import { catchUp } from "../capture/catch-up.ts";
import { listHandoffs } from "../handoff/handoffs.ts";
import { requireSession, sessionOf } from "../sessions/archive.ts";
import { branchesOf, eventsUpTo } from "../sessions/branches.ts";
import { iso, type ListOptions } from "../sessions/list.ts";
import { lookUp } from "../sessions/lookup.ts";
import { createListingFilter } from "../sessions/project-filter.ts";
import { scopeOf } from "../sessions/project-test.ts";
import { listSessions } from "../sessions/query.ts";
import { messageView, toolView } from "../sessions/story.ts";
import { NEWEST_FIRST } from "../store/session-index.ts";
import type { Store } from "../store/store.ts";
import { oneLine } from "../text.ts";
import { listObservations, observationView } from "./feed.ts";
import { flagsOf } from "./flags.ts";

const SESSIONS_LOOKED_AT = 50;

import { authorView } from "../teams/author.ts";

export const eventView = ({ records }: Store, event: EventRecord) => ({
  sessionId: event.session,
  ...authorView(records.get(event.session, "session")),
  ...(event.kind === "message"
    ? { kind: "chat" as const, ...messageView(event) }
    : { kind: "tool" as const, ...toolView(event) }),
});

/** The latest messages or tool calls, newest first, of one session or across a project's. */
export async function recentEvents(
  baton: Baton,
  kind: "message" | "tool",
  options: ListOptions & { session?: string | undefined },
) {
  const { store } = baton;
  const { limit = 20 } = options;
  await catchUp(baton);
  const sessions = options.session
    ? [await requireSession(baton, (await lookUp(baton, options.session, "session")).record.id)]
    : store.sessions.page(
        { project: await scopeOf(baton, options) },
        NEWEST_FIRST,
        SESSIONS_LOOKED_AT,
      );
  let events: EventRecord[] = [];
  for (const { id, at } of sessions) {
    if (events.length === limit && Number(events.at(-1)?.at) > at) break;
    events = [...events, ...store.records.latestOfSession(id, kind, limit)]
      .sort((a, b) => b.at - a.at || b.depth - a.depth)
      .slice(0, limit);
  }
  return { items: events.map((event) => eventView(store, event)) };
}

/** What came before and after a hit: turns around a turn, or its project's observations around an observation. */
export async function timeline(
  baton: Baton,
  id: string,
  { before, after }: { before: number; after: number },
) {
  const { store } = baton;
  const { record } = await lookUp(
    baton,
    id,
    "observation",
    "message",
    "tool",
    "summary",
    "writtenSummary",
    "handoff",
    "session",
  );
  if (record.kind !== "observation") {
    const session = sessionOf(record);
    const anchor = anchorOf(record);
    return {
      anchor: record.id,
      items: eventsAround(store, session, anchor, before, after).map((event) =>
        eventView(store, event),
      ),
    };
  }
  const flags = flagsOf(store);
  const isInProject = createListingFilter(store, record.project);
  const [earlier, later] = (
    [
      ["older", before],
      ["newer", after],
    ] as const
  ).map(([way, most]) =>
    store.records.newest("observation", record, isInProject, way).take(most).toArray(),
  );
  return {
    anchor: record.id,
    items: [...(earlier ?? []).reverse(), record, ...(later ?? [])].map((one) => ({
      kind: "observation",
      ...observationView(one, flags),
    })),
    turns:
      record.session && record.event
        ? eventsAround(store, record.session, record.event, before, after).map((event) =>
            eventView(store, event),
          )
        : [],
  };
}

function anchorOf(
  record: RecordOf<"message" | "tool" | "summary" | "writtenSummary" | "handoff" | "session">,
): string | undefined {
  if (record.kind === "summary") return record.head;
  if (record.kind === "writtenSummary") return record.head?.id;
  if (record.kind === "handoff") return record.transcript.head?.id;
  return record.kind === "session" ? undefined : record.id;
}

/** With no anchor, the end of the session. */
function eventsAround(
  store: Store,
  session: string,
  anchor: string | undefined,
  before: number,
  after: number,
) {
  const branch = branchesOf(store, session).find((branch) => branch.includes(anchor ?? null));
  const events = eventsUpTo(
    store.records.ofSession(session, "message", "tool"),
    branch?.tip.head ?? anchor ?? null,
  );
  const at = anchor ? events.findIndex(({ id }) => id === anchor) : events.length - 1;
  return events.slice(Math.max(0, at - before), at + after + 1);
}

/** Sessions, handoffs and observations in one list, newest first. Chat is no part of it. */
export async function recentActivity(baton: Baton, options: ListOptions) {
  const { limit = 20 } = options;
  const sessions = await listSessions(baton, options);
  const [handoffs, observations] = [
    await listHandoffs(baton, { ...options, past: true }),
    await listObservations(baton, options),
  ];
  const items = [
    ...sessions.items.map(({ id, project, title, agent, device, author, updatedAt }) => ({
      kind: "session",
      id,
      project,
      text: title,
      agent,
      device,
      author,
      at: updatedAt,
    })),
    ...handoffs.items.map(({ id, project, note, title, state, device, author, createdAt }) => ({
      kind: "handoff",
      id,
      project,
      text: oneLine(note || title, 300),
      state,
      device,
      author,
      at: createdAt,
    })),
    ...observations.items.map(({ id, project, title, text, type, author, createdAt }) => ({
      kind: "observation",
      id,
      project,
      text: oneLine(title ?? text, 300),
      type,
      author,
      at: createdAt,
    })),
  ];
  return { items: items.sort((a, b) => b.at.localeCompare(a.at)).slice(0, limit) };
}

export async function memoryStats(baton: Baton) {
  const { records, sessions, outbox, settings } = baton.store;
  await catchUp(baton);
  const counts = records.counts();
  const lastSyncedAt = settings.get("lastSyncedAt");
  return {
    sessions: sessions.total({}, NEWEST_FIRST),
    observations: counts.observation ?? 0,
    pinned: flagsOf(baton.store).pinned.size,
    handoffs: counts.handoff ?? 0,
    messages: counts.message ?? 0,
    toolCalls: counts.tool ?? 0,
    memoryFiles: counts.memory ?? 0,
    sessionsBy: sessions.tally(),
    outbox: outbox.counts(),
    lastSyncedAt: lastSyncedAt ? iso(lastSyncedAt) : null,
  };
}
