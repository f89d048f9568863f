// Resuming what another person sent.
import { BatonError } from "@baton/shared/errors";
import { deriveId } from "@baton/shared/ids";
import type { GitState } from "@baton/shared/records/git-state";
import type { Author } from "@baton/shared/records/parts";
import { type Baton, deviceName } from "../baton.ts";
import { inspect } from "../git/inspect.ts";
import type { Place } from "../git/project.ts";
import type { Destination } from "../handoff/locate.ts";
import type { PointOptions, ResumePoint } from "../handoff/resume-point.ts";
import type { Handoff } from "../handoff/standing.ts";
import { standingOf } from "../handoff/standing.ts";
import { incomplete } from "../sessions/archive.ts";
import { eventsUpTo } from "../sessions/branches.ts";
import { syncUrgent } from "../sync/sync.ts";
import { count, oneLine } from "../text.ts";
import { newShare } from "./share.ts";
import { eventsAs } from "./story.ts";

interface Offer {
  point: ResumePoint;
  author: Author;
  git: GitState | null;
  destination: Destination;
}

/** The files are read from the git data itself, so the sender's word for them counts for nothing. */
export async function confirmTaking(
  { store, env }: Baton,
  { point, author, git, destination }: Offer,
  confirm: PointOptions["confirm"],
): Promise<void> {
  const { checkout, folder } = destination;
  const readPack = (refs: string[]) => Buffer.concat([...store.blobs.read(refs)]);
  const packed = git && {
    state: git,
    pack: readPack(git.pack),
    loadHistoryPack: async () => (git.historyPack ? readPack(git.historyPack) : null),
  };
  const files =
    packed && checkout
      ? await inspect(
          checkout,
          env,
          packed,
          (_, { changes }) => [...new Set(changes.map(({ path }) => path))].sort(),
          "--branches",
        )
      : [];
  const takenBy = point.handoff ? standingOf(store, point.handoff).takenBy : [];
  const offer = [
    `${author.name} (team ${author.teamName}) sent "${oneLine(point.title, 100)}".`,
    ...(takenBy.length > 0 ? [`${takenBy.join(" and ")} took it already.`] : []),
    git
      ? `It puts ${folder} on ${git.branch ?? "a detached HEAD"}, and changes ${count(files.length, "file")}${files.length > 0 ? ":" : "."}`
      : "It changes no file.",
    ...files.map((file) => `  ${/\p{Cc}/u.test(file) ? JSON.stringify(file) : file}`),
  ].join("\n");
  if (await confirm(`${offer}\nTake it?`, false)) return;
  throw new BatonError("failed", `${offer}\nNothing was applied. To take it, repeat with --yes.`);
}

/** What this person goes on with is their own: it syncs to their devices, and outlives a withdrawal. */
export function ownCopyOf(
  baton: Baton,
  point: ResumePoint,
  { project, cwd, subfolder }: Place,
): ResumePoint {
  const { records, transaction } = baton.store;
  const theirs = records.get(point.session, "session");
  if (!theirs) throw incomplete(point.session);
  const { author: _, ...described } = theirs;
  const end = point.transcript.head?.id ?? null;
  let id = deriveId("taken", theirs.id, end);
  while (records.isErased(id)) id = deriveId("taken again", id);

  const events = eventsAs(id, eventsUpTo(records.ofSession(theirs.id, "message", "tool"), end));
  const last = events.at(-1);
  const head = last ? { id: last.id, depth: last.depth } : null;
  transaction(() => {
    records.save({
      ...described,
      id,
      at: baton.now(),
      project,
      cwd,
      device: deviceName(baton),
      retold: { head, subfolder },
    });
    for (const event of events) records.save(event);
  });
  return { ...point, session: id, transcript: { ...point.transcript, head } };
}

/** Tells the sender and the other readers, and hears whether one of them took it too. */
export async function announceTaking(baton: Baton, { id: source, author }: Handoff): Promise<void> {
  const { records, transaction } = baton.store;
  const team = author?.team ?? records.ofSession(source, "share")[0]?.team;
  if (!team) return;
  transaction(() =>
    records.save(newShare(baton, { id: deriveId("taking", source), team, what: "taking", source })),
  );
  await syncUrgent(baton);
}
