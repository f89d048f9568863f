// Carries out a `RestorePlan` as one transaction.
import { dirname } from "node:path";
import { BatonError } from "@baton/shared/errors";
import type { Head } from "@baton/shared/records/parts";
import { type Baseline, createBaseline, getFingerprint } from "../git/baseline.ts";
import { storeLfsObjects } from "../git/lfs.ts";
import { HANDOFF_LIMITS } from "../git/limits.ts";
import type { FilePlan } from "../git/restore/file-plan.ts";
import { planUpdate } from "../git/restore/file-survey.ts";
import type { JournalUpdate, RefUpdate } from "../git/restore/journal.ts";
import { getBranchRef } from "../git/restore/refs.ts";
import { requireFreeSpace } from "../git/restore/staging.ts";
import { CheckoutTransaction } from "../git/restore/transaction.ts";
import { verifyUpdate } from "../git/restore/verify.ts";
import { commitSnapshot, type Snapshot, takeSnapshot } from "../git/snapshot.ts";
import { isFile } from "../git/trees.ts";
import type { UnseenPath } from "../git/unseen.ts";
import type { CheckoutState } from "../store/checkout-states.ts";
import { shortId } from "../text.ts";
import { type KnownCheckout, loadCheckout } from "./checkout-state.ts";
import { getCheckpointId, listRecentTurns } from "./checkpoint.ts";
import type { Incoming, RestoreContext } from "./incoming.ts";
import { runTransaction } from "./recovery.ts";
import type { RestorePlan } from "./restore-plan.ts";
import { writeUndoRecord } from "./undo-record.ts";

const MAX_LINKED_SESSIONS = 100;

/** The conversation that was written for the agent, which the files now belong to. */
export interface ResumedSession {
  session: string;
  head: Head | null;
}

export interface Applied<T> {
  result: T;
  /** What was done to the files. Null if the plan was to skip them. */
  files: FilePlan | null;
  /** The ref that holds the checkout as it was, after an update in place. */
  undoRef: string | null;
  notes: string[];
}

interface Destination {
  before: Snapshot;
  known: KnownCheckout;
  branch: string | null;
  files: FilePlan;
}

type WritingPlan = Extract<RestorePlan, { action: "add-worktree" } | { files: FilePlan }>;

/** `writeSession` runs once the files are in place. If it fails, they are rolled back too. */
export async function applyRestore<T extends ResumedSession>(
  context: RestoreContext,
  plan: RestorePlan,
  incoming: Incoming,
  writeSession: (root: string) => Promise<T>,
): Promise<Applied<T>> {
  if (plan.action === "add-worktree" || plan.action === "update")
    return updateCheckout(context, plan, incoming, writeSession);

  const { baton } = context;
  const { before, known, isDescendant } = plan;
  const { git } = incoming.saved;
  const files = plan.action === "skip" ? null : plan.files;
  const isSameBranch = files !== null || before.branch === git.branch;
  const isSameState =
    files !== null || (isSameBranch && getFingerprint(before) === getFingerprint(git));
  const baseline =
    isSameState && !isDescendant
      ? await verifyAsBaseline(
          context,
          { before, known, branch: before.branch, files },
          incoming,
          [],
        )
      : known.baseline;
  const result = await writeSession(before.checkout.root);
  if (isSameBranch)
    baton.store.checkoutStates.put(attachSession(context, known.state, result, []), baseline);
  return { result, files, undoRef: null, notes: [] };
}

async function updateCheckout<T extends ResumedSession>(
  context: RestoreContext,
  plan: WritingPlan,
  incoming: Incoming,
  writeSession: (root: string) => Promise<T>,
): Promise<Applied<T>> {
  const { baton, signal } = context;
  const { saved, manifest } = incoming;
  const origin = plan.origin.before;
  const existing = plan.action === "add-worktree" ? null : plan;
  const root = plan.action === "add-worktree" ? plan.root : plan.before.checkout.root;
  const upstream = planUpstream(plan.branch, incoming, origin);
  const [beforeCommit] = await Promise.all([
    existing && commitSnapshot(existing.before),
    existing && requireSpace(existing, incoming, root),
  ]);

  const transaction = new CheckoutTransaction(context, {
    operation: "resume",
    root,
    commonDir: origin.checkout.commonDir,
    worktree: existing ? null : "add",
    upstream,
    obsoleteDirectories: [baton.store.checkoutStates.get(root)?.undoDirectory ?? []].flat(),
  });
  const { id, directory } = transaction.journal;
  const { result: applied, notes } = await runTransaction(baton, transaction.journal, async () => {
    await Promise.all([
      transaction.importObjects(origin, [
        saved.git.commit,
        ...(beforeCommit ? [beforeCommit] : []),
      ]),
      storeLfsObjects(origin, manifest.lfs),
    ]);
    const destination = existing ?? (await addWorktree(context, transaction, plan, incoming));
    const { before, known, branch, files } = destination;

    const updateRef = (name: string, to: string): RefUpdate => ({
      name,
      from: plan.repository.refs.get(name) ?? null,
      to,
    });
    const undoRef =
      beforeCommit && `refs/baton/before/${shortId(saved.id)}-${shortId(beforeCommit)}`;
    // This ref keeps the objects that verbatim files and `undo` refer to.
    const refs = [updateRef(`refs/baton/resumed/${known.state.checkoutId}`, saved.git.commit)];
    if (branch !== null) {
      const from = plan.repository.branches.get(branch) ?? null;
      refs.push({ name: getBranchRef(branch), from, to: saved.git.head });
    }
    const writes = await transaction.apply({
      before,
      target: { ...saved.git, branch },
      files,
      refs: undoRef && beforeCommit ? [...refs, updateRef(undoRef, beforeCommit)] : refs,
    });
    const baseline = await verifyAsBaseline(context, destination, incoming, writes);
    const result = await writeSession(root);

    const { head, indexTree, workTree, intentToAdd } = before;
    writeUndoRecord(directory, {
      savedId: saved.id,
      session: result.session,
      resumed: { head: saved.git.head, workTree: saved.git.workTree },
      before: existing && { head, branch: before.branch, indexTree, workTree, intentToAdd },
      refs,
      trackingBranch: upstream?.branch ?? null,
      backups: [...files.removals, ...transaction.backUpUncommittedFiles(destination)],
      writes: [...files.writes.keys()],
      changedPaths: existing ? [...before.changes.keys()] : [],
      invisiblePaths: [
        ...before.ignoredPaths,
        ...before.unseen.keys().filter((path) => before.unseen.get(path)?.reason),
      ],
      keptPaths: files.kept,
      flags: [...before.index.flags].filter(([path]) => files.indexEntries.has(path)),
      baseline: known.baseline,
      sessions: known.state.sessions,
    });
    signal.throwIfAborted();
    baton.store.transaction(() => {
      const displaced =
        existing && before.branch !== branch ? listSessionsIn(context, known.state) : [];
      const state = attachSession(context, known.state, result, displaced);
      const { checkoutStates } = baton.store;
      checkoutStates.put(
        { ...state, transactionId: id, undoDirectory: directory, redirect: null },
        baseline,
      );
      const { known: originKnown } = plan.origin;
      if (root !== originKnown.state.root) {
        const redirect = { root, undoDirectory: directory };
        checkoutStates.put({ ...originKnown.state, redirect }, originKnown.baseline);
      }
    });
    return { result, files, undoRef };
  });
  return { ...applied, notes };
}

