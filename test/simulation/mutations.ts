// Loaded with --import, this breaks one safeguard in the source as Node reads it.
import { registerHooks } from "node:module";

const MUTATIONS: Record<string, [file: string, from: string, to: string]> = {
  dedup: ["capture/event-chain.ts", "kind, event.key)", "kind, event.key, this.#store.folder)"],
  cursor: ["log/pull.ts", "if (proofs.length === 0) return;", "return;"],
  tombstones: ["store/erasure.ts", "select().get(id) !== undefined", "false"],
  absence: ["restore/file-plan.ts", "!unseenBySender || !isFile(before.work)", "true"],
  sparse: ["restore/file-plan.ts", "target.work !== target.index", "false"],
  lineage: ["git/clock.ts", ">= time", "=== time"],
  rollback: [
    "restore/settle.ts",
    "if (existsSync(backup)) renameSync(backup, index);",
    "if (existsSync(backup));",
  ],
  undo: ["handoff/undo.ts", "statPath(backup)?.isDirectory() === false", "false"],
};

const [file, from, to] = MUTATIONS[String(process.env.BREAK)] ?? [];

registerHooks({
  load(url, context, next) {
    const loaded = next(url, context);
    if (!file || !from || !to || !url.endsWith(file)) return loaded;
    const source = String(loaded.source);
    if (!source.includes(from)) throw new Error(`${file} no longer has the line to break.`);
    return { ...loaded, source: source.replace(from, to) };
  },
});
