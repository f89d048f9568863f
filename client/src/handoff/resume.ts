import { existsSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import { transcriptBlobs } from "@baton/shared/records/placement";
import { isJoined } from "../account/link.ts";
import { checkAgentName } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { envFor } from "../config/roots.ts";
import { checkoutAt, isWithin, placeIn, realPath } from "../git/project.ts";
import { Git, withoutHooks } from "../git/run.ts";
import { requireBlobs } from "../sessions/archive.ts";
import { syncSession, syncUrgent } from "../sync/sync.ts";
import { authorView } from "../teams/author.ts";
import { shellWord } from "../text.ts";
import { isHandoffFile, readHandoffFile } from "./file.ts";
import { markHandoff } from "./handoffs.ts";
import { type Destination, locate } from "./locate.ts";
import { checkWanted, nativeCopy, type Wanted } from "./native-copy.ts";
import { type GitOutcome, resumeGitState } from "./resume-git.ts";
import { findResumePoint, type PointOptions, type ResumePoint } from "./resume-point.ts";
import {
  createGitReport,
  describeSavedState,
  type GitReport,
  listNotices,
} from "./resume-report.ts";
import { standingOf } from "./standing.ts";

export interface ResumeOptions extends PointOptions, Wanted {
  into?: string | undefined;
  withGit?: boolean;
}

type Resolved = Awaited<ReturnType<typeof resolveResume>>;

const loadTaking = () => import("../teams/take.ts");

/** Finds what to resume and where. Only a clone, which `dryRun` leaves out, writes anything. */
async function resolveResume(baton: Baton, given: ResumeOptions, dryRun: boolean) {
  const { env } = baton;
  checkAgentName(given.agent);
  const file = given.id && resolve(baton.cwd, given.id);
  const isFromFile = file && isHandoffFile(file);
  const options = isFromFile ? { ...given, id: await readHandoffFile(baton, file) } : given;
  // A file is for when no server is in reach, so none is waited for.
  if (isFromFile)
    baton.line.down = new BatonError(
      "unreachable",
      "The server was not asked, since this came from a file.",
    );
  const [here, offline] = await Promise.all([
    checkoutAt(baton.cwd, env),
    isJoined(baton) && !isFromFile ? syncUrgent(baton) : null,
  ]);
  const point = await findResumePoint(baton, placeIn(here, baton.cwd).project, options).catch(
    (error: unknown) => {
      // What is missing may well be on the server, so that is the cause to name.
      throw offline && error instanceof BatonError
        ? new BatonError("failed", `${error.message}\n${offline.message}`)
        : error;
    },
  );
  await checkWanted(baton, point, options);
  const author = baton.store.records.get(point.session, "session")?.author;
  const saved = options.withGit === false ? undefined : point.saved;
  await requireBlobs(baton, [...transcriptBlobs(point.transcript), ...(saved?.git.pack ?? [])]);
  const destination = await locate(baton, here, {
    ...options,
    dryRun,
    project: point.project,
    needsRepository: saved !== undefined,
    mayClone: !author,
  });
  const { checkout } = destination;
  // A teammate's files may include the project's git hooks.
  const gitEnv = author ? withoutHooks(env) : env;
  const gitRequest = saved && checkout && { checkout, point, saved, options, env: gitEnv };
  return { options, point, author, saved, destination, gitRequest, offline };
}

async function describeResume(
  { store, env, now }: Baton,
  { point, author, destination, offline }: Resolved,
  outcome: GitOutcome | null,
) {
  const { handoff } = point;
  const plan = outcome?.plan;
  const readBranch = async (root: string) =>
    (await new Git(root, env).maybe(["branch", "--show-current"])) || null;
  const branch = plan
    ? plan.action === "skip"
      ? plan.before.branch
      : plan.branch
    : destination.checkout
      ? await readBranch(destination.checkout.root)
      : undefined;
  return {
    handoffId: handoff?.id ?? null,
    title: point.title,
    note: handoff?.note ?? "",
    device: point.device,
    ...authorView({ author }),
    /** Other people who have taken this handoff too. */
    takenBy: handoff ? standingOf(store, handoff).takenBy : [],
    nextSteps: point.summary.nextSteps,
    newerTurns: point.newerTurns,
    branches: point.branches,
    /** Newer work that was not taken, and whatever else differs from the other machine. */
    notices: listNotices(point, outcome, branch, now()),
    /** Why the server was not asked for anything newer, if it was not. */
    offline: offline?.message ?? null,
  };
}

/** What `prepareResume` would do. It changes no checkout and no agent's files. */
export async function planResume(baton: Baton, given: ResumeOptions) {
  const resolved = await resolveResume(baton, given, true);
  const { point, author, saved, destination, gitRequest } = resolved;
  const offer = author && { point, author, git: saved?.git ?? null, destination };
  if (offer) await (await loadTaking()).confirmTaking(baton, offer, async () => true);
  const outcome = gitRequest ? await resumeGitState(baton, gitRequest, null) : null;
  const clone: GitReport | undefined =
    saved && destination.creation
      ? { ...describeSavedState(saved), how: "clone", root: destination.folder }
      : undefined;
  return {
    dryRun: true,
    agent: given.agent ?? point.transcript.agent,
    cwd: outcome?.root ?? destination.folder,
    sessionId: point.session,
    /** What the real resume would ask first. */
    question: destination.question,
    git: outcome ? createGitReport(outcome, true) : (clone ?? null),
    ...(await describeResume(baton, resolved, outcome)),
  };
}
export type ResumePlan = Awaited<ReturnType<typeof planResume>>;

/** Makes this machine ready to go on with a session, and returns the command that opens it. */
export async function prepareResume(baton: Baton, given: ResumeOptions) {
  const resolved = await resolveResume(baton, given, false);
  const { point, destination } = resolved;
  const { outcome, written } = await restoreAndWrite(baton, resolved).catch((error: unknown) => {
    removeClone(destination);
    throw error;
  });
  const { handoff } = point;
  if (handoff) markHandoff(baton, handoff, "resumed");
  if (handoff?.to) await (await loadTaking()).announceTaking(baton, handoff);
  await syncSession(baton, written.session);

  const { root: agentRoot, ...copy } = written.copy;
  const { adapter, account } = agentRoot;
  const agentEnv = envFor(agentRoot);
  const argv = adapter.command(copy.nativeId);
  return {
    agent: adapter.name,
    account,
    cwd: written.cwd,
    command: [
      ...Object.entries(agentEnv).map(([name, value]) => `${name}=${shellWord(value)}`),
      ...argv.map(shellWord),
    ].join(" "),
    argv,
    env: agentEnv,
    /** What the person has to do once the agent has started. */
    nextStep: adapter.nextStep?.(copy.nativeId) ?? null,
    ...copy,
    sessionId: written.session,
    git: outcome && createGitReport(outcome, false),
    ...(await describeResume(baton, resolved, outcome)),
  };
}
export type Resumed = Awaited<ReturnType<typeof prepareResume>>;

async function restoreAndWrite(baton: Baton, resolved: Resolved) {
  const { options, point, author, saved, destination, gitRequest } = resolved;
  const offer = author && { point, author, git: saved?.git ?? null, destination };
  if (offer) await (await loadTaking()).confirmTaking(baton, offer, options.confirm);
  const write = (root: string) => writeSession(baton, resolved, root);
  const outcome = gitRequest ? await resumeGitState(baton, gitRequest, write) : null;
  return { outcome, written: outcome?.result ?? (await write(destination.folder)) };
}

/** Gives the agent a copy of the conversation that opens in the checkout at `root`. */
async function writeSession(
  baton: Baton,
  { options, point: original, author, destination: { checkout } }: Resolved,
  root: string,
) {
  const subdirectory = realPath(join(root, original.transcript.subfolder));
  const cwd = existsSync(subdirectory) && isWithin(root, subdirectory) ? subdirectory : root;
  const location = placeIn(checkout && { ...checkout, root }, cwd);
  const point: ResumePoint = author
    ? (await loadTaking()).ownCopyOf(baton, original, location)
    : original;
  const copy = await nativeCopy(baton, point, location, options);
  if (checkout) baton.store.checkouts.note({ ...checkout, root });
  return { cwd, copy, session: point.session, head: point.transcript.head };
}

/** Takes back the clone that `locate` made for a resume which then failed. */
function removeClone({ folder, creation }: Destination): void {
  if (!creation) return;
  const paths = creation.directoryExisted
    ? readdirSync(folder).map((name) => join(folder, name))
    : [folder];
  for (const path of paths) rmSync(path, { recursive: true, force: true });
}
