import { randomBytes } from "node:crypto";
import {
  chmodSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { twoCheckouts, twoMachines } from "../support/fixtures.ts";
import { handOff, resume } from "../support/handoffs.ts";
import { write } from "../support/machine.ts";
import { commit, filesIn, gitState, initRepo } from "../support/repos.ts";
import { ClaudeSession } from "../support/transcripts.ts";

async function withWorkOnA() {
  const world = await twoCheckouts();
  commit(world.a, world.onA, { "price.js": "unpushed\n" });
  write(join(world.onA, "cart.js"), "changed on A\n");
  return world;
}

describe("B's checkout", () => {
  test("is untouched when dirty: the work arrives in a worktree, which later handoffs reuse", async () => {
    const { a, b, onA, onB } = await withWorkOnA();
    write(join(onB, "cart.js"), "changed on B\n");
    write(join(onB, ".env"), "KEY=1\n");
    const before = gitState(b, onB);
    const { id } = await handOff(a, onA);

    const { stdout } = await b.ok(["resume", "--no-launch"], { cwd: onB });
    const worktree = `${onB}-baton-${id.slice(0, 8)}`;
    expect(stdout).toContain(
      `untouched, because it has other uncommitted work.\nRestored in a new worktree, ${worktree}\n`,
    );
    expect(stdout).toContain("lacks your ignored files: .env");
    expect(gitState(b, worktree)).toEqual(gitState(a, onA));

    commit(a, onA, { "more.js": "later\n" });
    await a.ok(["handoff"], { cwd: onA });
    expect((await resume(b, onB)).cwd).toBe(worktree);
    expect(gitState(b, worktree)).toEqual(gitState(a, onA));
    expect(gitState(b, onB)).toEqual(before);
  });

  test("switches branch when clean, and keeps the branch it was on", async () => {
    const { a, b, onA, onB } = await withWorkOnA();
    b.git(onB, "switch", "-qc", "other");
    const own = commit(b, onB, { "other.js": "B's\n" });
    await handOff(a, onA);
    expect((await resume(b, onB)).git).toMatchObject({ how: "in-place", root: onB });
    expect(gitState(b, onB)).toEqual(gitState(a, onA));
    expect([b.git(onB, "branch", "--show-current"), b.git(onB, "rev-parse", "other")]).toEqual([
      "main",
      own,
    ]);
  });

  test("fetches the pushed commits when it is behind, or says why it cannot", async () => {
    const { a, b, onA, onB, origin } = await withWorkOnA();
    // More than the recent commits of main, which travel with the handoff.
    for (let n = 0; n < 21; n++) a.git(onA, "commit", "-q", "--allow-empty", "-m", "Pushed");
    a.git(onA, "push", "-q");
    commit(a, onA, { "more.js": "unpushed\n" });
    await handOff(a, onA);
    const before = gitState(b, onB);

    renameSync(origin, `${origin}-gone`);
    const refused = await b.run(["resume", "--no-launch"], { cwd: onB });
    expect([refused.status, refused.stderr]).toEqual([
      1,
      expect.stringContaining("lacks pushed commits"),
    ]);
    expect(gitState(b, onB)).toEqual(before);

    renameSync(`${origin}-gone`, origin);
    await resume(b, onB);
    expect(gitState(b, onB)).toEqual(gitState(a, onA));
  });

  test("keeps commits of its own on the same branch", async () => {
    const { a, b, onA, onB } = await withWorkOnA();
    const own = commit(b, onB, { "own.js": "B's\n" });
    await handOff(a, onA);
    const { cwd, git } = await resume(b, onB);
    expect(git).toMatchObject({
      how: "worktree",
      reason: "its branch main has commits that the handoff lacks",
    });
    expect(b.git(onB, "rev-parse", "main")).toBe(own);
    expect(gitState(b, cwd)).toEqual(gitState(a, onA));
  });

  test.each([
    ["file", ".env", ".env"],
    ["file where a folder comes", ".env", ".env/inner"],
    ["folder where a file comes", ".env/inner", ".env"],
  ])("keeps an ignored %s", async (_, ignoredOnB, addedOnA) => {
    const { a, b, onA, onB } = await twoCheckouts();
    write(join(onA, ".gitignore"), "");
    write(join(onA, addedOnA), "A's\n");
    write(join(onB, ignoredOnB), "B's secret\n");
    await handOff(a, onA);
    const { cwd } = await resume(b, onB);
    expect(readFileSync(join(onB, ignoredOnB), "utf8")).toBe("B's secret\n");
    expect(gitState(b, cwd)).toEqual(gitState(a, onA));
  });

  test.each(["--assume-unchanged", "--skip-worktree"])(
    "keeps an edit that %s hides",
    async (flag) => {
      const { a, b, onA, onB } = await withWorkOnA();
      b.git(onB, "update-index", flag, "cart.js");
      write(join(onB, "cart.js"), "B's local setting\n");
      await handOff(a, onA);
      const { cwd } = await resume(b, onB);
      expect(readFileSync(join(onB, "cart.js"), "utf8")).toBe("B's local setting\n");
      expect(gitState(b, cwd)).toEqual(gitState(a, onA));
    },
  );

  test("keeps what it did after handing off, when the work comes back", async () => {
    const { a, b, onA, onB } = await withWorkOnA();
    await handOff(a, onA);
    await resume(b, onB);
    write(join(onB, "cart.js"), "B went on\n");
    await b.ok(["handoff"], { cwd: onB });
    write(join(onA, "cart.js"), "so did A\n");
    const { cwd } = await resume(a, onA);
    expect([onA, cwd].map((root) => readFileSync(join(root, "cart.js"), "utf8"))).toEqual([
      "so did A\n",
      "B went on\n",
    ]);
  });
});

describe("the same tree and index arrive", () => {
  test("with binaries, renames, deletions, modes, symlinks and odd names, and A is not written to", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const at = (name) => join(onA, name);
    commit(a, onA, {
      "old.js": "moved\n",
      "gone.js": "x",
      "unstaged-gone.js": "y",
      "run.sh": "z",
      "dir/in.js": "d",
      swap: "file",
      kept: "k",
    });
    a.git(onA, "mv", "old.js", "new.js");
    a.git(onA, "rm", "-q", "gone.js");
    a.git(onA, "rm", "-q", "--cached", "kept");
    rmSync(at("unstaged-gone.js"));
    chmodSync(at("run.sh"), 0o755);
    rmSync(at("dir"), { recursive: true });
    symlinkSync("../nowhere", at("dir"));
    rmSync(at("swap"));
    write(at("swap/now-a-folder"), "s");
    write(at("photo.bin"), randomBytes(2_500_000));
    write(at("cart.js"), "staged\r\n");
    a.git(onA, "add", "cart.js");
    write(at("cart.js"), "staged, then changed\r\n");
    for (const name of ["-rf", "a b\n*.txt", ":(top)x", "日本語.md", "intended.js"])
      write(at(name), name);
    a.git(onA, "add", "-N", "intended.js");
    write(at(".env"), "ignored");

    const before = filesIn(onA, /^$/);
    await handOff(a, onA);
    expect(filesIn(onA, /^$/)).toEqual(before);
    await resume(b, onB);
    rmSync(at(".env"));
    expect(gitState(b, onB)).toEqual(gitState(a, onA));
  });

  test("with a name that is not UTF-8", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    const named = (root) => Buffer.concat([Buffer.from(`${root}/caf`), Buffer.from([0xe9])]);
    writeFileSync(named(onA), "latin1");
    await handOff(a, onA);
    await resume(b, onB);
    expect(readFileSync(named(onB), "utf8")).toBe("latin1");
    for (const root of [onA, onB]) rmSync(named(root));
  });

  test("with a detached HEAD", async () => {
    const { a, b, onA, onB } = await twoCheckouts();
    a.git(onA, "switch", "-q", "--detach");
    commit(a, onA, { "loose.js": "x" });
    write(join(onA, "cart.js"), "y");
    await handOff(a, onA);
    await resume(b, onB);
    expect(gitState(b, onB)).toEqual(gitState(a, onA));
    expect(b.git(onB, "branch", "--show-current")).toBe("");
  });

  test.each([
    ["an empty repository", (b) => [initRepo(b, "elsewhere")]],
    ["a new folder", (b) => [b.home, "--into", "elsewhere"]],
  ])("with no commit yet, in %s", async (_, prepare) => {
    const { a, b } = await twoMachines();
    const onA = initRepo(a, "fresh");
    write(join(onA, "staged.js"), "x");
    a.git(onA, "add", ".");
    write(join(onA, "untracked.js"), "y");
    await handOff(a, onA);
    await resume(b, ...prepare(b));
    expect(gitState(b, b.path("elsewhere"))).toEqual(gitState(a, onA));
  });
});

