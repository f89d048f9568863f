import type { RecordOf } from "@baton/shared/records/kinds";
import type { Project } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import { createListingFilter } from "../sessions/project-filter.ts";
import { NEWEST_FIRST } from "../store/session-index.ts";
import { ago, count, shortId } from "../text.ts";
import { pick } from "./picker.ts";

type Session = RecordOf<"session">;

/** Chooses among this project's sessions, if `here` is given, and among those of all projects. */
export function pickSession({ store }: Baton, here: Project | null): Promise<Session> {
  const { sessions, records } = store;
  const filterFor = (typed: string, scope: number) => ({
    project: here && scope === 0 ? createListingFilter(store, here) : undefined,
    words: typed.match(/\S+/g) ?? [],
  });
  return pick<Session>({
    message: "No handoff is open. Resume which session?",
    scopes: here ? ["This project", "All projects"] : ["All projects"],
    load: (typed, scope, limit, after) =>
      sessions.page(filterFor(typed, scope), NEWEST_FIRST, limit, after),
    total: (typed, scope) => sessions.total(filterFor(typed, scope), NEWEST_FIRST),
    row: ({ id, at, agent, title }) =>
      `${shortId(id)}  ${ago(at).padEnd(14)}  ${agent.padEnd(9)}  ${title || "(untitled)"}`,
    preview({ id, project, gitBranch, device, account, model, totals }) {
      const [latest] = records.ofSession(id, "summary").sort((a, b) => b.at - a.at);
      const { request, currentThread = "", nextSteps = [], hotFiles = [] } = latest?.summary ?? {};
      const [asked, answered] = currentThread.split("\n");
      const line = (label: string, text: string | undefined) =>
        text ? [`${label.padEnd(8)}${text}`] : [];
      return [
        [project.name, gitBranch, device, account, model, totals && count(totals.turns, "turn")]
          .filter(Boolean)
          .join(" · "),
        ...line("First", request),
        ...line("Last", totals?.turns === 1 ? "" : asked),
        ...line("Answer", answered),
        ...line("Next", nextSteps.join("; ")),
        ...line("Edited", hotFiles.map(({ path }) => path.replace(/.*[\\/]/, "")).join(", ")),
      ];
    },
  });
}
