import { BatonError, hasCode } from "@baton/shared/errors";
import type { GitState } from "@baton/shared/records/git-state";
import { collectLfsObjects } from "./lfs.ts";
import type { SizeLimits } from "./limits.ts";
import { type LfsObject, writeManifest } from "./manifest.ts";
import { type Git, joinLines } from "./run.ts";
import { commitSnapshot, type Snapshot } from "./snapshot.ts";

/** Branches of the main remote that are taken to be permanent. Any other may be deleted or rewritten. */
const PERMANENT_BRANCHES = ["HEAD", "main", "master", "trunk", "develop", "dev"];
/** A permanent branch can be force-pushed too, so its latest commits travel while they are small. */
const RECENT_HISTORY = { commitCount: 20, maxBytes: 2_000_000 };
/** Every version of every file in commits for another person is read into memory, to scan it for secrets. */
const MAX_SHARED_HISTORY_BYTES = 5_000_000;

export interface PushedCommits {
  pack: Buffer;
  /** The arguments with which `git rev-list` lists them. */
  revisions: string[];
}

export interface Packed {
  state: Omit<GitState, "pack" | "historyPack" | "follows" | "lineage">;
  pack: Buffer;
  history: PushedCommits | null;
  lfsObjects: LfsObject[];
}

interface RemoteRef {
  objectId: string;
  name: string;
}

const exclude = (objectId: string) => `^${objectId}`;

/** Null if the pack is over `maxBytes`. With no search for deltas, an unchanged file is the same bytes in every pack. */
export function packObjects(
  git: Git,
  revisions: string[],
  maxBytes: number,
  ...flags: string[]
): Promise<Buffer | null> {
  // In a partial clone, git would otherwise download each blob that it lacks.
  const args = ["--revs", "--stdout", "--window=0", "--missing=allow-any", "-q", ...flags];
  return git
    .bytes(["pack-objects", ...args], { input: joinLines(revisions), maxBytes })
    .catch((error: unknown) => (hasCode(error, "too_large") ? null : Promise.reject(error)));
}

/**
 * Packs every object of `snapshot` that another clone may be unable to get from a remote. For
 * another person that leaves out the permanent branches' commits and the names of unseen files.
 */
export async function packSnapshot(
  snapshot: Snapshot,
  limits: SizeLimits,
  recipient: "own-device" | "teammate",
): Promise<Packed> {
  const { git, head, branch, upstream, indexTree, workTree, intentToAdd } = snapshot;
  const isOwn = recipient === "own-device";
  const maxHistoryBytes = isOwn ? limits.pack : MAX_SHARED_HISTORY_BYTES;
  const [commit, remoteRefs] = await Promise.all([commitSnapshot(snapshot), listRemoteRefs(git)]);
  const unseen = [...(isOwn ? snapshot.unseen : [])].map(
    ([path, { lastSent }]): [string, string | null] => [path, lastSent],
  );

  async function packWithout(knownCommits: string[]) {
    const revisions = [commit, ...knownCommits.map(exclude)];
    const lfs = await collectLfsObjects(snapshot, revisions, limits);
    const manifest = await writeManifest(git, { unseen, lfs: lfs.objects });
    const blobs = [...lfs.objects.map(({ blob }) => blob), ...(manifest ? [manifest] : [])];
    const pack = await packObjects(git, [...revisions, ...blobs], limits.pack);
    return pack && { pack, manifest, lfs };
  }
  const [whole, history] = await Promise.all([
    packWithout(remoteRefs.map(({ objectId }) => objectId)),
    head
      ? packPushedCommits(
          git,
          head,
          remoteRefs,
          maxHistoryBytes,
          isOwn ? RECENT_HISTORY.commitCount : 0,
        )
      : null,
  ]);
  const packed = whole ?? (head ? await packWithout([head]) : null);
  const limit = `${limits.pack / 1e6} MB`;
  if (!packed) {
    throw new BatonError(
      "failed",
      `The staged changes are over ${limit}. Unstage the large files, or hand off with --no-git.`,
    );
  }
  const leftBehind = [...snapshot.leftBehind, ...packed.lfs.leftBehind];
  if (!whole)
    leftBehind.push(`the unpushed commits, which are over ${limit} (push them before resuming)`);
  if (history === "too-large")
    leftBehind.push(
      `the pushed commits, which are over ${maxHistoryBytes / 1e6} MB (keep their branch on the remote)`,
    );
  return {
    pack: packed.pack,
    history: history === "too-large" ? null : history,
    lfsObjects: packed.lfs.objects,
    state: {
      ...{ head, branch, upstream, indexTree, workTree, commit, intentToAdd, leftBehind },
      changedFiles: snapshot.changedFileCount,
      ...(packed.manifest && { manifest: packed.manifest }),
    },
  };
}

async function listRemoteRefs(git: Git): Promise<RemoteRef[]> {
  const format = "--format=%(objectname) %(refname:strip=2)";
  return (await git.lines(["for-each-ref", format, "refs/remotes"])).map((line) => {
    const [objectId = "", name = ""] = line.split(" ");
    return { objectId, name };
  });
}

/** A remote-tracking ref says only what the remote had at the last fetch, so these commits travel too. */
async function packPushedCommits(
  git: Git,
  head: string,
  remoteRefs: RemoteRef[],
  maxHistoryBytes: number,
  recentCommitCount: number,
): Promise<PushedCommits | "too-large" | null> {
  const remotes = remoteRefs.map(({ name }) => name.replace(/\/.*/, ""));
  const remote = remotes.includes("origin") ? "origin" : remotes[0];
  if (!remote) return null;
  const permanentTips = PERMANENT_BRANCHES.flatMap(
    (branch) => remoteRefs.find(({ name }) => name === `${remote}/${branch}`)?.objectId ?? [],
  );
  const listRecent = (tip: string) =>
    git.lines(["rev-list", "--first-parent", `-${recentCommitCount + 1}`, tip]);
  const [unpushed, ...recent] = await Promise.all([
    git.lines(["rev-list", "--boundary", head, "--not", "--remotes"]),
    ...[...new Set(permanentTips)].map(listRecent),
  ]);
  const boundary = unpushed.filter((line) => line.startsWith("-")).map((line) => line.slice(1));
  const settled = recent.map((commits) => String(commits.at(-1)));
  const tips = (unpushed.length > 0 ? boundary : [head]).filter((tip) => !settled.includes(tip));
  if (tips.length === 0) return null;
  for (const [knownCommits, maxBytes] of [
    [settled, RECENT_HISTORY.maxBytes],
    [permanentTips, maxHistoryBytes],
  ] as const) {
    const revisions = [...tips, ...knownCommits.map(exclude)];
    const pack = await packObjects(git, revisions, maxBytes);
    const objectCount = pack?.readUInt32BE(8);
    if (pack) return objectCount ? { pack, revisions } : null;
  }
  return "too-large";
}
