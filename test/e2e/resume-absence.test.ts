import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { twoCheckouts } from "../support/fixtures.ts";
import { handOff, readText, resume } from "../support/handoffs.ts";
import { Machine, write } from "../support/machine.ts";
import { commit, gitState } from "../support/repos.ts";
import { pair } from "../support/server.ts";

const hasProgram = (...command) => spawnSync(command[0], command.slice(1)).status === 0;

/** Hands off the session that is already in `fromRoot`, and resumes it in `toRoot`. */
async function moveWork(from, fromRoot, to, toRoot) {
  const handoff = await from.json(["handoff"], { cwd: fromRoot });
  return { handoff, ...(await resume(to, toRoot)) };
}

async function createPushedFiles(files) {
  const fixture = await twoCheckouts();
  const { a, b, onA, onB } = fixture;
  commit(a, onA, files);
  a.git(onA, "push", "-q");
  b.git(onB, "pull", "-q");
  return fixture;
}

describe("a file that the other machine cannot see", () => {
  test.each([
    ["ignores globally", ({ b }) => b.write(".config/git/ignore", "notes/\n"), "ignores"],
    ["ignores from now on", ({ onB }) => write(join(onB, ".gitignore"), "notes/\n"), "ignores"],
    [
      "has grown past the limit",
      ({ onB }) => truncateSync(join(onB, "notes/plan.md"), 6e7),
      "over the limit",
    ],
  ])("is kept and named when the work comes back: it %s", async (_, hide, cause) => {
    const fixture = await twoCheckouts();
    const { a, b, onA, onB } = fixture;
    write(join(onA, "notes/plan.md"), "A's plan\n");
    write(join(onA, "scratch.txt"), "deleted on B\n");
    await handOff(a, onA);
    await resume(b, onB);
    hide(fixture);
    rmSync(join(onB, "scratch.txt"));

    const back = await moveWork(b, onB, a, onA);
    for (const { git } of [back.handoff, back])
      expect(git.leftBehind).toEqual([expect.stringMatching(`notes/plan.md.*${cause}`)]);
    expect([back.git.how, readText(onA, "notes/plan.md")]).toEqual(["in-place", "A's plan\n"]);
    expect(existsSync(join(onA, "scratch.txt"))).toBe(false);
    write(join(onA, "cart.js"), "once more\n");
    expect((await moveWork(a, onA, b, onB)).git.how).toBe("in-place");
  });

  test("is kept through a third machine that never had it, and later edits and its deletion travel", async () => {
    const { folder, a, b, onA, onB, origin } = await twoCheckouts();
    const c = new Machine(folder, "third");
    await pair(a, c);
    const onC = c.path("shop");
    c.git(c.home, "clone", "-q", origin, onC);
    b.write(".config/git/ignore", "plan.md\n");
    write(join(onA, "plan.md"), "one\n");
    await handOff(a, onA);
    await resume(b, onB);
    await moveWork(b, onB, c, onC);
    write(join(onC, "cart.js"), "from C\n");
    await moveWork(c, onC, a, onA);
    expect([readText(onA, "plan.md"), readText(onA, "cart.js")]).toEqual(["one\n", "from C\n"]);

    write(join(onA, "plan.md"), "two\n");
    await moveWork(a, onA, b, onB);
    await resume(c, onC, (await a.json(["handoff"], { cwd: onA })).id);
    expect([readText(onB, "plan.md"), readText(onC, "plan.md")]).toEqual(["two\n", "two\n"]);
    rmSync(join(onC, "plan.md"));
    await moveWork(c, onC, a, onA);
    expect(existsSync(join(onA, "plan.md"))).toBe(false);
  });

  test("is kept when it is untracked and ignored there in one step", async () => {
    const { a, b, onA, onB } = await createPushedFiles({ "local.json": "settings\n" });
    await handOff(a, onA);
    await resume(b, onB);
    b.git(onB, "rm", "-q", "--cached", "local.json");
    commit(b, onB, { ".gitignore": "local.json\n" });
    await moveWork(b, onB, a, onA);
    expect(gitState(a, onA)).toEqual(gitState(b, onB));
  });
});

