// A real handoff through a real server, between two throwaway homes on this machine.
import { deepStrictEqual } from "node:assert";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { styleText } from "node:util";
import { shellWord } from "@baton/client/text";
import { Machine, temporaryFolder, write } from "./support/machine.ts";
import { commit, gitState, sharedRepo } from "./support/repos.ts";
import { enrol, serve } from "./support/server.ts";
import { ClaudeSession } from "./support/transcripts.ts";

const folder = temporaryFolder();
const [laptop, desktop] = [new Machine(folder, "laptop"), new Machine(folder, "desktop")];
const narrate = (text: string) => console.log(styleText("cyan", `\n# ${text}`));
const show = (machine: Machine, command: string[], output: string) =>
  console.log(
    `${styleText("bold", `${machine.name}$ ${command.map(shellWord).join(" ")}`)}\n${output.trimEnd().replaceAll(folder, "")}`,
  );

async function baton(machine: Machine, cwd: string, ...args: string[]) {
  const { stdout } = await machine.ok(args, { cwd });
  show(machine, ["baton", ...args], stdout);
}

const gitStatus = (machine: Machine, repo: string) =>
  show(machine, ["git", "status", "-sb"], machine.git(repo, "status", "-sb"));

narrate("Starting a server, and pairing a laptop and a desktop with it.");
const server = await serve(new Machine(folder, "server"));
try {
  await enrol(server.data, laptop, desktop);
  const { onA, onB } = sharedRepo(laptop, desktop);

  narrate(
    "On the laptop: a Claude Code session (scripted here), an unpushed commit and unfinished changes.",
  );
  const session = ClaudeSession.start(laptop, onA).turn(
    "Add formatPrice, so that 1250 shows as 12,50 €",
    "It works. Rounding is still open.",
    [
      { command: "node check.js", output: "FAIL: expected 12,50 €, got 12.5 €", failed: true },
      { command: "node check.js", output: "ok" },
    ],
  );
  commit(laptop, onA, {
    "price.js": "export const formatPrice = (cents) => (cents / 100).toFixed(2);\n",
  });
  write(join(onA, "cart.js"), 'import { formatPrice } from "./price.js";\n');
  laptop.git(onA, "add", "cart.js");
  write(join(onA, "rounding.md"), "Half up, or to even?\n");
  gitStatus(laptop, onA);
  await baton(laptop, onA, "handoff", "-m", "next: rounding");
  const handedOff = gitState(laptop, onA);

  narrate("The laptop is gone. On the desktop, where the repository has another path:");
  rmSync(laptop.home, { recursive: true });
  await baton(desktop, onB, "resume", "--no-launch");
  gitStatus(desktop, onB);
  await baton(desktop, onB, "show", session.id.slice(0, 8));

  deepStrictEqual(gitState(desktop, onB), handedOff);
  narrate(
    "The desktop's HEAD, index and files equal the laptop's. Without --no-launch, the agent opens too.",
  );
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
