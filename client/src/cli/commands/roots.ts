import { resolve } from "node:path";
import { BatonError } from "@baton/shared/errors";
import { statOf } from "../../agents/common/files.ts";
import { checkAgentName } from "../../agents/index.ts";
import { refresh } from "../../capture/refresh.ts";
import { rewriteRoot } from "../../config/file.ts";
import { rootsOf } from "../../config/roots.ts";
import { count } from "../../text.ts";
import type { Context } from "../context.ts";
import { table } from "../terminal.ts";

export async function roots({ baton, terminal }: Context) {
  const items = (await rootsOf(baton.env)).map(({ adapter, home, account, isDefault }) => ({
    agent: adapter.name,
    path: home,
    account,
    isDefault,
    exists: statOf(home) !== undefined,
  }));
  terminal.report({ items, nextCursor: null }, () =>
    table([
      ["AGENT", "ACCOUNT", "FOLDER"],
      ...items.map(({ agent, account, path, exists }) => [
        agent,
        account ?? "",
        exists ? path : `${path} (not there)`,
      ]),
    ]),
  );
}

export async function add(
  { baton, terminal }: Context,
  folder: string,
  { agent, account }: { agent: string; account: string },
) {
  checkAgentName(agent);
  const path = resolve(baton.cwd, folder);
  if (!statOf(path)?.isDirectory())
    throw new BatonError(
      "failed",
      `There is no folder ${path}. Name the agent's own folder, such as ~/.claude-work.`,
    );
  rewriteRoot(baton.env, path, { agent, account });
  const { new: added } = await refresh(baton);
  terminal.report(
    { agent, path, account, new: added },
    () => `Reading ${path} as "${account}": ${count(added, "new transcript")}.`,
  );
}

export function remove({ baton, terminal }: Context, folder: string) {
  const path = resolve(baton.cwd, folder);
  if (!rewriteRoot(baton.env, path))
    throw new BatonError(
      "failed",
      `${path} is not in the config. \`baton roots\` lists the folders.`,
    );
  terminal.report({ path }, () => `Removed ${path} from the config. Its sessions stay in Baton.`);
}
