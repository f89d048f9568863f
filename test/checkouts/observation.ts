// Reads a device's checkouts with the filesystem and plain git, and none of Baton's code.
import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
} from "node:fs";
import { basename, join } from "node:path";
import type { Device } from "./device.ts";

const READ_BYTES = 4096;
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

/** Each line that the user writes is a unique token of digits, which no filter changes. */
export const findTokens = (text: string | null): string[] => text?.match(/#\d+#/g) ?? [];

function readStart(path: string): string {
  const descriptor = openSync(path, "r");
  const buffer = Buffer.alloc(READ_BYTES);
  const length = readSync(descriptor, buffer);
  closeSync(descriptor);
  return buffer.toString("latin1", 0, length).replace(/\0+/g, "\0");
}

/** Mode, size and content by path, ignored files included. */
export function readFiles(root: string, prefix = ""): Record<string, string> {
  const entries = readdirSync(join(root, prefix))
    .filter((name) => name !== ".git")
    .flatMap((name): [string, string][] => {
      const [path, file] = [prefix + name, join(root, prefix, name)];
      const stats = lstatSync(file);
      if (stats.isDirectory()) return Object.entries(readFiles(root, `${path}/`));
      const content = stats.isSymbolicLink() ? `-> ${readlinkSync(file)}` : readStart(file);
      return [[path, `${stats.mode.toString(8)} ${stats.size} ${content}`]];
    });
  return Object.fromEntries(entries);
}

export const listRoots = ({ machine }: Device): string[] =>
  readdirSync(machine.home)
    .filter((name) => name.startsWith("app"))
    .map((name) => machine.path(name));

function observeWorktree(device: Device, root: string) {
  const commonDir = join(device.root, ".git");
  const gitDir = root === device.root ? commonDir : join(commonDir, "worktrees", basename(root));
  const isRegistered = existsSync(gitDir);
  return {
    head: isRegistered && readFileSync(join(gitDir, "HEAD"), "utf8"),
    index: isRegistered && device.tryGit("-C", root, "ls-files", "--stage", "-v"),
    leftovers: isRegistered && readdirSync(gitDir).filter((name) => /\.lock$|\.baton/.test(name)),
    files: readFiles(root),
  };
}

/** All that a failed resume must leave, and that undo must restore. */
export function observeState(device: Device) {
  const refs = device.tryGit("for-each-ref", "refs/heads", "refs/stash");
  return {
    refs,
    config: readFileSync(join(device.root, ".git", "config"), "utf8"),
    worktrees: Object.fromEntries(
      listRoots(device).map((root) => [root, observeWorktree(device, root)]),
    ),
  };
}
export type DeviceState = ReturnType<typeof observeState>;

export const readFileTokens = (root: string): string[] =>
  findTokens(Object.values(readFiles(root)).join());

export const readIndexTokens = (device: Device, root: string): string[] =>
  findTokens(device.tryGit("-C", root, "diff-index", "--cached", "-p", "-a", EMPTY_TREE));

/** The tokens in the history of `revisions`. */
export const readCommittedTokens = (device: Device, ...revisions: string[]): string[] =>
  findTokens(device.tryGit("log", "--format=", "-p", "-m", "-a", "--no-textconv", ...revisions));

/** Where a user would find content. Baton's own refs and backups do not count. */
export function observeContent(device: Device) {
  const roots = listRoots(device);
  return {
    uncommitted: new Set(
      roots.flatMap((root) => [...readFileTokens(root), ...readIndexTokens(device, root)]),
    ),
    committed: new Set(readCommittedTokens(device, "--exclude=refs/baton/*", "--all")),
  };
}
