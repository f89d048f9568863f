import { sourceOf } from "../agents/common/files.ts";
import type { Store } from "../store/store.ts";
import { type Found, isUnchanged } from "./find.ts";
import { plainPath } from "./pieces.ts";
import type { SourceState } from "./source.ts";

export type ChangedSideFile = ReturnType<typeof changedSideFiles>[number];

/** Subagent transcripts, saved tool output, tasks and plans travel with their session. */
export function changedSideFiles(
  { sources }: Store,
  owner: Found,
  session: string,
  { copy, facts, tip }: SourceState,
) {
  const { adapter, home } = owner.root;
  // A planted copy that nobody has continued adds nothing to the archive.
  return ((tip && adapter.sideFiles?.(owner.path, facts, home)) || []).flatMap((side) => {
    const source = sourceOf(side.path);
    // Two copies can share one plan file, and each needs it in its own archive.
    const path = `${plainPath(owner.path)}#${side.name}`;
    if (source.modifiedAt === 0 || isUnchanged(sources.stampOf(path), source)) return [];
    const row = {
      ...source,
      path,
      session,
      file: side.name,
      root: null,
      agent: adapter.name,
      home,
    };
    return [{ side, row, copy, adapter, previous: sources.get(path) }];
  });
}
