import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { twoCheckouts } from "../support/fixtures.ts";
import { handOff, readText, resume } from "../support/handoffs.ts";
import { finished, write } from "../support/machine.ts";
import { commit, gitState, initRepo, readRepositoryState } from "../support/repos.ts";
import { ClaudeSession } from "../support/transcripts.ts";

/** A handoff on another branch, with a commit and staged, unstaged, untracked and deleted files. */
async function createHandedOffWork() {
  const fixture = await twoCheckouts();
  const { a, onA } = fixture;
  a.git(onA, "switch", "-qc", "feature/vouchers");
  commit(a, onA, { "price.js": "unpushed\n" });
  write(join(onA, "cart.js"), "staged\n");
  a.git(onA, "add", "cart.js");
  write(join(onA, "cart.js"), "unstaged\n");
  write(join(onA, "notes", "plan.md"), "untracked\n");
  rmSync(join(onA, "README.md"));
  return { ...fixture, handoff: await handOff(a, onA) };
}

/** Runs `script` while refs are updated, which is after the files and the index have been. */
function installRefHook(root, script) {
  const path = join(root, ".git", "hooks", "reference-transaction");
  chmodSync(write(path, `#!/bin/sh\ngrep -q refs/baton || exit 0\n${script}\n`), 0o755);
  return () => rmSync(path);
}

async function resumeUntilSignal(machine, root, signal) {
  const pidPath = machine.path("pid");
  const removeHook = installRefHook(
    root,
    `[ "$1" = committed ] || exit 0; kill -s ${signal} "$(cat '${pidPath}')"`,
  );
  const temporaryDirectory = machine.path("tmp");
  mkdirSync(temporaryDirectory, { recursive: true });
  const child = machine.start(["resume", "--no-launch"], {
    cwd: root,
    env: { TMPDIR: temporaryDirectory },
  });
  write(pidPath, String(child.pid));
  const result = await finished(child);
  removeHook();
  return { ...result, temporaryDirectory };
}

describe("resume --dry-run", () => {
  test("prints the branch and files that would change, and changes nothing", async () => {
    const { b, onB } = await createHandedOffWork();
    const before = readRepositoryState(b, onB);
    const { stdout } = await b.ok(["resume", "--dry-run"], { cwd: onB });
    expect(stdout).toMatch(/feature\/vouchers at \w+, 3 uncommitted files/);
    expect(stdout).toContain(`Would be restored in ${onB}`);
    expect(stdout).toContain(
      "deleted   README.md\n  modified  cart.js\n  added     notes/plan.md\n  added     price.js",
    );
    expect(readRepositoryState(b, onB)).toEqual(before);
    expect(existsSync(b.path(".claude"))).toBe(false);
    expect((await b.json(["handoffs"])).items).toHaveLength(1);
  });

  test("names the worktree or the clone that it would make", async () => {
    const { b, onB } = await createHandedOffWork();
    write(join(onB, "cart.js"), "B's own\n");
    const plan = await b.json(["resume", "--dry-run"], { cwd: onB });
    expect([plan.git.how, existsSync(plan.cwd)]).toEqual(["worktree", false]);
    const clone = await b.json(["resume", "--dry-run", "--into", "fresh"]);
    expect([clone.git.how, existsSync(b.path("fresh"))]).toEqual(["clone", false]);
    expect((await resume(b, onB)).cwd).toBe(plan.cwd);
  });
});

describe.each([
  ["in place", () => {}],
  ["into a worktree", (root) => write(join(root, "own.txt"), "B's own\n")],
])("a resume %s changes nothing", (_, prepare) => {
  async function createFixture() {
    const fixture = await createHandedOffWork();
    prepare(fixture.onB);
    return fixture;
  }

  test.each([
    [
      "a filter fails",
      ({ b, onB }) => {
        write(join(onB, ".git", "info", "attributes"), "price.js filter=broken\n");
        b.git(onB, "config", "filter.broken.smudge", "false");
        b.git(onB, "config", "filter.broken.required", "true");
      },
      "smudge filter broken failed",
    ],
    ["git refuses a ref update", ({ onB }) => installRefHook(onB, "exit 1"), "update-ref"],
    ["the transcript cannot be written", ({ b }) => b.write(".claude", ""), ".claude"],
  ])("if %s", async (_, breakResume, cause) => {
    const fixture = await createFixture();
    const { b, onB } = fixture;
    breakResume(fixture);
    const before = readRepositoryState(b, onB);
    const { status, stderr } = await b.run(["resume", "--no-launch"], { cwd: onB });
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(stderr).toContain("The checkout is as it was.");
    expect(readRepositoryState(b, onB)).toEqual(before);
  });

  test("if a signal comes, nor if it is killed, once the next command has run", async () => {
    const { a, b, onA, onB } = await createFixture();
    const before = readRepositoryState(b, onB);
    for (const signal of ["INT", "TERM", "HUP"]) {
      const { status, temporaryDirectory } = await resumeUntilSignal(b, onB, signal);
      expect([status, readdirSync(temporaryDirectory)]).toEqual([1, []]);
      expect(readRepositoryState(b, onB)).toEqual(before);
    }
    const { temporaryDirectory } = await resumeUntilSignal(b, onB, "KILL");
    expect(readRepositoryState(b, onB)).not.toEqual(before);
    expect((await b.ok(["sessions"])).stderr).toMatch(
      /An interrupted resume in .* was rolled back/,
    );
    expect([readRepositoryState(b, onB), readdirSync(temporaryDirectory)]).toEqual([before, []]);
    expect(gitState(b, (await resume(b, onB)).cwd)).toEqual(gitState(a, onA));
  });
});

