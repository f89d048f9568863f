import { BatonError } from "@baton/shared/errors";
import type { RecordOf } from "@baton/shared/records/kinds";
import type { Item } from "@baton/shared/records/shared-items";
import { fillPage } from "@baton/shared/wire/page";
import type { Baton } from "../baton.ts";
import { chunksBySize } from "../handoff/chunks.ts";
import { shareOfHandoff } from "../handoff/standing.ts";
import { wrap } from "../keys/keyring.ts";
import { requireBlobs, withoutBytes } from "../sessions/archive.ts";
import { keptLocalTest } from "../sync/kept-local.ts";
import { unlessFull } from "../sync/room.ts";
import type { TeamLink } from "./link.ts";
import { cargoSealer, groupOfShare, laneOfItem, type Outgoing, sealItem } from "./sealing.ts";
import { sharedProject, tellStory } from "./story.ts";

type Share = RecordOf<"share">;

const ITEMS_AT_ONCE = 500;
const BLOBS_PER_PUT = 4;

/** Withdrawals go first, then handoffs. Returns the lanes that were written to, and why the rest has to wait. */
export async function publish(baton: Baton, link: TeamLink) {
  const { published } = baton.store;
  const { api, digest, roster } = link;
  const written = { urgent: 0, bulk: 0 };
  let trouble: string | null = null;

  async function send(items: Outgoing[]): Promise<void> {
    const [first] = items;
    if (!first) return;
    const lane = laneOfItem(first.item.type);
    const sealed = await Promise.all(items.map((item) => sealItem(link, item)));
    while (sealed.length > 0) {
      const envelopes = sealed.splice(
        0,
        fillPage(sealed.map(({ length }) => ({ bytes: length }))).length,
      );
      const { outcomes } = await api.call("push", {
        digest,
        lane,
        envelopes,
        reserved: lane === "urgent",
      });
      written[lane] += outcomes.filter(
        (outcome) => outcome === "stored" || outcome === "duplicate",
      ).length;
    }
  }

  const withdrawals = published
    .toWithdraw(roster.id)
    .map((share): Outgoing => ({ share, version: 0, at: 0, item: { type: "withdrawal" } }));
  for (const some of inGroups(withdrawals, ITEMS_AT_ONCE)) await send(some);

  const byKind = Map.groupBy(published.unsent(roster.id), ({ share }) => share.what);
  for (const what of ["handoff", "taking", "session", "observation"] as const) {
    for (const some of inGroups(
      byKind.get(what) ?? [],
      what === "observation" ? ITEMS_AT_ONCE : 1,
    )) {
      const full = await unlessFull(
        (async () => {
          const items: Outgoing[] = [];
          for (const { share, version } of some) {
            const item = await itemFor(baton, link, share);
            if (item) items.push({ share: share.id, version, at: share.at, item });
          }
          await send(items);
        })(),
      );
      trouble ??= full?.message ?? null;
      if (full) break;
    }
  }
  return { written, trouble };
}

function* inGroups<T>(all: T[], size: number): Generator<T[]> {
  for (let start = 0; start < all.length; start += size) yield all.slice(start, start + size);
}

/** Null while its source is not all on this device, or is kept local. Its blobs are on the server by the time it returns. */
async function itemFor(baton: Baton, link: TeamLink, share: Share): Promise<Item | null> {
  const { store } = baton;
  const source = store.records.get(share.source, "observation", "session", "handoff");
  if (!source || keptLocalTest(store)(source)) return null;
  if (source.kind === "observation") {
    const { type: category, title, text, files, at, rule, project } = source;
    return {
      type: "observation",
      category,
      title,
      text,
      files,
      rule,
      madeAt: Math.max(0, at),
      project: sharedProject(project),
    };
  }
  if (share.what === "taking") {
    const { person, share } = source.author ?? {
      person: link.self.id,
      share: shareOfHandoff(source.id),
    };
    return { type: "taking", sender: person, share };
  }

  const cargo = await cargoOf(baton, share, source).catch((error: unknown) =>
    error instanceof BatonError ? null : Promise.reject(error),
  );
  const { key, to } = share;
  if (!cargo || !key) return null;
  const blobs = {
    story: await upload(link, share, [cargo.story]),
    pack: await upload(link, share, cargo.pack),
    ...(cargo.historyPack && { historyPack: await upload(link, share, cargo.historyPack) }),
  };
  if (source.kind === "session") return { type: "session", ...blobs, key };
  const readers = to?.flatMap((person) => link.roster.members.get(person) ?? []);
  const wrapped =
    readers &&
    (await Promise.all(
      readers.map(async (reader) => [reader.id, await wrap(key, reader)] as const),
    ));
  return { type: "handoff", ...blobs, key: wrapped ? Object.fromEntries(wrapped) : key };
}

async function cargoOf(baton: Baton, { head }: Share, source: RecordOf<"session" | "handoff">) {
  const { store } = baton;
  if (source.kind === "session") {
    const [copy] = store.records.ofSession(source.id, "copy");
    return {
      story: await tellStory(
        baton,
        source,
        withoutBytes(source.agent, { head, subfolder: copy?.subfolder ?? "" }),
      ),
      pack: [],
    };
  }
  const session = store.records.get(source.session, "session");
  const refs = source.git?.pack ?? [];
  const historyRefs = source.git?.historyPack;
  await requireBlobs(baton, [...refs, ...(historyRefs ?? [])]);
  return (
    session && {
      story: await tellStory(baton, session, source.transcript, source),
      pack: store.blobs.read(refs),
      historyPack: historyRefs && store.blobs.read(historyRefs),
    }
  );
}

async function upload(link: TeamLink, share: Share, pieces: Iterable<Buffer>): Promise<string[]> {
  const { api, digest, self } = link;
  const [sealer, group] = [
    cargoSealer(String(share.key), self.id),
    groupOfShare(link, self.id, share.id),
  ];
  const names: string[] = [];
  const envelopes: Buffer[] = [];
  const put = () =>
    api.call("putBlobs", {
      digest,
      envelopes: envelopes.splice(0),
      reserved: share.what === "handoff",
    });
  for (const chunk of chunksBySize(pieces)) {
    const { name, envelope } = sealer.seal(chunk, group);
    names.push(name);
    if (envelopes.push(envelope) === BLOBS_PER_PUT) await put();
  }
  if (envelopes.length > 0) await put();
  return names;
}
