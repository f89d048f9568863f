import { projectsAt } from "../../git/here.ts";
import { withIndexing } from "../../search/alongside.ts";
import { setKeptLocal } from "../../sync/kept-local.ts";
import { sync as syncOnce } from "../../sync/pass.ts";
import { count } from "../../text.ts";
import type { Context } from "../context.ts";

export const NO_SERVER = "`baton up` hosts a server here, and `baton join CODE` joins one.";

export async function sync(
  { baton, terminal }: Context,
  flags: { keepLocal?: string[]; include?: string[]; background?: boolean },
) {
  if (flags.keepLocal || flags.include) {
    setKeptLocal(baton.store, {
      keep: await projectsAt(baton, flags.keepLocal),
      release: await projectsAt(baton, flags.include),
    });
  }
  if (flags.background) (await import("../../system/footprint.ts")).keepHeapTight();
  const report = await withIndexing(baton, (baton) => syncOnce(baton, flags), {
    useThread: !flags.background,
  });
  const { joined, transcripts, pushed, pulled, outbox, error } = report;
  const left = (outbox ? outbox.pending + outbox.failed : 0) + report.sharesWaiting;
  const read = `Found ${count(transcripts.found, "transcript")}, ${transcripts.new} new and ${transcripts.updated} updated`;
  const isDone = !joined || (!error && left === 0);
  terminal.report(report, () =>
    joined
      ? `${read}. Sent ${count(pushed, "record")} and received ${pulled}. ${isDone ? "Synced." : "Not synced."}`
      : `${read}. There is no server, so everything stays on this machine. ${NO_SERVER}`,
  );
  terminal.say(report.notices);
  if (isDone) return;
  terminal.say([
    error,
    left > 0 &&
      `${count(left, "record")} still to send. Nothing is lost: \`baton status\` has the details.`,
  ]);
  process.exitCode = 1;
}
