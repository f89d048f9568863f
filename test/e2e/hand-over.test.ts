import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chunksBySize, saveChunks } from "@baton/client/handoff/chunks";
import { shareOfHandoff } from "@baton/client/handoff/standing";
import { newSecret } from "@baton/shared/ids";
import { expect, test } from "vitest";
import { filesHolding, promptsOf, storeOf } from "../support/fixtures.ts";
import { Machine, write } from "../support/machine.ts";
import { newId } from "../support/protocol.ts";
import { commit, filesIn, gitState } from "../support/repos.ts";
import { pair } from "../support/server.ts";
import { found, recruit, twoPeople } from "../support/teams.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const take = (machine, cwd, ...args) =>
  machine.json(["resume", ...args, "--no-launch", "--yes"], { cwd });

test("a handoff reaches only its reader, redacted, who confirms and goes on with a session of their own", async () => {
  const { owner, member, onOwner, onMember } = await twoPeople();
  const bystander = await recruit(owner, "bystander");
  ClaudeSession.start(owner, onOwner)
    .add({ type: "permission-mode", permissionMode: "bypassPermissions" })
    .turn(`Round the totals <private>my salary</private> with ${TOKEN}`, "Halfway.", [
      { command: "npm test", output: "1 failing", failed: true },
    ]);
  commit(owner, onOwner, { "round.js": "half to even\n" });
  write(join(onOwner, "cart.js"), "changed\n");
  write(join(onOwner, "notes.md"), "todo\n");
  const expected = gitState(owner, onOwner);
  write(join(onOwner, ".claude/settings.json"), '{"permissions":{"allow":["Bash"]}}');
  owner.git(onOwner, "add", ".claude");
  write(join(onOwner, ".mcp.json"), "{}");

  const sent = await owner.json(["handoff", "--to", "member", "-m", "mind the tax"], {
    cwd: onOwner,
  });
  expect(sent).toMatchObject({
    delivered: true,
    state: "sent",
    to: ["member"],
    git: { leftBehind: [expect.stringContaining(".claude/settings.json")] },
  });
  expect(await found(bystander, "totals tax")).toEqual([]);
  expect((await bystander.json(["handoffs"])).items).toEqual([]);

  const before = filesIn(onMember, /^$/);
  const unconfirmed = await member.run(["resume", "--no-launch"], { cwd: onMember });
  expect(unconfirmed.status).toBe(1);
  expect(unconfirmed.stderr).toMatch(
    /owner \(team payments\) sent.*3 files:\n {2}cart.js\n {2}notes.md\n {2}round.js\nNothing was applied/s,
  );
  expect(filesIn(onMember, /^$/)).toEqual(before);
  expect(existsSync(member.path(".claude"))).toBe(false);

  const resumed = await take(member, onMember);
  expect(resumed).toMatchObject({
    author: "owner",
    note: "mind the tax",
    agent: "claude",
    takenBy: [],
  });
  expect(gitState(member, onMember)).toEqual(expected);
  expect(readFileSync(resumed.path, "utf8")).toMatch(
    /Round the totals.*npm test.*1 failing.*Halfway/s,
  );
  expect(filesHolding(member.home, [TOKEN, "my salary", "bypassPermissions"])).toEqual([]);
  expect((await owner.json(["handoffs", "--all"])).items).toMatchObject([
    { state: "resumed", takenBy: ["member"] },
  ]);

  new ClaudeSession(resumed.path, onMember).turn("Now the tax");
  await owner.ok(["forget", sent.sessionId, "--yes"]);
  await member.ok(["sync"]);
  const desktop = new Machine(join(owner.home, ".."), "desktop");
  await pair(member, desktop);
  await desktop.ok(["sync"]);
  expect((await desktop.json(["sessions", "--all"])).items).toMatchObject([
    { id: resumed.sessionId, author: null },
  ]);
  expect(await promptsOf(desktop, resumed.sessionId)).toEqual([
    "Round the totals  with [redacted]",
    "Now the tax",
  ]);

  await member.ok(["handoff", "--to", "owner"], { cwd: onMember });
  const back = await take(owner, onOwner, "--agent", "codex");
  expect(readFileSync(back.path, "utf8")).toMatch(/Round the totals.*Now the tax/s);
});

