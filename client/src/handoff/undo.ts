import { BatonError } from "@baton/shared/errors";
import type { Baton } from "../baton.ts";
import { statPath } from "../git/disk.ts";
import { HANDOFF_LIMITS } from "../git/limits.ts";
import { decodePath, listAncestors } from "../git/paths.ts";
import { type Checkout, checkoutAt } from "../git/project.ts";
import { planUpdate } from "../git/restore/file-survey.ts";
import { getBackupPath, type RefUpdate } from "../git/restore/journal.ts";
import { getBranchRef } from "../git/restore/refs.ts";
import { listWorktrees, readRefs } from "../git/restore/repository-survey.ts";
import { CheckoutTransaction, type Update } from "../git/restore/transaction.ts";
import { verifyUpdate } from "../git/restore/verify.ts";
import { Scratch } from "../git/scratch.ts";
import { commitSnapshot, type Snapshot, type TreeState, takeSnapshot } from "../git/snapshot.ts";
import { diffTrees, getEmptyTree } from "../git/trees.ts";
import { trapSignals } from "../system/signals.ts";
import { shortId } from "../text.ts";
import { findActiveAgents } from "./active-agents.ts";
import { lockCheckouts } from "./checkout-lock.ts";
import { loadCheckout } from "./checkout-state.ts";
import { getCheckpointId } from "./checkpoint.ts";
import type { RestoreContext } from "./incoming.ts";
import { runTransaction } from "./recovery.ts";
import { readUndoRecord, type UndoRecord } from "./undo-record.ts";

export interface Undone {
  root: string;
  /** The handoff or checkpoint whose resume was undone. */
  resumedId: string;
  /** Where the checkout is now. Both are null if its worktree was removed. */
  branch: string | null;
  head: string | null;
  worktreeRemoved: boolean;
  /** The state that was undone, with the commits and files that were added after the resume. */
  kept: { ref: string; commits: number; files: string[] };
  notes: string[];
}

const refuse = (cause: string) => new BatonError("failed", `${cause}\nNothing was changed.`);

/** Returns the working directory's checkout to its state before the last resume that was run there. */
export async function undoResume(
  baton: Baton,
  confirm: (question: string, defaultAnswer: boolean) => Promise<boolean>,
): Promise<Undone> {
  const { env, store } = baton;
  const here = await checkoutAt(baton.cwd, env);
  if (!here) throw refuse(`${baton.cwd} is not in a git checkout. Run this where you resumed.`);
  const agents = await findActiveAgents(baton);
  const { root: expectedRoot } = (await findLastResume(baton, here))?.checkout ?? here;
  const agent = agents.find(({ root, isIdle }) => root === expectedRoot && !isIdle);
  const warning = `${agent?.label} is at work in ${expectedRoot}.`;
  if (agent && !(await confirm(`${warning} Undo all the same?`, false)))
    throw refuse(`${warning} Stop it first, or repeat with --yes.`);

  using interruption = trapSignals();
  const { signal } = interruption;
  using _lock = await lockCheckouts(baton, expectedRoot, { signal });
  const last = await findLastResume(baton, here);
  if (!last) throw new BatonError("failed", `There is no resume to undo in ${here.root}.`);
  using scratch = new Scratch(env, signal);
  return await revertResume({ baton, env, scratch, signal, dataDirectory: store.folder }, last);
}

interface LastResume {
  checkout: Checkout;
  directory: string;
  record: UndoRecord;
}

async function findLastResume(baton: Baton, here: Checkout): Promise<LastResume | null> {
  const { redirect } = loadCheckout(baton, here).state;
  const other = redirect && (await checkoutAt(redirect.root, baton.env));
  const isRedirected =
    other && loadCheckout(baton, other).state.undoDirectory === redirect.undoDirectory;
  const checkout = isRedirected ? other : here;
  const directory = loadCheckout(baton, checkout).state.undoDirectory;
  const record = directory && readUndoRecord(directory);
  return record ? { checkout, directory, record } : null;
}

