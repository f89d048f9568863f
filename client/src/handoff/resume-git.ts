// The git half of a resume: picks the saved state, plans where it goes, and applies or only reports that.
import { join } from "node:path";
import { hasCode } from "@baton/shared/errors";
import type { Baton } from "../baton.ts";
import { rootsOf } from "../config/roots.ts";
import { isLfsPointerFile } from "../git/lfs.ts";
import { decodePath, resolvePath } from "../git/paths.ts";
import type { Checkout } from "../git/project.ts";
import type { FilePlan } from "../git/restore/file-plan.ts";
import { stageFiles } from "../git/restore/staging.ts";
import { Scratch } from "../git/scratch.ts";
import type { Env } from "../home.ts";
import { trapSignals } from "../system/signals.ts";
import { ago } from "../text.ts";
import { findActiveAgents } from "./active-agents.ts";
import { lockCheckouts } from "./checkout-lock.ts";
import { type Incoming, loadIncoming, type RestoreContext, type SavedState } from "./incoming.ts";
import { currentCopies } from "./native-copy.ts";
import { applyRestore, type ResumedSession, requireSpace } from "./restore.ts";
import { planRestore, type RestorePlan } from "./restore-plan.ts";
import type { PointOptions, ResumePoint } from "./resume-point.ts";
import { retainsWork } from "./saved-states.ts";

export interface GitRequest {
  checkout: Checkout;
  point: ResumePoint;
  saved: SavedState;
  /** The environment that git runs in. */
  env: Env;
  options: Pick<PointOptions, "confirm" | "latest">;
}

export interface GitOutcome {
  incoming: Incoming;
  plan: RestorePlan;
  root: string;
  /** Null if the files were left alone, or a dry run would add a worktree. */
  files: FilePlan | null;
  undoRef: string | null;
  notes: string[];
  /** The origin's ignored files that a new worktree lacks. */
  lackedPaths: string[];
  /** Files that hold a Git LFS pointer in place of their content. */
  lfsPointers: string[];
}

/** With no `writeSession` it is a dry run, which runs the same checks and changes no checkout. */
export async function resumeGitState<T extends ResumedSession>(
  baton: Baton,
  request: GitRequest,
  writeSession: ((root: string) => Promise<T>) | null,
): Promise<GitOutcome & { result: T | null }> {
  const { checkout, point, env } = request;
  using interruption = trapSignals();
  const { signal } = interruption;
  using scratch = new Scratch(env, signal);
  const context = { baton, env, scratch, signal, dataDirectory: baton.store.folder };
  const [incoming, activeAgents, agentRoots] = await Promise.all([
    chooseIncoming(context, request),
    findActiveAgents(baton),
    rootsOf(env),
  ]);

  using _lock = await lockCheckouts(baton, checkout.root, { signal });
  const isNamed = incoming.saved.id === point.namedId;
  const plan = await planRestore(context, checkout, {
    incoming,
    isNamed,
    isContinuedIn: (root) =>
      point.isPastHandoff &&
      currentCopies(baton, agentRoots, point, join(root, point.transcript.subfolder)).length > 0,
    activeAgents: activeAgents.map((agent) => ({
      ...agent,
      isResumed: agent.session === point.session && point.includesEvent(agent.head),
    })),
  });
  const root = plan.action === "add-worktree" ? plan.root : plan.before.checkout.root;
  const common = { incoming, plan, root };
  if (!writeSession) {
    const files = "files" in plan ? plan.files : null;
    if (plan.action === "update") await checkUpdate(context, plan, incoming);
    const lackedPaths = listLackedPaths(plan, incoming);
    return {
      ...common,
      files,
      undoRef: null,
      notes: [],
      lackedPaths,
      lfsPointers: [],
      result: null,
    };
  }

  const applied = await applyRestore(context, plan, incoming, writeSession);
  const lfsPointers = [...(applied.files?.writes.keys() ?? [])]
    .filter((path) => isLfsPointerFile(resolvePath(root, path)))
    .map(decodePath);
  return { ...common, ...applied, lackedPaths: listLackedPaths(plan, incoming), lfsPointers };
}

/** A checkpoint made after the handoff replaces it, unless the sender had cleaned the work away by then. */
async function chooseIncoming(
  context: RestoreContext,
  { checkout, point, saved, options }: GitRequest,
): Promise<Incoming> {
  const later = point.laterCheckpoint;
  if (later && options.latest) return loadIncoming(context, checkout, later);
  const incoming = await loadIncoming(context, checkout, saved);
  if (
    !later ||
    (point.laterSession && later.kind === "checkpoint" && later.heads[point.laterSession.id])
  )
    return incoming;
  const newer = await loadIncoming(context, checkout, later).catch((error: unknown) =>
    hasCode(error, "failed") ? null : Promise.reject(error),
  );
  if (!newer || !(await retainsWork(context.scratch.openGit(checkout), incoming, newer)))
    return incoming;
  const question = `The files on ${later.device} changed after this handoff, ${ago(later.at, context.baton.now())}. Include those changes?`;
  return saved.id !== point.namedId || (await options.confirm(question)) ? newer : incoming;
}

/** Runs the checks that applying the plan begins with. It downloads no LFS content. */
async function checkUpdate(
  { scratch }: RestoreContext,
  plan: Extract<RestorePlan, { files: FilePlan }>,
  incoming: Incoming,
): Promise<void> {
  const { checkout } = plan.before;
  await requireSpace(plan, incoming, checkout.root);
  const git = scratch.openGit(checkout).withEnv({ GIT_LFS_SKIP_SMUDGE: "1" });
  await stageFiles(
    git,
    incoming.saved.git.workTree,
    [...plan.files.writes.keys()],
    scratch.createPath(),
  );
}

function listLackedPaths(plan: RestorePlan, { changes }: Incoming): string[] {
  if (plan.action !== "add-worktree") return [];
  return plan.origin.before.ignoredPaths.filter((path) => !changes.get(path)?.to).map(decodePath);
}
