// Keeps one caller from using up what the others need. The counts are each process's own.
import { BatonError } from "@baton/shared/errors";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";

const MiB = 1024 * 1024;

export const TRAFFIC = {
  /** For each device. A backlog at full pace makes a tenth as many. */
  requests: { points: 2000, duration: 10 },
  /** For each address, on the calls that anyone can make. */
  failures: { points: 30, duration: 60 },
  each: { watches: 64, calls: 16, bodyBytes: 24 * MiB, answerBytes: 24 * MiB },
  all: { watches: 20_000, calls: 4000, bodyBytes: 64 * MiB, answerBytes: 64 * MiB },
  /** Up to these sizes nothing is counted, so large ones cannot crowd out live sync. */
  small: { bodyBytes: 16 * 1024, answerBytes: 300 * 1024 },
};

type Load = typeof TRAFFIC.each;
const MEASURES = ["watches", "calls", "bodyBytes", "answerBytes"] as const;
const idle = (): Load => ({ watches: 0, calls: 0, bodyBytes: 0, answerBytes: 0 });

const busy = (cause: string, retryAfterMs: number) =>
  new BatonError(
    "busy",
    `${cause} Nothing is lost: try again in ${Math.ceil(retryAfterMs / 1000)} s.`,
    retryAfterMs,
  );

export class Traffic {
  readonly total = idle();
  readonly #loads = new Map<string, Load>();
  readonly #requests = new RateLimiterMemory(TRAFFIC.requests);
  readonly #failures = new RateLimiterMemory(TRAFFIC.failures);

  async count(device: string): Promise<void> {
    await this.#requests.consume(device).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw busy("This device is calling too often.", msBeforeNext);
    });
  }

  async requireFewFailures(address: string): Promise<void> {
    const failures = await this.#failures.get(address);
    if (failures?.remainingPoints === 0)
      throw busy("Too many requests from this address were refused.", failures.msBeforeNext);
  }

  async noteFailure(address: string): Promise<void> {
    await this.#failures.penalty(address);
  }

  /** Takes room for a request or an answer, and returns what gives it back. */
  hold(caller: string, needs: Partial<Load>): () => void {
    const wanted = { ...idle(), ...needs };
    for (const measure of ["bodyBytes", "answerBytes"] as const)
      if (wanted[measure] <= TRAFFIC.small[measure]) wanted[measure] = 0;
    const own = this.#loads.get(caller) ?? idle();
    const exceeds = (load: Load, most: Load) =>
      MEASURES.some((measure) => load[measure] + wanted[measure] > most[measure]);
    if (exceeds(own, TRAFFIC.each)) throw busy("This device has too many requests open.", 1000);
    if (exceeds(this.total, TRAFFIC.all)) throw busy("The server is busy.", 1000);

    const add = (sign: number) => {
      for (const load of [own, this.total])
        for (const measure of MEASURES) load[measure] += sign * wanted[measure];
      if (MEASURES.some((measure) => own[measure] > 0)) this.#loads.set(caller, own);
      else this.#loads.delete(caller);
    };
    add(1);
    return () => add(-1);
  }
}
