import { BatonError } from "@baton/shared/errors";
import { contentId } from "@baton/shared/ids";
import type { Baton } from "../baton.ts";
import { type Draft, remember } from "../memory/observations.ts";
import { pluginCatalog } from "./catalog.ts";

export interface PluginMemory extends Omit<Draft, "type"> {
  plugin: string;
  kind: string;
  /** The plugin's own name for what it describes. By default, the text is its own source. */
  source?: string | undefined;
}

/** Saving the same plugin, kind and source again in a project updates one observation. */
export function savePluginMemory(baton: Baton, { plugin, kind, source, ...draft }: PluginMemory) {
  const { items } = pluginCatalog(baton.env);
  const manifest = items.find(({ id }) => id === plugin);
  if (!manifest)
    throw new BatonError(
      "usage",
      `"${plugin}" is not a plugin. The catalog has: ${items.map(({ id }) => id).join(", ")}.`,
    );
  const declared = manifest.kinds.find(({ name }) => name === kind);
  if (!declared)
    throw new BatonError(
      "usage",
      `${plugin} does not declare "${kind}". Its kinds are: ${manifest.kinds.map(({ name }) => name).join(", ")}.`,
    );
  const provenance = {
    plugin,
    version: manifest.version,
    kind,
    source: source ?? contentId(draft.text),
  };
  return remember(baton, { ...draft, type: declared.type, provenance });
}
