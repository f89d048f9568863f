// Gathers what `planFiles` needs to know about a checkout and its target.
import { mkdirSync } from "node:fs";
import type { Version } from "../baseline.ts";
import { isEnabled, makeFiltersOptional } from "../config.ts";
import type { FlagsByPath } from "../index-entries.ts";
import { readIndex } from "../index-entries.ts";
import type { Manifest } from "../manifest.ts";
import type { Scratch } from "../scratch.ts";
import type { Snapshot, TreeState } from "../snapshot.ts";
import { diffTrees, type Entry, setIndexEntries } from "../trees.ts";
import { type Blocked, type FilePlan, type PathFacts, planFiles } from "./file-plan.ts";

export interface SurveyOptions {
  /** Visible paths here that the target's author never saw, with the versions that they had. */
  localPaths?: [path: string, known: Entry | null][];
  /** The version of the checkout that the target grew from, if it did. */
  ancestor?: Version | undefined;
  unseenBySender?: Manifest["unseen"];
  /** For undo: the files that have a backup, and the flags that their paths had. */
  backups?: Set<string>;
  formerFlags?: FlagsByPath;
}

export async function planUpdate(
  scratch: Scratch,
  before: Snapshot,
  target: TreeState,
  { localPaths = [], ancestor, unseenBySender, backups, formerFlags }: SurveyOptions,
): Promise<FilePlan | Blocked> {
  const { git, disk, config } = before;
  const workDiffTask = diffTrees(git, before.workTree, target.workTree);
  const [workDiff, indexDiff, unstaged] = await Promise.all([
    workDiffTask,
    before.indexTree === before.workTree && target.indexTree === target.workTree
      ? workDiffTask
      : diffTrees(git, before.indexTree, target.indexTree),
    diffTrees(git, target.indexTree, target.workTree),
  ]);
  const undonePaths = [...(backups ?? []), ...(formerFlags?.keys() ?? [])];
  const paths = [...new Set([...workDiff.keys(), ...indexDiff.keys(), ...undonePaths])].sort();
  const outsideCone = isEnabled(config, "core.sparsecheckout")
    ? await selectOutsideCone(
        scratch,
        before,
        paths.filter(
          (path) => (workDiff.get(path)?.to ?? formerFlags?.has(path)) && !unstaged.has(path),
        ),
      )
    : new Set();

  const knownBySender = new Map(unseenBySender);
  const knownHere = new Map([...(ancestor?.localPaths ?? []), ...localPaths]);
  const verbatim = new Map(before.verbatimFiles.map(({ path, entry }) => [path, entry]));

  function describePath(path: string): PathFacts {
    const [work, index] = [workDiff.get(path), indexDiff.get(path)];
    const targetIndex =
      index?.to ?? unstaged.get(path)?.from ?? work?.to ?? before.index.getEntry(path);
    const targetWork = work?.to ?? unstaged.get(path)?.to ?? targetIndex;
    const beforeWork = work?.from ?? targetWork;
    const unseen = before.unseen.get(path);
    const isInvisible = Boolean(unseen?.reason) || (!beforeWork && disk.getKind(path) === "file");
    const isLocal = knownHere.has(path) && knownHere.get(path) !== beforeWork;
    const lastSent = (ancestor && !unseen?.isInherited && unseen?.lastSent) || "";
    return {
      path,
      before: {
        head: before.changes.get(path)?.from ?? beforeWork,
        index: index ? index.from : targetIndex,
        work: beforeWork,
      },
      target: { index: targetIndex, work: targetWork },
      flags: formerFlags?.get(path) ?? before.index.flags.get(path) ?? [],
      isOutsideCone: outsideCone.has(path),
      local: unseen?.reason
        ? { known: unseen.isInherited ? null : unseen.lastSent }
        : isLocal
          ? { known: knownHere.get(path) ?? null }
          : undefined,
      unseenBySender: knownBySender.has(path)
        ? { known: knownBySender.get(path) ?? null }
        : undefined,
      replaceable: isInvisible
        ? [targetWork, lastSent].find(
            (entry) => verbatim.get(path) === entry || disk.hasContent(path, entry),
          )
        : undefined,
      wasLeftOut:
        outsideCone.has(path) &&
        !backups?.has(path) &&
        formerFlags?.get(path)?.includes("skip-worktree"),
      hasBackup: backups?.has(path),
    };
  }
  return planFiles(paths.map(describePath), disk, isEnabled(config, "core.ignorecase"));
}

/** Git has no query for this before 2.41, so it checks `paths` out as empty files in `scratch`. */
async function selectOutsideCone(
  scratch: Scratch,
  { checkout, workTree, config }: Snapshot,
  paths: string[],
): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const builder = scratch.openGit(checkout);
  const emptyFile = `100644 ${await builder.text(["hash-object", "-w", "--stdin"], { input: "" })}`;
  await setIndexEntries(
    builder,
    paths.map((path) => [path, emptyFile]),
    workTree,
  );
  const tree = await builder.text(["write-tree"]);
  const root = scratch.createPath();
  mkdirSync(root);
  const git = scratch
    .openGit({ ...checkout, root })
    .withEnv({ GIT_DIR: checkout.gitDir, GIT_WORK_TREE: root })
    .withConfig({ ...makeFiltersOptional(config), "core.fsmonitor": "false" });
  await git.text(["read-tree", "--reset", "-u", tree]);
  return new Set((await readIndex(git)).flags.keys());
}
