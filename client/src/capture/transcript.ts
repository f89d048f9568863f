import { existsSync } from "node:fs";
import type { Facts } from "../agents/adapter.ts";
import { withPlainKeywords } from "../agents/common/json.ts";
import type { Baton } from "../baton.ts";
import type { Clues, Place } from "../git/project.ts";
import { summaryAt } from "../sessions/branches.ts";
import type { Batch } from "./batch.ts";
import { type Content, contentOf, inFiles } from "./content.ts";
import { saveDerived, saveFindings, sessionNamed } from "./derived.ts";
import type { Found } from "./find.ts";
import { copyIdOf, sessionIdOf } from "./ids.ts";
import { originalSession } from "./marks.ts";
import { plainPath } from "./pieces.ts";
import { readGrowth } from "./read-file.ts";
import { type ChangedSideFile, changedSideFiles } from "./side-files.ts";
import { freshState, stateOf } from "./source.ts";

const MAX_FOLDER_LENGTH = 4096;

export interface Opened {
  file: Found;
  content: Content;
  nativeId: string;
  session: string;
  parent: string | null;
  cwd: string;
  facts: Facts;
  /** What the files beside it say. */
  described: Partial<Facts>;
}

/** Reads just far enough to know which session a source is and where it ran. */
export async function openTranscript({ store }: Baton, file: Found): Promise<Opened> {
  const { adapter } = file.root;
  const content = contentOf(file);
  const beside = Object.entries((await adapter.describe?.(file.path)) ?? {});
  const described: Partial<Facts> = Object.fromEntries(
    beside.filter(([name, value]) => value && name !== "memo"),
  );
  const facts: Facts = { memo: {} };
  let hasRecord = false;
  for await (const { record, position } of content.opening()) {
    hasRecord = true;
    facts.origin ??= record.batonOrigin;
    adapter.read(withPlainKeywords(record), facts, position);
    if (facts.cwd || described.cwd) break;
  }
  if (!hasRecord)
    throw new Error(
      `${content.isDocument ? "It is not valid JSON in UTF-8 of up to 64 MiB" : "No line of it is a whole JSON object in UTF-8"}. It is read again when it changes.`,
    );
  Object.assign(facts, described);
  const nativeId = facts.nativeId || adapter.nativeIdOf(file.path);
  const session =
    originalSession(facts.origin, nativeId) ??
    // Gemini CLI starts a second file under a resumed chat's id, with no origin in it.
    sessionNamed(store, adapter, nativeId) ??
    sessionIdOf(adapter.name, nativeId);
  const parent = sessionNamed(store, adapter, facts.parentNativeId);
  const cwd = facts.cwd?.slice(0, MAX_FOLDER_LENGTH) ?? "";
  return {
    file,
    content,
    nativeId,
    session,
    parent: parent === session ? null : parent,
    cwd,
    facts,
    described,
  };
}

interface CaptureCallbacks {
  /** Returns null if the session must not be captured in that directory. */
  resolvePlace(cwd: string, clues: Clues): Promise<Place | null>;
  onOvertaken(): void;
}

/** Captures what a transcript and its side files have gained. False if `resolvePlace` refused it. */
export async function captureTranscript(
  baton: Baton,
  batch: Batch,
  opened: Opened,
  { resolvePlace, onOvertaken }: CaptureCallbacks,
): Promise<boolean> {
  const initialPlace = await resolvePlace(opened.cwd, opened.facts);
  if (!initialPlace) return false;
  const { store } = baton;
  const { file, content, nativeId, session } = opened;
  const { adapter, home } = file.root;
  // Another copy's turns must be stored before this one's can be told from them.
  if (batch.holds(session)) await batch.flush();

  const copyId = copyIdOf(adapter.name, nativeId);
  const path = plainPath(file.path);
  const storedCopy = store.records.get(copyId, "copy");
  if (storedCopy && storedCopy.path !== path && isMoved(storedCopy.path, file))
    store.transaction(() => store.sources.move(session, storedCopy.path, path));
  const previous = store.sources.get(path);
  const known = previous?.session === session ? stateOf(previous) : undefined;
  const grew = known?.tip && known.copy === copyId && (await content.continues(known));
  const state = grew ? known : freshState(copyId);
  const planted = !grew && storedCopy?.planted;
  if (planted && (await content.startsWith(planted.bytes, planted.crc))) {
    state.plantedBytes = planted.bytes;
    state.head = planted.head;
    state.summary =
      known && !known.tip ? known.summary : summaryAt(store, session, planted.head?.id ?? null);
  }

  const { size, modifiedAt } = file;
  const row = {
    path,
    size,
    modifiedAt,
    session,
    file: null,
    root: initialPlace.root,
    agent: adapter.name,
    home,
  };
  let place = initialPlace;
  const isComplete = await readGrowth(baton, batch, {
    row,
    content,
    previous,
    state,
    adapter,
    onOvertaken,
    async prepareSave(directories) {
      if (opened.described.cwd) return true;
      // Turns from an excluded directory must stay out after the session has left it.
      for (const directory of directories.size > 1 ? directories : [])
        if (!(await resolvePlace(directory.slice(0, MAX_FOLDER_LENGTH), {}))) return false;
      const cwd = state.facts.cwd?.slice(0, MAX_FOLDER_LENGTH);
      if (!cwd || cwd === place.cwd) return true;
      const relocatedPlace = await resolvePlace(cwd, state.facts);
      if (!relocatedPlace) return false;
      // A worktree that is already deleted says nothing about its project.
      const isDeleted = !relocatedPlace.root && !existsSync(cwd);
      place = isDeleted ? { ...relocatedPlace, project: initialPlace.project } : relocatedPlace;
      row.root = place.root;
      return true;
    },
    alsoSave(findings) {
      Object.assign(state.facts, opened.described);
      saveDerived(baton, opened, place, state);
      saveFindings(store, session, [place, initialPlace], findings);
    },
  });
  if (isComplete)
    await captureSideFiles(baton, batch, changedSideFiles(store, file, session, state));
  return isComplete;
}

/** Only a transcript that is one file can move. Another source's path may name no file at all. */
const isMoved = (previousPath: string, { root: { adapter } }: Found) =>
  !adapter.find && !existsSync(previousPath) && !existsSync(`${previousPath}.zst`);

export async function captureSideFiles(
  baton: Baton,
  batch: Batch,
  sideFiles: ChangedSideFile[],
): Promise<void> {
  for (const { side, row, copy, adapter, previous } of sideFiles) {
    const content = inFiles([side.path], row.size);
    const known = previous && stateOf(previous);
    const state = known && (await content.continues(known)) ? known : freshState(copy);
    await readGrowth(baton, batch, {
      row,
      content,
      previous,
      state,
      adapter: side.isTranscript ? adapter : null,
    });
  }
}
