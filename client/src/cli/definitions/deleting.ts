import { Option } from "commander";
import { deletionAge, lowerCase } from "../values.ts";
import type { Kit } from "./kit.ts";

const privacy = () => import("../commands/privacy.ts");

export function defineDeleting({ program, define, run }: Kit): void {
  program.commandsGroup("Delete:");
  define(
    "forget [id]",
    "Erase a session, handoff or observation everywhere",
    "forget --agent codex --older-than 90d",
  )
    .option("--agent <agent>", "every session of this agent", lowerCase)
    .option("--project <project>", "everything in this project: its directory, name or id")
    .option(
      "--older-than <time>",
      "everything last touched longer ago, like 90d or 6mo",
      deletionAge,
    )
    .action(run(privacy, "forget"));
  define(
    "exclude <path>",
    "Keep a project out of Baton on every device, its past too",
    "exclude ~/clients/acme",
  )
    .option("--keep-past", "only stop capturing it")
    .addOption(new Option("--undo", "capture its new work again").conflicts("keepPast"))
    .action(run(privacy, "exclude"));
}
