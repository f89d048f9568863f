import { ok } from "node:assert";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { knownDevices, revokeDevice } from "@baton/client/account/devices";
import { capture } from "@baton/client/capture/capture";
import { sessionIdOf } from "@baton/client/capture/ids";
import { namedProject } from "@baton/client/git/project";
import { createHandoff } from "@baton/client/handoff/create";
import { nativeCopy } from "@baton/client/handoff/native-copy";
import type { Sealer } from "@baton/client/keys/sealer";
import { remember } from "@baton/client/memory/observations";
import { forget } from "@baton/client/privacy/forget";
import { fetchSession, requireBlobs, transcriptAt } from "@baton/client/sessions/archive";
import { branchesOf, chooseBranch, summaryAt } from "@baton/client/sessions/branches";
import { sync } from "@baton/client/sync/pass";
import { deriveId } from "@baton/shared/ids";
import { type Random, seeded } from "../support/random.ts";
import { ClaudeSession } from "../support/transcripts.ts";
import { checkSettled, checkSyncedIsTrue, type Ledger } from "./invariants.ts";
import { Laptop } from "./laptop.ts";
import { Network } from "./network.ts";
import type { SimulatedServer } from "./server.ts";

export const MAX_DEVICES = 5;
const SETTLING_ROUNDS = 6;
const DAY_MS = 86_400_000;

/** Five paired homes, and a server backup named `paired_N` from when the first N had joined. */
export interface Account {
  server: SimulatedServer;
  homes: string[];
  sealer: Sealer;
}

