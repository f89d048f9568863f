import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { promptsOf, scratch } from "../support/fixtures.ts";
import { readText, resume } from "../support/handoffs.ts";
import { Machine, ROOT, write } from "../support/machine.ts";
import { installAgents, occurrences, runAgent, shell } from "../support/real-agents.ts";
import { commit, gitState, sharedRepo } from "../support/repos.ts";
import { enrol, serve } from "../support/server.ts";
import { copyOfSource, npm, PATH } from "../support/source.ts";
import { CodexSession } from "../support/transcripts.ts";

const packages = {
  "the packed tarball"(builder, source) {
    npm(builder, source, "pack", "--pack-destination", builder.home);
    return builder.path(readdirSync(builder.home).find((name) => name.endsWith(".tgz")));
  },
  "a local git URL": (_, source) => `git+file://${source}`,
};

/** Installs Baton, and starts a server and two paired machines that run only that installation. */
async function installOnMachines(kind) {
  const directory = scratch();
  const [builder, host] = ["builder", "server"].map((name) => new Machine(directory, name));
  const prefix = join(directory, "prefix");
  const source = packages[kind](builder, copyOfSource(builder));
  npm(builder, builder.home, "install", "--global", "--prefix", prefix, source);
  rmSync(builder.home, { recursive: true });
  const useInstallation = (machine) => {
    machine.command = [join(prefix, "bin", "baton")];
    machine.env.PATH = PATH;
    return machine;
  };
  const server = await serve(useInstallation(host));
  onTestFinished(() => server.stop());
  return async function pairMachines() {
    const parent = scratch();
    const [a, b] = ["laptop", "desktop"].map((name) => useInstallation(new Machine(parent, name)));
    await enrol(server.data, a, b);
    return { a, b };
  };
}

test("installed from a local git URL, baton does the whole job", async () => {
  const { a, b } = await (await installOnMachines("a local git URL"))();
  const { onA, onB } = sharedRepo(a, b);
  const session = CodexSession.start(a, onA).turn("installed");
  commit(a, onA, { "price.js": "unpushed\n" });
  write(join(onA, "cart.js"), "uncommitted\n");
  expect(await a.json(["handoff"], { cwd: onA })).toMatchObject({ delivered: true });
  await b.ok(["resume", "--no-launch"], { cwd: onB });
  expect(gitState(b, onB)).toEqual(gitState(a, onA));
  expect(await promptsOf(b, session.id)).toEqual(["installed"]);
});

test("installed from the tarball, it moves real agents' work on Baton's own repository there and back", async () => {
  installAgents();
  const pairMachines = await installOnMachines("the packed tarball");
  for (const agent of ["claude", "codex"]) {
    const { a, b } = await pairMachines();
    const origin = join(dirname(a.home), "baton.git");
    a.git(a.home, "-c", "safe.directory=*", "clone", "-q", "--bare", ROOT, origin);
    const [onA, onB] = [a.path("baton"), b.path("src", "baton")];
    a.git(a.home, "clone", "-q", origin, onA);
    b.git(b.home, "clone", "-q", origin, onB);
    const work = (machine, cwd, prompt, command, resume) =>
      runAgent(machine, agent, {
        ...{ cwd, prompt, resume, permissive: true },
        script: [shell[agent](command), { text: `Finished: ${prompt}` }],
      });

    const commands =
      "git switch -qc work && echo A >> README.md && git commit -qam A && echo A > a.txt";
    await work(a, onA, "Start on A", commands);
    appendFileSync(join(onA, "LICENSE"), "by hand on A\n");
    await a.ok(["handoff"], { cwd: onA });
    const there = await resume(b, onB);
    expect(gitState(b, onB)).toEqual(gitState(a, onA));

    const second = await work(b, onB, "Go on on B", "echo B >> a.txt", there.nativeId);
    expect(second.sent).toContain("Finished: Start on A");
    await b.ok(["sync"]);
    commit(b, onB, { "docs/manual.md": "committed by hand on B\n" });
    appendFileSync(join(onB, "README.md"), "by hand on B\n");
    await b.ok(["sync"]);

    const back = await resume(a, onA);
    expect(back.git).toMatchObject({ how: "in-place", from: "checkpoint", branch: "work" });
    expect([gitState(a, onA), readText(onA, "a.txt")]).toEqual([gitState(b, onB), "A\nB\n"]);
    const third = await work(a, onA, "Finish on A", "true", back.nativeId);
    for (const answer of ["Finished: Start on A", "Finished: Go on on B"])
      expect(occurrences(third.sent, answer)).toBe(1);
  }
}, 600_000);
