import { refresh } from "../../capture/refresh.ts";
import { checkpointCheckouts } from "../../handoff/checkpoint.ts";
import type { ListOptions } from "../../sessions/list.ts";
import { retryOutbox } from "../../sync/retry.ts";
import { listOutbox, status as statusOf } from "../../sync/status.ts";
import { verify as compare } from "../../sync/verify.ts";
import { ago, count, shortId } from "../../text.ts";
import type { Context } from "../context.ts";
import { pageLines } from "./lists.ts";
import { NO_SERVER } from "./sync.ts";

export async function status({ baton, terminal }: Context) {
  const { found, new: added, updated } = await refresh(baton);
  // An edit that no checkpoint holds yet is work that waits.
  if (baton.store.settings.get("account")) await checkpointCheckouts(baton);
  const report = {
    ...statusOf(baton),
    records: baton.store.records.counts(),
    transcripts: { found, new: added, updated },
  };
  const {
    device,
    server,
    daemon,
    synced,
    lastSyncedAt,
    outbox,
    waiting,
    missingBlobs,
    devices,
    keptLocal,
    excluded,
    records,
    problems,
  } = report;
  const lastSynced = (time: string | null) =>
    time ? `last synced ${ago(time)}` : "not synced yet";
  const open = [
    outbox.pending > 0 && `${count(outbox.pending, "record")} to send`,
    outbox.failed > 0 && `${outbox.failed} set aside`,
    missingBlobs > 0 && `${count(missingBlobs, "transcript piece")} to fetch`,
  ].filter(Boolean);
  const held = (["session", "message", "observation", "handoff"] as const).map((kind) =>
    count(records[kind] ?? 0, kind),
  );
  terminal.report(report, () => [
    `Device   ${device}`,
    `Server   ${server ?? `none. ${NO_SERVER}`}`,
    `Daemon   ${daemon ? `running, as process ${daemon}` : "not running"}`,
    server &&
      `State    ${synced ? `synced as of ${ago(String(lastSyncedAt))}` : `${open.join(", ") || "not confirmed"}; ${lastSynced(lastSyncedAt)}`}`,
    server && waiting && `Why      ${waiting.reason}${retryNote(waiting)}`,
    ...devices
      .filter(({ current }) => !current)
      .map(({ name, lastSyncedAt }) => `Other    ${name}, ${lastSynced(lastSyncedAt)}`),
    `Holds    ${held.join(", ")}`,
    keptLocal.length > 0 &&
      `Local    ${keptLocal.map(({ name }) => name).join(", ")} (not uploaded)`,
    ...excluded.map(
      ({ folder, keepsPast }) => `Excluded ${folder}${keepsPast ? " (its past is kept)" : ""}`,
    ),
    ...problems
      .filter((problem) => !(waiting && problem.endsWith(waiting.reason)))
      .map((problem) => `Problem  ${problem}`),
  ]);
}

const retryNote = ({ attempts, nextRetryAt }: { attempts: number; nextRetryAt: string | null }) =>
  nextRetryAt
    ? ` Tried ${count(attempts, "time")}; again in ${Math.max(0, Math.ceil((Date.parse(nextRetryAt) - Date.now()) / 1000))} s.`
    : "";

export function outbox({ baton, terminal }: Context, flags: ListOptions & { failed?: boolean }) {
  terminal.report(listOutbox(baton, flags), (page) =>
    pageLines(
      page,
      ["ID", "KIND", "MADE", "STATE", "WHY"],
      (item) => [
        shortId(item.id),
        item.kind,
        item.kind === "tombstone" ? "" : ago(item.createdAt),
        item.state,
        item.reason + retryNote(item),
      ],
      flags.failed ? "Nothing is set aside." : "The outbox is empty.",
    ),
  );
}

export async function retry({ baton, terminal }: Context, id: string | undefined) {
  const { error, ...result } = await retryOutbox(baton, id);
  const { pending, failed } = result.outbox;
  terminal.report(
    result,
    ({ retried }) =>
      `Tried ${count(retried, "set-aside record")} again. ${pending} pending and ${failed} set aside now.`,
  );
  terminal.say([error]);
  if (pending + failed > 0) process.exitCode = 1;
}

export async function verify({ baton, terminal }: Context) {
  const report = await compare(baton);
  const { ok, records, repaired, unreadable, lostBlobs, unsent } = report;
  const mended = (where: string, records: number, blobs: number) =>
    records + blobs > 0 &&
    `Repaired ${count(records, "record")} and ${count(blobs, "blob")} ${where}.`;
  terminal.report(report, () => [
    `Compared ${count(records, "record")} and their blobs with the server.`,
    mended("on this device", repaired.recordsHere, repaired.blobsHere),
    mended("on the server", repaired.recordsOnServer, repaired.blobsOnServer),
    unreadable > 0 &&
      `${count(unreadable, "record")} on the server cannot be opened here. Sync your other devices, and update Baton.`,
    lostBlobs > 0 &&
      `${count(lostBlobs, "blob")} on neither side. Run \`baton verify\` on your other devices, which may have them.`,
    unsent > 0 && `${count(unsent, "record")} could not be sent. \`baton outbox\` says why.`,
    ok && "Both sides agree.",
  ]);
  if (!ok) process.exitCode = 1;
}
