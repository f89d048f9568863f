import { setUp, undoSetUp } from "../../setup/setup.ts";
import type { Context } from "../context.ts";
import { table } from "../terminal.ts";

type Items = Awaited<ReturnType<typeof setUp>>["items"];

function itemLines(items: Items, done: string, command: string) {
  const faults = new Map(items.flatMap(({ file, problem }) => (problem ? [[file, problem]] : [])));
  if (faults.size > 0) process.exitCode = 1;
  return [
    items.length > 0 &&
      table(
        items.map(({ agent, what, file, changed, problem }) => [
          agent,
          what === "mcp" ? "MCP server" : "hook",
          problem ? "not changed" : changed ? done : "already there",
          file,
        ]),
      ),
    ...[...faults].map(
      ([file, problem]) =>
        `${file} was left as it is: ${problem}. Correct it, and run \`baton ${command}\` again.`,
    ),
  ];
}

export async function setup({ baton, terminal }: Context, flags: { daemon: boolean }) {
  const result = await setUp(baton, { withDaemon: flags.daemon });
  const { items, daemon, toApprove } = result;
  const lines = itemLines(items, "added", "setup");
  terminal.report(result, () => [
    ...lines,
    items.length === 0 &&
      "No agent that takes an MCP server is installed. Install one, and run this again.",
    daemon?.problem,
    daemon &&
      (daemon.service
        ? `The daemon starts at every login: ${daemon.service}`
        : "The daemon is running, until the next restart. `baton daemon install` makes it a service."),
    ...toApprove.map((step) => `Left to do: ${step}`),
    items.some(({ changed }) => changed) &&
      "Agents that are running see this once they are restarted.",
  ]);
}

export async function uninstall({ baton, terminal }: Context) {
  const result = await undoSetUp(baton);
  const lines = itemLines(result.items, "removed", "uninstall");
  terminal.report(result, () => [
    ...lines,
    result.items.length === 0 && "No agent had Baton registered.",
    !result.service.already && `Stopped and removed ${result.service.path}.`,
    `What Baton has saved stays in ${result.folder}.`,
  ]);
}
