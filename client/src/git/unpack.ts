import { BatonError } from "@baton/shared/errors";
import type { GitState } from "@baton/shared/records/git-state";
import type { Git } from "./run.ts";

export interface PackedState {
  state: Pick<GitState, "commit" | "head" | "branch">;
  pack: Buffer;
  /** Called only if the repository lacks commits that the state builds on. */
  loadHistoryPack?(): Promise<Buffer | null>;
}

/** Makes every object of a state readable to `scratchGit`, and fails if it cannot. */
export async function unpackState(
  scratchGit: Git,
  fetcher: Git,
  packed: PackedState,
): Promise<void> {
  await Promise.all([
    requireBranchName(scratchGit, packed.state.branch),
    scratchGit.text(["index-pack", "--stdin"], { input: packed.pack }),
  ]);
  await requireHistory(scratchGit, fetcher, packed);
}

export async function requireBranchName(git: Git, branch: string | null): Promise<void> {
  if (branch === null || (await git.maybe(["check-ref-format", `refs/heads/${branch}`])) !== null)
    return;
  throw new BatonError(
    "failed",
    "The handoff's branch name is not valid here. Resume with --no-git.",
  );
}

/** `fetcher` runs in the repository itself, and fetches only if the packs are not enough. */
export async function requireHistory(
  scratchGit: Git,
  fetcher: Git,
  { state: { commit, head }, loadHistoryPack }: PackedState,
): Promise<void> {
  const isComplete = async () =>
    (await scratchGit.maybe(["rev-list", "--objects", "--quiet", commit, "--not", "--all"])) !==
    null;
  if (await isComplete()) return;
  const historyPack = await loadHistoryPack?.();
  if (historyPack) {
    await scratchGit.text(["index-pack", "--stdin"], { input: historyPack });
    if (await isComplete()) return;
  }
  await fetcher.maybe(["fetch", "--all", "--quiet", "--no-recurse-submodules"]);
  if (await isComplete()) return;
  throw new BatonError(
    "failed",
    `This clone lacks pushed commits that ${head?.slice(0, 8)} builds on, and \`git fetch --all\` did not bring them. ` +
      "Your files are untouched. Fetch them and resume again, or resume with --no-git.",
  );
}
