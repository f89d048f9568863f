import { noTeam } from "../../teams/choose.ts";
import {
  createTeam,
  inviteToTeam,
  leaveTeam,
  listTeams,
  removeFromTeam,
  transferTeam,
} from "../../teams/manage.ts";
import { ago, utcMinute } from "../../text.ts";
import { type Context, requireYes } from "../context.ts";
import { table } from "../terminal.ts";
import { inviteLines } from "./admin.ts";

interface Flags {
  team?: string;
}

export async function create({ baton, terminal }: Context, name: string) {
  terminal.report(await createTeam(baton, name), ({ name }) => [
    `Made team ${name}, with you as its owner. It gets only what its members share.`,
    "Add a person with: baton team invite NAME",
  ]);
}

export async function invite(
  { baton, terminal }: Context,
  name: string,
  flags: Flags & { expires?: number },
) {
  terminal.report(await inviteToTeam(baton, name, flags), (invite) => [
    ...inviteLines(invite),
    "",
    `It joins team ${invite.team}, and the server if they are new to it. Whoever has it can read all that the team has shared.`,
  ]);
}

export async function list({ baton, terminal }: Context) {
  const { offline, ...page } = await listTeams(baton);
  if (offline && page.items.length > 0) terminal.say(`This is as of the last sync. ${offline}`);
  terminal.report(page, ({ items }) =>
    items.length === 0
      ? noTeam().message
      : table([
          ["TEAM", "NAME", "ROLE", "JOINED"],
          ...items.flatMap(({ name: team, members, invites }) => [
            ...members.map(({ name, role, you, joinedAt }) => [
              team,
              you ? `${name} (you)` : name,
              role,
              ago(joinedAt),
            ]),
            ...invites.map(({ name, expiresAt }) => [
              team,
              name,
              "invited",
              `open until ${utcMinute(expiresAt)}`,
            ]),
          ]),
        ]),
  );
}

export async function remove({ baton, terminal }: Context, name: string, flags: Flags) {
  terminal.report(await removeFromTeam(baton, name, flags.team), ({ name, team, wasInvite }) =>
    wasInvite
      ? `Cancelled the invite of ${name} to ${team}, and rotated the key.`
      : `Removed ${name} from ${team}, and rotated the key. They keep what they have, and get nothing new.`,
  );
}

export async function transfer({ baton, terminal }: Context, name: string, flags: Flags) {
  terminal.report(
    await transferTeam(baton, name, flags.team),
    ({ owner, team }) => `${owner} owns team ${team} now.`,
  );
}

export async function leave(context: Context, flags: Flags) {
  const left = await leaveTeam(context.baton, flags.team, (team) =>
    requireYes(
      context,
      `What you shared stays with ${team}, and after leaving you cannot withdraw it.`,
    ),
  );
  context.terminal.report(
    left,
    ({ team }) => `You have left ${team}. What it shared with you stays readable here.`,
  );
}
