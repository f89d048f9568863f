// What resuming a handoff would bring, read without touching any checkout.
import { type BatonError, hasCode } from "@baton/shared/errors";
import type { GitState } from "@baton/shared/records/git-state";
import type { Baton } from "../baton.ts";
import { type FileDiff, fileDiff, filesInDiff } from "../git/diff.ts";
import { type Checkout, checkoutAt, sameProject } from "../git/project.ts";
import { type Git, withoutHooks } from "../git/run.ts";
import { Scratch } from "../git/scratch.ts";
import { readUncommittedDiff } from "../git/trees.ts";
import { requireBlobs } from "../sessions/archive.ts";
import { lookUp } from "../sessions/lookup.ts";
import { oneLine } from "../text.ts";
import type { Handoff } from "./standing.ts";

const MOST = { diffBytes: 5_000_000, files: 500, commits: 50 };

export interface Changes {
  /** Those that no remote had, newest first. */
  commits: { id: string; subject: string }[];
  /** What was not committed. */
  files: FileDiff[];
  moreFiles: number;
  /** Why `files` has only names, if it has. */
  namesOnly: string | null;
}

export async function changesIn(baton: Baton, id: string): Promise<Changes | null> {
  const { record: handoff } = await lookUp(baton, id, "handoff");
  const state = handoff.git;
  if (!state) return null;
  await requireBlobs(baton, state.pack);
  const pack = Buffer.concat([...baton.store.blobs.read(state.pack)]);
  const env = withoutHooks(baton.env);
  async function inScratch<T>(checkout: Checkout | null, read: (git: Git) => Promise<T>) {
    using scratch = new Scratch(env);
    const git = checkout ? scratch.openGit(checkout) : await scratch.openBareGit();
    await git.text(["index-pack", "--stdin"], { input: pack });
    return await read(git);
  }

  // Alone, the pack is exactly what no remote had. A diff also needs what the remotes did have.
  const [alone, diff] = await Promise.all([
    inScratch(null, async (git) => ({
      commits: await commitsIn(git, state),
      paths: await pathsIn(git, state),
    })),
    inScratch(await checkoutFor(baton, handoff), (git) =>
      readUncommittedDiff(git, state, MOST.diffBytes),
    ).catch((error: unknown) =>
      hasCode(error, "too_large", "failed") ? (error as BatonError) : Promise.reject(error),
    ),
  ]);
  const files =
    typeof diff === "string" ? filesInDiff(diff) : alone.paths.map((path) => fileDiff(path, []));
  return {
    commits: alone.commits,
    files: files.slice(0, MOST.files),
    moreFiles: Math.max(0, files.length - MOST.files),
    namesOnly:
      typeof diff === "string"
        ? null
        : diff.code === "too_large"
          ? `The diff is over ${MOST.diffBytes / 1e6} MB, so these are only the files with unpushed content.`
          : `These are the files with unpushed content. For the diff, Baton needs a checkout of ${handoff.project.name} with its pushed commits: run \`git fetch\` and \`baton sessions\` in one.`,
  };
}

async function checkoutFor(
  { store, env, cwd }: Baton,
  { project }: Handoff,
): Promise<Checkout | null> {
  const seen = store.checkouts.all().filter((known) => sameProject(known.project, project));
  for (const folder of [...seen.map(({ root }) => root), cwd]) {
    const checkout = await checkoutAt(folder, env);
    if (checkout && sameProject(checkout.project, project)) return checkout;
  }
  return null;
}

/** Follows first parents for as long as the pack has them. */
async function commitsIn(git: Git, { head }: GitState): Promise<Changes["commits"]> {
  const commits: Changes["commits"] = [];
  for (let id = head ?? undefined; id && commits.length < MOST.commits;) {
    const [fields, message] = (await git.maybe(["cat-file", "commit", id]))?.split("\n\n", 2) ?? [];
    if (fields === undefined) break;
    commits.push({ id, subject: oneLine(message ?? "", 200) });
    id = /^parent ([0-9a-f]+)$/m.exec(fields)?.[1];
  }
  return commits;
}

async function pathsIn(git: Git, { workTree }: GitState): Promise<string[]> {
  const flags = ["--objects", "--missing=allow-any", "--filter=object:type=blob"];
  const listing = await git.maybe(["rev-list", ...flags, workTree]);
  return [...(listing ?? "").matchAll(/^[0-9a-f]+ (.+)$/gm)].map(([, path]) => String(path));
}
