import { once } from "node:events";
import { BatonError } from "@baton/shared/errors";
import { capture } from "../../capture/capture.ts";
import { checkpointCheckouts } from "../../handoff/checkpoint.ts";
import {
  planResume,
  prepareResume,
  type Resumed,
  type ResumeOptions,
  type ResumePlan,
} from "../../handoff/resume.ts";
import type { GitReport } from "../../handoff/resume-report.ts";
import { hangUp } from "../../sync/online.ts";
import { sendPending, syncSession } from "../../sync/sync.ts";
import { startProgram } from "../../system/programs.ts";
import { ago, count, shellWord, shortId, someOf } from "../../text.ts";
import type { Context } from "../context.ts";
import { createChoiceError, describeGitState } from "../handoff-text.ts";

const MAX_LISTED_FILES = 200;

interface ResumeFlags {
  agent?: string;
  account?: string;
  into?: string;
  branch?: number;
  latest?: boolean;
  dryRun?: boolean;
  launch: boolean;
  agentArgs: string[];
  git: boolean;
}

export async function resume(context: Context, id: string | undefined, flags: ResumeFlags) {
  const { baton, terminal } = context;
  const options: ResumeOptions = {
    ...flags,
    id,
    withGit: flags.git,
    confirm: terminal.confirm,
    async choose(sessions, here) {
      terminal.clearProgress();
      if (terminal.isInteractive)
        return (await import("../session-picker.ts")).pickSession(baton, here);
      throw createChoiceError(
        "No handoff is open. Take the newest with --latest, or name a session: baton resume ID",
        sessions,
      );
    },
  };
  if (flags.dryRun) return terminal.report(await planResume(baton, options), formatPlan);

  const resumed = await prepareResume(baton, options);
  terminal.report(resumed, () => [
    ...formatOutcome(resumed, "Resuming"),
    resumed.missing.length > 0 &&
      `Missing, as they never reached Baton: ${someOf(resumed.missing, 10)}.`,
    ...carriedLines(resumed),
    !flags.launch && `Open it with: cd ${shellWord(resumed.cwd)} && ${resumed.command}`,
    resumed.nextStep,
  ]);
  if (terminal.wantsJson) terminal.say([...resumed.notices, ...carriedLines(resumed)]);
  if (flags.launch) await launch(context, resumed, flags.agentArgs);
}

function carriedLines({ carried, agent }: Resumed) {
  if (!carried) return [];
  const { from, shortened } = carried;
  return [
    from === agent
      ? "Its tool calls and their results come as text."
      : `Moved from ${from} to ${agent}, with its tool calls and their results as text.`,
    shortened &&
      `The history is too long for ${agent}, so it gets a brief and the latest ${shortened.kept} of ${count(shortened.of, "turn")}. Baton keeps all of it.`,
  ];
}

function formatPlan(plan: ResumePlan) {
  const files = plan.git?.files ?? [];
  return [
    plan.question && `It would ask first: ${plan.question}`,
    ...formatOutcome(plan, "Would resume"),
    files.length > 0 &&
      (plan.git?.how === "worktree" ? "Uncommitted files there:" : "Files that would change:"),
    ...files
      .slice(0, MAX_LISTED_FILES)
      .map(
        ({ path, change }) =>
          `  ${change.padEnd(8)}  ${/\p{Cc}/u.test(path) ? JSON.stringify(path) : path}`,
      ),
    files.length > MAX_LISTED_FILES &&
      `  and ${files.length - MAX_LISTED_FILES} more, which --json lists`,
    "This was a dry run, so nothing was changed.",
  ];
}

function formatOutcome(
  {
    title,
    device,
    note,
    nextSteps,
    git,
    notices,
    newerTurns,
    branches,
    sessionId,
    offline,
    author,
    takenBy,
  }: Resumed | ResumePlan,
  verb: "Resuming" | "Would resume",
) {
  const session = shortId(sessionId);
  return [
    offline && `Using what this machine already has. ${offline}`,
    `${verb} "${title}" from ${author ?? device}.`,
    takenBy.length > 0 &&
      `${takenBy.join(" and ")} took this handoff too. Agree on who carries on.`,
    note !== "" && `Note: ${note}`,
    nextSteps.length > 0 && `Still to do: ${someOf(nextSteps)}`,
    ...(git
      ? formatGitReport(git, verb === "Would resume")
      : ["Git: no saved state applies, so your files stay as they are."]),
    ...notices,
    newerTurns > 0 &&
      `The session has ${count(newerTurns, "newer turn")} than this handoff. To include them: baton resume ${session}`,
    branches > 1 &&
      `The session has forked into ${branches} branches. \`baton show ${session}\` lists them, and --branch N picks one.`,
  ];
}

function formatGitReport(git: GitReport, isDryRun: boolean) {
  const { how, root, reason, undo, lacks = [] } = git;
  const restored = isDryRun ? "Would be restored" : "Restored";
  const where = {
    unchanged: "Already in",
    "in-place": `${restored} in`,
    worktree: `${restored} in a new worktree,`,
    clone: `${restored} in a new clone,`,
  }[how];
  return [
    `Git: ${describeGitState(git)}, saved ${ago(git.savedAt)}${git.from === "checkpoint" ? " by a checkpoint" : ""}.`,
    reason && `Your checkout is untouched, because ${reason}.`,
    `${where} ${root}${undo ? " (`baton undo` takes it back)" : ""}`,
    lacks.length > 0 && `That worktree lacks your ignored files: ${someOf(lacks, 10)}`,
    ...git.leftBehind.map((what) => `Did not travel: ${what}.`),
  ];
}

async function launch(
  { baton }: Context,
  { argv: [program = "", ...args], cwd, env, command, sessionId }: Resumed,
  extra: string[],
) {
  const agent = await startProgram(program, [...args, ...extra], {
    cwd,
    env: { ...baton.env, ...env, PWD: cwd },
    stdio: "inherit",
  });
  if (!agent)
    throw new BatonError(
      "failed",
      `The session is ready, but ${program} is not on the PATH. Install it, then run: cd ${shellWord(cwd)} && ${command}\nOr resume in another agent, with --agent.`,
    );
  // Ctrl-C is the agent's to handle, and reaches it through the terminal.
  const ignore = () => {};
  process.on("SIGINT", ignore).on("SIGTERM", () => agent.kill());
  const [status] = await once(agent, "exit");
  process.off("SIGINT", ignore).exitCode = status === 0 ? 0 : 1;
  await capture(baton, { session: sessionId });
  await checkpointCheckouts(baton);
  hangUp(baton);
  await syncSession(baton, sessionId);
  await sendPending(baton, { lanes: ["urgent"] });
}
