// A session for reading at any point, whatever its length: an outline first, and its steps by the window.
import type { EventRecord } from "@baton/shared/records/kinds";
import type { Baton } from "../baton.ts";
import { handoffView } from "../handoff/handoffs.ts";
import { eventView } from "../memory/activity.ts";
import { observationView } from "../memory/feed.ts";
import { flagsOf } from "../memory/flags.ts";
import type { Store } from "../store/store.ts";
import { briefly } from "../sync/online.ts";
import { fetchSession, isWhole } from "./archive.ts";
import { branchesOf, type Predecessors, summaryAt, tipsOf, walk } from "./branches.ts";
import { legsOf } from "./journey.ts";
import { iso } from "./list.ts";
import { lookUp } from "./lookup.ts";
import { projectIdOf } from "./project-test.ts";
import { sessionView } from "./query.ts";

const WINDOW_STEPS = 40;

/** Follows the line of events that includes the event `at`, else the newest branch. */
export async function outlineOf(baton: Baton, id: string, at?: string) {
  const { store } = baton;
  const { records } = store;
  const { record: session } = await lookUp(baton, id, "session");
  let predecessors = records.predecessors(session.id);
  const wasWhole = isWhole(store, session.id, predecessors);
  if (!wasWhole) {
    await briefly(baton, (baton) => fetchSession(baton, session.id));
    predecessors = records.predecessors(session.id);
  }

  const branches = branchesOf(store, session.id, predecessors);
  const asides = tipsOf(records.ofSession(session.id, "range")).filter(
    ({ file, head }) => file && head,
  );
  const lines = new Map<string | null, string[]>();
  function lineTo(head: string | null): string[] {
    const line = lines.get(head) ?? walk(head, (id) => predecessors.get(id)).reverse();
    // Only the first can be one that has not arrived.
    if (line[0] && !predecessors.has(line[0])) line.shift();
    lines.set(head, line);
    return line;
  }
  const wanted = at && predecessors.has(at) ? at : null;
  const leadsTo = (head: string | null) => !wanted || lineTo(head).includes(wanted);
  const branch = branches.find(({ tip }) => leadsTo(tip.head));
  const aside = branch || !wanted ? undefined : asides.find(({ head }) => leadsTo(head));
  const head = (branch?.tip ?? aside)?.head ?? wanted;
  const line = lineTo(head);
  const flags = flagsOf(store);

  return {
    ...sessionView(session),
    projectId: projectIdOf(session.project),
    /** False while part of it has not reached this device. */
    isWhole: wasWhole || isWhole(store, session.id, predecessors),
    /** What the steps are: a branch, a subagent's own transcript, or turns that were taken back. */
    line:
      branch || !wanted
        ? ("branch" as const)
        : aside
          ? ("subagent" as const)
          : ("rewound" as const),
    branch: branch ? branches.indexOf(branch) + 1 : null,
    branches: branches.length,
    steps: line.length,
    windowSteps: WINDOW_STEPS,
    /** The last event of each window. */
    windows: line.filter(
      (_, index) => (index + 1) % WINDOW_STEPS === 0 || index === line.length - 1,
    ),
    anchor: wanted ? line.indexOf(wanted) : null,
    summary: summaryAt(store, session.id, (branch ?? branches[0])?.tip.head ?? null),
    journey: journeyOf(store, session.id, predecessors, line),
    observations: records
      .ofSession(session.id, "observation")
      .map((one) => observationView(one, flags)),
    handoffs: records.ofSession(session.id, "handoff").map((one) => handoffView(store, one)),
    subagents: store.sessions
      .descendantsOf(session.id)
      .flatMap((id) => records.get(id, "session") ?? [])
      .map(sessionView),
    asides: asides.map(({ file, head }) => ({
      file: String(file),
      first: lineTo(head)[0] ?? null,
    })),
  };
}

/** `follows` is the place of the leg that one goes on from. */
function journeyOf(store: Store, session: string, predecessors: Predecessors, shown: string[]) {
  const timeOf = (id: string | undefined) =>
    id ? store.records.get(id, "message", "tool")?.at : undefined;
  const legs = legsOf(store, session, predecessors);
  return legs.map(({ agent, device, at, after, events }) => {
    const follows = legs.findIndex((other) => other.events.at(-1) === after);
    return {
      agent,
      device,
      follows: follows < 0 ? null : follows,
      steps: events.length,
      first: events[0] ?? null,
      startedAt: iso(timeOf(events[0]) ?? at),
      isShown: shown.includes(events[0] ?? ""),
    };
  });
}

/** The steps that lead up to an event, oldest first. */
export function stepsUpTo({ store }: Baton, last: string, count: number) {
  const steps: EventRecord[] = [];
  for (let id: string | null = last; id && steps.length < count;) {
    const event: EventRecord | undefined = store.records.get(id, "message", "tool");
    if (event) steps.push(event);
    id = event?.prev ?? null;
  }
  return {
    items: steps.reverse().map((event) => ({
      ...eventView(store, event),
      plan: event.kind === "tool" && event.plan?.op === "replace" ? event.plan.steps : null,
    })),
  };
}
