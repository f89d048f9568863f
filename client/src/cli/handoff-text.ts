// Text that both `handoff` and `resume` print.
import { BatonError } from "@baton/shared/errors";
import type { RecordOf } from "@baton/shared/records/kinds";
import { ago, clip, count, shortId } from "../text.ts";

type Session = RecordOf<"session">;

export const describeSession = ({ id, agent, at, device, project, title }: Session) =>
  `${shortId(id)}  ${agent} in ${project.name} on ${device}, ${ago(at)}: ${clip(title, 50)}`;

export const createChoiceError = (problem: string, sessions: Session[]) =>
  new BatonError(
    "failed",
    [problem, ...sessions.slice(0, 10).map((session) => `  ${describeSession(session)}`)].join(
      "\n",
    ),
  );

export const describeGitState = ({
  branch,
  head,
  changedFiles,
}: {
  branch: string | null;
  head: string | null;
  changedFiles: number;
}) =>
  `${branch ?? "detached HEAD"} ${head ? `at ${shortId(head)}` : "with no commit yet"}, ${count(changedFiles, "uncommitted file")}`;
