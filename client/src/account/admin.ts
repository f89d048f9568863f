// The admin asks the running server, since an embedded database admits only one process.
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { BatonError, hasCode } from "@baton/shared/errors";
import { ADMIN_FILE, AdminAccess } from "@baton/shared/hosting";
import { LIMITS } from "@baton/shared/limits";
import { bodiesIn } from "@baton/shared/wire/frames";
import { PROTOCOL } from "@baton/shared/wire/protocol";
import { iso } from "../sessions/list.ts";
import { Api } from "../sync/api.ts";
import { httpTransport } from "../sync/transport.ts";
import { checkName } from "./join.ts";

function readAccess(dataDir: string): AdminAccess {
  try {
    return AdminAccess.parse(JSON.parse(readFileSync(join(dataDir, ADMIN_FILE), "utf8")));
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    throw new BatonError(
      "failed",
      `No server is running on ${dataDir}. Start one with \`baton serve\`, or name its folder with --data.`,
    );
  }
}

export function adminOf(dataDir: string): Api {
  const access = readAccess(dataDir);
  return new Api(httpTransport(access, {}), Date.now, async () => access.token);
}

export async function createInvite(
  dataDir: string,
  person: string,
  lifeMs: number = LIMITS.inviteLifeMs,
) {
  const name = checkName(person);
  const { code, expiresAt } = await adminOf(dataDir).call("invite", { name, lifeMs });
  return { code, name, expiresAt: iso(expiresAt) };
}

/** Passes a backup on as it comes, and fails unless it was whole. Returns its size. */
export async function streamBackup(
  dataDir: string,
  write: (chunk: Buffer) => unknown,
): Promise<number> {
  const access = readAccess(dataDir);
  let bytes = 0;
  async function* written(answer: AsyncIterable<Buffer>) {
    for await (const chunk of answer) {
      await write(chunk);
      bytes += chunk.length;
      yield chunk;
    }
  }
  const send = httpTransport(access, {}, async (answer) => {
    for await (const _ of bodiesIn(written(answer)));
  });
  const { status } = await send(`/v${PROTOCOL}/backup`, Buffer.alloc(0), access.token);
  if (status === 200) return bytes;
  throw new BatonError(
    "failed",
    `The server made no backup (HTTP ${status}). Its log has the cause.`,
  );
}

/** The file appears only once it is whole and on disk. It holds the server's TLS key, so it is private. */
export async function backUp(dataDir: string, file: string) {
  if (existsSync(file))
    throw new BatonError(
      "failed",
      `${file} exists. Name a new file, so that a good backup is never lost to a bad one.`,
    );
  if (!existsSync(dirname(file)))
    throw new BatonError("failed", `There is no folder ${dirname(file)}. Check the path.`);
  const draft = `${file}.${process.pid}.part`;
  const fd = openSync(draft, "wx", 0o600);
  try {
    const bytes = await streamBackup(dataDir, (chunk) => writeFileSync(fd, chunk));
    fsyncSync(fd);
    renameSync(draft, file);
    return { file, bytes };
  } finally {
    closeSync(fd);
    rmSync(draft, { force: true });
  }
}
