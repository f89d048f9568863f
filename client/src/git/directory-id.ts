import { statSync } from "node:fs";
import { dirname } from "node:path";

function readStats(path: string) {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    // An unreadable directory has no id, like a missing one.
    return undefined;
  }
}

/** Without `statx`, Node reports each file's ctime as its birth time, so the two never differ. */
function reportsBirthTime(path: string): boolean {
  const stats = readStats(path);
  if (stats && stats.birthtimeNs !== stats.ctimeNs) return true;
  return dirname(path) !== path && reportsBirthTime(dirname(path));
}

/**
 * The inode and birth time of `directory`. A rename keeps them. A copy, a replacement at the same
 * path and another device's directory do not. Null if it is missing or has no birth time.
 */
export function readDirectoryId(directory: string): string | null {
  const stats = readStats(directory);
  if (!stats || stats.birthtimeNs <= 0n) return null;
  if (stats.birthtimeNs === stats.ctimeNs && !reportsBirthTime(dirname(directory))) return null;
  return `${stats.ino.toString(36)}-${stats.birthtimeNs.toString(36)}`;
}
