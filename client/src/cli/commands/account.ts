import { BatonError, hasCode } from "@baton/shared/errors";
import { type Code, parseCode } from "@baton/shared/trust/codes";
import { isLoopback, serverUrl } from "@baton/shared/wire/address";
import {
  createPairingCode,
  listDevices,
  replaceRecoveryCode,
  revokeDevice,
} from "../../account/devices.ts";
import { join as joinAccount } from "../../account/join.ts";
import { isJoined, requireAccount } from "../../account/link.ts";
import { followServer, moveTo } from "../../account/move.ts";
import { deviceName } from "../../baton.ts";
import { refresh } from "../../capture/refresh.ts";
import { projectsAt } from "../../git/here.ts";
import { downloadBlobs } from "../../sync/blobs.ts";
import { localProjects, setKeptLocal } from "../../sync/kept-local.ts";
import { online } from "../../sync/online.ts";
import { syncUrgent } from "../../sync/sync.ts";
import { joinTeam } from "../../teams/manage.ts";
import { ago, count, shortId, sizeText, someOf } from "../../text.ts";
import { type Context, readInput } from "../context.ts";
import { table } from "../terminal.ts";

const MAX_CODE_BYTES = 10_000;

export const recoveryLines = (code: string) => [
  "Keep this recovery code somewhere safe. If every device is lost, `baton join` with it brings",
  "everything back, and nothing else can. Whoever has it can read your work.",
  "",
  `  ${code}`,
];

/** Settles what stays on this machine, before anything can be uploaded. */
export async function chooseProjects(
  { baton, terminal }: Context,
  folders: string[] | undefined,
  mayAsk: boolean,
) {
  const keep = await projectsAt(baton, folders);
  if (mayAsk && !folders && terminal.isInteractive) {
    await refresh(baton);
    const projects = localProjects(baton.store);
    const label = ({ project, sessions, bytes }: (typeof projects)[number]) =>
      `${project.name || "(no folder)"}: ${count(sessions, "session")}, ${sizeText(bytes)}  ${project.folder}`;
    const question =
      "These projects will sync, encrypted. Untick any that should stay on this machine.";
    if (projects.length > 0)
      keep.push(
        ...(await terminal.untick(question, projects, label)).map(({ project }) => project),
      );
  }
  setKeptLocal(baton.store, { keep });
}

export async function confirmSwitch({ baton, terminal }: Context): Promise<void> {
  const current = baton.store.settings.get("account")?.address.url;
  if (!current) return;
  const situation = `This device already belongs to an account at ${current}.`;
  if (
    !(await terminal.confirm(
      `${situation} Leave it, and bring everything here to the new one?`,
      false,
    ))
  ) {
    throw new BatonError(
      "failed",
      `${situation} To leave it and bring its history along, repeat with --yes.`,
    );
  }
  // What was never fetched from the old server could not be brought along later.
  await online(baton, (link) => downloadBlobs(baton, link));
}

