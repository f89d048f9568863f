import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import { randomId } from "@baton/shared/ids";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Transcript, WrittenFields } from "@baton/shared/records/parts";
import { keysOffline } from "../account/link.ts";
import { type Baton, deviceName } from "../baton.ts";
import { capture } from "../capture/capture.ts";
import { stateOf } from "../capture/source.ts";
import { HANDOFF_LIMITS } from "../git/limits.ts";
import { type Checkout, checkoutAt, hasIdentity, placeIn, sameProject } from "../git/project.ts";
import { isListedTogether } from "../git/project-identity.ts";
import { userHome } from "../home.ts";
import { saveWrittenSummary } from "../memory/written-summary.ts";
import { requireIncluded } from "../privacy/exclusions.ts";
import { redact } from "../redaction/redact.ts";
import { transcriptAt } from "../sessions/archive.ts";
import { branchesOf, chooseBranch, summaryAt } from "../sessions/branches.ts";
import { callingSession, sessionsActiveIn } from "../sessions/current.ts";
import { lookUp } from "../sessions/lookup.ts";
import type { Store } from "../store/store.ts";
import { online } from "../sync/online.ts";
import type { Passage } from "../teams/hand-over.ts";
import { shortId } from "../text.ts";
import { captureGitState, saveGitState } from "./capture-state.ts";
import { lockCheckouts } from "./checkout-lock.ts";
import { chunksBySize, saveChunks } from "./chunks.ts";
import { awaitFetch, deliver, serverIsThisMachine } from "./delivery.ts";
import { isHandoffFile, writeHandoffFile } from "./file.ts";
import { handoffView } from "./handoffs.ts";
import type { Handoff } from "./standing.ts";

const MAX_NOTE_LENGTH = 10_000;
/** A transcript that was captured line by line has more ranges than one record may name. */
const REPACK_FROM_BLOBS = 1000;

type Session = RecordOf<"session">;

export interface HandoffOptions {
  session?: string | undefined;
  note?: string | undefined;
  withGit?: boolean;
  /** Where to write it for carrying by hand, or true for the default place. */
  file?: string | boolean | undefined;
  /** Whether someone is there to wait for another device to fetch it. */
  awaitFetch?: boolean;
  /** Decides between sessions that are active in this worktree at once. */
  choose?(sessions: Session[]): Promise<Session>;
  /** What the caller says about the session, in place of what the rules make of it. */
  written?: WrittenFields;
  /** Teammates, or a team, to hand it to. `team` decides where a name is in several. */
  to?: string[] | undefined;
  team?: string | undefined;
  /** Files that may go to them although they seem to hold a secret. */
  allow?: string[] | undefined;
}

/** Saves a resume point, then gets it to the server ahead of everything else, or into a file. */
export async function createHandoff(baton: Baton, options: HandoffOptions) {
  const { store } = baton;
  const { file } = options;
  if (
    typeof file === "string" &&
    existsSync(resolve(baton.cwd, file)) &&
    !isHandoffFile(resolve(baton.cwd, file))
  ) {
    throw new BatonError("failed", `${file} exists and is not a handoff file. Name a new file.`);
  }
  if (file && options.to)
    throw new BatonError(
      "usage",
      "A handoff file opens only on your own devices. Leave out --file or --to.",
    );
  const keys = file ? await keysOffline(baton) : null;
  const passage = options.to?.length
    ? await (await import("../teams/hand-over.ts")).passageTo(baton, options.to, options)
    : null;
  // The connection is set up while git works. The handoff is saved without waiting for it.
  let connecting: Promise<unknown> | undefined;
  const handoff = await saveHandoff(baton, options, passage, () => {
    if (!file) connecting = Promise.allSettled([online(baton, async () => {})]);
  });
  await connecting;
  // By default outside the checkout, where it would be one more uncommitted file.
  const path =
    typeof file === "string"
      ? resolve(baton.cwd, file)
      : join(userHome(baton.env), `${shortId(handoff.id)}.baton`);
  if (keys) writeHandoffFile(baton, keys, handoff, path);

  const reason = keys
    ? "It is in a file, and goes to the server with the next sync."
    : await deliver(baton, handoff).then((reason) =>
        passage ? passage.whyUndelivered(handoff, reason) : reason,
      );
  const isLocalServer = serverIsThisMachine(baton);
  const fetchedBy =
    reason === null && isLocalServer && options.awaitFetch && !passage
      ? await awaitFetch(baton, handoff)
      : null;
  return {
    ...handoffView(store, handoff),
    reason,
    file: keys && path,
    serverIsThisMachine: isLocalServer,
    fetchedBy,
  };
}

