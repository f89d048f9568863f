import { BatonError } from "@baton/shared/errors";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import { type Baton, deviceName } from "../baton.ts";
import { capture } from "../capture/capture.ts";
import { catchUp } from "../capture/catch-up.ts";
import { compareProjects, type ProjectMatch } from "../git/project-identity.ts";
import { fetchSession, sessionOf, transcriptAt } from "../sessions/archive.ts";
import {
  type Branch,
  branchesOf,
  chooseBranch,
  eventsUpTo,
  summaryAt,
} from "../sessions/branches.ts";
import { lookUp } from "../sessions/lookup.ts";
import { createListingFilter, createStrictFilter } from "../sessions/project-filter.ts";
import { NEWEST_FIRST } from "../store/session-index.ts";
import type { Store } from "../store/store.ts";
import { ago, count, oneLine } from "../text.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { hasGitState, type SavedState } from "./incoming.ts";
import type { Conversation } from "./plant.ts";
import { type Candidate, chooseNewestState } from "./saved-states.ts";
import { type Handoff, openHandoffs, standingOf } from "./standing.ts";

type Session = RecordOf<"session">;

const NAMED_AS_CHOICES = 10;

export interface PointOptions {
  id?: string | undefined;
  branch?: number | undefined;
  /** Take the newest session, turns and files without asking. */
  latest?: boolean | undefined;
  confirm(question: string, usual?: boolean): Promise<boolean>;
  /** `latest` are the newest of this project, or of all if `here` is null because it has none. */
  choose(latest: Session[], here: Project | null): Promise<Session>;
}

interface GitStates {
  /** What holds the git state that goes with this point of the conversation. */
  saved: SavedState | undefined;
  /** A checkpoint that is newer than the handoff in `saved`, with no prompt in between. */
  laterCheckpoint?: SavedState | undefined;
  /** States of the same conversation with changes that `saved` lacks. */
  rivalStates: SavedState[];
}

/** What a resume continues from. */
export interface ResumePoint extends Conversation, GitStates {
  project: Project;
  device: string;
  handoff: Handoff | undefined;
  /** The record that the user named, if any. */
  namedId: string | undefined;
  /** The git branch that the conversation was on at this point, where that is known. */
  sessionBranch: string | null;
  /** A session of the project that is newer than the handoff. */
  laterSession: Session | undefined;
  /** Prompts after the handoff that this resume leaves out. */
  newerTurns: number;
  /** Whether the conversation is past the handoff's. */
  isPastHandoff: boolean;
  branches: number;
  includesEvent(id: string): boolean;
}

const getHeadId = (handoff: Handoff) => handoff.transcript.head?.id ?? null;

export async function findResumePoint(
  baton: Baton,
  here: Project,
  options: PointOptions,
): Promise<ResumePoint> {
  const { store } = baton;
  const found =
    options.id === undefined
      ? await chooseDefault(baton, here, options)
      : (await lookUp(baton, options.id, "session", "handoff", "checkpoint")).record;
  const named = found.kind === "checkpoint" ? findLatestSession(store, found) : found;
  const session = sessionOf(named);
  await fetchSession(baton, session);
  await capture(baton, { session });
  const branches = branchesOf(store, session);
  const { branch, handoff, newerTurns, isAtEnd } = await choosePosition(
    baton,
    named,
    branches,
    options,
  );

  const states: GitStates =
    found.kind === "checkpoint"
      ? { saved: found, rivalStates: [] }
      : branch && (isAtEnd || newerTurns === 0)
        ? chooseGitStates(store, session, branch, handoff, newerTurns > 0)
        : { saved: hasGitState(handoff) ? handoff : undefined, rivalStates: [] };
  const conversation =
    branch && (isAtEnd || !handoff)
      ? {
          transcript: transcriptAt(store, branch.tip),
          summary: summaryAt(store, session, branch.tip.head),
          device: branch.tip.device,
        }
      : (handoff as Handoff);
  const skippedTurns = isAtEnd ? 0 : newerTurns;
  const gitBranch = store.records.get(session, "session")?.gitBranch ?? null;
  return {
    ...states,
    session,
    title: named.title,
    transcript: conversation.transcript,
    summary: conversation.summary,
    device: conversation.device,
    project: handoff?.project ?? named.project,
    handoff,
    namedId: options.id === undefined ? undefined : found.id,
    // Claude Code writes `HEAD` for a detached one.
    sessionBranch: skippedTurns > 0 || gitBranch === "HEAD" ? null : gitBranch,
    laterSession:
      named.kind === "handoff"
        ? findLaterSession(store, named, options.id === undefined ? here : named.project)
        : undefined,
    newerTurns: skippedTurns,
    isPastHandoff: isAtEnd && handoff !== undefined && getHeadId(handoff) !== branch?.tip.head,
    branches: branches.length,
    includesEvent: (id) => branch?.includes(id) ?? false,
  };
}

