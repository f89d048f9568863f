// A path in a checkout is its bytes as latin1, with `/` separators: a file name need not be UTF-8.
import { someOf } from "../text.ts";

export const encodePath = (path: string): Buffer => Buffer.from(path, "latin1");
export const decodePath = (path: string): string => encodePath(path).toString();
export const parsePath = (text: string): string => Buffer.from(text).toString("latin1");

/** The input of a git command that takes `-z --stdin`. */
export const encodePathList = (paths: string[]): Buffer =>
  encodePath(paths.map((path) => `${path}\0`).join(""));

export const resolvePath = (root: string, path: string): Buffer =>
  Buffer.concat([Buffer.from(`${root}/`), encodePath(path)]);

export const getParentPath = (path: string): string =>
  path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** The directories above `path`, outermost first. */
export function listAncestors(path: string): string[] {
  const parent = getParentPath(path);
  return parent ? [...listAncestors(parent), parent] : [];
}

const MAX_NAMED_PATHS = 10;

/** Names each path, or for a long list the top-level directories with their file counts. */
export function describePaths(paths: string[]): string {
  if (paths.length <= MAX_NAMED_PATHS) return paths.map(decodePath).join(", ");
  const groups = Map.groupBy(paths, (path) => path.replace(/\/.*/s, "/"));
  const names = [...groups].map(([top, { length, 0: first = top }]) =>
    length === 1 ? decodePath(first) : `${decodePath(top)} (${length} files)`,
  );
  return someOf(names, MAX_NAMED_PATHS);
}
