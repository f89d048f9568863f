import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import type { Kind, RecordOf } from "@baton/shared/records/kinds";
import type { Baton } from "../baton.ts";
import { catchUp } from "../capture/catch-up.ts";
import { plainPath } from "../capture/pieces.ts";
import { realPath } from "../git/project.ts";
import { oneLine, someOf } from "../text.ts";

type Findable = Kind;

export interface Found<K extends Findable> {
  record: RecordOf<K>;
  /** The native copy, if that is what was named. */
  copy?: string | undefined;
}

function matches<K extends Findable>({ store, cwd }: Baton, name: string, kinds: K[]): Found<K>[] {
  const { records, sources } = store;
  const viaCopy = (session: string, copy?: string): Found<K>[] => {
    const record = records.get(session, ...kinds);
    return record ? [{ record, copy }] : [];
  };
  const path = resolve(cwd, name);
  if (/[\\/]|\.jsonl/.test(name) && existsSync(path)) {
    const real = plainPath(realPath(path));
    // An emrg session is a folder of files.
    const source =
      sources.get(plainPath(path)) ??
      sources.transcripts().find((row) => [real, dirname(real)].includes(realPath(row.path)));
    return source ? viaCopy(source.session) : [];
  }

  const prefix = name.trim().toLowerCase();
  const copies = records.copiesNamed(prefix);
  const exact = copies.filter(({ nativeId }) => nativeId.toLowerCase() === prefix);
  if (exact.length > 0) return exact.flatMap(({ session, id }) => viaCopy(session, id));
  const all: Found<K>[] = [
    ...copies.flatMap(({ session, id }) => viaCopy(session, id)),
    ...records.withPrefix(prefix, ...kinds).map((record) => ({ record })),
  ];
  return [...new Map(all.map((found) => [found.record.id, found])).values()];
}

/** Finds by Baton id, native id, any unique prefix of either, or transcript path. */
export async function lookUp<K extends Findable>(
  baton: Baton,
  name: string,
  ...kinds: K[]
): Promise<Found<K>> {
  if (!name.trim()) throw new BatonError("usage", "The id is empty. `baton sessions` lists ids.");
  let found = matches(baton, name, kinds);
  if (found.length === 0) {
    await catchUp(baton);
    found = matches(baton, name, kinds);
  }
  const [first, second] = found;
  if (first && !second) return first;
  const choices = someOf(found.map(({ record }) => `${record.id.slice(0, 12)} (${record.kind})`));
  throw new BatonError(
    "failed",
    first
      ? `"${name}" matches ${choices}. Give more of the id.`
      : `No ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds)} here matches "${oneLine(name, 200)}". Run \`baton sync\`, then \`baton ${kinds[0]}s --all\` to see them.`,
  );
}
