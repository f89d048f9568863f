import { networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { BatonError } from "@baton/shared/errors";
import { isLoopback } from "@baton/shared/wire/address";
import { knownDevices } from "../account/devices.ts";
import { isJoined } from "../account/link.ts";
import type { Baton } from "../baton.ts";
import { hangUp, online } from "../sync/online.ts";
import { syncSession } from "../sync/sync.ts";
import type { Handoff } from "./standing.ts";

const FETCH_WAIT = { tries: 20, pauseMs: 250 };
/** A daemon reports more often than this, so a device that has not is off or has none. */
const LISTENING_MS = 60_000;

/** Sends a handoff ahead of everything else. Returns why it has not left this machine, if it has not. */
export async function deliver(baton: Baton, { id, session }: Handoff): Promise<string | null> {
  const { outbox, records } = baton.store;
  const error = await syncSession(baton, session);
  if (records.isErased(id)) {
    throw new BatonError(
      "failed",
      "Another device has forgotten this session or excluded its project, so it cannot be handed off.",
    );
  }
  const entry = outbox.entryFor(id);
  if (!entry) return null;
  if (!isJoined(baton))
    return "This device has no server. Run `baton up` or `baton join CODE`, and it will go.";
  if (entry.state === "local")
    return "Its project is kept local. `baton sync --include FOLDER` lets it go.";
  if (entry.error) return `The server refused it: ${entry.error}.`;
  return `${error?.message ?? baton.store.settings.get("noRoom") ?? "The server has not confirmed it."} It goes with the next sync, or carry it with \`baton handoff --file\`.`;
}

export function serverIsThisMachine({ store }: Baton): boolean {
  const url = store.settings.get("account")?.address.url;
  const host = url ? new URL(url).hostname.replace(/^\[|\]$/g, "") : "";
  return (
    isLoopback(host) ||
    Object.values(networkInterfaces())
      .flat()
      .some((own) => own?.address === host)
  );
}

/**
 * Closing the lid would strand a handoff on this machine's own server, so this waits briefly for a
 * listening device to say that it holds the handoff. Returns the name of one that does.
 */
export async function awaitFetch(baton: Baton, handoff: Handoff): Promise<string | null> {
  const seq = baton.store.settings.get("cursor:urgent")?.seq ?? Number.POSITIVE_INFINITY;
  const others = () => knownDevices(baton).filter(({ current, revoked }) => !current && !revoked);
  const serverNow = baton.line.link?.api.serverNow() ?? handoff.at;
  const isListening = others().some(
    ({ lastSyncedAt }) => lastSyncedAt && serverNow - Date.parse(lastSyncedAt) < LISTENING_MS,
  );
  for (let tries = 0; isListening && tries < FETCH_WAIT.tries; tries++) {
    await sleep(FETCH_WAIT.pauseMs);
    hangUp(baton);
    if (await online(baton, async () => {})) break;
    const holders = baton.store.settings
      .get("activity")
      ?.filter(({ urgentSeq }) => (urgentSeq ?? 0) >= seq);
    const holder = others().find(({ id }) => holders?.some(({ member }) => member === id));
    if (holder) return holder.name;
  }
  return null;
}