test("changes outside a sparse cone arrive and come back, and the rest stays out", async () => {
  const files = {
    "x/a": "1\n",
    "y/edited": "1\n",
    "y/deleted": "1\n",
    "y/staged": "1\n",
    "y/same": "1\n",
  };
  const { a, b, onA, onB } = await createPushedFiles(files);
  b.git(onB, "sparse-checkout", "init", "--cone");
  b.git(onB, "sparse-checkout", "set", "x");
  commit(a, onA, { "y/committed": "1\n" });
  for (const path of ["x/a", "y/edited", "y/new", "y/staged"]) write(join(onA, path), "2\n");
  a.git(onA, "add", "y/staged");
  rmSync(join(onA, "y/deleted"));
  const before = gitState(a, onA);
  await handOff(a, onA);
  await resume(b, onB);
  const onDesktop = gitState(b, onB);
  expect([onDesktop.index, onDesktop.changes]).toEqual([before.index, before.changes]);
  expect(
    Object.keys(onDesktop.files)
      .filter((path) => path.startsWith("y/"))
      .sort(),
  ).toEqual(["y/edited", "y/new"]);
  await moveWork(b, onB, a, onA);
  expect(gitState(a, onA)).toEqual(before);
});

test("edits that git status hides are named at both ends, and survive the way back", async () => {
  const { a, b, onA, onB } = await createPushedFiles({ "one.ini": "1\n", "two.ini": "1\n" });
  a.git(onA, "update-index", "--assume-unchanged", "one.ini");
  a.git(onA, "update-index", "--skip-worktree", "two.ini");
  for (const path of ["one.ini", "two.ini"]) write(join(onA, path), "local\n");
  for (const { git } of [await handOff(a, onA), await resume(b, onB)])
    expect(git.leftBehind).toEqual([expect.stringMatching(/one.ini, two.ini.*hides/)]);
  write(join(onB, "cart.js"), "from B\n");
  expect((await moveWork(b, onB, a, onA)).git.how).toBe("in-place");
  expect([readText(onA, "one.ini"), readText(onA, "two.ini")]).toEqual(["local\n", "local\n"]);
  expect(a.git(onA, "ls-files", "-v", "*.ini")).toBe("h one.ini\nS two.ini");
});

describe("one bad file does not fail the handoff", () => {
  const dropPrivileges = [
    "setpriv",
    "--bounding-set=-dac_override,-dac_read_search",
    "--inh-caps=-all",
  ];
  const isRoot = process.getuid?.() === 0;

  test.skipIf(isRoot && !hasProgram(...dropPrivileges, "true"))(
    "if it cannot be read",
    async () => {
      const { a, b, onA, onB } = await createPushedFiles({ "locked/in.js": "1\n" });
      if (isRoot) a.command = [...dropPrivileges, ...a.command];
      for (const path of ["cart.js", "secret.txt", "good.txt"]) write(join(onA, path), "changed\n");
      for (const path of ["cart.js", "secret.txt", "locked"]) chmodSync(join(onA, path), 0);
      const { git } = await handOff(a, onA).finally(() => chmodSync(join(onA, "locked"), 0o755));
      for (const path of ["cart.js", "secret.txt", "locked"])
        expect(git.leftBehind.join()).toContain(path);
      await resume(b, onB);
      expect(b.git(onB, "status", "--short")).toBe("?? good.txt");
    },
  );

  test("if its filter fails, git refuses its name, or it is a FIFO", async () => {
    const { a, b, onA, onB } = await createPushedFiles({ "data.bin": "1\n" });
    write(join(onA, ".git/info/attributes"), "*.bin filter=broken\n");
    a.git(onA, "config", "filter.broken.clean", "false");
    a.git(onA, "config", "filter.broken.required", "true");
    for (const path of ["data.bin", "git~1", "good.txt"]) write(join(onA, path), "2\n");
    rmSync(join(onA, "cart.js"));
    spawnSync("mkfifo", [join(onA, "cart.js")]);
    const { git } = await handOff(a, onA);
    for (const path of ["cart.js", "data.bin", "git~1"])
      expect(git.leftBehind.join()).toContain(path);
    await resume(b, onB);
    expect(b.git(onB, "status", "--short")).toBe("?? good.txt");
  });
});

