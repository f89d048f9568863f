import { BatonError } from "@baton/shared/errors";
import { requireProjectRoot } from "../../git/here.ts";
import type { ListOptions } from "../../sessions/list.ts";
import { listShares, share as shareOne, shareProject, withdraw } from "../../teams/share.ts";
import { ago, count, oneLine, shortId } from "../../text.ts";
import { type Context, requireYes } from "../context.ts";
import { pageLines } from "./lists.ts";

const waiting = ({ delivered, reason }: { delivered: boolean; reason: string | null }) =>
  !delivered && `That is saved, and reaches the team with a later sync. ${reason ?? ""}`;

export async function share(
  context: Context,
  id: string | undefined,
  flags: { team?: string; project?: string; branch?: number; undo?: boolean },
) {
  const { baton, terminal } = context;
  if ((id === undefined) === (flags.project === undefined))
    throw new BatonError("usage", "Give either an id, or --project FOLDER.");
  if (flags.project !== undefined) {
    const project = await requireProjectRoot(baton, flags.project);
    const confirm = (observations: number, team: string) =>
      requireYes(
        context,
        `This shares the ${count(observations, "observation")} of ${project.name} with ${team}, and each one to come. Its sessions stay yours.`,
      );
    return terminal.report(await shareProject(baton, project, flags, confirm), (result) => [
      flags.undo
        ? `${result.project} no longer shares with ${result.team}. Withdrew ${count(result.observations, "observation")}.`
        : `${result.project} shares its observations with ${result.team}: ${result.observations} so far.`,
      waiting(result),
    ]);
  }
  if (flags.undo) {
    return terminal.report(await withdraw(baton, String(id), flags.team), (result) => [
      `Withdrew ${result.kind} ${shortId(result.id)}. Teammates' devices erase it as they sync.`,
      waiting(result),
    ]);
  }
  terminal.report(await shareOne(baton, String(id), flags), (result) => [
    `Shared ${result.kind} ${shortId(result.id)} with ${result.team}: ${oneLine(result.title, 80)}`,
    result.kind === "session" &&
      "They get its turns so far, redacted. Share it again to send later ones.",
    waiting(result),
  ]);
}

export async function shares({ baton, terminal }: Context, flags: ListOptions) {
  terminal.report(listShares(baton, flags), (page) => [
    ...page.projects.map(({ name, team }) => `${name} shares its observations with ${team}.`),
    ...[
      pageLines(
        page,
        ["ID", "SHARED", "KIND", "WITH", "TITLE"],
        ({ id, sharedAt, kind, team, to, title, delivered }) => [
          shortId(id),
          delivered ? ago(sharedAt) : "not sent yet",
          kind,
          to?.join(", ") ?? team,
          oneLine(title, 60),
        ],
        "You have shared nothing. `baton share ID` shares an observation or a session.",
      ),
    ].flat(),
  ]);
}
