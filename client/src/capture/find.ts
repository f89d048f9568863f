import { existsSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { Search, Source } from "../agents/adapter.ts";
import { attempt, foldersUnder, sourceOf } from "../agents/common/files.ts";
import { adapterFor } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { type Root, rootKey } from "../config/roots.ts";
import type { SourceRow } from "../store/machine.ts";
import { plainPath } from "./pieces.ts";

export interface Found extends Source {
  root: Root;
}

/** Conversations that lie together, and are passed over together if none has changed. */
export interface Listing {
  key: string;
  root: Root;
  sources: Source[];
}

export type OnUnreadable = (root: Root, path: string, error: unknown) => void;

export const searchIn = (
  baton: Baton,
  root: Root,
  isThorough: boolean,
  onUnreadable?: OnUnreadable,
): Search => ({
  home: root.home,
  // A variable moves the agent's own folder, and says nothing about the others.
  env: root.isDefault ? baton.env : { HOME: baton.env.HOME, USERPROFILE: baton.env.USERPROFILE },
  projects: () =>
    root.isDefault ? [baton.cwd, ...baton.store.checkouts.all().map(({ root }) => root)] : [],
  isThorough,
  unreadable: (path, error) => onUnreadable?.(root, path, error),
});

/** Not the name itself, which would outlast what is forgotten. A collision only costs a closer look. */
const keyOf = (name: string) => String(crc32(name));

export function* listingsOf(root: Root, search: Search): Generator<Listing> {
  const { adapter, home } = root;
  const key = keyOf(rootKey(root));
  if (adapter.find) {
    const sources = attempt(home, search.unreadable, () => adapter.find?.(search)) ?? [];
    return yield { key, root, sources: sources.filter(({ size }) => size > 0) };
  }
  for (const top of adapter.folders(search)) {
    for (const { folder, files } of foldersUnder(top.folder, top.depth, search.unreadable)) {
      const sources: Source[] = [];
      for (const path of files) {
        const source =
          adapter.isTranscript(path) && attempt(path, search.unreadable, () => sourceOf(path));
        if (source && source.size > 0) sources.push(source);
      }
      if (sources.length > 0) yield { key: keyOf(`${adapter.name} ${folder}`), root, sources };
    }
  }
}

export function digestOf({ sources }: Listing): string {
  const stamps = new Float64Array(2 * sources.length + 1);
  sources.forEach(({ size, modifiedAt }, index) => {
    stamps[2 * index] = size;
    stamps[2 * index + 1] = modifiedAt;
  });
  return `${crc32(stamps)} ${crc32(sources.map(({ path }) => path).join())}`;
}

export const isUnchanged = (
  known: Pick<Source, "size" | "modifiedAt"> | undefined,
  source: Source,
): boolean => known?.size === source.size && known.modifiedAt === source.modifiedAt;

/** The transcripts of `rows` that their agent has moved, at their new paths. */
export function findMovedTranscripts(
  roots: Root[],
  rows: Pick<SourceRow, "path" | "agent" | "home">[],
): Found[] {
  return rows.flatMap(({ path, agent, home }) => {
    const root = roots.find((root) => root.adapter.name === agent && root.home === home);
    const movedPath = !existsSync(path) && root?.adapter.findMoved?.(path, home);
    return root && movedPath ? [{ ...sourceOf(movedPath), root }] : [];
  });
}

/** Sources that were read before, as they are now, without a walk. Those that are gone are left out. */
export function findAgain(
  baton: Baton,
  roots: Root[],
  rows: Pick<SourceRow, "path" | "agent" | "home">[],
): Found[] {
  const byRoot = Map.groupBy(
    rows.filter(({ agent }) => agent),
    ({ agent, home }) => `${agent} ${home}`,
  );
  return [...byRoot].flatMap(([key, known]) => {
    const { agent = "", home = "" } = known[0] ?? {};
    const root = roots.find((root) => rootKey(root) === key) ?? {
      adapter: adapterFor(agent),
      home,
      account: null,
      isDefault: false,
    };
    const paths = new Set(known.map(({ path }) => path));
    const sources = root.adapter.find
      ? [...listingsOf(root, searchIn(baton, root, true))].flatMap(({ sources }) => sources)
      : [...paths].map((path) => sourceOf(existsSync(path) ? path : `${path}.zst`));
    return sources
      .filter(({ path, size }) => size > 0 && paths.has(plainPath(path)))
      .map((source) => ({ ...source, root }));
  });
}