/** The branch of the conversation, its handoff, and whether to resume at the branch's end or at the handoff. */
async function choosePosition(
  baton: Baton,
  named: Handoff | Session,
  branches: Branch[],
  options: PointOptions,
) {
  const { store } = baton;
  const session = sessionOf(named);
  const countNewerTurns = (branch: Branch, handoff: Handoff | undefined) =>
    !handoff || getHeadId(handoff) === branch.tip.head
      ? 0
      : eventsUpTo(store.records.ofSession(session, "message", "tool"), branch.tip.head)
          .filter(({ depth }) => depth > (handoff.transcript.head?.depth ?? 0))
          .filter((event) => event.kind === "message" && event.role === "user").length;

  if (named.kind === "session" || options.branch) {
    const branch = chooseBranch(branches, session, options.branch);
    const handoff = store.records
      .ofSession(session, "handoff")
      .sort((a, b) => b.at - a.at)
      .find(
        (one) =>
          branch.includes(getHeadId(one)) &&
          (one.author || standingOf(store, one).state === "open"),
      );
    return { branch, handoff, newerTurns: countNewerTurns(branch, handoff), isAtEnd: true };
  }

  const including = branches.filter((branch) => branch.includes(getHeadId(named)));
  const later = including.find(({ tip }) => tip.head !== getHeadId(named));
  if (!later) return { branch: including[0], handoff: named, newerTurns: 0, isAtEnd: false };
  const newerTurns = countNewerTurns(later, named);
  const question = `The session went on after this handoff: ${count(newerTurns, "newer turn")} on ${later.tip.device}, ${ago(later.tip.at, baton.now())}. Include them?`;
  // With no new prompt, the agent only finished the turn in which it handed off.
  const isAtEnd = newerTurns === 0 || options.latest === true || (await options.confirm(question));
  return { branch: later, handoff: named, newerTurns, isAtEnd };
}

function chooseGitStates(
  { records }: Store,
  session: string,
  branch: Branch,
  handoff: Handoff | undefined,
  hasNewerTurns: boolean,
): GitStates {
  // A handoff made with --no-git asks for no files.
  if (handoff && !handoff.git && !hasNewerTurns) return { saved: undefined, rivalStates: [] };
  const candidates: Candidate[] = records.all("checkpoint").flatMap((saved) => {
    const head = saved.heads[session];
    return head && branch.includes(head.id) ? [{ saved, head }] : [];
  });
  if (hasGitState(handoff)) candidates.push({ saved: handoff, head: handoff.transcript.head });
  const { newest, rivals } = chooseNewestState(candidates);
  const rivalStates = rivals.filter(({ id }) => id !== handoff?.id);
  return hasGitState(handoff) && newest !== handoff && !hasNewerTurns
    ? { saved: handoff, laterCheckpoint: newest, rivalStates }
    : { saved: newest, rivalStates };
}

function findLatestSession({ records }: Store, { heads }: Checkpoint): Session {
  const [latest] = Object.keys(heads)
    .flatMap((id) => records.get(id, "session") ?? [])
    .sort((a, b) => b.at - a.at);
  if (latest) return latest;
  throw new BatonError(
    "failed",
    "That checkpoint's session has not reached this device. Run `baton sync` where it was made, then here.",
  );
}

/** One of the user's own, in the handoff's project or in `here`. */
function findLaterSession(store: Store, handoff: Handoff, here: Project): Session | undefined {
  const filters = [handoff.project, here].map((project) => createStrictFilter(store, project));
  const project = (other: Project) => filters.some((matches) => matches(other));
  return store.sessions
    .page({ project, since: handoff.at + 1 }, NEWEST_FIRST, NAMED_AS_CHOICES)
    .find(({ id, author }) => id !== handoff.session && !author);
}

/** This project's latest open handoff, else any project's, else a choice of sessions. */
async function chooseDefault(
  baton: Baton,
  here: Project,
  options: PointOptions,
): Promise<Handoff | Session> {
  const { store } = baton;
  const open = openHandoffs(store);
  // A teammate's handoff does not push one's own aside.
  open.sort((a, b) => Number(Boolean(a.author)) - Number(Boolean(b.author)));
  const findMatch = (match: ProjectMatch) =>
    open.find(({ project }) => compareProjects(project, here) === match);
  const handoff = findMatch("same") ?? findMatch("candidate") ?? open[0];
  if (handoff) {
    // This device's own later session is only named: `resume` is for work that was done elsewhere.
    const later = !handoff.author && findLaterSession(store, handoff, here);
    if (!later || later.device === deviceName(baton)) return handoff;
    const question = `The open handoff "${oneLine(handoff.title, 60)}" is from ${ago(handoff.at, baton.now())}, and the session "${oneLine(later.title, 60)}" on ${later.device} is newer. Resume that session instead?`;
    return options.latest || (await options.confirm(question)) ? later : handoff;
  }

  await catchUp(baton);
  const listLatest = (project?: (project: Project) => boolean) =>
    store.sessions.page({ project }, NEWEST_FIRST, NAMED_AS_CHOICES);
  const own = listLatest(createListingFilter(store, here));
  if (own[0] && (own.length === 1 || options.latest)) return own[0];
  const sessions = own.length > 0 ? own : listLatest();
  if (sessions.length > 0) return options.choose(sessions, own.length > 0 ? here : null);
  throw new BatonError(
    "failed",
    store.settings.get("account")
      ? "There is nothing to resume. Run `baton handoff` or `baton sync` on the other machine first."
      : "There is nothing to resume, and this machine has joined no server. Run `baton pair` on the other machine, and the line that it prints here.",
  );
}