export async function join(
  context: Context,
  given: string | undefined,
  flags: { name?: string; url?: string; keepLocal?: string[] },
) {
  const { baton, terminal } = context;
  const asked = () =>
    given === undefined && terminal.isInteractive
      ? terminal.secret("Paste the code")
      : readInput("-", MAX_CODE_BYTES);
  const code = parseCode(given === undefined || given === "-" ? String(await asked()) : given);

  if (code.kind === "team" && isJoined(baton) && (await joinedOnOwnServer(context, code))) return;
  if (code.space !== null && code.space === baton.store.settings.get("account")?.space) {
    const address = { url: serverUrl(flags.url ?? code.url), pin: code.pin };
    // A revoked device goes on to enrol anew.
    if (
      await moveTo(baton, address).catch((error: unknown) =>
        hasCode(error, "revoked") ? false : Promise.reject(error),
      )
    ) {
      const already = {
        device: deviceName(baton),
        server: address.url,
        code: null,
        recoveryCode: null,
      };
      return terminal.report(
        already,
        ({ server }) => `This device is already in that account, and reaches it at ${server}.`,
      );
    }
  } else await confirmSwitch(context);

  await chooseProjects(context, flags.keepLocal, true);
  const joined = await joinAccount(baton, code, flags);
  // The account stands even if the team's part fails, so its recovery code is shown either way.
  const [inTeam] = code.kind === "team" ? await Promise.allSettled([joinTeam(baton, code)]) : [];
  const team = inTeam?.status === "fulfilled" ? inTeam.value : null;
  terminal.report(
    { ...joined, team, code: joined.recoveryCode },
    ({ device, server, recoveryCode }) => [
      `Joined ${server} as ${device}.`,
      team && joinedLine(team),
      ...(recoveryCode ? ["", ...recoveryLines(recoveryCode), ""] : []),
      recoveryCode
        ? "Next: `baton setup` connects your agents and keeps this machine synced, and `baton pair` adds your next one."
        : "Next: `baton resume` picks up your work, and `baton setup` connects your agents and keeps this machine synced.",
      code.kind === "recovery" &&
        "If a device was lost or stolen, shut it out with `baton devices revoke NAME`.",
    ],
  );
  if (inTeam?.status === "rejected") throw inTeam.reason;
  await syncUrgent(baton);
}

/** False if the code is for another server, or this account is closed, so that it takes a new account. */
async function joinedOnOwnServer({ baton, terminal }: Context, code: Code): Promise<boolean> {
  const team = await joinTeam(baton, code).catch((error: unknown) => {
    const { url, pin } = requireAccount(baton).address;
    const isSameServer = code.pin ? code.pin === pin : code.url === url;
    if (
      hasCode(error, "revoked") ||
      (!isSameServer && hasCode(error, "code_unknown", "unreachable"))
    )
      return null;
    throw error;
  });
  if (team) terminal.report({ team }, () => joinedLine(team));
  return team !== null;
}

const joinedLine = ({ name, members, already }: Awaited<ReturnType<typeof joinTeam>>) =>
  `${already ? "You are already in" : "Joined"} team ${name}, with ${
    someOf(
      members.filter(({ you }) => !you).map(({ name }) => name),
      10,
    ) || "nobody else"
  }. It gets only what you share.`;

export async function move({ baton, terminal }: Context, url: string, flags: { pin?: string }) {
  terminal.report(
    await followServer(baton, url, flags.pin),
    ({ url }) => `This device now syncs with ${url}.`,
  );
}

export async function pair({ baton, terminal }: Context) {
  terminal.report(await createPairingCode(baton), ({ code, server }) => [
    "Run this on your next machine within 30 minutes. It works once, and that machine will be able",
    "to read everything in your account.",
    "",
    `  baton join ${code}`,
    isLoopback(new URL(server).hostname) &&
      `\nThe server is at ${server}, which only this machine can reach. For another machine, start it with --host 0.0.0.0.`,
  ]);
}

export async function devices({ baton, terminal }: Context) {
  terminal.report({ items: await listDevices(baton), nextCursor: null }, ({ items }) =>
    table([
      ["ID", "NAME", "JOINED", "LAST SYNCED", ""],
      ...items.map(({ id, name, joinedAt, lastSyncedAt, current, revoked }) => [
        shortId(id),
        name,
        ago(joinedAt),
        lastSyncedAt ? ago(lastSyncedAt) : "never",
        revoked ? "revoked" : current ? "this device" : "",
      ]),
    ]),
  );
}

export async function revoke({ baton, terminal }: Context, name: string) {
  terminal.report(await revokeDevice(baton, name), ({ name, already, remaining }) => [
    already
      ? `${name} was already revoked.`
      : `Revoked ${name} and rotated the keys. It keeps what it has, and can read nothing new.`,
    `Still in the account: ${remaining.join(", ")}.`,
  ]);
}

export async function recovery({ baton, terminal }: Context) {
  terminal.report(await replaceRecoveryCode(baton), ({ code }) => [
    ...recoveryLines(code),
    "",
    "Your earlier recovery code no longer works.",
  ]);
}
