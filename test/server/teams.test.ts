import { randomInt } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { adminOf, backUp } from "@baton/client/account/admin";
import { listDevices, revokeDevice } from "@baton/client/account/devices";
import { join as joinServer } from "@baton/client/account/join";
import { connect } from "@baton/client/account/link";
import { projectHere } from "@baton/client/git/here";
import { createHandoff } from "@baton/client/handoff/create";
import { unwrap } from "@baton/client/keys/keyring";
import { remember } from "@baton/client/memory/observations";
import { sync } from "@baton/client/sync/pass";
import { openTeam } from "@baton/client/teams/link";
import {
  createTeam,
  inviteToTeam,
  joinTeam,
  listTeams,
  removeFromTeam,
} from "@baton/client/teams/manage";
import { membershipsOf } from "@baton/client/teams/memberships";
import {
  cargoSealer,
  groupOfShare,
  openItem,
  ownedBy,
  sealItem,
} from "@baton/client/teams/sealing";
import { share, shareProject, withdraw } from "@baton/client/teams/share";
import { restoreBackup, startServer } from "@baton/server/server";
import { LIMITS } from "@baton/shared/limits";
import { parseCode } from "@baton/shared/trust/codes";
import { expect, inject, onTestFinished, test } from "vitest";
import { newDatabase, openDevice, pairWith } from "../support/in-process.ts";
import { codeOf, envelope, newId } from "../support/protocol.ts";
import { inProcessWorld, textsOn } from "../support/teams.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const linkOf = async (baton) =>
  openTeam(baton, await connect(baton), membershipsOf(baton.store)[0]);
const laneOf = async ({ api, digest }, lane) =>
  (await api.call("pull", { digest, lane, cursor: null, receipts: [] })).envelopes;
const namesIn = async (baton) =>
  (await listTeams(baton)).items.flatMap(({ members }) =>
    members.map(({ name, role }) => `${name} ${role}`),
  );

async function shareText(baton, text) {
  const { id } = await remember(baton, { text });
  await share(baton, id, {});
  return id;
}

test("whoever is shut out cannot read what follows, even with the server's data", async () => {
  const world = await inProcessWorld();
  const { owner, member } = await world.team();
  const admin = adminOf(world.dataDir);
  async function deviceOfMember(name) {
    const device = openDevice(world.folder, name);
    await pairWith(member, device);
    await sync(device);
    return device;
  }
  const ways = {
    removed: [() => world.teammate(owner, "removed"), () => removeFromTeam(owner, "removed")],
    offboarded: [
      () => world.teammate(owner, "offboarded"),
      () => admin.call("offboard", { person: "offboarded" }),
    ],
    stolen: [() => deviceOfMember("stolen"), () => revokeDevice(member, "stolen")],
    barred: [
      () => deviceOfMember("barred"),
      () => admin.call("revoke", { person: "member", device: "barred" }).then(() => sync(member)),
    ],
  };
  for (const [name, [letIn, shutOut]] of Object.entries(ways)) {
    const outsider = await linkOf(await letIn());
    await shareText(owner, `before ${name}`);
    await shutOut();
    await shareText(owner, `after ${name}`);

    const current = await linkOf(owner);
    const opened = await Promise.all(
      (await laneOf(current, "bulk")).map((sealed) => openItem(outsider, sealed)),
    );
    const texts = opened.map((one) => one?.item?.text);
    expect([texts.includes(`before ${name}`), texts.includes(`after ${name}`)]).toEqual([
      true,
      false,
    ]);
    const later = current.roster.grants.filter(({ keyIds }) =>
      keyIds.some((id) => !outsider.keyring.keys[id]),
    );
    const tries = later.flatMap(({ wrapped }) =>
      outsider.identities.map((identity) => unwrap(wrapped, identity)),
    );
    expect(new Set((await Promise.allSettled(tries)).map(({ status }) => status))).toEqual(
      new Set(["rejected"]),
    );
  }
  await sync(member);
  expect(textsOn(member)).toHaveLength(8);
  expect((await listDevices(member)).filter(({ revoked }) => revoked)).toHaveLength(2);
});

