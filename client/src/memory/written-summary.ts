import { deriveId } from "@baton/shared/ids";
import type { Head, Summary, WrittenFields } from "@baton/shared/records/parts";
import type { Baton } from "../baton.ts";
import type { Store } from "../store/store.ts";

/** Call inside a transaction, with fields that are redacted. */
export function saveWrittenSummary(
  { store, now }: Baton,
  session: string,
  head: Head | null,
  fields: WrittenFields,
): void {
  const at = now();
  const id = deriveId("writtenSummary", session, at, JSON.stringify(fields));
  store.records.save({ kind: "writtenSummary", id, at, session, head, fields });
}

/** A summary with what was written into it on this branch. A later word on a field replaces an earlier. */
export function withWritten(
  { records }: Store,
  session: string,
  summary: Summary,
  isOnBranch: (event: string | null) => boolean,
): Summary {
  const written = records
    .ofSession(session, "writtenSummary")
    .filter(({ head }) => isOnBranch(head?.id ?? null))
    .sort((a, b) => (a.head?.depth ?? 0) - (b.head?.depth ?? 0) || a.at - b.at);
  return Object.assign({ ...summary }, ...written.map(({ fields }) => fields));
}
