import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { type Baton, openBaton } from "@baton/client/baton";
import type { BatonRecord } from "@baton/shared/records/kinds";
import { blobsOf } from "@baton/shared/records/placement";
import { Machine } from "../support/machine.ts";
import { commit, initRepo } from "../support/repos.ts";
import type { ClaudeSession } from "../support/transcripts.ts";

/** `d` and `x/sub` are a file in some steps and a directory in others. */
export const PATHS = [
  ...["a.txt", "b.txt", ".env", "d", "d/inner.txt", "café.txt"],
  ...[
    "x/one.txt",
    "x/two.flt",
    "x/sub",
    "x/sub/deep.txt",
    "y/one.txt",
    "y/two.flt",
    "notes/plan.md",
  ],
];
const COMMITTED_PATHS = ["a.txt", "b.txt", "x/one.txt", "x/two.flt", "y/one.txt"];

/** A bare origin, a clone of it and an empty store, which each seed copies. */
export function createTemplate(directory: string): string {
  const machine = new Machine(directory, "home");
  const source = initRepo(machine, "source");
  commit(machine, source, Object.fromEntries(COMMITTED_PATHS.map((path) => [path, "base\n"])));
  machine.git(directory, "clone", "-q", "--bare", "--template=", source, "origin.git");
  machine.git(directory, "clone", "-q", "--template=", "origin.git", "app");
  machine.git(join(directory, "app"), "remote", "remove", "origin");
  openBaton({ env: { BATON_HOME: join(directory, "store") }, cwd: directory }).store.close();
  return directory;
}

/** A home with a real checkout and a real store. */
export class Device {
  readonly machine: Machine;
  readonly root: string;
  readonly baton: Baton;
  /** The transcript that this device's agent would continue. */
  session: ClaudeSession | undefined;

  constructor(template: string, parent: string, name: string) {
    this.machine = new Machine(parent, name);
    this.root = this.machine.path("app");
    cpSync(join(template, "app"), this.root, { recursive: true });
    cpSync(join(template, "store"), this.machine.path(".baton"), { recursive: true });
    const remote = `[remote "origin"]\nurl = ${join(parent, "origin.git")}\nfetch = +refs/heads/*:refs/remotes/origin/*\n`;
    appendFileSync(
      join(this.root, ".git", "config"),
      `${remote}[gc]\nauto = 0\n[maintenance]\nauto = false\n`,
    );
    this.baton = openBaton({ env: this.machine.env, cwd: this.root });
    this.baton.store.settings.set("deviceName", name);
    this.tryGit("fetch", "-q");
  }

  get name(): string {
    return this.machine.name;
  }

  /** Returns git's output, or null if it refused, as it may any of a user's random commands. */
  tryGit(...args: string[]): string | null {
    const { status, stdout } = spawnSync("git", args, {
      cwd: this.root,
      env: this.machine.env,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    return status === 0 ? stdout : null;
  }

  /** Takes the records and blobs of `other`, as a sync of both would. */
  receiveFrom(other: Device): void {
    const [from, to] = [other.baton.store, this.baton.store];
    to.transaction(() => {
      for (const { body, version } of [...from.records.rows()]) {
        const record = JSON.parse(body) as BatonRecord;
        if (!to.records.receive(record, version, body)) continue;
        for (const ref of blobsOf(record))
          to.blobs.receive({ ref, compressed: from.blobs.compressed(ref) });
      }
    });
  }
}