test("a teammate can neither read another's handoff, nor forge, change or withdraw a share", async () => {
  const world = await inProcessWorld();
  const { owner, member } = await world.team();
  const reader = await world.teammate(owner, "reader");
  ClaudeSession.start(owner.machine, owner.cwd).turn("For one reader");
  await createHandoff(owner, { to: ["reader"] });
  await shareText(owner, "genuine");

  const [snoop, rightful] = [await linkOf(member), await linkOf(reader)];
  const { item, author } = await openItem(snoop, (await laneOf(snoop, "urgent"))[0]);
  expect(Object.keys(item.key)).toEqual([rightful.self.id]);
  const [blob] = (await snoop.api.call("getBlobs", { ids: [ownedBy(author.id, item.story[0])] }))
    .envelopes;
  const wrapped = item.key[rightful.self.id];
  await expect(unwrap(wrapped, snoop.identity)).rejects.toThrow();
  expect(snoop.sealer.open(blob)).toBeNull();
  expect(
    String(cargoSealer(await unwrap(wrapped, rightful.identity), author.id).open(blob).content),
  ).toContain("For one reader");

  const genuine = await openItem(snoop, (await laneOf(snoop, "bulk"))[0]);
  const forged = {
    share: genuine.share,
    at: 1,
    version: 2 ** 52,
    item: { ...genuine.item, text: "forged" },
  };
  const push = (lane, sealed) =>
    codeOf(snoop.api.call("push", { digest: snoop.digest, lane, envelopes: [sealed] }));
  const group = groupOfShare(snoop, author.id, genuine.share);
  expect(await push("bulk", await sealItem({ ...snoop, self: author }, forged))).toBe("forbidden");
  expect(
    await push(
      "urgent",
      envelope({ type: "tombstone", lane: "urgent", id: ownedBy(snoop.self.id, newId()), group }),
    ),
  ).toBe("forbidden");
  // Under their own name it is a share of their own, and junk is passed over.
  expect(
    await push("urgent", await sealItem(snoop, { ...forged, item: { type: "withdrawal" } })),
  ).toBe("accepted");
  expect(await push("bulk", envelope({ id: ownedBy(snoop.self.id, newId()) }))).toBe("accepted");
  const claimsToBe = { signKey: author.signKey, sign: (payload) => snoop.identity.sign(payload) };
  expect(
    await openItem(
      rightful,
      await sealItem({ ...snoop, self: author, identity: claimsToBe }, forged),
    ),
  ).toBeNull();
  expect(await sync(reader)).toMatchObject({ error: null });
  expect(textsOn(reader)).toEqual(["genuine"]);
});

test("a project's opt-in sends more than one request can hold", async () => {
  const { owner, member } = await (await inProcessWorld()).team();
  const noise = () =>
    Array.from({ length: 100_000 }, () => String.fromCharCode(randomInt(0x4e00, 0x9fff))).join("");
  for (let n = 0; n < 25; n++) await remember(owner, { text: noise() });
  expect(await shareProject(owner, await projectHere(owner), {}, async () => {})).toMatchObject({
    observations: 25,
    delivered: true,
  });
  await sync(member);
  expect(textsOn(member)).toEqual(textsOn(owner));
});

