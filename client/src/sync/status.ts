import { knownDevices } from "../account/devices.ts";
import { type Baton, deviceName } from "../baton.ts";
import { daemonPid } from "../daemon/control.ts";
import { describeCheckpointFailures, listCheckpointOmissions } from "../handoff/checkpoint.ts";
import { activeExclusions } from "../privacy/exclusions.ts";
import { badCursor, iso, type ListOptions } from "../sessions/list.ts";
import { sharesWaiting } from "../teams/memberships.ts";
import { count } from "../text.ts";
import { noticesOf } from "./notices.ts";

/** Why pending records have not gone yet. */
function whyWaiting({ store }: Baton): string {
  if (!store.settings.get("account")) return "There is no server to send them to.";
  const lastError = store.settings.get("lastSyncError") ?? store.settings.get("noRoom");
  if (lastError) return lastError;
  return daemonPid(store.folder)
    ? "The daemon is sending them."
    : "No daemon is running. Run `baton sync`, or `baton daemon start`.";
}

function nextRetry({ store }: Baton) {
  const retry = daemonPid(store.folder) ? store.settings.get("retry") : null;
  return { attempts: retry?.attempts ?? 0, nextRetryAt: retry ? iso(retry.at) : null };
}

/** What the store knows. Capture first, or a turn that an agent just wrote would not count as waiting. */
export function status(baton: Baton) {
  const { store } = baton;
  const { settings, outbox, blobs, parked, sources } = store;
  const account = settings.get("account");
  const counts = outbox.counts();
  const lastSyncedAt = settings.get("lastSyncedAt");
  const lastError = settings.get("lastSyncError");
  const unopened = parked.count();
  const shares = sharesWaiting(store);
  const missingBlobs = blobs.countWanted();

  const checkpointFailures = describeCheckpointFailures(baton);

  const problems = [
    ...(lastError ? [`The last attempt to sync failed. ${lastError}`] : []),
    ...noticesOf(baton),
    ...(shares > 0
      ? [
          `${count(shares, "share")} still to send to a team, or to withdraw. \`baton shares\` lists them.`,
        ]
      : []),
    ...outbox
      .failures()
      .map(
        ({ error, records }) =>
          `${count(records, "record")} set aside: ${error}. See \`baton outbox --failed\`.`,
      ),
    ...(unopened > 0
      ? [
          `${count(unopened, "record")} from the server cannot be opened yet. Sync your other devices, and update Baton here.`,
        ]
      : []),
    ...(settings.get("unreadable") ?? []).map(
      ({ path, reason }) => `Cannot read ${path}: ${reason}`,
    ),
    ...checkpointFailures,
    ...listCheckpointOmissions(baton),
    ...sources
      .damaged()
      .map(
        ({ path, damaged }) =>
          `${count(damaged, "damaged line")} skipped in ${path}. The rest was read.`,
      ),
  ];
  const nothingWaits = counts.pending + counts.failed + missingBlobs + unopened + shares === 0;
  const folderOf = ({ name, folder }: { name: string; folder: string }) => ({ name, folder });
  return {
    device: deviceName(baton),
    server: account?.address.url ?? null,
    daemon: daemonPid(store.folder),
    synced: Boolean(
      account && lastSyncedAt && !lastError && nothingWaits && checkpointFailures.length === 0,
    ),
    lastSyncedAt: lastSyncedAt ? iso(lastSyncedAt) : null,
    outbox: counts,
    waiting: counts.pending > 0 ? { reason: whyWaiting(baton), ...nextRetry(baton) } : null,
    missingBlobs,
    devices: knownDevices(baton).filter(({ revoked }) => !revoked),
    keptLocal: (settings.get("keptLocal") ?? []).map(folderOf),
    excluded: [
      ...Map.groupBy(activeExclusions(store), ({ project }) => project.folder).values(),
    ].flatMap(
      // A checkout whose remote changed has a rule for each remote.
      (rules) =>
        rules.slice(0, 1).map(({ project }) => ({
          ...folderOf(project),
          keepsPast: rules.every(({ covers }) => covers === "future"),
        })),
    ),

    unreadable: (settings.get("unreadable") ?? []).map(({ path, reason }) => ({ path, reason })),
    problems,
  };
}

export function listOutbox(
  baton: Baton,
  { limit = 20, cursor, failed }: ListOptions & { failed?: boolean | undefined },
) {
  if (cursor !== undefined && !/^\d+$/.test(cursor)) throw badCursor();
  const rows = baton.store.outbox.list(limit + 1, failed ? "failed" : undefined, Number(cursor));
  const waiting = { reason: whyWaiting(baton), ...nextRetry(baton) };
  const items = rows.slice(0, limit).map(({ id, kind, session, at, state, attempts, error }) => ({
    id,
    kind,
    sessionId: session,
    createdAt: iso(at),
    state,
    ...{
      pending: waiting,
      syncing: { ...waiting, reason: "The server has it, and the next pull confirms that." },
      failed: { reason: `Set aside: ${error}.`, attempts, nextRetryAt: null },
      local: { reason: "Its project is kept local.", attempts: 0, nextRetryAt: null },
    }[state],
  }));
  return { items, nextCursor: rows.length > limit ? String(rows[limit - 1]?.key) : null };
}