/** The sender's upstream, if the branch has none here. */
function planUpstream(branch: string | null, { saved }: Incoming, { config }: Snapshot) {
  const name = saved.git.upstream;
  const isNeeded =
    branch && name && branch === saved.git.branch && !config.has(`branch.${branch}.remote`);
  return isNeeded ? { branch, name } : null;
}

/** The pack is counted twice, for the LFS content that comes out of it. */
export const requireSpace = (
  { before, files }: Pick<Destination, "before" | "files">,
  { packBytes, manifest }: Incoming,
  directory: string,
): Promise<void> =>
  requireFreeSpace(
    before.git,
    directory,
    files.writes,
    packBytes * (manifest.lfs.length > 0 ? 2 : 1),
  );

async function addWorktree(
  { baton, scratch }: RestoreContext,
  transaction: CheckoutTransaction,
  { origin, branch }: WritingPlan,
  incoming: Incoming,
): Promise<Destination> {
  const { git } = incoming.saved;
  const checkout = await transaction.addWorktree(origin.before.checkout, git.head ?? git.commit);
  const before = await takeSnapshot(scratch, checkout, { limits: HANDOFF_LIMITS });
  const files = await planUpdate(scratch, before, git, {});
  if ("obstacle" in files)
    throw new BatonError("failed", `The new worktree cannot take the files: ${files.obstacle}.`);
  await requireSpace({ before, files }, incoming, dirname(checkout.root));
  return { before, known: loadCheckout(baton, checkout), branch, files };
}

/** Checks the checkout against the incoming state, and describes it as that state. */
async function verifyAsBaseline(
  { scratch }: RestoreContext,
  { before, known, branch, files }: Omit<Destination, "files"> & { files: FilePlan | null },
  { saved: { git }, manifest, changes }: Incoming,
  writes: JournalUpdate["writes"],
): Promise<Baseline> {
  const unseen = new Map(
    [...before.unseen].filter(([path]) => !isFile(changes.get(path)?.to ?? "")),
  );
  for (const [path, lastSent] of manifest.unseen) {
    const own = before.unseen.get(path);
    const inherited: UnseenPath = { lastSent, reason: null, isInherited: true };
    if (lastSent !== null) unseen.set(path, own?.lastSent === lastSent ? own : inherited);
  }
  const { snapshot, localPaths } = await verifyUpdate(
    scratch,
    { before, target: { ...git, branch }, files },
    {
      head: git.head,
      changes: [...changes].map(([path, { to }]) => [path, to]),
      unseen: [...unseen],
      verbatimFiles: before.verbatimFiles,
    },
    writes,
  );
  const follows = [...(git.lineage ? [] : [getFingerprint(git)]), ...git.follows, ...known.follows];
  const lineage = git.lineage ?? { files: {}, branch: {} };
  return createBaseline(snapshot, known.baseline, lineage, follows, localPaths);
}

function listSessionsIn({ baton }: RestoreContext, { root, sessions }: CheckoutState): string[] {
  const checkpoint = baton.store.records.get(getCheckpointId(baton, root), "checkpoint");
  return [
    ...Object.keys({ ...checkpoint?.heads, ...sessions }),
    ...(listRecentTurns(baton).get(root)?.keys() ?? []),
  ];
}

/** `displaced` are the sessions whose branch the checkout has left, so its files are no longer theirs. */
function attachSession(
  { baton }: RestoreContext,
  state: CheckoutState,
  { session, head }: ResumedSession,
  displaced: string[],
): CheckoutState {
  const at = baton.now();
  const links = new Map(Object.entries(state.sessions));
  for (const id of displaced) links.set(id, { head: null, at });
  links.delete(session);
  links.set(session, { head, at });
  const sessions = Object.fromEntries([...links].slice(-MAX_LINKED_SESSIONS));
  return { ...state, usedAt: at, stamp: null, sessions };
}
