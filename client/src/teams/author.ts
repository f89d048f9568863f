import type { Author } from "@baton/shared/records/parts";

/** Both are null for one's own. */
export const authorView = (record: { author?: Author | undefined } | undefined) => ({
  author: record?.author?.name ?? null,
  team: record?.author?.teamName ?? null,
});
