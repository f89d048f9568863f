// Looks at git state that passes between two people, without any of it entering the repository.
import { BatonError, hasCode, messageOf } from "@baton/shared/errors";
import type { GitState } from "@baton/shared/records/git-state";
import type { Env } from "../home.ts";
import { holdsSecret } from "../redaction/redact.ts";
import { someOf } from "../text.ts";
import type { Checkout } from "./project.ts";
import { Git, withoutHooks } from "./run.ts";
import { Scratch } from "./scratch.ts";
import { readObjects } from "./trees.ts";
import { type PackedState, requireBranchName, requireHistory } from "./unpack.ts";

/** Where a project tells an agent, or its editor, what it may do unasked and what to run. */
export const AGENT_SETTINGS =
  /(^|\/)(\.(claude|codex|gemini|opencode|cursor|copilot|agents|emrg|hmharness)(\/|$)|\.github\/(hooks|copilot)(\/|$)|\.vscode\/(settings|tasks|mcp)\.json$|(\.mcp\.json|opencode\.jsonc?|\.github|\.vscode)$)/i;

const LINK = "120000";
const FILE = /^1[02]0/;

interface Change {
  path: string;
  mode: string;
  object: string;
  /** The file as each parent had it. */
  before: string[];
}

export interface Contents {
  /** Those that no remote has. */
  commits: string[];
  changes: Change[];
}

type State = Pick<GitState, "commit" | "head" | "branch" | "indexTree" | "workTree">;

const unfit = (cause: string) =>
  new BatonError(
    "failed",
    `This git state cannot pass between people: ${cause}. --no-git takes only the conversation.`,
  );

/** Refuses what could write outside the project or into `.git`, or change what an agent may do. */
export async function inspect<T>(
  checkout: Checkout,
  given: Env,
  { state, pack, loadHistoryPack }: PackedState & { state: State },
  use: (git: Git, contents: Contents) => T | Promise<T>,
  ...alsoKnown: string[]
): Promise<T> {
  const env = withoutHooks(given);
  using scratch = new Scratch(env);
  const git = scratch.openGit(checkout);
  const indexPack = (input: Buffer) =>
    git.text(["index-pack", "--stdin", "--fsck-objects"], { input }).catch((error: unknown) => {
      throw hasCode(error, "failed")
        ? unfit(`git finds it damaged or unsafe (${messageOf(error).replace(/\s+/g, " ")})`)
        : error;
    });
  await indexPack(pack);
  await requireBranchName(git, state.branch);
  // The remote is asked first: a commit that it lacks is the sender's word, and is inspected below.
  const requireCommits = () => requireHistory(git, new Git(checkout.root, env), { state, pack });
  await requireCommits().catch(async (error: unknown) => {
    const historyPack = hasCode(error, "failed") && (await loadHistoryPack?.());
    if (!historyPack) throw error;
    await indexPack(historyPack);
    await requireCommits();
  });
  await requireShape(git, state);
  const { commits, changes } = await listContents(git, [
    state.commit,
    "--not",
    "--remotes",
    ...alsoKnown,
  ]);

  const settings = new Set(
    changes.map(({ path }) => path).filter((path) => AGENT_SETTINGS.test(path)),
  );
  if (settings.size > 0)
    throw unfit(
      `it changes agents' settings (${someOf([...settings])}), which have to be pushed to travel`,
    );
  const links = changes.filter(({ mode }) => mode === LINK);
  const targets = await readObjects(
    git,
    links.map(({ object }) => object),
  );
  const astray = links.filter(({ path, object }) => leadsAstray(path, String(targets.get(object))));
  if (astray.length > 0)
    throw unfit(
      `${someOf(astray.map(({ path }) => path))} links out of the project, into .git or to agents' settings`,
    );
  return await use(git, { commits, changes });
}

export async function listContents(git: Git, revisions: string[]): Promise<Contents> {
  const commits = await git.lines(["rev-list", ...revisions]);
  return { commits, changes: await changesIn(git, commits) };
}

/** The trees and HEAD that would be restored must be the ones that were looked at. */
async function requireShape(git: Git, { commit, head, indexTree, workTree }: State): Promise<void> {
  const parts = [
    `${commit}^{commit}`,
    `${commit}^{tree}`,
    ...(head ? [`${commit}^1`, `${commit}^2^{tree}`] : [`${commit}^1^{tree}`]),
  ];
  const expected = [commit, workTree, ...(head ? [head] : []), indexTree];
  if ((await git.maybe(["rev-parse", ...parts])) !== expected.join("\n"))
    throw unfit("its parts do not belong together");
}

/** A merge counts with what differs from all its parents. The rest is some parent's. */
async function changesIn(git: Git, commits: string[]): Promise<Change[]> {
  const flags = [
    "--stdin",
    "--no-commit-id",
    "--root",
    "-r",
    "-c",
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "--ignore-submodules=none",
    "-z",
  ];
  const listing = await git.text(["diff-tree", ...flags], {
    input: commits.map((commit) => `${commit}\n`).join(""),
  });
  return [...listing.matchAll(/(:+)([^\0]+)\0([^\0]+)\0/g)].map(
    ([, colons = "", fields = "", path = ""]) => {
      const words = fields.split(" ");
      const sides = colons.length + 1;
      const [modes, objects] = [words.slice(0, sides), words.slice(sides, 2 * sides)];
      const before = objects.slice(0, -1).filter((_, side) => FILE.test(String(modes[side])));
      return { path, mode: String(modes.at(-1)), object: String(objects.at(-1)), before };
    },
  );
}

/** A `..` after a name is refused outright, since that name may be a link itself. */
function leadsAstray(path: string, target: string): boolean {
  const parts = target.split(/[\\/]/).filter((part) => part !== "." && part !== "");
  const climbs = parts.lastIndexOf("..") + 1;
  return (
    /^([\\/]|[a-z]:)/i.test(target) ||
    climbs >= path.split("/").length ||
    parts.slice(0, climbs).some((part) => part !== "..") ||
    parts.some((part) => /^(\.git[. ]*|git~1)$/i.test(part)) ||
    AGENT_SETTINGS.test(parts.join("/"))
  );
}

/** The files whose new lines, and the commits whose messages, seem to hold a secret. */
export async function secretsIn(git: Git, { commits, changes }: Contents): Promise<string[]> {
  const files = changes.filter(({ mode }) => FILE.test(mode));
  const contents = await readObjects(git, [
    ...commits,
    ...files.flatMap(({ object, before }) => [object, ...before]),
  ]);
  // Without its zero bytes, UTF-16 is scanned like any other text.
  const linesOf = (object: string) => String(contents.get(object)).replaceAll("\0", "").split("\n");
  const inFiles = files.filter(({ object, before }) => {
    // A changed key keeps its first line, by which it is known.
    const known = new Set(before.flatMap(linesOf).filter((line) => !line.includes("-----")));
    return holdsSecret(
      linesOf(object)
        .filter((line) => !known.has(line))
        .join("\n"),
    );
  });
  const inMessages = commits.filter((commit) =>
    holdsSecret(String(contents.get(commit)).replace(/^.*?\n\n/s, "")),
  );
  return [
    ...new Set([
      ...inFiles.map(({ path }) => path),
      ...inMessages.map((commit) => `the message of ${commit.slice(0, 8)}`),
    ]),
  ];
}
