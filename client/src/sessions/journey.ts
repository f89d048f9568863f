// The way that a session took across devices and agents.
import type { Store } from "../store/store.ts";
import { type Predecessors, tipsOf, walk } from "./branches.ts";

/** A run of events that one copy added, with no fork inside it. */
export interface Leg {
  /** Both are null for turns that were taken over from a teammate. */
  agent: string | null;
  device: string | null;
  /** When its copy was made. */
  at: number;
  /** The event that it goes on from. */
  after: string | null;
  /** Oldest first. Empty for a copy that was resumed and not yet continued. */
  events: string[];
}

export function legsOf({ records }: Store, session: string, predecessors: Predecessors): Leg[] {
  const tips = tipsOf(records.ofSession(session, "range").filter(({ file }) => file === null));
  const claimed = new Set<string>();
  const runs: Leg[] = [];

  function claim(head: string | null, by: Omit<Leg, "after" | "events">): void {
    const back = walk(head, (id) => (claimed.has(id) ? null : predecessors.get(id)));
    // Only the earliest can be claimed already, or not have arrived.
    const earliest = back.at(-1) ?? "";
    const after = claimed.has(earliest) ? earliest : null;
    const events = back.slice(0, after || !predecessors.has(earliest) ? -1 : undefined).reverse();
    for (const id of events) claimed.add(id);
    if (events.length > 0) runs.push({ ...by, after, events });
  }

  const copies = records
    .ofSession(session, "copy")
    .sort((a, b) => (a.planted?.head?.depth ?? -1) - (b.planted?.head?.depth ?? -1) || a.at - b.at);
  for (const { id, agent, device, at, planted } of copies) {
    const after = planted?.head?.id ?? null;
    claim(after, { agent: null, device: null, at });
    const before = runs.length;
    for (const tip of tips.filter(({ copy }) => copy === id))
      claim(tip.head, { agent, device, at });
    if (runs.length === before && planted) runs.push({ agent, device, at, after, events: [] });
  }
  const retold = records.get(session, "session");
  if (retold?.retold) {
    const { agent, device, createdAt: at } = retold;
    claim(retold.retold.head?.id ?? null, { agent, device, at });
  }

  const forks = new Set(runs.map(({ after }) => after));
  return runs.flatMap((run) => cutAt(forks, run));
}

function cutAt(forks: Set<string | null>, run: Leg): Leg[] {
  const ends = run.events.flatMap((id, index) =>
    forks.has(id) && index < run.events.length - 1 ? [index + 1] : [],
  );
  return [0, ...ends].map((start, index) => ({
    ...run,
    after: run.events[start - 1] ?? run.after,
    events: run.events.slice(start, ends[index]),
  }));
}
