import { appendFileSync, lstatSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Logger, pino } from "pino";

const MAX_LOG_BYTES = 1024 * 1024;
const BACKUPS = [1, 2];

export const logPath = (folder: string): string => join(folder, "daemon.log");

const statOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Moves the live file to `.1` and `.1` to `.2`, and removes every other numbered generation. */
export function rotate(live: string): void {
  // A folder with a backup's name is somebody else's, so that generation is done without.
  const [newer, older] = BACKUPS.map((n) => `${live}.${n}`).filter(
    (path) => !statOf(path)?.isDirectory(),
  );
  const prefix = `${basename(live)}.`;
  for (const entry of readdirSync(dirname(live), { withFileTypes: true })) {
    const path = join(dirname(live), entry.name);
    const isGeneration =
      entry.name.startsWith(prefix) && /^[0-9]+$/.test(entry.name.slice(prefix.length));
    // Unlinked before anything is renamed, since not every system renames over a file.
    if (isGeneration && !entry.isDirectory() && !(older && path === newer)) rmSync(path);
  }
  if (newer && older && statOf(newer)) renameSync(newer, older);
  if (newer) renameSync(live, newer);
  else rmSync(live);
}

/** JSON lines. They hold counts and causes, never anyone's text. */
export function openLog(path: string, maxBytes = MAX_LOG_BYTES): Logger {
  function write(line: string): void {
    try {
      const size = statOf(path)?.size ?? 0;
      if (size > 0 && size + Buffer.byteLength(line) > maxBytes) rotate(path);
      appendFileSync(path, line, { mode: 0o600 });
    } catch {
      // A full disk costs log lines, and must not stop the syncing that could go on.
    }
  }
  return pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime }, { write });
}
