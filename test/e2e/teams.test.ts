import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { eventually } from "../support/daemon.ts";
import {
  daemonOn,
  filesHolding,
  ownServer,
  promptsOf,
  scratch,
  storeOf,
} from "../support/fixtures.ts";
import { Machine } from "../support/machine.ts";
import { connectMcp } from "../support/mcp.ts";
import { enrol, pair } from "../support/server.ts";
import { found, recruit, twoPeople } from "../support/teams.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const textsFound = async (machine, query) =>
  (await found(machine, query)).map(({ text }) => text).sort();

test("a team gets only what is shared, with its author, and a late joiner gets the past", async () => {
  const { owner, member, onOwner, onMember } = await twoPeople();
  const at = { cwd: onOwner };
  const { id } = await owner.json(["remember", "Rounding is half to even"], at);
  await owner.ok(["remember", "Rounding makes me tired"], at);
  const key = `sk-ant-api03-${"aB3".repeat(30)}`;
  const session = ClaudeSession.start(owner, onOwner).turn(
    `Fix the ledger with ${key}`,
    "The ledger balances.",
  );
  await owner.ok(["sync"]);
  expect(await found(member, "rounding ledger")).toEqual([]);

  expect(await owner.json(["share", id])).toMatchObject({ team: "payments", delivered: true });
  await owner.ok(["share", session.id]);
  expect(await found(member, "rounding")).toMatchObject([
    { text: "Rounding is half to even", author: "owner", team: "payments" },
  ]);
  const [hit] = await found(member, "balances");
  expect(await promptsOf(member, hit.sessionId)).toEqual(["Fix the ledger with [redacted]"]);
  expect((await member.run(["export", hit.sessionId, "--native"])).stderr).toContain(
    "no native bytes",
  );
  expect((await member.run(["share", hit.sessionId])).stderr).toContain("only they can share it");
  expect((await member.ok(["search", "rounding"], { cwd: onMember })).stdout).toContain(
    "shared by owner",
  );

  const hook = await member.ok(["hook"], {
    input: JSON.stringify({ session_id: "new", cwd: onMember, hook_event_name: "SessionStart" }),
  });
  expect(hook.stdout).toContain("shared by owner: Rounding is half to even");
  const mcp = await connectMcp(member, { cwd: onMember });
  onTestFinished(() => mcp.client.close());
  for (const [tool, input] of [
    ["search", { query: "ledger" }],
    ["recent_sessions"],
    ["recent_chat"],
    ["recent_activity"],
  ])
    expect(new Set((await mcp.call(tool, input)).items.map(({ author }) => author))).toEqual(
      new Set(["owner"]),
    );

  session.turn("And the totals?");
  await owner.ok(["share", session.id]);
  const late = await recruit(owner, "late");
  expect(await textsFound(late, "rounding")).toEqual(["Rounding is half to even"]);
  for (const machine of [member, late]) {
    await machine.ok(["sync"]);
    expect(await promptsOf(machine, hit.sessionId)).toHaveLength(2);
  }
  expect(await member.json(["verify"])).toMatchObject({
    ok: true,
    repaired: { recordsOnServer: 0 },
  });
  expect(filesHolding(inject("serverData"), ["half to even", "ledger"])).toEqual([]);
});

test("withdrawing or forgetting erases a share at teammates, from any of its author's devices", async () => {
  const { owner, member } = await twoPeople();
  const desktop = new Machine(join(owner.home, ".."), "desktop");
  await pair(owner, desktop);
  const ids = [];
  for (const text of ["plum withdrawn", "plum forgotten", "plum stays"]) {
    ids.push((await owner.json(["remember", text])).id);
    await owner.ok(["share", ids.at(-1)]);
  }
  await owner.ok(["sync"]);
  expect(await found(member, "plum")).toHaveLength(3);

  await desktop.ok(["sync"]);
  await desktop.ok(["share", ids[0], "--undo"]);
  await desktop.ok(["forget", ids[1], "--yes"]);
  expect(await textsFound(member, "plum")).toEqual(["plum stays"]);
  expect(filesHolding(member.path(".baton"), ["plum withdrawn", "plum forgotten"])).toEqual([]);
  expect(await textsFound(owner, "plum")).toEqual(["plum stays", "plum withdrawn"]);
  expect((await owner.json(["shares"])).items).toMatchObject([{ id: ids[2], delivered: true }]);

  await owner.ok(["share", ids[0]]);
  expect(await textsFound(member, "plum")).toEqual(["plum stays", "plum withdrawn"]);
});

test("a project's opt-in shares its observations live, and no others", async () => {
  const { owner, member, onOwner } = await twoPeople();
  const at = { cwd: onOwner };
  await owner.ok(["remember", "pear before"], at);
  await owner.ok(["remember", "pear elsewhere"]);
  expect(await owner.run(["share", "--project", "."], at)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("1 observation of shop"),
  });
  await owner.ok(["share", "--project", ".", "--yes"], at);

  await Promise.all([daemonOn(owner), daemonOn(member)]);
  const { records } = storeOf(member);
  const texts = () =>
    records
      .newest("observation")
      .map(({ text }) => text)
      .toArray()
      .sort()
      .join();
  const { id } = await owner.json(["remember", "pear after"], at);
  await eventually(() => texts() === "pear after,pear before");
  await owner.ok(["share", id, "--undo"]);
  await owner.ok(["remember", "pear last"], at);
  await eventually(() => texts() === "pear before,pear last");
  await owner.ok(["share", "--project", ".", "--undo"], at);
  await eventually(() => texts() === "");
});

