import { readFileSync, statfsSync, statSync } from "node:fs";
import { messageOf } from "@baton/shared/errors";
import { isJoined } from "../account/link.ts";
import type { Adapter } from "../agents/adapter.ts";
import { ADAPTERS } from "../agents/index.ts";
import type { Baton } from "../baton.ts";
import { refresh } from "../capture/refresh.ts";
import { daemonPid } from "../daemon/control.ts";
import { logPath } from "../daemon/log.ts";
import { endsAtLogout, installedService } from "../daemon/service.ts";
import { requireGitVersion } from "../git/version.ts";
import { batonHome, configPath, type Env } from "../home.ts";
import { notSetUp } from "../setup/setup.ts";
import { syncUrgent } from "../sync/sync.ts";
import { isOnPath } from "../system/programs.ts";
import { count, shellWord, sizeText, someOf } from "../text.ts";
import { networkFilesystemAt } from "./filesystem.ts";

const LOW_SPACE_BYTES = 200_000_000;
const WRONG_CLOCK_MS = 2 * 60_000;

export interface Check {
  name: string;
  /** A note is a choice that may be deliberate. A problem is something broken. */
  state: "ok" | "note" | "problem";
  detail: string;
  fix: string | null;
}

const ok = (name: string, detail: string): Check => ({ name, state: "ok", detail, fix: null });
const note = (name: string, detail: string, fix: string): Check => ({
  name,
  state: "note",
  detail,
  fix,
});
const problem = (name: string, detail: string, fix: string): Check => ({
  name,
  state: "problem",
  detail,
  fix,
});

/** Takes how to open the store, since one that does not open is a finding too. */
export async function diagnose(open: () => Baton, env: Env): Promise<Check[]> {
  const folder = batonHome(env);
  const rebuild = `Move baton.db out of ${folder}, then \`baton join\` again to fetch all that was synced.`;
  let baton: Baton;
  try {
    baton = open();
    const damage = baton.store.check();
    if (damage) return [problem("store", `It is damaged: ${damage}`, rebuild)];
  } catch (error) {
    return [
      problem(
        "store",
        `It does not open: ${messageOf(error)}`,
        `Check the folder's permissions and free space. If it is damaged: ${rebuild}`,
      ),
    ];
  }
  await refresh(baton);
  return [
    checkFolder(folder),
    checkDaemon(baton),
    ...(await checkServer(baton)),
    await requireGitVersion(env).then(
      (version) => ok("git", `Version ${version}.`),
      (error: unknown) =>
        problem("git", `No changes can travel. ${messageOf(error)}`, "Install a current git."),
    ),
    ...checkConfig(baton),
    await checkSetUp(baton),
    ...ADAPTERS.map((adapter) => checkAgent(baton, adapter)),
  ];
}

function checkFolder(folder: string): Check {
  const network = networkFilesystemAt(folder);
  if (network) {
    return problem(
      "store",
      `${folder} is on a network filesystem (${network}), where SQLite's locks cannot be trusted.`,
      "Move it to a local disk, and set BATON_HOME to it.",
    );
  }
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < LOW_SPACE_BYTES)
    return problem(
      "store",
      `Its disk has only ${sizeText(bavail * bsize)} free.`,
      "Free some space.",
    );
  if (process.platform !== "win32" && statSync(folder).mode & 0o077) {
    return problem(
      "store",
      `Other users can look into ${folder}.`,
      `chmod 700 ${shellWord(folder)}`,
    );
  }
  return ok("store", `${folder} is sound.`);
}

function checkDaemon({ store, env }: Baton): Check {
  const pid = daemonPid(store.folder);
  const service = installedService(env);
  if (!service) {
    return note(
      "daemon",
      pid
        ? `Running as process ${pid}, but it will not start again after a restart.`
        : "Not running, so nothing syncs by itself.",
      "baton daemon install",
    );
  }
  const isStale = !readFileSync(
    service,
    process.platform === "win32" ? "utf16le" : "utf8",
  ).includes(process.execPath);
  if (!pid) {
    const cause = isStale
      ? "It names another Node than this one."
      : `See ${logPath(store.folder)}.`;
    return problem(
      "daemon",
      `Its service is installed but not running. ${cause}`,
      "baton daemon install",
    );
  }
  if (endsAtLogout(env))
    return problem("daemon", "Its service ends when you log out.", "loginctl enable-linger");
  return ok("daemon", `Running as a service, process ${pid}.`);
}

async function checkServer(baton: Baton): Promise<Check[]> {
  if (!isJoined(baton))
    return [
      note(
        "server",
        "None, so everything stays on this machine.",
        "`baton up` hosts one, and `baton join CODE` joins one.",
      ),
    ];
  const error = await syncUrgent(baton);
  const { link } = baton.line;
  if (!link)
    return [problem("server", String(error?.message), "When that is put right, run `baton sync`.")];

  const { failed } = baton.store.outbox.counts();
  const offset = link.api.clockOffsetMs;
  const gap = `${count(Math.round(Math.abs(offset) / 60_000), "minute")} ${offset > 0 ? "behind" : "ahead of"} the server's`;
  return [
    failed > 0
      ? problem(
          "server",
          `It refused ${count(failed, "record")}.`,
          "`baton outbox --failed` says why.",
        )
      : ok("server", `${link.account.address.url} answers, and knows this device.`),
    Math.abs(offset) > WRONG_CLOCK_MS
      ? problem(
          "clock",
          `It is ${gap}. Syncing works, but times and ages will be wrong.`,
          "Turn on automatic time on whichever machine is off.",
        )
      : ok("clock", "It agrees with the server's."),
  ];
}

function checkAgent({ store, env }: Baton, adapter: Adapter): Check {
  const { name, label } = adapter;
  const unreadable = store.settings.get("unreadable")?.find(({ agent }) => agent === name);
  if (unreadable)
    return problem(
      name,
      `Cannot read ${unreadable.path}: ${unreadable.reason}`,
      "Check its permissions, or move it away if it is damaged.",
    );
  const own = store.sources.transcripts().filter(({ agent }) => agent === name);
  const homes = new Set([...adapter.homes(env).slice(0, 1), ...own.map(({ home }) => home)]);
  const found = `${count(own.length, "transcript")} in ${someOf([...homes])}.`;
  const [program = name] = adapter.command("");
  if (isOnPath(program, env)) return ok(name, found);
  // Few people have every agent.
  if (own.length === 0) return ok(name, "Not in use here.");
  return note(
    name,
    `${found} \`${program}\` is not on the PATH.`,
    `Install ${label} to resume its sessions in it.`,
  );
}

async function checkSetUp(baton: Baton): Promise<Check> {
  const files = await notSetUp(baton);
  return files.length === 0
    ? ok("setup", "Each installed agent has Baton's tools.")
    : note("setup", `Baton is missing or out of date in ${someOf(files)}.`, "baton setup");
}

function checkConfig({ store, env }: Baton): Check[] {
  const fault = store.settings.get("unreadable")?.find(({ path }) => path === configPath(env));
  return fault
    ? [
        problem(
          "config",
          `${fault.path}, ${fault.reason}`,
          "Until then, only the agents' usual folders are read.",
        ),
      ]
    : [];
}