describe("after a resume was killed", () => {
  test("the rollback keeps a file that was edited since", async () => {
    const { b, onB } = await createHandedOffWork();
    await resumeUntilSignal(b, onB, "KILL");
    write(join(onB, "cart.js"), "edited after the crash\n");
    expect((await b.ok(["status"])).stderr).toContain("left as they are: cart.js");
    expect(readText(onB, "cart.js")).toBe("edited after the crash\n");
    expect(b.git(onB, "status", "-sb")).toBe("## main...origin/main\n M cart.js");
  });

  test("a checkout in which the user has committed since is left alone", async () => {
    const { b, onB } = await createHandedOffWork();
    await resumeUntilSignal(b, onB, "KILL");
    rmSync(join(onB, ".git", "index.lock"));
    commit(b, onB, { "later.js": "x" });
    const before = gitState(b, onB);
    expect((await b.ok(["status"])).stderr).toContain("Git has been used there since");
    expect(gitState(b, onB)).toEqual(before);
  });
});

test("a failed resume removes the clone that it made", async () => {
  const { b } = await createHandedOffWork();
  b.write(".claude", "");
  expect((await b.run(["resume", "--no-launch", "--into", "fresh"])).status).toBe(1);
  expect(existsSync(b.path("fresh"))).toBe(false);
});

test.each([
  [
    "a branch whose name clashes",
    "clashes with its branch feature",
    (git) => git("branch", "feature"),
  ],
  [
    "commits on a detached HEAD",
    "on no branch",
    (git) => [git("switch", "-q", "--detach"), git("commit", "-q", "--allow-empty", "-m", "Loose")],
  ],
  ["a bisect in progress", "bisect in progress", (git) => git("bisect", "start")],
])("a checkout with %s is untouched, and the work gets a worktree", async (_, reason, prepare) => {
  const { a, b, onA, onB } = await createHandedOffWork();
  prepare((...args) => b.git(onB, ...args));
  const before = gitState(b, onB);
  const { cwd, git } = await resume(b, onB);
  expect(git).toMatchObject({ how: "worktree", reason: expect.stringContaining(reason) });
  expect([gitState(b, onB), gitState(b, cwd)]).toEqual([before, gitState(a, onA)]);
});

test("with submodule.recurse, a resume leaves submodules alone, in place and in a worktree", async () => {
  const { a, b, onA, onB } = await twoCheckouts();
  const library = initRepo(a, "library");
  commit(a, library, { "lib.js": "1" });
  a.git(onA, "submodule", "add", "-q", library, "vendor");
  a.git(onA, "commit", "-qm", "Vendor");
  a.git(onA, "push", "-q");
  b.git(onB, "pull", "-q");
  b.git(onB, "submodule", "update", "-q", "--init");
  b.git(onB, "config", "submodule.recurse", "true");
  commit(a, join(onA, "vendor"), { "lib.js": "2" });
  a.git(onA, "commit", "-qam", "Update the library");
  const { id } = await handOff(a, onA);

  const inPlace = await resume(b, onB);
  expect([inPlace.git.how, readText(onB, "vendor/lib.js")]).toEqual(["in-place", "1"]);
  expect(inPlace.notices).toContainEqual(expect.stringContaining("git submodule update"));
  await b.ok(["undo"], { cwd: onB });
  write(join(onB, "cart.js"), "B's own\n");
  const { cwd, git } = await resume(b, onB, id);
  expect([git.how, gitState(b, cwd).changes, readdirSync(join(cwd, "vendor"))]).toEqual([
    "worktree",
    [],
    [],
  ]);
});

test("a git older than 2.31 is refused by name", async () => {
  const { b, onB } = await createHandedOffWork();
  const realGit = join(b.git(onB, "--exec-path"), "git");
  const script = `#!/bin/sh\ncase "$1 $2" in version*) exec echo git version 2.30.2;; *--path-format*) echo "$2";; esac\nexec '${realGit}' "$@"\n`;
  chmodSync(b.write("bin/git", script), 0o755);
  const env = { PATH: b.path("bin") + delimiter + b.env.PATH };
  const message = expect.stringContaining("needs git 2.31 or later, and this is 2.30.2");
  expect(await b.run(["resume", "--no-launch"], { cwd: onB, env })).toMatchObject({
    status: 1,
    stderr: message,
  });
  expect(await b.run(["doctor"], { env })).toMatchObject({ status: 1, stdout: message });
});

