import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { RecordOf } from "@baton/shared/records/kinds";
import { ADAPTERS } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { capture } from "../capture/capture.ts";
import { catchUp } from "../capture/catch-up.ts";
import { copyIdOf } from "../capture/ids.ts";
import { stateOf } from "../capture/source.ts";
import { projectHere, rootOf } from "../git/here.ts";
import {
  type Checkout,
  isWithin,
  type Place,
  placeFinder,
  placeIn,
  realPath,
} from "../git/project.ts";
import { hasIdentity, isListedTogether, sameProject } from "../git/project-identity.ts";
import { isBatonCall } from "../redaction/own-output.ts";

const LOOKED_AT = 50;
const WRITE_DELAY_MS = 200;
const ACTIVE_MS = 10 * 60_000;

/** The session of the agent that is running this command or calling this tool, if one is. */
export async function callingSession(baton: Baton): Promise<RecordOf<"session"> | undefined> {
  const { records } = baton.store;
  const { agent, nativeId } = baton.caller ?? {};
  // Some agents give an MCP server no id, and Claude Code's is stale after `/clear`.
  const { waiting, latest } = agent && !nativeId ? await callersAmong(baton, agent) : {};
  if (waiting) return waiting;

  for (const { name, callerVariable } of ADAPTERS.filter(({ name }) => name === (agent ?? name))) {
    const caller = nativeId ?? (callerVariable && baton.env[callerVariable]);
    if (!caller) continue;
    await capture(baton, { ranIn: (_cwd, nativeId) => nativeId === caller });
    const copy = records.get(copyIdOf(name, caller), "copy");
    const session = copy && records.get(copy.session, "session");
    if (session) return session;
  }
  return latest;
}

/** The caller's transcript ends in its call, once the agent has got round to writing it. */
async function callersAmong(baton: Baton, agent: string) {
  const here = { root: rootOf(baton.cwd), cwd: baton.cwd, project: await projectHere(baton) };
  const isWaiting = ({ id, at }: RecordOf<"session">) =>
    baton.now() - at < ACTIVE_MS &&
    baton.store.records
      .latestOfSession(id, "tool", 3)
      .some((tool) => tool.failed === null && isBatonCall(tool));
  const look = async () => (await sessionsIn(baton, here, agent)).map(({ session }) => session);
  let sessions = await look();
  if (!sessions.some(isWaiting)) sessions = await sleep(WRITE_DELAY_MS).then(look);
  return { waiting: sessions.find(isWaiting), latest: sessions[0] };
}

/** This worktree's latest session, followed by any that ran alongside it in the last minutes. */
export async function sessionsActiveIn(
  baton: Baton,
  checkout: Checkout | null,
): Promise<RecordOf<"session">[]> {
  const here = placeIn(checkout, baton.cwd);
  let sessions = await sessionsIn(baton, here, undefined, checkout);
  // An unread transcript that started in another directory may have moved to this one.
  if (sessions.length === 0) sessions = await catchUp(baton).then(() => sessionsIn(baton, here));
  const [latest, ...others] = sessions;
  if (!latest) return [];
  const since = Math.max(baton.now() - ACTIVE_MS, latest.state.firstEventAt ?? baton.now());
  const alongside = others.filter(({ state }) => (state.lastEventAt ?? 0) >= since);
  return [...new Map([latest, ...alongside].map(({ session }) => [session.id, session])).values()];
}

/** This worktree's latest sessions, newest first. */
async function sessionsIn(
  baton: Baton,
  here: Omit<Place, "subfolder">,
  only?: string,
  known?: Checkout | null,
) {
  const { sources, records } = baton.store;
  const folder = here.root ?? realPath(here.cwd);
  await capture(
    baton,
    { ranIn: (cwd) => !existsSync(cwd) || isWithin(folder, realPath(cwd)) },
    placeFinder(baton, known),
  );

  const rows = sources
    .transcripts()
    .filter(({ agent }) => agent === (only ?? agent))
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
  const ranHere = (root: string | null) => root !== null && root === here.root;
  const isOfProject = ({ project, cwd }: RecordOf<"session">, root: string | null) => {
    // The directory may have held another repository when the session ran.
    if (ranHere(root)) return !hasIdentity(project) || isListedTogether(project, here.project);
    return (
      sameProject(project, here.project) || (!hasIdentity(project) && realPath(cwd) === folder)
    );
  };
  const latestOf = (some: typeof rows) =>
    Iterator.from(some)
      .flatMap(({ path, root, modifiedAt, session: id }) => {
        const session = records.get(id, "session");
        const row = session && !session.parent && isOfProject(session, root) && sources.get(path);
        const state = row ? stateOf(row) : undefined;
        return session && state?.head ? [{ session, state, modifiedAt }] : [];
      })
      .take(LOOKED_AT)
      .toArray()
      .sort((a, b) => b.modifiedAt - a.modifiedAt || b.session.at - a.session.at);
  const own = latestOf(rows.filter(({ root }) => ranHere(root)));
  // A checkout that was renamed or removed leaves its sessions to the rest of the project.
  return own.length > 0
    ? own
    : latestOf(rows.filter(({ root }) => root === null || !existsSync(root)));
}
