// What every write to a space must pass: the lock, the keys, authorship and the quota.
import { BatonError } from "@baton/shared/errors";
import { LIMITS } from "@baton/shared/limits";
import type { Header } from "@baton/shared/wire/envelope";
import { isNearlyFull, type Usage } from "@baton/shared/wire/parts";
import { authorPrefix } from "@baton/shared/wire/protocol";
import { accountClosed } from "../accounts/auth.ts";
import { lockSpace, requireDigest } from "../accounts/lock.ts";
import { note } from "../admin/audit.ts";
import type { Db } from "../db/database.ts";

/** No real tombstone is larger, so a large one is no way round a quota. */
const TOMBSTONE_BYTES = 2048;

export interface Writer {
  space: string;
  /** The account that writes, if the space is a team's. */
  author: string | null;
  now: number;
  hasDiskRoom: boolean;
  onNearlyFull(name: string, usage: Usage): void;
}

export const diskFull = () =>
  new BatonError(
    "disk_full",
    "The server's disk is full. Nothing is lost: ask its admin to free some space, and syncing goes on.",
  );

/** Returns what to call with the space's new size, before the commit. */
export async function beginWrite(
  tx: Db,
  { space, author, now, hasDiskRoom, onNearlyFull }: Writer,
  { digest, reserved }: { digest: string; reserved?: boolean | undefined },
  items: { header: Header; envelope: Buffer }[],
): Promise<(bytes: number) => Promise<Usage>> {
  const prefix = author ? authorPrefix(author) : "";
  if (!items.every(({ header }) => header.id.startsWith(prefix) && header.group.startsWith(prefix)))
    throw new BatonError("forbidden", "In a team, only its author can change or withdraw a share.");
  const held = await lockSpace(tx, space);
  requireDigest(held?.chainDigest, digest);
  if (!held || held.barredAt) throw accountClosed();

  const { name, founder, quota } = held;
  const added = items
    .filter(
      ({ header, envelope }) => header.type !== "tombstone" || envelope.length > TOMBSTONE_BYTES,
    )
    .reduce((sum, { envelope }) => sum + envelope.length, 0);
  if (added > 0 && !hasDiskRoom) throw diskFull();
  if (added > 0 && held.bytes + added > quota * (reserved ? 1 : LIMITS.quotaUnreserved)) {
    throw new BatonError(
      "over_quota",
      `${founder ? `Team ${name}'s` : "Your"} storage on the server is full. Nothing is lost, and it goes once there is room: ${founder ? "withdraw some shares" : "`baton forget --older-than 90d` frees some"}, or ask the admin to raise the quota.`,
    );
  }
  return async (bytes) => {
    const usage = { bytes, quota };
    if (isNearlyFull(usage) && !isNearlyFull(held)) {
      await note(tx, now, {
        actor: name,
        action: "neared the quota",
        subject: `${bytes} of ${quota} bytes`,
      });
      onNearlyFull(name, usage);
    }
    return usage;
  };
}
