import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Baton, openBaton } from "@baton/client/baton";
import type { Endpoint, Network } from "./network.ts";

/** A home with the real store in it. Its project folder does not exist, so git is never run. */
export class Laptop implements Endpoint {
  readonly name: string;
  readonly home: string;
  isPartitioned = false;
  life = 0;
  clockErrorMs = 0;
  hasBackup = false;
  /** The transcripts on its disk, each with the session that it belongs to. */
  transcripts: { path: string; session: string }[] = [];
  readonly #network: Network;
  #opened: Baton | undefined;

  constructor(parent: string, name: string, network: Network, copyOf?: string) {
    this.name = name;
    this.home = join(parent, name);
    this.#network = network;
    if (copyOf) cpSync(copyOf, this.home, { recursive: true });
    else mkdirSync(this.home, { recursive: true });
  }

  get store() {
    return this.process().store;
  }

  /** What one more command on this laptop runs with. */
  process(): Baton {
    this.#opened ??= openBaton({ env: { HOME: this.home }, cwd: `/nowhere/${this.name}` });
    const transport = this.#network.transportOf(this);
    return {
      ...this.#opened,
      now: () => Date.now() + this.clockErrorMs,
      transport: () => transport,
      line: { link: null, down: null },
    };
  }

  shutDown(): void {
    this.life++;
    this.#opened?.store.close();
    this.#opened = undefined;
  }

  backUp(): void {
    this.#copyFolder(".baton", "backup");
    this.hasBackup = true;
  }

  restore(): void {
    this.#copyFolder("backup", ".baton");
  }

  #copyFolder(from: string, to: string): void {
    this.shutDown();
    rmSync(join(this.home, to), { recursive: true, force: true });
    cpSync(join(this.home, from), join(this.home, to), { recursive: true });
  }
}