describe("undo", () => {
  test("restores changed untracked files, modes and the index, and keeps later work under a ref", async () => {
    const { a, b, onA, onB } = await createHandedOffWork();
    chmodSync(join(onA, "notes", "plan.md"), 0o600);
    new ClaudeSession((await resume(b, onB)).path, onB).turn("on B");
    write(join(onB, "notes", "plan.md"), "changed on B\n");
    b.git(onB, "commit", "-qam", "On B");
    await b.ok(["handoff"], { cwd: onB });
    const before = gitState(a, onA);
    await resume(a, onA);
    expect(statSync(join(onA, "notes", "plan.md")).mode & 0o777).toBe(0o600);
    const laterCommit = commit(a, onA, { "later.js": "committed\n" });
    write(join(onA, "price.js"), "uncommitted\n");

    const { kept } = await a.json(["undo"], { cwd: onA });
    expect(gitState(a, onA)).toEqual(before);
    expect(kept).toMatchObject({ commits: 1, files: ["later.js", "price.js"] });
    expect(a.git(onA, "show", `${kept.ref}:price.js`)).toBe("uncommitted");
    expect(a.git(onA, "rev-parse", `${kept.ref}^1`)).toBe(laterCommit);
    const again = await a.run(["undo"], { cwd: onA });
    expect([again.status, again.stderr]).toEqual([1, expect.stringContaining("no resume to undo")]);
  });

  test("restores the line endings of an uncommitted file that only the user edited since", async () => {
    const { a, b, onA, onB } = await createHandedOffWork();
    a.git(onA, "config", "core.autocrlf", "true");
    await resume(b, onB);
    write(join(onB, "b.txt"), "x");
    await b.ok(["handoff"], { cwd: onB });
    await resume(a, onA);
    write(join(onA, "notes", "plan.md"), "edited since\n");
    await a.ok(["undo"], { cwd: onA });
    expect(readText(onA, "notes/plan.md")).toBe("untracked\n");
  });

  test("restores an ignored file that the resume replaced, and the flag of one that it deleted", async () => {
    const { a, b, onA, onB } = await createHandedOffWork();
    b.write(".config/git/ignore", "notes/\n");
    await resume(b, onB);
    b.git(onB, "update-index", "--skip-worktree", "price.js");
    write(join(onA, "notes", "plan.md"), "a later plan\n");
    a.git(onA, "rm", "-q", "price.js");
    await a.ok(["handoff"], { cwd: onA });
    const before = gitState(b, onB);
    await resume(b, onB);
    expect(readText(onB, "notes/plan.md")).toBe("a later plan\n");
    await b.ok(["undo"], { cwd: onB });
    expect([gitState(b, onB), b.git(onB, "ls-files", "-v", "price.js")]).toEqual([
      before,
      "S price.js",
    ]);
  });

  test("returns to the former branch, and leaves a file that the resume had stopped ignoring", async () => {
    const { a, b, onA, onB } = await createHandedOffWork();
    write(join(onA, ".gitignore"), "");
    await a.ok(["handoff"], { cwd: onA });
    write(join(onB, ".env"), "KEY=1\n");
    const before = gitState(b, onB);
    await resume(b, onB);
    await b.ok(["undo"], { cwd: onB });
    expect(gitState(b, onB)).toEqual(before);
    expect(b.git(onB, "branch", "--format=%(HEAD)%(refname:short)")).toBe("*main");
  });

  test("removes the worktree that a resume made, but not the ignored files put there since", async () => {
    const { b, onB, handoff } = await createHandedOffWork();
    write(join(onB, "cart.js"), "B's own\n");
    const { cwd } = await resume(b, onB);
    expect((await b.ok(["undo"], { cwd: onB })).stdout).toContain(`Removed the worktree ${cwd}`);
    expect([existsSync(cwd), b.git(onB, "branch", "--list", "feature/*")]).toEqual([false, ""]);

    await resume(b, onB, handoff.id);
    write(join(cwd, ".env"), "KEY=1\n");
    expect((await b.ok(["undo"], { cwd })).stdout).toContain("stays, as it holds .env");
    expect([readdirSync(cwd), readFileSync(join(cwd, ".env"), "utf8")]).toEqual([
      [".env"],
      "KEY=1\n",
    ]);
  });

  test("takes the undone work out of this device's checkpoint", async () => {
    const { a, b, onA, onB, handoff } = await createHandedOffWork();
    await a.ok(["sync"]);
    await resume(b, onB);
    write(join(onB, "mistake.txt"), "x");
    for (const args of [["sync"], ["undo"], ["sync"]]) await b.ok(args, { cwd: onB });
    const before = gitState(a, onA);
    await resume(a, onA, handoff.sessionId);
    expect(gitState(a, onA)).toEqual(before);
  });
});
