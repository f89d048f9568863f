import { createHandoff, type HandoffOptions } from "../../handoff/create.ts";
import { closeHandoff, listHandoffs } from "../../handoff/handoffs.ts";
import type { ListOptions } from "../../sessions/list.ts";
import { syncUrgent } from "../../sync/sync.ts";
import { ago, clip, shortId } from "../../text.ts";
import type { Context } from "../context.ts";
import { createChoiceError, describeGitState, describeSession } from "../handoff-text.ts";
import { pageLines } from "./lists.ts";

export async function handoff(
  { baton, terminal }: Context,
  session: string | undefined,
  flags: { message?: string; git: boolean; file?: string | boolean } & Pick<
    HandoffOptions,
    "to" | "team" | "allow"
  >,
) {
  const result = await createHandoff(baton, {
    ...flags,
    session,
    note: flags.message,
    withGit: flags.git,
    awaitFetch: terminal.isInteractive,
    async choose(sessions) {
      if (terminal.isInteractive)
        return terminal.select(
          "Several sessions are active here. Hand off which?",
          sessions,
          describeSession,
        );
      throw createChoiceError(
        "Several sessions are active here. Name one: baton handoff ID",
        sessions,
      );
    },
  });
  const { id, title, agent, git, file, delivered, reason, fetchedBy, to } = result;
  const whereItIs = file
    ? `Sealed in ${file}. Carry it to your other machine, and run there: baton resume FILE`
    : delivered
      ? `Delivered${to ? ` to ${to.join(" and ")}, who can` : ". On your other machine,"} run: baton resume`
      : `Saved, but it has not left this machine yet. ${reason}`;
  terminal.report(result, () => [
    `Handoff ${shortId(id)}: ${title} (${agent})`,
    git ? `Git: ${describeGitState(git)}.` : "Git: none, so only the conversation travels.",
    ...(git?.leftBehind ?? []).map((what) => `Not travelling: ${what}.`),
    whereItIs,
    delivered &&
      result.serverIsThisMachine &&
      `The server runs on this machine${fetchedBy ? `, but ${fetchedBy} has fetched the handoff, so this one can go off` : ": leave it on until the other has resumed or synced"}.`,
  ]);
  if (terminal.wantsJson && !delivered) terminal.say(whereItIs);
}

/** Of every project, since the point is to see what waits. */
export async function handoffs({ baton, terminal }: Context, flags: ListOptions) {
  const error = await syncUrgent(baton);
  if (error?.code === "unreachable")
    terminal.say("The server is out of reach, so newer handoffs may be missing.");
  terminal.report(await listHandoffs(baton, { ...flags, all: true, past: flags.all }), (page) =>
    pageLines(
      page,
      ["ID", "MADE", "FROM", "PROJECT", "STATE", "NOTE"],
      ({ id, createdAt, device, author, project, state, delivered, note, title, to, takenBy }) => [
        shortId(id),
        ago(createdAt),
        author ?? device,
        project,
        [
          state === "sent" ? `to ${to?.join(" and ")}` : state,
          takenBy.length > 0 && `taken by ${takenBy.join(" and ")}`,
          !delivered && "not sent",
        ]
          .filter(Boolean)
          .join(", "),
        clip(note || title, 60),
      ],
      flags.all
        ? "No handoffs yet. Make one with `baton handoff`."
        : "No open handoffs. `baton handoffs --all` lists past ones.",
    ),
  );
}

export async function close({ baton, terminal }: Context, id: string) {
  terminal.report(await closeHandoff(baton, id), ({ id, already, state }) =>
    already
      ? `Handoff ${shortId(id)} was already ${state}.`
      : `Closed handoff ${shortId(id)}. Its session can still be resumed.`,
  );
}