async function saveHandoff(
  baton: Baton,
  options: HandoffOptions,
  passage: Passage | null,
  onSessionRead: () => void,
): Promise<Handoff> {
  const { store, env } = baton;
  const note = options.note ?? "";
  if (note.length > MAX_NOTE_LENGTH) {
    throw new BatonError("usage", `The note is over ${MAX_NOTE_LENGTH} characters. Shorten it.`);
  }
  const here = await checkoutAt(baton.cwd, env);
  if (options.session === undefined) requireIncluded(store, placeIn(here, baton.cwd).project);
  const session = await sessionToHandOff(baton, here, options);
  requireIncluded(store, session.project);
  if (session.author)
    throw new BatonError(
      "failed",
      `That session is ${session.author.name}'s. Resume it first, which makes a copy of your own.`,
    );
  await capture(baton, { session: session.id });
  const [source] = store.sources
    .transcripts(session.id)
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
  const checkout = await checkoutOf(session, source?.root, here, baton);
  // If the session forked, this machine hands off its own branch.
  const row = source && store.sources.get(source.path);
  const branches = branchesOf(store, session.id);
  const { tip } =
    (row && branches.find((branch) => branch.includes(stateOf(row).head?.id ?? null))) ||
    chooseBranch(branches, session.id);

  await passage?.check(session, transcriptAt(store, tip));

  onSessionRead();
  const gitCheckout = options.withGit === false ? null : checkout;
  using _lock = gitCheckout && (await lockCheckouts(baton, gitCheckout.root));
  const captured =
    gitCheckout &&
    (await (passage?.captureGitState(gitCheckout) ??
      captureGitState(baton, gitCheckout, HANDOFF_LIMITS)));

  const id = randomId();
  const earlier = store.records.ofSession(session.id, "handoff");
  const superseded = new Set(earlier.flatMap(({ supersedes }) => supersedes));
  return store.transaction(() => {
    const transcript = selfContained(store, id, transcriptAt(store, tip));
    const written = redactedFields(options.written ?? {});
    if (Object.keys(written).length > 0)
      saveWrittenSummary(baton, session.id, transcript.head, written);
    const record: Handoff = {
      kind: "handoff",
      id,
      at: baton.now(),
      session: session.id,
      note: redact(note, MAX_NOTE_LENGTH),
      title: store.records.get(session.id, "session")?.title ?? session.title,
      device: deviceName(baton),
      project: checkout?.project ?? session.project,
      summary: summaryAt(store, session.id, tip.head),
      transcript,
      git: captured && saveGitState(store, id, captured, (pack) => chunksBySize([pack])),
      supersedes: earlier.map(({ id }) => id).filter((id) => !superseded.has(id)),
      ...(passage && { to: passage.names }),
    };
    store.records.save(record);
    passage?.share(record, earlier);
    captured?.saveBaseline(({ sessions }) => ({
      usedAt: record.at,
      sessions: { ...sessions, [session.id]: { head: transcript.head, at: 0 } },
    }));
    if (checkout) store.checkouts.note(checkout);
    return record;
  });
}

function redactedFields(fields: WrittenFields): WrittenFields {
  const safe = (text: string) => redact(text, MAX_NOTE_LENGTH);
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => [name, Array.isArray(value) ? value.map(safe) : safe(value)]),
  );
}

async function sessionToHandOff(
  baton: Baton,
  here: Checkout | null,
  options: HandoffOptions,
): Promise<Session> {
  if (options.session !== undefined)
    return (await lookUp(baton, options.session, "session")).record;
  const calling = await callingSession(baton);
  if (calling) return calling;
  const [latest, ...others] = await sessionsActiveIn(baton, here);
  if (latest)
    return others.length === 0 || !options.choose ? latest : options.choose([latest, ...others]);
  throw new BatonError(
    "failed",
    `No agent session has run in ${here?.root ?? baton.cwd}. Go to the folder where the agent ran, or name a session from \`baton sessions --all\`.`,
  );
}

/** The checkout that the session ran in, or else this one if it can be the session's. */
async function checkoutOf(
  session: Session,
  root: string | null | undefined,
  here: Checkout | null,
  { env }: Baton,
) {
  const own = root === here?.root ? here : root ? await checkoutAt(root, env) : null;
  // The directory may hold another repository by now.
  if (own && (!hasIdentity(session.project) || isListedTogether(session.project, own.project)))
    return own;
  if (!here) return null;
  const isUntraceable = !hasIdentity(session.project) && !existsSync(session.cwd);
  return isUntraceable || sameProject(here.project, session.project) ? here : null;
}

/** Another session's blobs go when that is forgotten, so a fork's base is always copied. */
function selfContained(store: Store, group: string, transcript: Transcript): Transcript {
  const files = [transcript, ...transcript.sideFiles];
  const isFragmented = files.flatMap(({ blobs }) => blobs).length >= REPACK_FROM_BLOBS;
  for (const file of [
    ...transcript.bases,
    ...(isFragmented ? files.filter(({ blobs }) => blobs.length > 1) : []),
  ]) {
    if (file.blobs.every(store.blobs.has))
      file.blobs = saveChunks(store, group, chunksBySize(store.blobs.read(file.blobs)));
  }
  return transcript;
}
