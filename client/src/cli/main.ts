import { BatonError, hasCode, messageOf } from "@baton/shared/errors";
import { type Command, CommanderError } from "commander";
import type { Baton } from "../baton.ts";
import { hasJournals } from "../git/restore/journal.ts";
import { batonHome } from "../home.ts";
import { distrustWorkingFolder } from "../system/programs.ts";
import type { Context } from "./context.ts";
import { defineProgram } from "./program.ts";
import { Terminal } from "./terminal.ts";

export async function main(
  argv: string[],
  installed: Pick<Context, "version" | "hosting" | "pages">,
): Promise<void> {
  distrustWorkingFolder();
  // The reader has seen enough, as with `baton export ID | head`.
  process.stdout.on("error", (error) => process.exit(hasCode(error, "EPIPE") ? 0 : 1));
  let terminal = new Terminal();
  let baton: Baton | undefined;

  async function context(command: Command): Promise<Context> {
    const { openBaton } = await import("../baton.ts");
    terminal = new Terminal(command.optsWithGlobals());
    const open = () => {
      baton ??= openBaton({ env: process.env, cwd: process.cwd(), progress: terminal.progress });
      return baton;
    };
    if (hasJournals(batonHome(process.env)))
      terminal.say(await (await import("../handoff/checkout-lock.ts")).recoverCheckouts(open()));
    return {
      ...installed,
      defineProgram: (...how) => defineProgram(installed.version, [], ...how),
      terminal,
      get baton() {
        return open();
      },
    };
  }

  const split = argv[0] === "resume" && argv.includes("--") ? argv.indexOf("--") : argv.length;
  try {
    await defineProgram(installed.version, argv.slice(split + 1), context).parseAsync(
      argv.slice(0, split),
      {
        from: "user",
      },
    );
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else {
      terminal.say(explain(error));
      process.exitCode = hasCode(error, "usage") ? 2 : 1;
    }
  } finally {
    terminal.clearProgress();
    if (baton?.store.outbox.exceeds(0)) baton.store.wakeDaemon();
    baton?.store.close();
  }
}

function explain(error: unknown): string {
  if (error instanceof BatonError) return error.message;
  if (hasCode(error, "SQLITE_FULL", "ENOSPC", "EDQUOT")) {
    return "The disk is full. Nothing is damaged: free some space and run the command again.";
  }
  // SQLite says only "I/O error" when it cannot grow its side files.
  if (error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_IOERR")) {
    return "The disk is full or failing, so nothing was saved. Free some space and run the command again.";
  }
  if (hasCode(error, "SQLITE_BUSY"))
    return "Another Baton command is holding the store. Try again when it is done.";
  if (hasCode(error, "SQLITE_NOTADB", "SQLITE_CORRUPT")) {
    return "Baton's store is damaged. Move baton.db out of Baton's folder, and join again to fetch everything that was synced.";
  }
  if (
    hasCode(
      error,
      "EACCES",
      "EPERM",
      "EROFS",
      "ENOTDIR",
      "EEXIST",
      "SQLITE_CANTOPEN",
      "SQLITE_READONLY",
    )
  ) {
    return `${messageOf(error)}. Check that path and its permissions; BATON_HOME moves Baton's folder.`;
  }
  return `Baton hit a fault of its own. Please report this:\n${error instanceof Error ? error.stack : error}`;
}
