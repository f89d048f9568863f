import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serviceFor } from "@baton/client/daemon/service-files";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { daemonLog, eventually } from "../support/daemon.ts";
import { daemonOn, scratch, storeOf, twoCheckouts, twoMachines } from "../support/fixtures.ts";
import { handOff, resume } from "../support/handoffs.ts";
import { Machine, write } from "../support/machine.ts";
import { gitState } from "../support/repos.ts";
import { enrol, serve } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

/** Mounts a small disk. Returns how to fill it, which returns how to free it again. */
function smallDisk(folder, size) {
  mkdirSync(folder, { recursive: true });
  execFileSync("mount", ["-t", "tmpfs", "-o", `size=${size},mode=700`, "tmpfs", folder]);
  onTestFinished(() => void execFileSync("umount", ["--lazy", folder]));
  return () => {
    const filler = join(folder, "filler");
    expect(() => writeFileSync(filler, Buffer.alloc(300_000_000))).toThrow("ENOSPC");
    return () => rmSync(filler);
  };
}

describe.skipIf(process.getuid?.() !== 0)("a checkout on a small disk of its own", () => {
  test("is refused what does not fit, and takes and undoes what does, with its .git elsewhere", async () => {
    const { a, b, onA, origin } = await twoCheckouts();
    const onB = b.path("small");
    smallDisk(onB, "4m");
    b.git(b.home, "clone", "-q", `--separate-git-dir=${b.path("small.git")}`, origin, onB);
    const before = gitState(b, onB);
    write(join(onA, "cart.js"), "changed\n");
    write(join(onA, "data.bin"), Buffer.alloc(5_000_000));
    await handOff(a, onA);
    for (const flag of ["--dry-run", "--no-launch"]) {
      const { status, stderr } = await b.run(["resume", flag], { cwd: onB });
      expect([status, stderr]).toEqual([
        1,
        expect.stringMatching(/files need 6.0 MB.*has 4.2 MB free/),
      ]);
    }
    expect(gitState(b, onB)).toEqual(before);

    rmSync(join(onA, "data.bin"));
    await a.ok(["handoff"], { cwd: onA });
    await resume(b, onB);
    expect(b.git(onB, "status", "--short")).toBe(" M cart.js");
    await b.ok(["undo"], { cwd: onB });
    expect(gitState(b, onB)).toEqual(before);
  });
});

describe.skipIf(process.getuid?.() !== 0)(
  "a full disk gives a clear error, damages nothing, and is outlasted",
  () => {
    test("on the server", async () => {
      const folder = scratch();
      const [host, a, b] = ["server", "laptop", "desktop"].map((name) => new Machine(folder, name));
      const fill = smallDisk(host.path("data"), "200m");
      const server = await serve(host);
      onTestFinished(() => server.stop());
      await enrol(server.data, a, b);
      const free = fill();
      await a.ok(["remember", "waits for room"]);
      expect(await a.run(["sync"])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("The server's disk is full"),
      });

      await daemonOn(a);
      free();
      await eventually(async () => (await b.json(["sync"])).pulled === 1);
      expect(await a.json(["verify"])).toMatchObject({ ok: true, records: 1 });
    });

    test("on the laptop", async () => {
      const folder = scratch();
      const [a, b] = [new Machine(folder, "laptop"), new Machine(folder, "desktop")];
      const fill = smallDisk(a.path(".baton"), "30m");
      await enrol(inject("serverData"), a, b);
      const refusal = { status: 1, stderr: expect.stringContaining("The disk is full") };
      let free = fill();
      expect(await a.run(["remember", "not saved"])).toMatchObject(refusal);
      free();

      await daemonOn(a);
      free = fill();
      ClaudeSession.start(a, a.home).turn("one", "ok", [
        { command: "cat", output: randomBytes(2_000_000).toString("base64") },
      ]);
      expect(await a.run(["sync"])).toMatchObject(refusal);
      free();
      const onDesktop = storeOf(b);
      await eventually(
        async () => (await b.ok(["sync"])) && onDesktop.records.counts().message === 2,
      );
      expect(await a.json(["verify"])).toMatchObject({ ok: true });
      expect(onDesktop.records.counts().observation).toBeUndefined();
    });
  },
);

test("a daemon that was asleep reconnects, and finds what it missed", async () => {
  const { a, b } = await twoMachines();
  const { pid } = await daemonOn(a);
  process.kill(pid, "SIGSTOP");
  await b.ok(["remember", "while it slept"]);
  await b.ok(["sync"]);
  await sleep(11_000);
  process.kill(pid, "SIGCONT");
  const onLaptop = storeOf(a);
  await eventually(
    () => onLaptop.records.counts().observation === 1 && daemonLog(a).includes('"cause":"sleep"'),
  );
});

test("systemd accepts the unit, with odd characters in its paths", () => {
  const folder = scratch();
  const program = write(join(folder, "my node 100%"), "#!/bin/sh\n");
  execFileSync("chmod", ["+x", program]);
  const { path, content } = serviceFor("linux", [program, "$x", "daemon", "run"], {
    HOME: folder,
    CODEX_HOME: '/a "b" %c',
  });
  const findings = execFileSync(
    "sh",
    ["-c", 'systemd-analyze verify "$0" 2>&1', write(path, content)],
    { encoding: "utf8" },
  );
  expect(findings).not.toContain("baton.service");
});
