import type { ProjectTest } from "../store/projects.ts";
import type { Store } from "../store/store.ts";
import { TAGS } from "./documents.ts";

export interface Filters {
  kind?: string | undefined;
  /** An observation's type. */
  type?: string | undefined;
  agent?: string | undefined;
  session?: string | undefined;
  since?: number | undefined;
  before?: number | undefined;
}

/** The filters as the index can apply them. Null if nothing can pass them. */
export function scopeIn(
  { search, records }: Store,
  isWanted: ProjectTest | undefined,
  options: Filters,
) {
  const { kind, type, agent, session, since, before } = options;
  const all = search().projects();
  const projects = all.filter(
    ({ body }) => !isWanted || body === "null" || isWanted(JSON.parse(body)),
  );
  const anyOf = (tags: string[]) => `(${tags.map((tag) => `"${tag}"`).join(" OR ")})`;
  const hasPeriod = since !== undefined || before !== undefined;
  const periods = hasPeriod ? periodsBetween(since ?? 0, before ?? Date.now() + 3e10) : [];
  if (projects.length === 0 || (hasPeriod && periods.length === 0)) return null;
  const filters = [
    projects.length < all.length && anyOf(projects.map(({ key }) => TAGS.project(key))),
    kind && anyOf([TAGS.kind(kind)]),
    type && anyOf([TAGS.type(type.replace(/\W/g, ""))]),
    agent && anyOf([TAGS.agent(agent)]),
    session && anyOf([TAGS.session(session)]),
    hasPeriod && periods.length < 1000 && anyOf(periods),
  ].filter((filter) => typeof filter === "string");
  return {
    filters,
    size: projects.reduce((sum, { docs }) => sum + docs, 0),
    lastKey: records.lastKey(),
    unknownProject: all.find(({ body }) => body === "null")?.key,
  };
}

function periodsBetween(from: number, to: number): string[] {
  const periods = new Set<string>(from < to ? [TAGS.period(to)] : []);
  for (let at = from; at < to && periods.size < 1000; at += 1e9) periods.add(TAGS.period(at));
  return [...periods];
}