async function revertResume(context: RestoreContext, last: LastResume): Promise<Undone> {
  const { baton, scratch, signal } = context;
  const { checkout, directory, record } = last;
  const { root, commonDir } = checkout;
  const { state, baseline } = loadCheckout(baton, checkout);
  const current = await takeSnapshot(scratch, checkout, {
    limits: HANDOFF_LIMITS,
    baseline,
    forcedPaths: [...record.writes, ...record.backups, ...record.changedPaths],
  });
  if (current.operation)
    throw refuse(`${root} has a ${current.operation} in progress. Finish or abort it first.`);
  const { update, keptRef, keptCommit, changedSince, commitCount } = await planUndo(
    context,
    last,
    current,
  );

  const transaction = new CheckoutTransaction(context, {
    operation: "undo",
    root,
    commonDir,
    worktree: record.before ? null : "remove",
    upstream: record.trackingBranch === null ? null : { branch: record.trackingBranch, name: null },
    obsoleteDirectories: [directory],
  });
  const { notes } = await runTransaction(baton, transaction.journal, async () => {
    await transaction.importObjects(current, [keptCommit]);
    const writes = await transaction.apply(update);
    if (record.before) {
      const expected = { head: record.before.head, changes: [], unseen: [], verbatimFiles: [] };
      await verifyUpdate(scratch, update, expected, writes);
    }
    signal.throwIfAborted();
    const { checkoutStates, records, transaction: commit } = baton.store;
    commit(() => {
      const wasAttached = record.sessions[record.session]?.head;
      const sessions = {
        ...record.sessions,
        [record.session]: { head: wasAttached ?? null, at: baton.now() },
      };
      const transactionId = transaction.journal.id;
      checkoutStates.put(
        { ...state, sessions, stamp: null, transactionId, undoDirectory: null },
        record.baseline,
      );
      // It holds the work that was undone, which another device would resume.
      const checkpoint = getCheckpointId(baton, root);
      if (records.get(checkpoint, "checkpoint")?.heads[record.session]) records.forget(checkpoint);
    });
  });
  return {
    root,
    resumedId: record.savedId,
    branch: record.before?.branch ?? null,
    head: record.before?.head ?? null,
    worktreeRemoved: record.before === null,
    kept: { ref: keptRef, commits: commitCount, files: changedSince.map(decodePath) },
    notes,
  };
}

async function planUndo({ scratch }: RestoreContext, last: LastResume, current: Snapshot) {
  const { record } = last;
  const { git, checkout } = current;
  const refs = await planRefs(last, current);
  const movedTips = refs.flatMap(({ name, from, to }) =>
    name.startsWith(getBranchRef("")) && from && from !== to && from !== current.head ? [from] : [],
  );
  const keptCommit = await commitSnapshot(current, movedTips);
  const keptRef = `refs/baton/undone/${shortId(record.savedId)}-${shortId(keptCommit)}`;
  const from = (await readRefs(git, keptRef)).get(keptRef) ?? null;

  const emptyTree = getEmptyTree(current.workTree);
  const target: TreeState = record.before ?? {
    ...{ head: keptCommit, branch: null, intentToAdd: [] },
    ...{ indexTree: emptyTree, workTree: emptyTree },
  };
  const backups = new Map(
    record.backups
      .map((path, position) => [path, getBackupPath(last, position)] as const)
      .filter(([, backup]) => statPath(backup)?.isDirectory() === false),
  );
  const tips = [current.head ?? [], ...movedTips].flat();
  const known = [record.resumed.head, record.before?.head, ...record.refs.map((ref) => ref.from)];
  const exclusions = known.flatMap((commit) => (commit ? [`^${commit}`] : []));
  const [differences, sinceResume, commitCount] = await Promise.all([
    diffTrees(git, current.workTree, target.workTree),
    diffTrees(git, record.resumed.workTree, current.workTree),
    tips.length > 0
      ? git.text(["rev-list", "--count", "--ignore-missing", ...tips, ...exclusions])
      : 0,
  ]);

  // A file that no snapshot saw before the resume was there all along, although git may list it now.
  const invisible = new Set(record.invisiblePaths);
  const touched = new Set([...record.writes, ...record.backups]);
  const wasInvisible = (path: string) =>
    !touched.has(path) &&
    (invisible.has(path) || listAncestors(path).some((parent) => invisible.has(`${parent}/`)));
  const files = await planUpdate(scratch, current, target, {
    localPaths: [...differences]
      .filter(([path]) => wasInvisible(path))
      .map(([path, { to }]) => [path, to]),
    backups: new Set(backups.keys()),
    formerFlags: new Map(record.flags),
  });
  if ("obstacle" in files)
    throw refuse(
      `Cannot undo in ${checkout.root}: ${files.obstacle}. Move that away and try again.`,
    );

  const update: Update = {
    before: current,
    target,
    files,
    backups,
    refs: [...refs, { name: keptRef, from, to: keptCommit }],
  };
  const keptPaths = new Set([...record.keptPaths, ...files.kept]);
  const changedSince = [...sinceResume.keys()].filter((path) => !keptPaths.has(path));
  return { update, keptRef, keptCommit, changedSince, commitCount: Number(commitCount) };
}

/** Takes back the resume's ref updates, and returns the former branch to its commit. */
async function planRefs({ record }: LastResume, { git, checkout }: Snapshot): Promise<RefUpdate[]> {
  const targets = new Map(record.refs.map(({ name, from }) => [name, from]));
  const formerBranch = record.before?.branch;
  if (formerBranch) targets.set(getBranchRef(formerBranch), record.before?.head ?? null);
  const [values, worktrees] = await Promise.all([
    readRefs(git, ...targets.keys()),
    listWorktrees(git, checkout),
  ]);
  const refs = [...targets].map(([name, to]) => ({ name, from: values.get(name) ?? null, to }));
  const holder = worktrees.find(
    ({ root, branch }) =>
      root !== checkout.root &&
      branch !== null &&
      (branch === formerBranch ||
        refs.some(({ name, from, to }) => name === getBranchRef(branch) && from !== to)),
  );
  if (!holder) return refs;
  throw refuse(
    `The branch ${holder.branch} is checked out in ${holder.root}. Switch that worktree to another branch first.`,
  );
}
