import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { formatCode, parseCode } from "@baton/shared/trust/codes";
import { expect, onTestFinished, test } from "vitest";
import { daemonLog, eventually } from "../support/daemon.ts";
import { daemonOn, promptsOf, scratch, storeOf } from "../support/fixtures.ts";
import { Machine, write } from "../support/machine.ts";
import { commit, gitState, sharedRepo } from "../support/repos.ts";
import { watch } from "../support/server.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const ip = (line) => execFileSync("ip", line.split(" "));

/** Puts two machines on one private cable, with no route to anything else. */
function wire(machines) {
  const names = machines.map(() => `baton-${randomBytes(4).toString("hex")}`);
  for (const name of names) {
    ip(`netns add ${name}`);
    onTestFinished(() => void ip(`netns delete ${name}`));
  }
  ip(`link add eth0 netns ${names[0]} type veth peer name eth0 netns ${names[1]}`);
  const program = execFileSync("sh", ["-c", "command -v ip"], { encoding: "utf8" }).trim();
  names.forEach((name, index) => {
    for (const step of [
      `addr add 10.99.0.${index + 1}/24 dev eth0`,
      "link set eth0 up",
      "link set lo up",
    ])
      ip(`-n ${name} ${step}`);
    machines[index].command = [program, "netns", "exec", name, ...machines[index].command];
  });
  ip(`-n ${names[0]} addr add 10.99.0.9/24 dev eth0`);
  return names;
}

test.skipIf(process.getuid?.() !== 0)(
  "a handoff crosses two network namespaces over pinned TLS, and a daemon follows a move",
  async () => {
    const folder = scratch();
    const [desktop, laptop] = [new Machine(folder, "desktop"), new Machine(folder, "laptop")];
    const [, laptopNetwork] = wire([desktop, laptop]);
    const { onA, onB } = sharedRepo(laptop, desktop);
    const up = watch(desktop.start(["up"]));
    onTestFinished(() => up.stop());
    await up.until(/Baton is up at https:\/\/10\.99\.0\.1:7420/);

    const { code } = await desktop.json(["pair"]);
    const wrongPin = await laptop.run([
      "join",
      formatCode({ ...parseCode(code), pin: "00".repeat(32) }),
    ]);
    expect([wrongPin.status, wrongPin.stderr]).toEqual([
      1,
      expect.stringContaining("another certificate"),
    ]);
    const plain = await laptop.run(["join", code, "--url", "http://10.99.0.1:7420"]);
    expect([plain.status, plain.stderr]).toEqual([
      2,
      expect.stringContaining("Plain HTTP is only for this machine"),
    ]);
    expect(await laptop.json(["join", code, "--url", "https://10.99.0.9:7420"])).toMatchObject({
      server: "https://10.99.0.9:7420",
    });

    const session = ClaudeSession.start(laptop, onA).turn("over the wire");
    commit(laptop, onA, { "price.js": "unpushed\n" });
    write(join(onA, "cart.js"), "uncommitted\n");
    expect(await laptop.json(["handoff"], { cwd: onA })).toMatchObject({
      delivered: true,
      serverIsThisMachine: false,
    });
    await desktop.ok(["resume", "--no-launch"], { cwd: onB });
    expect(gitState(desktop, onB)).toEqual(gitState(laptop, onA));
    expect(await promptsOf(desktop, session.id)).toEqual(["over the wire"]);

    // The laptop moves to another address, which leaves its long poll on a dead connection.
    await daemonOn(laptop);
    ip(`-n ${laptopNetwork} addr del 10.99.0.2/24 dev eth0`);
    ip(`-n ${laptopNetwork} addr add 10.99.0.3/24 dev eth0`);
    await desktop.ok(["remember", "after the move"]);
    const onLaptop = storeOf(laptop);
    await eventually(() => onLaptop.records.counts().observation === 1);
    await eventually(() => daemonLog(laptop).includes('"cause":"network"'));
  },
);
