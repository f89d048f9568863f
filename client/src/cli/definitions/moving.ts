import { lowerCase, repeatable } from "../values.ts";
import { branchOption, type Kit, teamOption } from "./kit.ts";

const handoff = () => import("../commands/handoff.ts");

export function defineMoving({ program, define, run, paged }: Kit): void {
  program.commandsGroup("Move work:");
  define(
    "handoff [session]",
    "Hand off this worktree's session with its git state",
    'handoff -m "next: rounding"',
  )
    .option("-m, --message <note>", "a note for when you resume")
    .option("--no-git", "hand off only the conversation")
    .option("--file [path]", "seal it in a file to carry by hand (default: in your home folder)")
    .option("--to <name>", "hand it to a teammate (repeatable), or to a whole team", repeatable)
    .addOption(teamOption())
    .option(
      "--allow <file>",
      "send them this file although it seems to hold a secret (repeatable)",
      repeatable,
    )
    .action(run(handoff, "handoff"));
  define(
    "resume [id]",
    "Restore a handoff or any session here, and open its agent",
    "resume -- --model opus",
  )
    .usage("[options] [id or file] [-- arguments for the agent]")
    .option("--no-launch", "prepare everything and print the command")
    .option("--dry-run", "print what would change, and change nothing")
    .option("--no-git", "leave the files alone")
    .option("--into <folder>", "the project's checkout, or a new folder to clone into")
    .option("--latest", "take the newest session, turns and files without asking")
    .option(
      "--agent <agent>",
      "resume in claude, codex, gemini or opencode instead of its own agent",
      lowerCase,
    )
    .option(
      "--account <label>",
      "resume under this account (default: the session's, if it is here)",
    )
    .addOption(branchOption())
    .action(run(() => import("../commands/resume.ts"), "resume"));
  define("undo", "Return this checkout to its state before the last resume", "undo").action(
    run(() => import("../commands/undo.ts"), "undo"),
  );
  const handoffs = paged(
    define("handoffs", "List open handoffs", "handoffs --all"),
    "include past ones",
  ).action(run(handoff, "handoffs"));
  define("close <id>", "Dismiss a handoff", "handoffs close 3fa9", handoffs).action(
    run(handoff, "close"),
  );
}
