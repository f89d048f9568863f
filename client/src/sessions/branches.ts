import { BatonError } from "@baton/shared/errors";
import type { EventRecord, RecordOf } from "@baton/shared/records/kinds";
import type { Summary } from "@baton/shared/records/parts";
import { summarise } from "../capture/summary.ts";
import { withWritten } from "../memory/written-summary.ts";
import type { Store } from "../store/store.ts";
import { shortId } from "../text.ts";

export type Range = RecordOf<"range">;
/** The event before each of a session's events. */
export type Predecessors = Map<string, string | null>;

/** One way that a session went, named by the last range of the file that holds all of it. */
export interface Branch {
  tip: Range;
  /** Whether this event leads up to the branch's end, or is its end. */
  includes(event: string | null): boolean;
}

/** The ends of every version of every file, newest first. */
export function tipsOf(ranges: Range[]): Range[] {
  const continued = new Set(ranges.map(({ prev }) => prev));
  const end = ({ offset, length }: Range) => offset + length;
  return ranges
    .filter(({ id }) => !continued.has(id))
    .sort((a, b) => b.at - a.at || end(b) - end(a) || a.id.localeCompare(b.id));
}

/** Stands for the end of a session that has events and no transcript. It names no copy. */
function retoldTip({ records }: Store, id: string): Range[] {
  const session = records.get(id, "session");
  if (!session?.retold) return [];
  const { at, device, retold } = session;
  const nothing = { copy: "", file: null, prev: null, offset: 0, length: 0, blob: "" };
  return [
    { kind: "range", id, at, session: id, device, head: retold.head?.id ?? null, ...nothing },
  ];
}

/**
 * A session's branches, newest first. A file whose events all lead up to another's is no branch of
 * its own: that covers a copy which was continued elsewhere, and a transcript that was cut short.
 */
export function branchesOf(store: Store, session: string, known?: Predecessors): Branch[] {
  let predecessors = known;
  const tips = tipsOf(
    store.records.ofSession(session, "range").filter(({ file }) => file === null),
  );
  const candidates = (tips.length > 0 ? tips : retoldTip(store, session)).map((tip): Branch => {
    let line: Set<string> | undefined;
    const includes = (event: string | null) => {
      if (event === null || event === tip.head) return true;
      predecessors ??= store.records.predecessors(session);
      line ??= new Set(walk(tip.head, predecessors.get.bind(predecessors)));
      return line.has(event);
    };
    return { tip, includes };
  });
  return candidates.filter(({ tip }, index) =>
    candidates.every((other, otherIndex) =>
      other.tip.head === tip.head ? otherIndex >= index : !other.includes(tip.head),
    ),
  );
}

/** Branch `number` (from 1), or the newest. */
export function chooseBranch(branches: Branch[], session: string, number = 1): Branch {
  const branch = branches[number - 1];
  if (branch) return branch;
  throw new BatonError(
    "failed",
    branches.length === 0
      ? `The transcript of session ${shortId(session)} has not reached this device. Run \`baton sync\` where it was made, then here.`
      : `Session ${shortId(session)} has no branch ${number}. \`baton show ${shortId(session)}\` lists them.`,
  );
}

/** The ids from `last` back to the start. */
export function walk(
  last: string | null,
  before: (id: string) => string | null | undefined,
): string[] {
  const ids: string[] = [];
  for (let id: string | null | undefined = last; id; id = before(id)) {
    // Damaged links can make a loop, which comes to repeat the id at half the distance. A set of all would be slower.
    if (id === ids[ids.length >> 1]) return [...new Set(ids)];
    ids.push(id);
  }
  return ids;
}

/** The events that lead up to a head, oldest first. */
export function eventsUpTo(events: EventRecord[], head: string | null): EventRecord[] {
  const byId = new Map(events.map((event) => [event.id, event]));
  return walk(head, (id) => byId.get(id)?.prev)
    .flatMap((id) => byId.get(id) ?? [])
    .reverse();
}

export function summaryAt(store: Store, session: string, head: string | null): Summary {
  const { records } = store;
  const stored = records.ofSession(session, "summary").find((summary) => summary.head === head);
  const byRule =
    stored?.summary ?? summarise(eventsUpTo(records.ofSession(session, "message", "tool"), head));
  return withWritten(store, session, byRule, (event) => {
    if (event === null || event === head) return true;
    const predecessors = records.predecessors(session);
    return walk(head, (id) => predecessors.get(id)).includes(event);
  });
}
