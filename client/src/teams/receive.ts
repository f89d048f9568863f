// Turns teammates' items into records. Their ids derive from the author and the share, so an item
// can never stand in for anything of this person's own, or of a third person's.
import { deriveId } from "@baton/shared/ids";
import type { BatonRecord, RecordOf } from "@baton/shared/records/kinds";
import type { Author } from "@baton/shared/records/parts";
import { type Item, listItemBlobs, Story } from "@baton/shared/records/shared-items";
import { ADAPTERS } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { idWithin } from "../capture/ids.ts";
import { shareOfHandoff } from "../handoff/standing.ts";
import { unwrap } from "../keys/keyring.ts";
import { isExcluded } from "../privacy/exclusions.ts";
import { withoutBytes } from "../sessions/archive.ts";
import { type Blob, makeBlob } from "../store/blobs.ts";
import type { TeamLink } from "./link.ts";
import { cargoSealer, type Incoming, ownedBy } from "./sealing.ts";
import { eventsAs, MAX_STORY_BLOBS, receivedProject } from "./story.ts";

type WithCargo = Extract<Item, { story: string[] }>;

/** The observation or session that a share becomes here, and the handoff within that. */
function idsOf(team: string, person: string, share: string) {
  const id = deriveId("shared", team, person, share);
  return { id, handoff: deriveId("shared handoff", id) };
}

/** Does what needs the network, and returns what to do inside a transaction. Null if there is nothing. */
export async function prepare(
  baton: Baton,
  link: TeamLink,
  incoming: Incoming,
): Promise<(() => void) | null> {
  const { store } = baton;
  const { records, published } = store;
  const { share, version, item } = incoming;
  const { id: team, name: teamName } = link.roster;
  if (incoming.author.id === link.self.id)
    return () => published.note({ share, team, version, isWithdrawn: item.type === "withdrawal" });

  const author: Author = {
    name: incoming.author.name,
    person: incoming.author.id,
    team,
    teamName,
    share,
  };
  const { id } = idsOf(team, author.person, share);
  if (item.type === "withdrawal") return () => records.forget(id);
  if (records.isErased(id) || (records.versionOf(id) ?? -1) >= version) return null;
  // A date in the future would stay on top of every list.
  const at = Math.min(incoming.at, baton.now());
  if (item.type === "taking") return () => noteTaking(baton, link, item, { id, at, author });

  const made =
    item.type === "observation"
      ? { blobs: [], records: [observationOf(item, id, at, author)] }
      : await sessionOf(link, item, at, author);
  const [first] = made?.records ?? [];
  if (!made || !first || ("project" in first && isExcluded(store, first.project))) return null;
  return () => {
    if (records.isErased(id)) return;
    for (const blob of made.blobs) store.blobs.keep(blob);
    for (const record of made.records) records.adopt(record, version);
  };
}

function observationOf(
  item: Extract<Item, { type: "observation" }>,
  id: string,
  at: number,
  author: Author,
): RecordOf<"observation"> {
  const { category: type, title, text, files, rule, madeAt, project } = item;
  const made = {
    id,
    at: Math.min(at, madeAt),
    type,
    title,
    text,
    files,
    rule,
    project: receivedProject(project),
    author,
  };
  return { kind: "observation", ...made, session: null, sourceTool: null, promptNumber: null };
}

function noteTaking(
  { store: { records } }: Baton,
  { self, roster }: TeamLink,
  { sender, share }: Extract<Item, { type: "taking" }>,
  taking: { id: string; at: number; author: Author },
): void {
  const id =
    sender === self.id
      ? records.newest("handoff").find(({ id }) => shareOfHandoff(id) === share)?.id
      : idsOf(roster.id, sender, share).handoff;
  const handoff = records.get(id ?? "", "handoff");
  const { name, person } = taking.author;
  if (
    !handoff ||
    !(person === sender || handoff.to?.some((to) => to === name || to === roster.name))
  )
    return;
  records.adopt(
    {
      kind: "mark",
      ...taking,
      session: handoff.session,
      handoff: handoff.id,
      state: "resumed",
      device: "",
    },
    0,
  );
}

