import type { Transport } from "@baton/client/sync/transport";
import { BatonError } from "@baton/shared/errors";
import type { Random } from "../support/random.ts";
import type { SimulatedServer } from "./server.ts";

const FAULTS = [
  "lost request",
  "lost answer",
  "repeat",
  "late request",
  "late answer",
  "crash before",
  "crash after",
] as const;

const unreachable = () => new BatonError("unreachable", "The simulated network dropped it.");

export interface Endpoint {
  name: string;
  isPartitioned: boolean;
  /** Goes up when its processes are killed, after which they hear nothing more. */
  life: number;
}

/**
 * Carries requests, with seeded faults. One operation runs at a time, until it ends or waits for an
 * answer that is held back, so a seed always gives the same interleaving.
 */
export class Network {
  faultRate = 0;
  readonly #server: SimulatedServer;
  readonly #random: Random;
  readonly #log: (line: string) => void;
  readonly #held: (() => Promise<unknown>)[] = [];
  #stopped = Promise.withResolvers<void>();

  constructor(server: SimulatedServer, random: Random, log: (line: string) => void) {
    this.#server = server;
    this.#random = random;
    this.#log = log;
  }

  transportOf(endpoint: Endpoint): Transport {
    const { life } = endpoint;
    return async (...request) => {
      const [path, body, token] = request;
      const deliver = () => this.#server.handle(path, body, token);
      if (endpoint.isPartitioned) throw unreachable();
      // Writes are the rarer calls, and the ones in which most can go wrong.
      const rate = this.faultRate * (/push|putBlobs|append/.test(path) ? 3 : 0.7);
      const fault = this.#random.next() < rate ? this.#random.pick(FAULTS) : null;
      if (fault) this.#log(`    ${endpoint.name} ${path}: ${fault}`);

      if (fault === "late request" || fault === "repeat") this.#held.push(deliver);
      if (fault === "lost request" || fault === "late request") throw unreachable();
      if (fault === "crash before") return this.#hang(() => endpoint.life++);
      const answer = await deliver();
      if (fault === "lost answer") throw unreachable();
      if (fault === "crash after") return this.#hang(() => endpoint.life++);
      if (fault === "late answer") {
        await this.#hang((wake) =>
          this.#held.push(async () => endpoint.life === life && this.#untilStopped(wake)),
        );
      }
      return answer;
    };
  }

  /** Starts an operation, and returns once it has ended, crashed or been left waiting. */
  run(operation: () => Promise<unknown>): Promise<void> {
    return this.#untilStopped(() => {
      operation().then(
        () => this.#stopped.resolve(),
        // Commands report expected failures and exit. Anything else is a fault in Baton.
        (error: unknown) =>
          error instanceof BatonError ? this.#stopped.resolve() : this.#stopped.reject(error),
      );
    });
  }

  /** Delivers one of the requests or answers that were held back. False if there is none. */
  async release(): Promise<boolean> {
    const [deliver] = this.#held.splice(this.#random.below(this.#held.length), 1);
    await deliver?.();
    return deliver !== undefined;
  }

  #untilStopped(start: () => void): Promise<void> {
    this.#stopped = Promise.withResolvers();
    start();
    return this.#stopped.promise;
  }

  #hang(arrange: (wake: () => void) => void): Promise<never> {
    return new Promise((wake) => {
      arrange(wake as () => void);
      this.#stopped.resolve();
    });
  }
}