test("a member's statements cannot do what only the owner or the admin may", async () => {
  const world = await inProcessWorld();
  const { owner, member, team } = await world.team();
  const [{ identity, self, roster }, { api }] = [await linkOf(member), await connect(member)];
  const claims = [
    { type: "transfer", person: self.id },
    ...["removed", "left", "offboarded"].map((reason) => ({
      type: "remove",
      person: roster.owner,
      reason,
    })),
    {
      type: "invite",
      name: "friend",
      signKey: "A".repeat(43),
      wrapKey: "A".repeat(43),
      admission: newId(),
      expiresAt: Date.now() + 1000,
    },
    { type: "join", person: newId(), signKey: "A".repeat(43), wrapKey: "A".repeat(43) },
    { type: "found", team: "mine", person: self.id, name: "member", wrapKey: identity.wrapKey },
  ];
  const statements = await Promise.all(
    claims.map(async (claim) => (await identity.state(team, claim, 1)).jws),
  );
  expect((await api.call("amendRoster", { team, statements })).statements).toHaveLength(
    roster.statements.size,
  );
  expect(await namesIn(owner)).toEqual(["owner owner", "member member"]);
});

test("a team's code works once and expires, and the admin can keep it from making accounts", async () => {
  let aheadMs = 0;
  const world = await inProcessWorld({}, () => Date.now() + aheadMs);
  const { owner } = await world.team();
  const invite = async (from, name) => parseCode((await inviteToTeam(from, name, {})).code);
  const newcomer = (code) => codeOf(joinServer(openDevice(world.folder, "new"), code));
  const code = await invite(owner, "new");
  expect((await Promise.all([newcomer(code), newcomer(code)])).sort()).toEqual([
    "accepted",
    "code_used",
  ]);
  const people = [await world.person("one"), await world.person("two")];
  expect((await Promise.all(people.map((baton) => codeOf(joinTeam(baton, code))))).sort()).toEqual([
    "accepted",
    "code_unknown",
  ]);

  const [cancelled, stale] = [await invite(owner, "cancelled"), await invite(owner, "stale")];
  await removeFromTeam(owner, "cancelled");
  expect(await newcomer(cancelled)).toBe("code_unknown");
  aheadMs = LIMITS.inviteLifeMs + 1000;
  expect([
    await newcomer(stale),
    await codeOf(joinTeam(await world.person("three"), stale)),
  ]).toEqual(["code_expired", "code_expired"]);

  const strict = await inProcessWorld({ adminInvitesOnly: true });
  expect(await newcomer(await invite((await strict.team()).owner, "new"))).toBe("forbidden");
});

test.each(["before the team", "within its life"])(
  "members heal a server that was restored from %s",
  async (when) => {
    const world = await inProcessWorld();
    const file = join(world.folder, "backup");
    const [owner, member, leaver, late] = await Promise.all(
      ["owner", "member", "leaver", "late"].map(world.person),
    );
    const admit = async (baton, name) =>
      joinTeam(baton, parseCode((await inviteToTeam(owner, name, {})).code));
    if (when === "before the team") await backUp(world.dataDir, file);
    await createTeam(owner, "payments");
    await admit(leaver, "leaver");
    const withdrawn = await shareText(owner, "withdrawn");
    if (when === "within its life") await backUp(world.dataDir, file);
    await admit(member, "member");
    await sync(member);
    await removeFromTeam(owner, "leaver");
    await withdraw(owner, withdrawn);
    await shareText(owner, "after the backup");

    await world.close();
    const storage = {
      dataDir: join(world.folder, "restored"),
      databaseUrl: await newDatabase(inject("postgresUrl")),
    };
    await restoreBackup(storage, createReadStream(file));
    const server = await startServer({
      ...storage,
      host: "127.0.0.1",
      port: Number(new URL(world.url).port),
      logLevel: "silent",
    });
    onTestFinished(server.close);
    for (const baton of [member, owner, member, leaver])
      expect(await sync(baton)).toMatchObject({ error: null, sharesWaiting: 0 });
    await admit(late, "late");
    await sync(late);
    expect([textsOn(member), textsOn(late)]).toEqual([["after the backup"], ["after the backup"]]);
    expect(textsOn(leaver)).not.toContain("after the backup");
    expect(await namesIn(late)).toEqual(["owner owner", "member member", "late member"]);
  },
);
