import { join } from "node:path";
import { hasCode } from "@baton/shared/errors";
import type { OpenSession } from "../adapter.ts";
import { entriesOf, objectAt } from "../common/files.ts";
import { asText } from "../common/json.ts";

function isProcessAlive(pid: unknown): boolean {
  try {
    return typeof pid === "number" && pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}

/** Each running Claude Code keeps a `sessions/PID.json`, which a crash leaves behind. */
export function listOpenSessions(home: string): OpenSession[] {
  const directory = join(home, "sessions");
  return entriesOf(directory)
    .filter(({ name }) => /^\d+\.json$/.test(name))
    .flatMap(({ name }) => {
      const { pid, sessionId, status } = objectAt(join(directory, name)) ?? {};
      return isProcessAlive(pid)
        ? [{ nativeId: asText(sessionId), isBusy: status === "busy" }]
        : [];
    });
}
