import { sep } from "node:path";
import { deriveId } from "@baton/shared/ids";
import type { Adapter } from "../agents/adapter.ts";
import { type Baton, deviceName } from "../baton.ts";
import { branchAt } from "../git/here.ts";
import { hasIdentity, type Place } from "../git/project.ts";
import type { Finding } from "../memory/rules.ts";
import { redact } from "../redaction/redact.ts";
import type { Store } from "../store/store.ts";
import { oneLine } from "../text.ts";
import { copyIdOf, idWithin, sessionIdOf } from "./ids.ts";
import { plainPath } from "./pieces.ts";
import type { SourceState } from "./source.ts";
import type { Opened } from "./transcript.ts";

const LIVE_MS = 10 * 60_000;
const TITLE_LENGTH = 120;

/** The session behind a native id, which may be that of a planted copy. */
export function sessionNamed(
  { records }: Store,
  { name }: Adapter,
  nativeId: string | undefined,
): string | null {
  if (!nativeId) return null;
  return records.get(copyIdOf(name, nativeId), "copy")?.session ?? sessionIdOf(name, nativeId);
}

/** The records that describe a transcript: its copy, its session and its summary. */
export function saveDerived(
  baton: Baton,
  { file, nativeId, session, parent }: Opened,
  place: Place,
  state: SourceState,
): void {
  const { records } = baton.store;
  const { facts, summary, head, copy } = state;
  const { adapter, account } = file.root;
  const agent = adapter.name;
  const device = deviceName(baton);
  const knownCopy = records.get(copy, "copy");
  const held = records.get(session, "session");
  // A session that had no event yet was dated by its file, which the first event puts right.
  const hadEvents =
    held && (knownCopy?.planted || records.ofSession(session, "summary").length > 0);
  const known = hadEvents ? held : undefined;
  const at = state.lastEventAt ?? known?.at ?? Math.floor(file.modifiedAt);
  const createdAt = Math.min(facts.createdAt ?? at, state.firstEventAt ?? at);
  const label = (text: string | undefined) =>
    oneLine(redact(text ?? "", 4 * TITLE_LENGTH), TITLE_LENGTH);

  records.revise({
    kind: "copy",
    id: copy,
    at: knownCopy?.at ?? createdAt,
    session,
    agent,
    nativeId,
    device,
    path: plainPath(file.path),
    subfolder: place.root ? place.subfolder : (knownCopy?.subfolder ?? ""),
    base: facts.base ?? null,
    planted: knownCopy?.planted ?? null,
  });
  if (head) {
    records.save(
      {
        kind: "summary",
        id: idWithin(session, "summary", copy),
        at,
        session,
        head: head.id,
        summary: { ...summary, request: summary.request || label(facts.lastResortTitle) },
      },
      state.archived,
    );
  }

  // A copy in another agent does not know what the first one called the session.
  const inherited = knownCopy?.planted && known?.title;
  const title =
    label(facts.title || inherited || summary.request || facts.lastResortTitle) ||
    known?.title ||
    "";
  const { prompts: turns, toolCalls, granted = 0, denied = 0 } = summary.captureState;
  // For an agent that writes no branch down, the checkout still has the one it was on.
  const isLive = baton.now() - at < LIVE_MS;
  const isLatest =
    !known || (state.lastEventAt !== null && (at >= known.at || Boolean(knownCopy?.planted)));
  // A folder that has since gone says less about the project than it did before.
  const project =
    held?.project.folder && !hasIdentity(place.project) ? held.project : place.project;
  if (known && !isLatest) records.revise({ ...known, title: facts.title ? title : known.title });
  else {
    records.revise({
      kind: "session",
      id: session,
      at: Math.max(at, known?.at ?? at),
      agent,
      nativeId: known?.nativeId || nativeId,
      title,
      project,
      cwd: place.cwd,
      device,
      createdAt: Math.min(createdAt, known?.createdAt ?? createdAt),
      model: label(facts.model) || null,
      gitBranch:
        label(facts.gitBranch) ||
        (isLive && place.root && branchAt(place.root)) ||
        known?.gitBranch ||
        null,
      parent,
      forkedFrom:
        sessionNamed(baton.store, adapter, facts.forkedFromNativeId) ?? known?.forkedFrom ?? null,
      account,
      totals: { turns, toolCalls },
      approvals: { mode: label(facts.approvalMode) || null, granted, denied },
    });
  }
}

/** Paths are told from the checkout's root, which is the same on every machine. */
export function saveFindings(
  { records }: Store,
  session: string,
  places: Place[],
  findings: Finding[],
): void {
  const project = findings.length > 0 && records.get(session, "session")?.project;
  // Longest first, since a worktree can lie inside the checkout that the session started in.
  const roots = [...new Set(places.map(({ root, cwd }) => root ?? cwd))]
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length);
  const relative = (text: string) =>
    roots.reduce((result, root) => result.replaceAll(`${root}${sep}`, ""), text);
  for (const { key, depth, title, text, files, ...rest } of findings) {
    const id = deriveId("finding", session, key);
    if (project)
      records.save(
        {
          kind: "observation",
          id,
          session,
          project,
          ...rest,
          title: relative(title),
          text: relative(text),
          files: files.map(relative),
        },
        depth,
      );
  }
}
