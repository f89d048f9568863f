// Usage: main.ts FIRST_SEED COUNT [--trace]. Exits with 1 at the first seed that fails.
import { rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import { join } from "@baton/client/account/join";
import { connect } from "@baton/client/account/link";
import { Api } from "@baton/client/sync/api";
import { messageOf } from "@baton/shared/errors";
import { parseCode } from "@baton/shared/trust/codes";
import { pairWith } from "../support/in-process.ts";
import { temporaryFolder } from "../support/machine.ts";
import { seeded } from "../support/random.ts";
import { Laptop } from "./laptop.ts";
import { Network } from "./network.ts";
import { type Account, MAX_DEVICES, Scenario } from "./scenario.ts";
import { ADMIN_TOKEN, simulatedServer } from "./server.ts";

const SEEDS_PER_VACUUM = 50;
const [first = 0, count = 100] = process.argv.slice(2, 4).map(Number);
const folder = temporaryFolder();
const server = await simulatedServer();

/** Pairing is the same for every seed, so it is done once and copied. */
async function pairDevices(): Promise<Account> {
  const network = new Network(server, seeded(0), () => {});
  const admin = new Api(server.handle, Date.now, async () => ADMIN_TOKEN);
  const owner = new Laptop(folder, "device-0", network);
  const { code } = await admin.call("invite", { name: "dev", lifeMs: 60_000 });
  await join(owner.process(), parseCode(code), { name: owner.name });
  const { sealer } = await connect(owner.process());
  owner.shutDown();
  const homes = [new Laptop(folder, "owner-before-pairing", network, owner.home).home];
  await server.backUp("paired_1");
  for (let n = 1; n < MAX_DEVICES; n++) {
    const laptop = new Laptop(folder, `device-${n}`, network);
    laptop.store.settings.set("deviceName", laptop.name);
    await pairWith(owner.process(), laptop.process());
    await server.backUp(`paired_${n + 1}`);
    laptop.shutDown();
    homes.push(laptop.home);
  }
  owner.shutDown();
  return { server, homes, sealer };
}

try {
  const account = await pairDevices();
  for (let seed = first; seed < first + count && !process.exitCode; seed++) {
    const scenario = new Scenario(account, joinPath(folder, `seed-${seed}`), seed);
    await scenario.play().catch((error: unknown) => {
      console.log(
        `${scenario.trace.join("\n")}\nSeed ${seed} failed: ${messageOf(error).split("\n")[0]}`,
      );
      console.error(error, `\nReplay it with: npm run simulate -- ${seed} 1 --trace`);
      process.exitCode = 1;
    });
    if (process.argv.includes("--trace") && !process.exitCode)
      console.log(scenario.trace.join("\n"));
    if (seed % SEEDS_PER_VACUUM === SEEDS_PER_VACUUM - 1) {
      await server.vacuum();
      console.error(`through seed ${seed}`);
    }
  }
  if (!process.exitCode) console.log(`${count} seeds from ${first} passed.`);
} finally {
  await server.close();
  rmSync(folder, { recursive: true, force: true });
}
