import { duration } from "../values.ts";
import { branchOption, type Kit, keepLocal, teamOption } from "./kit.ts";

const teams = () => import("../commands/team.ts");
const sharing = () => import("../commands/share.ts");

export function defineTeams({ program, define, run, parentOf, paged }: Kit): void {
  program.commandsGroup("Teams:");
  const team = parentOf("team", "Make, join and manage teams", "team create payments");
  define(
    "create <name>",
    "Make a team, with you as its owner",
    "team create payments",
    team,
  ).action(run(teams, "create"));
  define(
    "invite <name>",
    "Make a code that joins the team, and the server if need be",
    "team invite sam",
    team,
  )
    .addOption(teamOption())
    .option("--expires <time>", "how long it lasts, up to 7d (default)", duration)
    .action(run(teams, "invite"));
  define(
    "join [code]",
    "Join a team, and its server if this device has none",
    "team join baton_team_…",
    team,
  )
    .option("--name <device>", "this device's name, if it is new (default: its host name)")
    .option("--url <url>", "reach the server here instead; the code's pin still applies")
    .addOption(keepLocal())
    .action(run(() => import("../commands/account.ts"), "join"));
  define("list", "List your teams and their members", "team list", team).action(run(teams, "list"));
  define(
    "remove <name>",
    "Remove a member or cancel an invite, and rotate the key",
    "team remove sam",
    team,
  )
    .addOption(teamOption())
    .action(run(teams, "remove"));
  define("transfer <name>", "Make another member the owner", "team transfer sam", team)
    .addOption(teamOption())
    .action(run(teams, "transfer"));
  define("leave", "Leave a team", "team leave", team)
    .addOption(teamOption())
    .action(run(teams, "leave"));

  define("share [id]", "Share an observation or a session with your team", "share 3fa9")
    .addOption(teamOption())
    .option("--project <folder>", "share a project's observations instead, past and future")
    .addOption(branchOption())
    .option("--undo", "withdraw it")
    .action(run(sharing, "share"));
  paged(define("shares", "List what you have shared", "shares")).action(run(sharing, "shares"));
}
