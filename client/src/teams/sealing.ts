// Items are signed by their author, then sealed with the team's key. Their blobs have a key of their own.
import { contentId } from "@baton/shared/ids";
import { LIMITS } from "@baton/shared/limits";
import { Item, listItemBlobs, Signed } from "@baton/shared/records/shared-items";
import type { Teammate } from "@baton/shared/trust/roster";
import { memberId, verifyingKey } from "@baton/shared/trust/statements";
import type { Lane } from "@baton/shared/wire/envelope";
import { authorPrefix } from "@baton/shared/wire/protocol";
import { compactVerify, decodeJwt } from "jose";
import { Sealer } from "../keys/sealer.ts";
import { compress, decompress } from "../store/compression.ts";
import type { TeamLink } from "./link.ts";

const CARGO_KEY_ID = "0".repeat(16);

export type Outgoing = Pick<Signed, "share" | "version" | "at"> & { item: Item };
export type Incoming = Outgoing & { author: Teammate };

export const laneOfItem = (type: Item["type"]): Lane =>
  type === "observation" || type === "session" ? "bulk" : "urgent";

/** The server lets only a person write the ids that start with their own. */
export const ownedBy = (person: string, id: string): string =>
  authorPrefix(person) + id.slice(authorPrefix(person).length);

export const groupOfShare = ({ sealer }: TeamLink, person: string, share: string): string =>
  ownedBy(person, sealer.wireId(share));

export async function sealItem(link: TeamLink, outgoing: Outgoing): Promise<Buffer> {
  const { roster, self, identity, sealer } = link;
  const { share, version, item } = outgoing;
  const signed: Signed = { team: roster.id, signKey: identity.signKey, ...outgoing };
  const group = groupOfShare(link, self.id, share);
  const isWithdrawal = item.type === "withdrawal";
  const blobs = "story" in item ? listItemBlobs(item).map((name) => ownedBy(self.id, name)) : [];
  return sealer.seal(
    {
      type: isWithdrawal ? "tombstone" : blobs.length > 0 ? "snapshot" : "record",
      lane: laneOfItem(item.type),
      id: isWithdrawal ? groupOfShare(link, self.id, `withdrawal ${share}`) : group,
      group,
      version,
      blobs,
    },
    compress(Buffer.from(await identity.sign(signed))),
  );
}

/** `later` if it takes a key or a Baton that this device lacks, and null if it is not what it claims to be. */
export async function openItem(
  link: TeamLink,
  envelope: Buffer,
): Promise<Incoming | "later" | null> {
  const opened = link.sealer.open(envelope);
  if (!opened) return "later";
  try {
    const jws = decompress(opened.content).toString();
    const { team, signKey, item, ...signed } = Signed.parse(decodeJwt(jws));
    const author = link.roster.authors.get(memberId(signKey));
    if (
      !author ||
      team !== link.roster.id ||
      opened.header.group !== groupOfShare(link, author.id, signed.share)
    )
      return null;
    await compactVerify(jws, verifyingKey(signKey), { algorithms: ["EdDSA"] });
    const parsed = Item.safeParse(item);
    return parsed.success ? { ...signed, author, item: parsed.data } : "later";
  } catch {
    return null;
  }
}

/** A blob's name is a keyed hash of its content, so the author's signature covers that too. */
export function cargoSealer(key: string, author: string) {
  const sealer = new Sealer({ idKey: key, keys: { [CARGO_KEY_ID]: key } }, CARGO_KEY_ID);
  const nameOf = (content: Buffer) => sealer.wireId(contentId(content));
  return {
    seal(content: Buffer, group: string) {
      const name = nameOf(content);
      const header = {
        type: "blob",
        lane: "bulk",
        id: ownedBy(author, name),
        group,
        version: 0,
      } as const;
      return { name, envelope: sealer.seal({ ...header, blobs: [] }, compress(content)) };
    },
    open(envelope: Buffer): { name: string; content: Buffer } | null {
      try {
        const content = decompress(sealer.open(envelope)?.content ?? Buffer.alloc(0));
        return content.length <= LIMITS.blobSourceBytes ? { name: nameOf(content), content } : null;
      } catch {
        return null;
      }
    },
  };
}