test("only the owner manages the team, ownership passes on, and who is out gets nothing new", async () => {
  const { owner, member } = await twoPeople();
  const third = await recruit(owner, "third");
  const shareFrom = async (machine, text) =>
    machine.ok(["share", (await machine.json(["remember", text])).id]);
  const refusal = async (machine, ...args) => {
    const { status, stderr } = await machine.run(args);
    expect(status).not.toBe(0);
    return stderr;
  };
  await shareFrom(owner, "fig early");
  await third.ok(["sync"]);
  for (const action of ["invite", "remove", "transfer"])
    expect(await refusal(member, "team", action, "third")).toContain("Only owner");
  expect(await refusal(owner, "team", "leave", "--yes")).toContain("team transfer");
  expect(await refusal(owner, "team", "invite", "Member")).toContain("already uses the name");

  await owner.ok(["team", "transfer", "MEMBER"]);
  await member.ok(["team", "remove", "third"]);
  await shareFrom(member, "fig late");
  expect(await textsFound(third, "fig")).toEqual(["fig early"]);
  expect((await third.json(["team", "list"])).items).toEqual([]);
  expect(await textsFound(owner, "fig")).toEqual(["fig early", "fig late"]);

  await owner.ok(["team", "leave", "--yes"]);
  const { code } = await member.json(["team", "invite", "third"]);
  await third.ok(["team", "join", code]);
  expect(await textsFound(third, "fig")).toEqual(["fig early", "fig late"]);
  expect(await refusal(owner, "team", "join", code)).toContain("used or cancelled");
  expect(await refusal(new Machine(scratch(), "stranger"), "join", code)).toContain(
    "used or cancelled",
  );
  expect((await member.json(["team", "list"])).items).toMatchObject([
    { role: "owner", members: [{ name: "member" }, { name: "third" }], invites: [] },
  ]);
});

test("sharing works offline, and the admin's commands offboard and delete a person", async () => {
  const server = await ownServer(scratch());
  const { owner, member } = await twoPeople(server.data);
  const admin = (...args) => member.json(["admin", ...args, "--data", server.data]);
  const { id } = await owner.json(["remember", "kiwi offline"]);
  await server.stop();
  expect(await owner.json(["share", id])).toMatchObject({
    delivered: false,
    reason: expect.stringContaining("Cannot reach"),
  });
  expect(await owner.json(["status"])).toMatchObject({ synced: false });
  await server.start();
  await owner.ok(["sync"]);
  expect(await textsFound(member, "kiwi")).toEqual(["kiwi offline"]);

  await admin("invite", "unwanted");
  expect((await admin("invites")).items).toMatchObject([{ name: "unwanted" }]);
  await admin("invites", "cancel", "unwanted");
  expect((await admin("invites")).items).toEqual([]);
  expect((await admin("devices", "member")).items).toMatchObject([
    { name: "member-laptop", revoked: false },
  ]);
  expect(
    (await member.run(["admin", "offboard", "owner", "--data", server.data])).stderr,
  ).toContain("--yes");
  expect(await admin("offboard", "owner", "--yes")).toMatchObject({
    devices: 1,
    teams: ["payments"],
  });
  expect((await owner.run(["sync"])).stderr).toContain("closed this account");
  expect((await member.json(["team", "list"])).items).toMatchObject([
    { role: "owner", members: [{ name: "member" }] },
  ]);

  await admin("delete", "owner", "--yes");
  expect((await owner.run(["sync"])).stderr).toContain("closed this account");
  expect(await found(await recruit(member, "late"), "kiwi")).toEqual([]);
  expect((await admin("usage")).items.find(({ name }) => name === "payments")).toMatchObject({
    kind: "team",
    bytes: 0,
  });
  expect(
    (await admin("users")).items.map(({ name, state, teams }) => [name, state, ...teams]),
  ).toEqual([
    ["late", "active", "payments"],
    ["member", "active", "payments"],
    ["owner", "deleted"],
  ]);
  const actions = (await admin("audit")).items
    .map(({ actor, action, subject }) => `${actor} ${action} ${subject}`.trim())
    .reverse();
  expect(actions.slice(0, 4)).toEqual([
    "admin invited owner",
    "owner joined the server invited by the admin",
    "owner added a device owner-laptop",
    "owner founded team payments",
  ]);
  expect(actions).toEqual(
    expect.arrayContaining([
      "admin offboarded owner",
      "member removed from team payments owner",
      "admin deleted the data of owner",
    ]),
  );
});

test("someone with an account joins with the same kind of code, and several teams stay apart", async () => {
  const { owner, member } = await twoPeople();
  const other = new Machine(scratch(), "other");
  await enrol(inject("serverData"), other);
  await other.ok(["team", "create", "design"]);
  await owner.ok(["join", (await other.json(["team", "invite", "guest"])).code]);
  const { id } = await owner.json(["remember", "lime"]);
  expect(await owner.run(["share", id])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--team"),
  });
  await owner.ok(["share", id, "--team", "Design"]);
  expect(await found(other, "lime")).toMatchObject([{ author: "guest", team: "design" }]);
  expect(await found(member, "lime")).toEqual([]);
});