describe.skipIf(!hasProgram("git", "lfs", "version"))("Git LFS content", () => {
  async function createLfsProject() {
    const fixture = await createPushedFiles({ ".gitattributes": "*.png filter=lfs -text\n" });
    fixture.a.git(fixture.onA, "lfs", "install");
    return fixture;
  }

  test("travels for unpushed commits and uncommitted files, and is named if over the limit", async () => {
    const { a, b, onA, onB } = await createLfsProject();
    b.git(onB, "lfs", "install");
    const [committed, changed] = [randomBytes(3000), randomBytes(3000)];
    commit(a, onA, { "logo.png": committed, "huge.png": Buffer.alloc(50_000_001) });
    write(join(onA, "logo.png"), changed);
    expect((await handOff(a, onA)).git.leftBehind).toEqual([
      expect.stringContaining("LFS content of huge.png"),
    ]);

    const { notices } = await resume(b, onB);
    expect(notices).toEqual([expect.stringMatching(/LFS pointer.*: huge.png\./)]);
    expect(readFileSync(join(onB, "logo.png"))).toEqual(changed);
    b.git(onB, "restore", "logo.png");
    expect(readFileSync(join(onB, "logo.png"))).toEqual(committed);
  });

  test("is named on a machine without LFS, and is whole when the work comes back", async () => {
    const { a, b, onA, onB } = await createLfsProject();
    write(join(onA, "logo.png"), "pixels");
    await handOff(a, onA);
    expect((await resume(b, onB)).notices).toEqual([
      expect.stringMatching(/LFS pointer.*logo.png/),
    ]);
    await moveWork(b, onB, a, onA);
    expect(readText(onA, "logo.png")).toBe("pixels");
  });
});

test.each([
  ["deleted the branch", "feature", (git) => git("branch", "-D", "feature")],
  ["rewound main", "main", (git) => git("update-ref", "refs/heads/main", "main~1")],
])("pushed commits arrive although the remote has %s", async (_, branch, changeRemote) => {
  const { a, b, onA, onB, origin } = await twoCheckouts();
  a.git(onA, "switch", "-qC", branch);
  commit(a, onA, { "pushed.js": "x" });
  a.git(onA, "push", "-qu", "origin", branch);
  await handOff(a, onA);
  changeRemote((...args) => a.git(origin, ...args));
  await resume(b, onB);
  expect(gitState(b, onB)).toEqual(gitState(a, onA));
});

describe("an untouched checkout is not called dirty", () => {
  test.each([
    ["core.autocrlf", "true"],
    ["core.autocrlf", "input"],
    ["core.fileMode", "false"],
  ])("with %s=%s, and its files go back as they came", async (key, value) => {
    const { a, b, onA, onB } = await twoCheckouts();
    b.git(onB, "config", key, value);
    const files = {
      "dos.txt": "1\r\n",
      "mixed.txt": "1\r\n2\n",
      "unix.txt": "1\n",
      "cart.js": "1\r\n",
    };
    for (const [path, content] of Object.entries(files)) write(join(onA, path), content);
    chmodSync(join(onA, "unix.txt"), 0o755);
    await handOff(a, onA);
    await resume(b, onB);
    write(join(onA, "later.txt"), "x");
    expect((await moveWork(a, onA, b, onB)).git.how).toBe("in-place");
    const before = gitState(a, onA);
    await moveWork(b, onB, a, onA);
    expect(gitState(a, onA)).toEqual(before);
  });

  test("when git itself lists a file whose committed line endings break the rules", async () => {
    const { a, b, onA, onB } = await createPushedFiles({ "dos.txt": "1\r\n" });
    write(join(onB, ".git/info/attributes"), "*.txt text\n");
    write(join(onB, "dos.txt"), "1\r\n");
    expect(b.git(onB, "status", "--short")).toBe(" M dos.txt");
    write(join(onA, "cart.js"), "from A\n");
    await handOff(a, onA);
    expect((await resume(b, onB)).git.how).toBe("in-place");
  });
});