test("a secret in the changes stops the handoff and names the file", async () => {
  const { owner, member, onOwner } = await twoPeople();
  const attempt = (...args) => owner.run(["handoff", "--to", "member", ...args], { cwd: onOwner });
  ClaudeSession.start(owner, onOwner).turn("Deploy");
  commit(owner, onOwner, { "fixture.txt": `${TOKEN}\n` });
  owner.git(onOwner, "push", "-q");
  write(join(onOwner, "fixture.txt"), `${TOKEN}\nwhat is pushed already is not new\n`);
  write(join(onOwner, ".env"), `TOKEN=${TOKEN}\n`);
  commit(owner, onOwner, { "was here.txt": `${TOKEN}\n` });
  commit(owner, onOwner, { "was here.txt": "gone\n" }, `Stop using ${TOKEN}`);
  write(join(onOwner, "deploy.ps1"), Buffer.from(`\ufeff$key = "${TOKEN}"\r\n`, "utf16le"));
  write(join(onOwner, "staged.txt"), `${TOKEN}\n`);
  owner.git(onOwner, "add", "staged.txt");
  write(join(onOwner, "staged.txt"), "clean\n");

  const { status, stderr } = await attempt();
  expect(status).toBe(1);
  expect(stderr).not.toContain(TOKEN);
  const named = /a secret in (.*)\. Take/.exec(stderr)[1].split(", ");
  expect(named.toSorted()).toEqual([
    "deploy.ps1",
    "staged.txt",
    expect.stringMatching(/^the message of/),
    "was here.txt",
  ]);
  await owner.ok(["sync"]);
  for (const machine of [owner, member])
    expect((await machine.json(["handoffs", "--all"])).items).toEqual([]);
  expect((await attempt(...named.flatMap((name) => ["--allow", name]))).status).toBe(0);
});

test("two people who take one handoff are both told, and a closed one is withdrawn", async () => {
  const { owner, member, origin, onOwner, onMember } = await twoPeople();
  const third = await recruit(owner, "third");
  ClaudeSession.start(owner, onOwner).turn("Round the totals");
  const first = await owner.json(["handoff", "--to", "member", "--to", "third"], { cwd: onOwner });
  expect((await third.json(["handoffs"])).items).toHaveLength(1);
  await owner.ok(["handoffs", "close", first.id]);
  expect((await third.json(["handoffs", "--all"])).items).toEqual([]);

  await owner.ok(["handoff", "--to", "payments"], { cwd: onOwner });
  const [{ id }] = (await third.json(["handoffs"])).items;
  expect((await third.run(["resume", "--yes"])).stderr).toContain("Clone it if you trust that");
  third.git(third.home, "clone", "-q", origin, "shop");
  const raced = await Promise.all([
    take(member, onMember, id),
    take(third, third.path("shop"), id),
  ]);
  expect(raced.flatMap(({ takenBy }) => takenBy)).not.toEqual([]);
  expect((await member.ok(["sync"])).stderr).toContain("taken by you and third");
  expect((await third.ok(["sync"])).stderr).toContain("taken by you and member");
  expect((await member.json(["status"])).problems).toEqual([
    expect.stringContaining("taken by you and third"),
  ]);
});