/** One seed's story: people work, things go wrong, the faults stop, and everything must come right. */
export class Scenario {
  readonly trace: string[] = [];
  readonly #account: Account;
  readonly #folder: string;
  readonly #random: Random;
  readonly #network: Network;
  readonly #ledger: Ledger = {
    owed: new Set(),
    forgotten: new Map(),
    sessionOf: new Map(),
    prompts: new Map(),
    texts: new Set(),
  };
  #laptops: Laptop[] = [];
  #stolen: Laptop | undefined;
  #backups: string[] = [];
  #made = 0;

  constructor(account: Account, folder: string, seed: number) {
    this.#account = account;
    this.#folder = folder;
    this.#random = seeded(seed);
    this.#network = new Network(account.server, this.#random, (line) => this.trace.push(line));
  }

  async play(): Promise<void> {
    const { below, pick } = this.#random;
    const size = pick([2, 2, 2, 3, 3, 4, 5]);
    mkdirSync(this.#folder);
    await this.#account.server.restore(`paired_${size}`);
    this.#backups = [`paired_${1 + below(size)}`];
    this.#laptops = this.#account.homes
      .slice(0, size)
      .map((home, n) => new Laptop(this.#folder, `device-${n}`, this.#network, home));
    this.#network.faultRate = pick([0.03, 0.1, 0.2]);
    try {
      const choices = Object.entries(this.#actions).flatMap(([name, [weight, act]]) =>
        Array.from({ length: weight }, () => ({ name, act })),
      );
      for (let steps = 15 + below(20); steps > 0; steps--) {
        const [{ name, act }, laptop] = [pick(choices), pick(this.#laptops)];
        this.trace.push(`${laptop.name}: ${name}`);
        await act(laptop);
      }
      await this.#settle();
    } finally {
      for (const laptop of [...this.#laptops, this.#stolen]) laptop?.shutDown();
      rmSync(this.#folder, { recursive: true });
    }
  }

  readonly #actions: Record<string, [weight: number, act: (laptop: Laptop) => unknown]> = {
    sync: [8, (laptop) => this.#network.run(() => sync(laptop.process()))],
    "a held message arrives": [3, () => this.#network.release()],
    remember: [
      3,
      async (laptop) =>
        this.#ledger.owed.add((await remember(laptop.process(), { text: this.#newText() })).id),
    ],
    "take a turn": [5, (laptop) => this.#takeTurn(laptop)],
    "hand off": [1, (laptop) => this.#handOff(laptop)],
    resume: [2, (laptop) => this.#resume(laptop)],
    forget: [2, (laptop) => this.#forget(laptop)],
    "change partition": [
      1,
      (laptop) => Object.assign(laptop, { isPartitioned: !laptop.isPartitioned }),
    ],
    "set the clock wrong": [
      1,
      (laptop) =>
        Object.assign(laptop, { clockErrorMs: this.#random.pick([-DAY_MS, DAY_MS, 40 * DAY_MS]) }),
    ],
    "back up or restore the laptop": [
      3,
      (laptop) => (laptop.hasBackup ? this.#destroying(() => laptop.restore()) : laptop.backUp()),
    ],
    "back up the server": [1, () => this.#backUpServer()],
    "restore the server": [
      1,
      () => this.#destroying(() => this.#account.server.restore(this.#random.pick(this.#backups))),
    ],
    "clone the laptop": [1, (laptop) => this.#clone(laptop)],
    "revoke the laptop": [1, (laptop) => this.#revoke(laptop)],
  };

  #newText(): string {
    const text = `text ${this.#made++}`;
    this.#ledger.texts.add(text);
    return text;
  }

  async #takeTurn(laptop: Laptop): Promise<void> {
    if (laptop.transcripts.length === 0 || this.#random.below(4) === 0) {
      const nativeId = `session-${this.#made++}`;
      laptop.transcripts.push({
        path: join(".claude", "projects", "p", `${nativeId}.jsonl`),
        session: sessionIdOf("claude", nativeId),
      });
    }
    const { path, session } = this.#random.pick(laptop.transcripts);
    const prompt = this.#newText();
    new ClaudeSession(join(laptop.home, path), "").turn(prompt);
    this.#ledger.prompts.set(session, [...(this.#ledger.prompts.get(session) ?? []), prompt]);
    if (this.#random.below(2) === 0) await capture(laptop.process());
  }

  /** In the order of the ledger, since ids that are random would not replay. */
  #heldBy({ store }: Laptop, ids: Iterable<string>): string | undefined {
    return this.#random.pick(
      [...ids].filter((id) => store.records.get(id, "session", "observation", "handoff")),
    );
  }

  async #handOff(laptop: Laptop): Promise<void> {
    const session = this.#heldBy(laptop, this.#ledger.prompts.keys());
    if (!session) return;
    const baton = laptop.process();
    // A handoff is saved before its first request, which may be the last thing that the process does.
    const save: typeof baton.store.records.save = (record, step) => {
      if (record.kind === "handoff") {
        this.#ledger.owed.add(record.id);
        this.#ledger.sessionOf.set(record.id, session);
      }
      return baton.store.records.save(record, step);
    };
    const store = { ...baton.store, records: { ...baton.store.records, save } };
    await this.#network.run(() =>
      createHandoff({ ...baton, store }, { session, choose: () => Promise.reject() }),
    );
  }

  async #resume(laptop: Laptop): Promise<void> {
    const session = this.#heldBy(laptop, this.#ledger.prompts.keys());
    if (!session) return;
    const baton = laptop.process();
    const { store } = baton;
    await this.#network.run(async () => {
      await fetchSession(baton, session);
      const { tip } = chooseBranch(branchesOf(store, session), session);
      const transcript = transcriptAt(store, tip);
      await requireBlobs(baton, transcript.blobs);
      const place = { cwd: "", root: null, subfolder: "", project: namedProject("") };
      const { path } = await nativeCopy(
        baton,
        { session, title: "", transcript, summary: summaryAt(store, session, tip.head) },
        place,
        {},
      );
      laptop.transcripts.push({ path: path.slice(laptop.home.length), session });
    });
  }

  async #forget(laptop: Laptop): Promise<void> {
    const id = this.#heldBy(laptop, [...this.#ledger.prompts.keys(), ...this.#ledger.owed]);
    if (!id) return;
    await this.#network.run(() =>
      forget(laptop.process(), { id }, async () => {
        this.#ledger.forgotten.set(id, deriveId("tombstone", id));
        this.#ledger.owed.add(deriveId("tombstone", id));
      }),
    );
  }

  async #backUpServer(): Promise<void> {
    const name = `backup_${this.#backups.length}`;
    await this.#account.server.backUp(name);
    this.#backups.push(name);
  }

  /** Nothing can bring back what has no copy left anywhere, so that is owed no longer. */
  async #destroying(destroy: () => unknown): Promise<void> {
    await destroy();
    const onServer = await this.#account.server.contents();
    for (const id of this.#ledger.owed) {
      const isHeld = this.#laptops.some(({ store }) =>
        store.records.get(id, "observation", "handoff", "tombstone"),
      );
      if (!isHeld && !onServer.has(this.#account.sealer.wireId(id))) this.#ledger.owed.delete(id);
    }
  }

  #clone(laptop: Laptop): void {
    if (this.#laptops.length >= MAX_DEVICES) return;
    laptop.shutDown();
    const clone = new Laptop(
      this.#folder,
      `${laptop.name}-clone-${this.#made++}`,
      this.#network,
      laptop.home,
    );
    clone.transcripts = [...laptop.transcripts];
    this.#laptops.push(clone);
  }

  /** Only a laptop with no sessions or clones of its own, so that the ledger stays simple. */
  async #revoke(laptop: Laptop): Promise<void> {
    const [owner] = this.#laptops;
    const isAlone =
      !laptop.name.includes("clone") &&
      !this.#laptops.some(({ name }) => name.startsWith(`${laptop.name}-`));
    if (!owner || owner === laptop || this.#stolen || !isAlone || laptop.transcripts.length > 0)
      return;
    laptop.shutDown();
    this.#stolen = laptop;
    await this.#destroying(() => this.#laptops.splice(this.#laptops.indexOf(laptop), 1));
    await this.#network.run(() => revokeDevice(owner.process(), laptop.name));
  }

  async #settle(): Promise<void> {
    const { server, sealer } = this.#account;
    this.trace.push("the faults stop");
    this.#network.faultRate = 0;
    for (const laptop of this.#laptops) laptop.isPartitioned = false;
    while (await this.#network.release());

    // Settled once every laptop in a row has had nothing to send, and has heard from all that did.
    let quiet = 0;
    for (
      let turn = 0;
      quiet < this.#laptops.length && turn < SETTLING_ROUNDS * this.#laptops.length;
      turn++
    ) {
      const laptop = this.#laptops[turn % this.#laptops.length] as Laptop;
      const chainBefore = laptop.store.settings.get("account")?.statements.length;
      const { pushed, error, outbox } = await sync(laptop.process());
      this.trace.push(`${laptop.name}: sync${error ? `: ${error}` : ""}`);
      const isSynced = !error && outbox?.pending === 0 && outbox.failed === 0;
      if (isSynced) checkSyncedIsTrue(laptop, await server.contents(), sealer);
      const isNews =
        pushed > 0 || chainBefore !== laptop.store.settings.get("account")?.statements.length;
      quiet = !isSynced ? 0 : isNews ? 1 : quiet + 1;
    }
    checkSettled(this.#laptops, this.#ledger, await server.contents(), sealer);

    const stolen = this.#stolen;
    if (
      stolen &&
      this.#laptops.some((laptop) => knownDevices(laptop.process()).some(({ revoked }) => revoked))
    ) {
      stolen.isPartitioned = false;
      ok(
        (await sync(stolen.process())).error?.includes("revoked"),
        "unrevoked: a revoked device can sync",
      );
    }
  }
}
