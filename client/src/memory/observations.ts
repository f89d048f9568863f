import { BatonError } from "@baton/shared/errors";
import { deriveId } from "@baton/shared/ids";
import type { RecordOf } from "@baton/shared/records/kinds";
import { OBSERVATION_TYPES } from "@baton/shared/records/observation-types";
import type { Project } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { projectHere } from "../git/here.ts";
import { normalizeRemote } from "../git/project-identity.ts";
import { requireIncluded } from "../privacy/exclusions.ts";
import { redact } from "../redaction/redact.ts";
import { callingSession } from "../sessions/current.ts";
import { lookUp } from "../sessions/lookup.ts";
import { createListingFilter } from "../sessions/project-filter.ts";
import type { Store } from "../store/store.ts";
import { memoryView } from "./agent-memories.ts";
import { observationView } from "./feed.ts";
import { flagsOf, setFlag } from "./flags.ts";

export const MAX_TEXT_LENGTH = 100_000;
export const MAX_LABEL_LENGTH = 1000;
export const MAX_FILES = 100;

type Observation = RecordOf<"observation">;

export interface Draft {
  text: string;
  title?: string | undefined;
  type?: Observation["type"] | undefined;
  files?: string[] | undefined;
}

/** The id comes from the redacted content and from `origin`, which tells equal texts apart. */
export function observationFrom(
  draft: Draft,
  context: { origin: string | number | null; at: number; project: Project; session: string | null },
): Observation {
  const text = redact(draft.text.normalize(), MAX_TEXT_LENGTH).trim();
  const title = draft.title ? redact(draft.title.normalize(), MAX_LABEL_LENGTH) : null;
  const files = (draft.files ?? []).map((file) => redact(file, MAX_LABEL_LENGTH));
  const type = draft.type ?? "discovery";
  const { origin, at, project, session } = context;
  const id = deriveId("observation", origin, type, title, text, ...files);
  return {
    kind: "observation",
    id,
    at,
    session,
    type,
    title,
    text,
    files,
    project,
    sourceTool: null,
    promptNumber: null,
  };
}

/** The same for what a person or an agent typed, which may be unfit. */
export function checkedObservation(
  ...[draft, context]: Parameters<typeof observationFrom>
): Observation {
  if (draft.text.length > MAX_TEXT_LENGTH || (draft.files?.length ?? 0) > MAX_FILES) {
    throw new BatonError(
      "usage",
      `An observation holds up to ${MAX_TEXT_LENGTH} characters and ${MAX_FILES} files. Split it.`,
    );
  }
  if (draft.type && !OBSERVATION_TYPES.includes(draft.type)) {
    throw new BatonError(
      "usage",
      `"${draft.type}" is not a type. Choose from: ${OBSERVATION_TYPES.join(", ")}.`,
    );
  }
  const observation = observationFrom(draft, context);
  if (!observation.text)
    throw new BatonError(
      "usage",
      "There is nothing to remember: the text is empty or all private.",
    );
  return observation;
}

/** Call inside a transaction. A team that has the observation gets its new text. */
export function reviseObservation(
  { store: { records }, now }: Baton,
  observation: Observation,
): void {
  const before = records.versionOf(observation.id);
  records.revise(observation, now());
  if (records.versionOf(observation.id) === before) return;
  for (const share of records.ofSession(observation.id, "share"))
    records.revise({ ...share, at: Math.max(now(), share.at + 1) });
}

export interface Remembering extends Draft {
  session?: string | undefined;
  pinned?: boolean | undefined;
  /** An observation that this one replaces. */
  supersedes?: string | undefined;
  provenance?: Observation["provenance"];
}

export async function remember(baton: Baton, draft: Remembering) {
  const session =
    draft.session === undefined
      ? await callingSession(baton)
      : (await lookUp(baton, draft.session, "session")).record;
  const project = session?.project.folder ? session.project : await projectHere(baton);
  requireIncluded(baton.store, project);
  const at = baton.now();
  const observation = checkedObservation(draft, {
    origin: at,
    at,
    project,
    // A teammate's session can be withdrawn, which must not take this with it.
    session: session && !session.author ? session.id : null,
  });
  observation.promptNumber = session?.totals?.turns ?? null;
  const { store } = baton;
  const older =
    draft.supersedes === undefined
      ? undefined
      : (await lookUp(baton, draft.supersedes, "observation")).record;
  const saved = draft.provenance
    ? withProvenance(store, observation, draft.provenance)
    : observation;
  const already = store.records.get(saved.id, "observation") !== undefined;
  if (store.records.isErased(saved.id))
    throw new BatonError(
      "failed",
      "That memory was forgotten, and stays so. Save it under another source.",
    );
  store.transaction(() => {
    if (already) reviseObservation(baton, saved);
    else store.records.save(saved);
    if (draft.pinned) setFlag(baton, { observation: saved.id, flag: "pinned", isSet: true });
    if (older)
      setFlag(baton, { observation: older.id, flag: "superseded", isSet: true, by: saved.id });
  });
  return { ...observationView(saved, flagsOf(store)), already };
}

/** Its id comes from where it is from and not from what it says, so saving it again updates it. */
function withProvenance(
  store: Store,
  observation: Observation,
  given: NonNullable<Observation["provenance"]>,
): Observation {
  const { plugin, kind, source } = given;
  const { declared, rootCommit, name, remotes, folder } = observation.project;
  const idSource = ["plugin", plugin, kind, source, declared ?? rootCommit ?? name];
  // Two projects can share a root commit or a name, and must not overwrite each other's observation.
  const sharedId = deriveId(...idSource);
  const owner = store.records.get(sharedId, "observation")?.project;
  const ownId = deriveId(...idSource, remotes[0] ? normalizeRemote(remotes[0]) : folder);
  const isForeign = owner && !createListingFilter(store, observation.project)(owner);
  const id = isForeign || store.records.get(ownId, "observation") ? ownId : sharedId;
  const { at, session, project } = store.records.get(id, "observation") ?? observation;
  return {
    ...observation,
    id,
    at,
    session,
    project,
    sourceTool: plugin,
    provenance: { ...given, source: redact(source, MAX_LABEL_LENGTH) },
  };
}

export async function pin(baton: Baton, id: string, isSet: boolean) {
  const { store } = baton;
  const { record } = await lookUp(baton, id, "observation");
  store.transaction(() => setFlag(baton, { observation: record.id, flag: "pinned", isSet }));
  return observationView(record, flagsOf(store));
}

/** An id that names nothing does not cost the others. */
export async function getObservations(baton: Baton, ids: string[]) {
  const flags = flagsOf(baton.store);
  const [items, missing] = [[] as object[], [] as { id: string; reason: string }[]];
  for (const id of ids) {
    try {
      const { record } = await lookUp(baton, id, "observation", "memory");
      items.push(record.kind === "memory" ? memoryView(record) : observationView(record, flags));
    } catch (error) {
      if (!(error instanceof BatonError)) throw error;
      missing.push({ id, reason: error.message });
    }
  }
  return { items, missing };
}
