import { passageAt } from "../../search/passage.ts";
import { search as find, type SearchOptions } from "../../search/search.ts";
import { wordsOf } from "../../search/tokens.ts";
import { ago, oneLine, shortId } from "../../text.ts";
import type { Context } from "../context.ts";

const SHOWN = 300;

export async function search(
  { baton, terminal }: Context,
  words: string[],
  flags: SearchOptions & { until?: number },
) {
  const query = words.join(" ");
  const [longest = query] = wordsOf(query.toLowerCase()).sort((a, b) => b.length - a.length);
  terminal.report(
    await find(baton, query, { ...flags, before: flags.until }),
    ({ items, nextCursor }) => [
      ...items.map(
        ({ id, kind, type, role, sessionId, project, title, at, text, duplicates, author }) => {
          const what = [
            type ?? role ?? kind,
            author && `shared by ${author}`,
            project,
            ago(at),
            title && oneLine(title, 50),
            duplicates && `${duplicates} more like it`,
          ];
          const line = oneLine(text, text.length);
          // The id that `show` takes.
          const shown = ["chat", "tool", "summary"].includes(kind) ? (sessionId ?? id) : id;
          return `${shortId(shown)}  ${what.filter(Boolean).join(" · ")}\n  ${passageAt(line, line.toLowerCase().indexOf(longest), SHOWN)}`;
        },
      ),
      items.length === 0 &&
        (flags.all || flags.project || flags.session
          ? "Nothing was found."
          : "Nothing was found in this project. --all searches every project."),
      nextCursor && `More: add --cursor ${nextCursor}`,
    ],
  );
}
