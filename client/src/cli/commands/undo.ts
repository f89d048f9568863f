import { undoResume } from "../../handoff/undo.ts";
import { count, shortId, someOf } from "../../text.ts";
import type { Context } from "../context.ts";

export async function undo({ baton, terminal }: Context) {
  terminal.report(await undoResume(baton, terminal.confirm), (undone) => {
    const { root, branch, head, kept, worktreeRemoved, resumedId, notes } = undone;
    const work = [
      kept.commits > 0 && count(kept.commits, "commit"),
      kept.files.length > 0 && `changes to ${someOf(kept.files, 10)}`,
    ].filter(Boolean);
    return [
      worktreeRemoved
        ? `Removed the worktree ${root}.`
        : `${root} is as it was before the resume: ${branch ?? "detached HEAD"}${head ? ` at ${shortId(head)}` : ""}.`,
      work.length > 0 && `Your work since then (${work.join(", and ")}) is kept as ${kept.ref}.`,
      work.length > 0 && `To look at it: git worktree add --detach DIRECTORY ${kept.ref}`,
      ...notes,
      `To resume it again: baton resume ${shortId(resumedId)}`,
    ];
  });
}
