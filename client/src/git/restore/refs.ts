import { type Git, joinLines } from "../run.ts";
import type { HeadState, RefUpdate } from "./journal.ts";

export const getBranchRef = (branch: string): string => `refs/heads/${branch}`;

/** Updates all of `refs` or none, and only if each still has its `from` value. */
export async function updateRefs(
  git: Git,
  refs: RefUpdate[],
  reflogMessage: string,
): Promise<void> {
  const commands = refs
    .filter(({ from, to }) => from !== to)
    .map(({ name, from, to }) => {
      if (to === null) return `delete ${name} ${from}`;
      return from === null ? `create ${name} ${to}` : `update ${name} ${to} ${from}`;
    });
  if (commands.length === 0) return;
  await git.text(["update-ref", "-m", reflogMessage, "--stdin"], {
    input: joinLines(commands),
    isAtomic: true,
  });
}

type Head = Pick<HeadState, "head" | "branch">;

/** Whether HEAD itself is the same, wherever its branch points. */
export const isSameHead = (a: Head, b: Head): boolean =>
  a.branch === b.branch && (a.branch !== null || a.head === b.head);

export async function moveHead(
  git: Git,
  from: Head,
  to: Head,
  reflogMessage: string,
): Promise<void> {
  if (isSameHead(from, to)) return;
  await git.text(
    to.branch === null
      ? ["update-ref", "-m", reflogMessage, "--no-deref", "HEAD", String(to.head)]
      : ["symbolic-ref", "-m", reflogMessage, "HEAD", getBranchRef(to.branch)],
    { isAtomic: true },
  );
}

export async function readHead(git: Git): Promise<Head> {
  const [ref, head] = await Promise.all([
    git.maybe(["symbolic-ref", "--quiet", "HEAD"]),
    git.maybe(["rev-parse", "--quiet", "--verify", "HEAD"]),
  ]);
  return { head, branch: ref?.slice(getBranchRef("").length) ?? null };
}
