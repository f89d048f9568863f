import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { hasCode, messageOf } from "@baton/shared/errors";
import { deriveId } from "@baton/shared/ids";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Head } from "@baton/shared/records/parts";
import { type Baton, deviceName } from "../baton.ts";
import { stateOf } from "../capture/source.ts";
import { isActionableOmission } from "../git/left-behind.ts";
import { CHECKPOINT_LIMITS } from "../git/limits.ts";
import { checkoutAt, hasIdentity } from "../git/project.ts";
import { isListedTogether } from "../git/project-identity.ts";
import { readCheckoutStamp } from "../git/stamp.ts";
import { isExcluded } from "../privacy/exclusions.ts";
import type { CheckoutState } from "../store/checkout-states.ts";
import { DAY_MS } from "../text.ts";
import { lockCheckouts } from "./checkout-lock.ts";
import { loadCheckout } from "./checkout-state.ts";

export type Checkpoint = RecordOf<"checkpoint">;

/** A checkout is followed for this long after its last turn, handoff or resume. */
export const RECENT_USE_MS = 7 * DAY_MS;
const MAX_RECENT_TRANSCRIPTS = 500;
const MAX_NAMED_SESSIONS = 50;

/** A session's latest turn in a checkout. */
interface Turn {
  head: Head;
  at: number;
}

export interface CheckpointReport {
  /** What the checkpoints that were saved just now leave out, as sentences. */
  omissions: string[];
  /** Checkouts that were skipped because another command held the lock. */
  busyRoots: string[];
}

/** One checkpoint a checkout. A forgotten one stays forgotten, so the next takes a new id. */
export function getCheckpointId({ store }: Baton, root: string): string {
  for (let generation = 0; ; generation++) {
    const id = deriveId("checkpoint", hostname(), store.folder, root, generation);
    if (!store.records.isErased(id)) return id;
  }
}

export const describeCheckpointFailures = ({ store }: Baton): string[] =>
  (store.settings.get("failedCheckpoints") ?? []).map(
    ({ path, reason }) => `Cannot checkpoint ${path}: ${reason}`,
  );

/** What the checkpoints of the recently used checkouts leave out. */
export function listCheckpointOmissions(baton: Baton): string[] {
  const { checkoutStates, records } = baton.store;
  return checkoutStates.listRootsUsedSince(baton.now() - RECENT_USE_MS).flatMap((root) => {
    const checkpoint = records.get(getCheckpointId(baton, root), "checkpoint");
    return checkpoint && existsSync(root) ? describeOmissions(root, checkpoint) : [];
  });
}

const describeOmissions = (root: string, { git }: Checkpoint): string[] =>
  git.leftBehind
    .filter(isActionableOmission)
    .map((what) => `The checkpoint of ${root} leaves out ${what}.`);

/** The latest turn of each recent session, by checkout root and session id, oldest first. */
export function listRecentTurns({ store, now }: Baton): Map<string, Map<string, Turn>> {
  const since = now() - RECENT_USE_MS;
  const turnsByRoot = new Map<string, Map<string, Turn>>();
  for (const row of store.sources.changedSince(since, MAX_RECENT_TRANSCRIPTS)) {
    const { head, lastEventAt: at } = stateOf(row);
    if (row.root && head && at !== null && at >= since)
      turnsByRoot.getOrInsertComputed(row.root, () => new Map()).set(row.session, { head, at });
  }
  return turnsByRoot;
}

/** The sessions that the checkout's files belong to, and how far each has come. */
function selectHeads(
  { store }: Baton,
  state: CheckoutState | undefined,
  turns: Map<string, Turn>,
  earlier: Checkpoint | undefined,
): Record<string, Head> {
  const replacedAt = state?.replacedAt ?? 0;
  const heads = new Map<string, Head | null>(
    earlier && earlier.at >= replacedAt ? Object.entries(earlier.heads) : [],
  );
  for (const [session, { head, at }] of Object.entries(state?.sessions ?? {}))
    if (!heads.has(session) || at > (earlier?.at ?? 0) || !head) heads.set(session, head);
  for (const [session, { head, at }] of turns) {
    if (at <= Math.max(replacedAt, state?.sessions[session]?.at ?? 0)) continue;
    heads.delete(session);
    heads.set(session, head);
  }
  const named = [...heads].flatMap(([session, head]) =>
    head && !store.records.isErased(session) ? [[session, head] as const] : [],
  );
  return Object.fromEntries(named.slice(-MAX_NAMED_SESSIONS));
}