async function sessionOf(
  link: TeamLink,
  item: WithCargo,
  at: number,
  author: Author,
): Promise<{ records: BatonRecord[]; blobs: Blob[] } | null> {
  const cargo = await fetchCargo(link, item, author.person);
  if (!cargo) return null;
  const { story, pack, historyPack } = cargo;
  const { id, handoff } = idsOf(author.team, author.person, author.share);
  const { title, device, gitBranch, subfolder, summary, note, git } = story;
  // A newer Baton may know more agents. The turns are neutral, so any will do.
  const agent = (ADAPTERS.find(({ name }) => name === story.agent) ?? ADAPTERS[0])?.name ?? "";
  const project = receivedProject(story.project);
  const events = eventsAs(
    id,
    story.events.map((event) => ({ ...event, at: Math.min(event.at, at) })),
  );
  const last = events.at(-1);
  const retold = { head: last ? { id: last.id, depth: last.depth } : null, subfolder };
  const { prompts: turns, toolCalls } = summary.captureState;
  const described = { at, title, device, project, author };
  const records: BatonRecord[] = [
    {
      kind: "session",
      id,
      ...described,
      agent,
      nativeId: "",
      cwd: "",
      createdAt: events[0]?.at ?? at,
      model: null,
      gitBranch,
      parent: null,
      totals: { turns, toolCalls },
      retold,
    },
    ...events,
  ];
  if (last)
    records.push({
      kind: "summary",
      id: idWithin(id, "summary"),
      at,
      session: id,
      head: last.id,
      summary,
    });
  if (item.type === "session") return { records, blobs: [] };

  const toBlobs = (chunks: Buffer[]) =>
    git ? chunks.map((chunk) => makeBlob(handoff, chunk)) : [];
  const [blobs, historyBlobs] = [toBlobs(pack), toBlobs(historyPack)];
  const { members, name: teamName } = link.roster;
  records.push({
    kind: "handoff",
    id: handoff,
    session: id,
    ...described,
    note,
    summary,
    transcript: withoutBytes(agent, retold),
    // It follows no state of this machine's, so it can replace no work here.
    git: git && {
      ...git,
      pack: blobs.map(({ ref }) => ref),
      ...(historyBlobs.length > 0 && { historyPack: historyBlobs.map(({ ref }) => ref) }),
      follows: [],
      intentToAdd: [],
    },
    supersedes: [],
    to:
      typeof item.key === "string"
        ? [teamName]
        : Object.keys(item.key).flatMap((person) => members.get(person)?.name ?? []),
  });
  return { records, blobs: [...blobs, ...historyBlobs] };
}

async function keyTo({ self, identities }: TeamLink, { key }: WithCargo): Promise<string | null> {
  if (typeof key === "string") return key;
  const wrapped = key[self.id];
  return wrapped
    ? Promise.any(identities.map((identity) => unwrap(wrapped, identity))).catch(() => null)
    : null;
}

/** Null if it is for someone else, is not what it should be, or has been replaced or withdrawn since. */
async function fetchCargo(link: TeamLink, item: WithCargo, author: string) {
  const key = await keyTo(link, item);
  if (key?.length !== 43 || item.story.length > MAX_STORY_BLOBS) return null;
  const sealer = cargoSealer(key, author);
  const contents = new Map<string, Buffer>();
  for (let ids = listItemBlobs(item).map((name) => ownedBy(author, name)); ids.length > 0;) {
    const { envelopes, answered } = await link.api.call("getBlobs", { ids });
    for (const { name, content } of envelopes.flatMap((envelope) => sealer.open(envelope) ?? []))
      contents.set(name, content);
    ids = ids.slice(answered);
  }
  if (!listItemBlobs(item).every((name) => contents.has(name))) return null;
  const piecesOf = (names: string[]) => names.flatMap((name) => contents.get(name) ?? []);
  try {
    return {
      story: Story.parse(JSON.parse(Buffer.concat(piecesOf(item.story)).toString())),
      pack: piecesOf(item.pack),
      historyPack: piecesOf(item.historyPack ?? []),
    };
  } catch {
    return null;
  }
}
