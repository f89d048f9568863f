// A saved git state, unpacked beside a repository without entering it.
import { hasCode } from "@baton/shared/errors";
import type { GitState } from "@baton/shared/records/git-state";
import type { Baton } from "../baton.ts";
import { type Manifest, readManifest } from "../git/manifest.ts";
import type { Checkout } from "../git/project.ts";
import type { TransactionContext } from "../git/restore/transaction.ts";
import { Git } from "../git/run.ts";
import { diffTrees, type TreeDiff } from "../git/trees.ts";
import { unpackState } from "../git/unpack.ts";
import { requireBlobs } from "../sessions/archive.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Handoff } from "./standing.ts";

export type SavedState = (Handoff | Checkpoint) & { git: GitState };

export const hasGitState = (saved: Handoff | Checkpoint | undefined): saved is SavedState =>
  Boolean(saved?.git);

export interface RestoreContext extends TransactionContext {
  baton: Baton;
}

export interface Incoming {
  saved: SavedState;
  manifest: Manifest;
  /** From its HEAD to its working tree. */
  changes: TreeDiff;
  packBytes: number;
}

export async function loadIncoming(
  { baton, env, scratch, signal }: RestoreContext,
  checkout: Checkout,
  saved: SavedState,
): Promise<Incoming> {
  const state = saved.git;
  let packBytes = 0;
  async function loadPack(refs: string[]): Promise<Buffer> {
    await requireBlobs(baton, refs);
    const pack = Buffer.concat([...baton.store.blobs.read(refs)]);
    packBytes += pack.length;
    return pack;
  }
  const git = scratch.openGit(checkout);
  await unpackState(git, new Git(checkout.root, env, {}, signal), {
    state,
    pack: await loadPack(state.pack),
    // Without it, the remote may still have the commits.
    loadHistoryPack: async () =>
      state.historyPack
        ? loadPack(state.historyPack).catch((error: unknown) =>
            hasCode(error, "failed") ? null : Promise.reject(error),
          )
        : null,
  });
  const [manifest, changes] = await Promise.all([
    readManifest(git, state.manifest),
    diffTrees(git, state.head, state.workTree),
  ]);
  // Another person's list of paths is untrusted, and their work replaces no uncommitted file here.
  if (saved.kind === "handoff" && saved.author) manifest.unseen = [];
  return { saved, manifest, changes, packBytes };
}