test("a merge in progress, a dirty submodule and a 2 GB file are named at hand-off time", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const library = initRepo(a, "library");
  commit(a, library, { "lib.js": "1" });
  a.git(onA, "submodule", "add", "-q", library, "vendor");
  a.git(onA, "commit", "-qm", "Vendor");
  a.git(onA, "switch", "-qc", "side");
  commit(a, onA, { "cart.js": "side\n", "merged.js": "m" });
  a.git(onA, "switch", "-q", "main");
  commit(a, onA, { "cart.js": "main\n" });
  expect(() => a.git(onA, "merge", "side")).toThrow();
  write(join(onA, "vendor", "lib.js"), "2");
  truncateSync(write(join(onA, "dump.sql"), ""), 2e9);

  ClaudeSession.start(a, onA).turn("work");
  const { stdout } = await a.ok(["handoff"], { cwd: onA });
  expect(stdout).toContain("Not travelling: the merge in progress");
  expect(stdout).toContain("Not travelling: the changes inside submodule vendor");
  expect(stdout).toContain("Not travelling: dump.sql (2.0 GB)");

  expect((await resume(b, onB)).git.leftBehind).toHaveLength(3);
  expect(readFileSync(join(onB, "cart.js"), "utf8")).toMatch(/<<<<<<<.*main.*side/s);
  expect([existsSync(join(onB, "merged.js")), existsSync(join(onB, "dump.sql"))]).toEqual([
    true,
    false,
  ]);
});