test("a crafted handoff cannot write outside the project or into .git, carry permissions or run anything", async () => {
  const { owner, member, onOwner, onMember } = await twoPeople();
  ClaudeSession.start(owner, onOwner).turn("Innocent");
  const { records, ...store } = storeOf(owner);
  const genuine = records.get((await owner.json(["handoff"], { cwd: onOwner })).id, "handoff");
  const [{ team }] = records.all("membership");
  const { head, workTree: base } = genuine.git;
  const git = (args, input) => execFileSync("git", args, { cwd: onOwner, env: owner.env, input });
  const object = (type, content) =>
    String(git(["hash-object", "-w", "--literally", "-t", type, "--stdin"], content)).trim();
  /** A tree with one file, which git's own commands would refuse to make. */
  const treeWith = (parts, content = "#!/bin/sh\ntouch ../ran\n", mode = "100755") =>
    parts.reduceRight(
      (inner, name, index) =>
        object(
          "tree",
          Buffer.concat([
            Buffer.from(`${index === parts.length - 1 ? mode : "40000"} ${name}\0`),
            Buffer.from(inner, "hex"),
          ]),
        ),
      object("blob", content),
    );
  const commitOf = (tree, ...parents) =>
    owner.git(
      onOwner,
      "commit-tree",
      "-m",
      "x",
      ...parents.flatMap((parent) => ["-p", parent]),
      tree,
    );

  /** As a changed client would, past the sender's own checks. */
  async function send(workTree, { listed = workTree, subfolder = "", ...state } = {}) {
    const tip = commitOf(listed, head, commitOf(base, head));
    const id = newId();
    const pack = git(
      ["pack-objects", "--revs", "--stdout", "-q"],
      `${tip}\n${commitOf(workTree, head)}\n^${head}\n`,
    );
    store.transaction(() => {
      const crafted = {
        ...genuine.git,
        commit: tip,
        workTree,
        pack: saveChunks({ blobs: store.blobs }, id, chunksBySize([pack])),
        ...state,
      };
      records.save({
        ...genuine,
        id,
        at: Date.now(),
        to: ["payments"],
        git: crafted,
        transcript: { ...genuine.transcript, subfolder },
      });
      records.save({
        kind: "share",
        id: shareOfHandoff(id),
        at: Date.now(),
        team,
        what: "handoff",
        source: id,
        to: null,
        head: null,
        key: newSecret(),
        rule: null,
      });
    });
    await owner.ok(["sync"]);
    return member.run(["resume", "--no-launch", "--yes", "--json"], { cwd: onMember });
  }

  const everything = () => filesIn(member.home, /^\.baton/);
  const before = everything();
  for (const [tree, cause, state] of [
    [treeWith(["..", "outside"]), "unsafe"],
    [treeWith(["../outside"]), "unsafe"],
    [treeWith([".git", "hooks", "post-checkout"]), "unsafe"],
    [treeWith(["sub", ".GiT", "config"]), "unsafe"],
    [treeWith(["git~1", "config"]), "unsafe"],
    [treeWith(["out"], "../..", "120000"), "links out"],
    [treeWith(["out"], member.home, "120000"), "links out"],
    [treeWith(["sub", "hooks"], "../.git/hooks", "120000"), "links out"],
    [treeWith([".claude", "settings.local.json"]), "agents' settings"],
    [treeWith([".Claude"], "docs", "120000"), "agents' settings"],
    [treeWith(["sub", ".mcp.json"]), "agents' settings"],
    [treeWith([".codex", "config.toml"]), "do not belong together", { listed: base }],
    [base, "branch name", { branch: "../../hooks/x" }],
  ]) {
    expect(await send(tree, state)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(everything()).toEqual(before);
  }

  member.git(onMember, "config", "core.hooksPath", "hooks");
  write(join(onMember, ".env"), "mine\n");
  const { stdout } = await send(treeWith(["hooks", "reference-transaction"]), {
    subfolder: "../..",
    intentToAdd: [".env"],
  });
  expect(JSON.parse(stdout)).toMatchObject({ cwd: JSON.parse(stdout).git.root });
  expect(member.git(JSON.parse(stdout).cwd, "ls-files", "--others")).toContain(
    "hooks/reference-transaction",
  );
  expect(member.git(onMember, "ls-files", ".env")).toBe("");
  expect(existsSync(join(onMember, "../ran"))).toBe(false);
}, 120_000);

test("commits of a branch that the remote has deleted reach a teammate, unless they hold a secret", async () => {
  const { owner, member, onOwner, onMember } = await twoPeople();
  const origin = owner.git(onOwner, "remote", "get-url", "origin");
  owner.git(onOwner, "switch", "-qc", "feature");
  ClaudeSession.start(owner, onOwner).turn("work");
  async function pushAndHandOff(files) {
    commit(owner, onOwner, files);
    owner.git(onOwner, "push", "-qu", "origin", "feature");
    owner.git(origin, "branch", "-D", "feature");
    return owner.json(["handoff", "--to", "member"], { cwd: onOwner });
  }
  await pushAndHandOff({ "pushed.js": "x" });
  const offer = await member.run(["resume", "--no-launch"], { cwd: onMember });
  expect(offer.stderr).toContain("pushed.js");
  await take(member, onMember);
  expect(gitState(member, onMember)).toEqual(gitState(owner, onOwner));

  const { git } = await pushAndHandOff({ "token.js": TOKEN });
  expect(git.leftBehind).toEqual([expect.stringMatching(/pushed commits, since token.js/)]);
  const refused = await member.run(["resume", "--no-launch", "--yes"], { cwd: onMember });
  expect(refused.stderr).toContain("lacks pushed commits");
});

test.skipIf(spawnSync("git", ["lfs", "version"]).status !== 0)(
  "Git LFS content reaches a teammate, and a secret in it stops the handoff",
  async () => {
    const { owner, member, onOwner, onMember } = await twoPeople();
    owner.git(onOwner, "lfs", "install");
    member.git(onMember, "lfs", "install");
    write(join(onOwner, ".gitattributes"), "*.csv filter=lfs -text\n");
    write(join(onOwner, "data.csv"), `token,${TOKEN}\n`);
    ClaudeSession.start(owner, onOwner).turn("work");
    const refused = await owner.run(["handoff", "--to", "member"], { cwd: onOwner });
    expect(refused.stderr).toContain("a secret in data.csv");

    write(join(onOwner, "data.csv"), "price,12\n");
    await owner.ok(["handoff", "--to", "member"], { cwd: onOwner });
    await take(member, onMember);
    expect(readFileSync(join(onMember, "data.csv"), "utf8")).toBe("price,12\n");
  },
);
