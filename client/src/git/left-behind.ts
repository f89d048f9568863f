import { sizeText, someOf } from "../text.ts";
import type { Disk } from "./disk.ts";
import type { SizeLimits } from "./limits.ts";
import { decodePath, describePaths } from "./paths.ts";
import type { UnseenPaths, UnseenReason } from "./unseen.ts";

interface Omissions {
  operations: string[];
  submodules: string[];
  repositories: string[];
  unseen: UnseenPaths;
}

const MAX_NAMED_FILES = 20;
const IGNORED_CAUSE = "which git ignores in the sending checkout";
const INHERITED_CAUSE = "which an earlier checkout could not send";

/** False for an omission that the user chose with an ignore rule, or that only another checkout can end. */
export const isActionableOmission = (phrase: string): boolean =>
  ![IGNORED_CAUSE, INHERITED_CAUSE].some((cause) => phrase.endsWith(cause));

export const describeSizeLimits = ({ file, changes }: SizeLimits): string =>
  `over the limit of ${file / 1e6} MB a file or ${changes / 1e6} MB in all`;

/** One phrase for each kind of change that a snapshot's trees do not hold. */
export function describeOmissions(
  { operations, submodules, repositories, unseen }: Omissions,
  limits: SizeLimits,
  disk: Disk,
): string[] {
  const byReason = Map.groupBy(unseen.keys(), (path) => {
    const { reason = null, isInherited = false } = unseen.get(path) ?? {};
    return reason ?? (isInherited ? "inherited" : null);
  });
  const describe = (reason: UnseenReason | "inherited", cause: string | undefined) => {
    const paths = byReason.get(reason);
    return paths ? [`${describePaths(paths)}, ${cause}`] : [];
  };
  const oversized = (byReason.get("too-large") ?? [])
    .map((path) => ({ path, size: disk.stat(path)?.size ?? 0 }))
    .sort((a, b) => b.size - a.size)
    .map(({ path, size }) => `${decodePath(path)} (${sizeText(size)})`);
  return [
    ...operations.map((name) => `the ${name} in progress (its files travel as plain changes)`),
    ...submodules.map((path) => `the changes inside submodule ${decodePath(path)}`),
    ...repositories.map((path) => `the nested repository ${decodePath(path)}`),
    ...(oversized.length > 0
      ? [`${someOf(oversized, MAX_NAMED_FILES)}: ${describeSizeLimits(limits)}`]
      : []),
    ...describe("withheld", limits.withheld?.because),
    ...describe("hidden", "whose edits assume-unchanged or skip-worktree hides from git"),
    ...describe("unreadable", "which git cannot read"),
    ...describe("ignored", IGNORED_CAUSE),
    ...describe("inherited", INHERITED_CAUSE),
  ];
}
