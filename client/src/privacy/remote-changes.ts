import { existsSync } from "node:fs";
import { randomId } from "@baton/shared/ids";
import type { Baton } from "../baton.ts";
import { projectHere } from "../git/here.ts";
import { sameProject } from "../git/project-identity.ts";
import { activeExclusions } from "./exclusions.ts";

/** Reads the known checkouts that have one of `rootCommits` again, so that a changed remote is noticed. */
export async function refreshCheckouts(baton: Baton, rootCommits: (string | null)[]) {
  if (!rootCommits.some(Boolean)) return;
  for (const { root, project } of baton.store.checkouts.all())
    if (project.rootCommit && rootCommits.includes(project.rootCommit) && existsSync(root))
      await projectHere(baton, root);
}

/**
 * Adds a rule for each excluded checkout whose remote has changed, so that every device keeps clones
 * of the new remote out. Such a rule deletes nothing, since nobody confirmed it.
 */
export async function extendExclusions(baton: Baton): Promise<void> {
  const { store } = baton;
  await refreshCheckouts(
    baton,
    activeExclusions(store).map((rule) => rule.project.rootCommit),
  );
  if (!store.settings.get("remoteChanges")) return;
  store.transaction(() => {
    for (const { before, after } of store.settings.get("remoteChanges") ?? []) {
      const rules = activeExclusions(store).map((rule) => rule.project);
      const wasExcluded = rules.some((rule) => sameProject(rule, before));
      const hasRule = rules.some(
        (rule) => rule.remotes[0] === after.remotes[0] && sameProject(rule, after),
      );
      if (wasExcluded && !hasRule)
        store.records.save({
          kind: "exclusion",
          id: randomId(),
          at: baton.now(),
          project: after,
          covers: "future",
        });
    }
    store.settings.set("remoteChanges", null);
  });
}
