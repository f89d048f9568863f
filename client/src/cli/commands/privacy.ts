import { isJoined } from "../../account/link.ts";
import { formatProject } from "../../git/project-identity.ts";
import {
  exclude as addRule,
  forget as erase,
  type Filter,
  type Loss,
  liftExclusion,
} from "../../privacy/forget.ts";
import { clip, count, sizeText, utcMinute } from "../../text.ts";
import { type Context, requireYes } from "../context.ts";

function things(loss: Loss): string {
  const kinds = {
    session: loss.sessions,
    observation: loss.observations,
    "memory file": loss.memories,
    handoff: loss.handoffs,
    checkpoint: loss.checkpoints,
  };
  const counts = Object.entries(kinds).flatMap(([kind, n]) => (n > 0 ? [count(n, kind)] : []));
  return counts.join(", ") || "nothing";
}

const formatSkippedProjects = ({ skippedProjects }: Loss) =>
  skippedProjects.length === 0
    ? []
    : [
        "Not included, because these may be other projects. To include one, repeat the command with its id:",
        ...skippedProjects.map(({ id, description }) => `  ${id}  ${description}`),
      ];

function lossLines(loss: Loss) {
  const { sessions, bytes, titles, onlyCopy, projects, cutoff } = loss;
  if (things(loss) === "nothing")
    return ["Nothing that Baton holds will be erased.", ...formatSkippedProjects(loss)];
  return [
    `This erases ${things(loss)} on the server and on every device, for good. The agents' own files stay.`,
    ...titles.map((title) => `  ${clip(title || "(untitled)", 80)}`),
    sessions > titles.length && `  and ${sessions - titles.length} more`,
    "From these projects:",
    ...projects.map((project) => `  ${project}`),
    cutoff !== null && `Only what was last changed before ${utcMinute(cutoff)}.`,
    sessions > 0 &&
      (onlyCopy.sessions > 0
        ? `Baton's may be the only copy of ${count(onlyCopy.sessions, "session")} (${sizeText(onlyCopy.bytes)} of ${sizeText(bytes)}): no agent on this machine has the transcript.`
        : `The agents on this machine still have all ${sizeText(bytes)} of the transcripts.`),
    loss.observations + loss.handoffs + loss.checkpoints > 0 &&
      "Observations, notes and saved git states exist only in Baton.",
    ...formatSkippedProjects(loss),
  ];
}

const reach = ({ baton }: Context, delivered: boolean) =>
  !delivered &&
  isJoined(baton) &&
  "The server is out of reach, so it and your other devices follow at the next sync.";

export async function forget(context: Context, id: string | undefined, flags: Filter) {
  context.terminal.report(
    await erase(context.baton, { ...flags, id }, (loss) => requireYes(context, lossLines(loss))),
    (result) => [
      things(result) === "nothing"
        ? "Nothing matches, so nothing was forgotten."
        : `Forgot ${things(result)}.`,
      ...(things(result) === "nothing" ? formatSkippedProjects(result) : []),
      reach(context, result.delivered),
    ],
  );
}

export async function exclude(
  context: Context,
  path: string,
  flags: { keepPast?: boolean; undo?: boolean },
) {
  const { baton, terminal } = context;
  if (flags.undo) {
    return terminal.report(await liftExclusion(baton, path), (result) => [
      `New work in ${result.project} is captured again.`,
      reach(context, result.delivered),
    ]);
  }
  terminal.report(
    await addRule(baton, path, { keepPast: flags.keepPast === true }, (loss, project) =>
      requireYes(context, [
        `No device will capture ${formatProject(project)}, or any project below that directory.`,
        ...lossLines(loss),
      ]),
    ),
    (result) => [
      `Excluded ${result.project}, and ${flags.keepPast ? "kept its past" : `forgot ${things(result)}`}.`,
      reach(context, result.delivered),
    ],
  );
}
