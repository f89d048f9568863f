import { networkInterfaces } from "node:os";

const TICK_MS = 3000;
/** A tick that comes this late means that the machine slept. */
const SLEEP_MS = 10_000;

const addresses = () =>
  Object.values(networkInterfaces())
    .flatMap((all) => all?.map(({ address }) => address) ?? [])
    .sort()
    .join();

/** Node has no event for waking or for a new network, so both are noticed by looking. Returns how to stop. */
export function watchSurroundings(onChange: (cause: "sleep" | "network") => void): () => void {
  let last = { time: Date.now(), addresses: addresses() };
  const timer = setInterval(() => {
    const before = last;
    last = { time: Date.now(), addresses: addresses() };
    if (Math.abs(last.time - before.time) > SLEEP_MS) onChange("sleep");
    else if (last.addresses !== before.addresses) onChange("network");
  }, TICK_MS);
  return () => clearInterval(timer);
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 60_000;

/** Doubles with each failure. The jitter keeps a team's laptops from all returning in one instant. */
export const backoffMs = (attempts: number, random = Math.random): number =>
  Math.round(
    Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** (attempts - 1)) * (0.5 + random() / 2),
  );
