import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import type { Machine } from "./machine.ts";

export interface ServerProcess {
  url: string;
  data: string;
  pid: number;
  /** Everything that it has printed. */
  log(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Follows a process until it has printed something that matches. */
export function watch(child: ChildProcessWithoutNullStreams) {
  let log = "";
  const exited = once(child, "exit");
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      log += chunk;
      child.emit("printed");
    });
  }
  return {
    log: () => log,
    async until(pattern: RegExp): Promise<RegExpExecArray> {
      for (;;) {
        const match = pattern.exec(log);
        if (match) return match;
        if (child.exitCode !== null || child.signalCode !== null)
          throw new Error(`It ended without printing ${pattern}:\n${log}`);
        await Promise.race([once(child, "printed"), exited]);
      }
    },
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
      child.kill(signal);
      await exited;
    },
  };
}

export async function serve(
  host: Machine,
  args = ["--port", "0"],
  env: Record<string, string> = {},
): Promise<ServerProcess> {
  const data = host.path("data");
  const child = host.start(["serve", "--data", data, ...args], { env });
  const { log, until, stop } = watch(child);
  const [, url = ""] = await until(/serving at (\S+)/);
  return { url, data, pid: Number(child.pid), log, stop };
}

/** Makes an account on the first machine and pairs the rest. Returns its recovery code. */
export async function enrol(data: string, first: Machine, ...others: Machine[]): Promise<string> {
  const { code: invite } = await first.json<{ code: string }>([
    "admin",
    "invite",
    "dev",
    "--data",
    data,
  ]);
  const { code: recovery } = await first.json<{ code: string }>([
    "join",
    invite,
    "--name",
    first.name,
  ]);
  for (const other of others) await pair(first, other);
  return recovery;
}

export async function pair(from: Machine, to: Machine): Promise<void> {
  const { code } = await from.json<{ code: string }>(["pair"]);
  await to.ok(["join", code, "--name", to.name]);
}
