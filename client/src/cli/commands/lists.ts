import type { Page } from "../../sessions/list.ts";
import { listSessions, type SessionQuery } from "../../sessions/query.ts";
import { ago, clip, count, shortId } from "../../text.ts";
import type { Context } from "../context.ts";
import { type Lines, table } from "../terminal.ts";

export function pageLines<Item>(
  { items, nextCursor }: Page<Item>,
  header: string[],
  row: (item: Item) => string[],
  empty: string,
): Lines {
  if (items.length === 0) return empty;
  return [table([header, ...items.map(row)]), nextCursor && `More: add --cursor ${nextCursor}`];
}

export async function sessions(
  { baton, terminal }: Context,
  flags: SessionQuery & { until?: number },
) {
  const page = await listSessions(baton, { ...flags, before: flags.until });
  const { items, total, unread } = page;
  const hasAccounts = items.some(({ account }) => account);
  const isFiltered = [
    "project",
    "cwd",
    "agent",
    "account",
    "device",
    "branch",
    "since",
    "until",
    "filter",
  ].some((name) => name in flags);
  const wider =
    flags.all || flags.project || flags.cwd
      ? ""
      : " in this project. `baton sessions --all` lists every project's";
  terminal.report(page, () => [
    ...[
      pageLines(
        page,
        [
          "ID",
          flags.sort === "created" ? "CREATED" : "UPDATED",
          "AGENT",
          ...(hasAccounts ? ["ACCOUNT"] : []),
          "DEVICE",
          "PROJECT",
          "TITLE",
        ],
        (item) => [
          shortId(item.id),
          ago(flags.sort === "created" ? item.createdAt : item.updatedAt),
          item.agent,
          ...(hasAccounts ? [item.account ?? ""] : []),
          item.author ? `${item.author} (shared)` : item.device,
          item.project,
          clip(item.title, 60),
        ],
        isFiltered || wider
          ? `No ${isFiltered ? "such " : ""}sessions${wider}.`
          : "No sessions yet. Work with an agent here, or run `baton sync` to fetch those of your other devices.",
      ),
    ].flat(),
    total !== null && total > items.length && `${items.length} of ${count(total, "session")}.`,
  ]);
  if (unread > 0)
    terminal.say(
      `These are the newest. ${count(unread, "older transcript")} still to index: \`baton sync\` does that.`,
    );
}