/** Saves the git state of each recently used checkout, or of those among `roots`, that has changed. */
export async function checkpointCheckouts(
  baton: Baton,
  { roots, lockTimeoutMs }: { roots?: string[]; lockTimeoutMs?: number } = {},
): Promise<CheckpointReport> {
  const { checkoutStates, settings } = baton.store;
  const turnsByRoot = listRecentTurns(baton);
  const used = checkoutStates.listRootsUsedSince(baton.now() - RECENT_USE_MS);
  const report: CheckpointReport = { omissions: [], busyRoots: [] };
  const failures = (settings.get("failedCheckpoints") ?? []).filter(
    ({ path }) => roots && !roots.includes(path),
  );
  for (const root of new Set(roots ?? [...used, ...turnsByRoot.keys()])) {
    try {
      const turns = turnsByRoot.get(root) ?? new Map();
      if (!existsSync(root) || (await isCheckpointCurrent(baton, root, turns))) continue;
      const saved = await saveCheckpoint(baton, root, turns, lockTimeoutMs);
      if (saved) report.omissions.push(...describeOmissions(root, saved));
    } catch (error) {
      const isBusy = hasCode(error, "busy");
      if (isBusy) report.busyRoots.push(root);
      if (!isBusy || lockTimeoutMs === undefined)
        failures.push({ path: root, reason: messageOf(error) });
    }
  }
  settings.set("failedCheckpoints", failures);
  return report;
}

/** Whether the checkout is as it was at its last checkpoint. */
export async function isStampCurrent(
  { env }: Baton,
  { root, stamp }: CheckoutState,
): Promise<boolean> {
  if (!stamp) return false;
  const value = await readCheckoutStamp(
    { root, gitDir: stamp.gitDir },
    env,
    stamp.flaggedPaths,
  ).catch((error: unknown) =>
    hasCode(error, "failed", "not_found") ? null : Promise.reject(error),
  );
  return value === stamp.value;
}

async function isCheckpointCurrent(baton: Baton, root: string, turns: Map<string, Turn>) {
  const { checkoutStates, records } = baton.store;
  const state = checkoutStates.get(root);
  const earlier = records.get(getCheckpointId(baton, root), "checkpoint");
  const heads = selectHeads(baton, state, turns, earlier);
  if (!earlier && Object.keys(heads).length === 0) return true;
  return state && isDeepStrictEqual(heads, earlier?.heads) && isStampCurrent(baton, state);
}

async function saveCheckpoint(
  baton: Baton,
  root: string,
  turns: Map<string, Turn>,
  lockTimeoutMs: number | undefined,
): Promise<Checkpoint | null> {
  const { store, env } = baton;
  const checkout = await checkoutAt(root, env);
  if (checkout?.root !== root || isExcluded(store, checkout.project)) return null;
  using _lock = await lockCheckouts(baton, root, { timeoutMs: lockTimeoutMs });
  const known = loadCheckout(baton, checkout);
  const isOwnSession = ([session]: [string, Turn]) => {
    const project = store.records.get(session, "session")?.project;
    return !project || !hasIdentity(project) || isListedTogether(project, checkout.project);
  };
  const ownTurns = new Map([...turns].filter(isOwnSession));
  const getEarlier = () => store.records.get(getCheckpointId(baton, root), "checkpoint");
  const getHeads = () => selectHeads(baton, known.state, ownTurns, getEarlier());
  if (Object.keys(getHeads()).length === 0) {
    store.checkoutStates.put({ ...known.state, usedAt: 0 }, known.baseline);
    return null;
  }

  // The stamp comes first, so that an edit during the snapshot leads to another.
  const value = await readCheckoutStamp(checkout, env, known.state.stamp?.flaggedPaths ?? []);
  // Most passes have nothing to checkpoint, and start sooner without these.
  const [{ captureGitState, saveGitState }, { chunksByContent }] = await Promise.all([
    import("./capture-state.ts"),
    import("./chunks.ts"),
  ]);
  const captured = await captureGitState(baton, checkout, CHECKPOINT_LIMITS, known);

  return store.transaction(() => {
    captured.saveBaseline(({ usedAt }, flaggedPaths) => ({
      usedAt: Math.max(usedAt, ...ownTurns.values().map(({ at }) => at)),
      stamp: { value, gitDir: checkout.gitDir, flaggedPaths },
    }));
    store.checkouts.note(checkout);
    const [earlier, heads] = [getEarlier(), getHeads()];
    const { state } = captured.packed;
    const isSame =
      earlier &&
      isDeepStrictEqual(
        [heads, checkout.project, { ...earlier.git, ...state, ...captured.ancestry }],
        [earlier.heads, earlier.project, earlier.git],
      );
    if (isSame || Object.keys(heads).length === 0) return null;
    const id = getCheckpointId(baton, root);
    const record: Checkpoint = {
      kind: "checkpoint",
      id,
      at: baton.now(),
      device: deviceName(baton),
      project: checkout.project,
      heads,
      git: saveGitState(store, id, captured, chunksByContent),
    };
    store.records.revise(record);
    return record;
  });
}
