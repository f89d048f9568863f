import { BatonError, hasCode } from "@baton/shared/errors";
import { contentId } from "@baton/shared/ids";
import parseDiff from "parse-diff";
import type { Baton } from "../baton.ts";
import { checkoutAt } from "../git/project.ts";
import { Scratch } from "../git/scratch.ts";
import { takeSnapshot } from "../git/snapshot.ts";
import { readUncommittedDiff } from "../git/trees.ts";
import { MAX_FILES } from "../memory/observations.ts";
import { count, oneLine, someOf } from "../text.ts";
import { GIT_DIFF } from "./catalog.ts";
import { savePluginMemory } from "./memories.ts";

const MAX_DIFF_BYTES = 5_000_000;
const SYMBOLS = 20;
const DEFINITION =
  /^\s*(?:(?:export|default|public|private|protected|static|abstract|async|pub(?:\(\w+\))?)\s+)*(?:function\*?|class|interface|type|enum|struct|trait|module|def|fn|func(?:\s*\([^)]*\))?)\s+([\p{L}_$][\p{L}\d_$]*)|^(?:export )?const ([\w$]+)/u;

/** Everything since the last commit, untracked files included, without touching the index. */
async function uncommittedDiff({ cwd, env }: Baton): Promise<string> {
  const checkout = await checkoutAt(cwd, env);
  if (!checkout)
    throw new BatonError("failed", `${cwd} is not in a git repository. Pass the diff itself.`);
  const limits = { file: MAX_DIFF_BYTES, changes: 10 * MAX_DIFF_BYTES, pack: 0 };
  using scratch = new Scratch(env);
  const snapshot = await takeSnapshot(scratch, checkout, { limits });
  return await readUncommittedDiff(snapshot.git, snapshot, MAX_DIFF_BYTES).catch(
    (error: unknown) => {
      throw hasCode(error, "too_large")
        ? new BatonError(
            "failed",
            `The changes are over ${MAX_DIFF_BYTES / 1e6} MB as a diff. Pass a part of it.`,
          )
        : error;
    },
  );
}

/** Saves what a diff touches and how much, and none of its lines. The same diff is saved once. */
export async function captureGitDiff(
  baton: Baton,
  { diff, summary }: { diff?: string | undefined; summary?: string | undefined },
) {
  const text = (diff ?? (await uncommittedDiff(baton))).replace(/\r\n/g, "\n").trimEnd();
  const changes = parseDiff(text).flatMap((file) => {
    const path = [file.to, file.from].find((name) => name && name !== "/dev/null");
    return path ? [{ ...file, path }] : [];
  });
  if (changes.length === 0)
    throw new BatonError(
      "failed",
      diff === undefined
        ? "There are no uncommitted changes. Pass a diff, such as that of `git show`."
        : "That is not a unified diff. Pass the output of `git diff`.",
    );

  const lines = changes.flatMap(({ chunks }) =>
    chunks.flatMap(({ content, changes }) => [
      content.replace(/^@@.*?@@ ?/, ""),
      ...changes.filter(({ type }) => type !== "normal").map(({ content }) => content.slice(1)),
    ]),
  );
  const symbols = [
    ...new Set(
      lines.flatMap((line) => DEFINITION.exec(line.slice(0, 300))?.slice(1).find(Boolean) ?? []),
    ),
  ].slice(0, SYMBOLS);
  const files = changes.map(({ path }) => path);
  const [additions = 0, deletions = 0] = (["additions", "deletions"] as const).map((side) =>
    changes.reduce((sum, file) => sum + file[side], 0),
  );
  const size = `${count(files.length, "file")}, +${additions} -${deletions}`;
  const described = changes.map(
    ({ path, ...file }) => `${path}${file.new ? " (new)" : file.deleted ? " (deleted)" : ""}`,
  );
  const observation = await savePluginMemory(baton, {
    plugin: GIT_DIFF.id,
    kind: "diff",
    source: contentId(text),
    title: oneLine(summary || `Changed ${someOf(symbols.length > 0 ? symbols : files, 3)}`, 100),
    text: [
      summary && oneLine(summary, 500),
      `${size}: ${oneLine(someOf(described, 10), 600)}`,
      symbols.length > 0 && `Symbols: ${oneLine(symbols.join(", "), 400)}`,
    ]
      .filter(Boolean)
      .join("\n"),
    files: files.slice(0, MAX_FILES),
  });
  return { ...observation, symbols, size: { files: files.length, additions, deletions } };
}
