import { BatonError } from "@baton/shared/errors";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Until it is disposed, the first of these signals aborts `signal`. A second one ends the process as usual. */
export function trapSignals(): Disposable & { signal: AbortSignal } {
  const controller = new AbortController();
  const release = () => {
    for (const name of SIGNALS) process.off(name, abort);
  };
  function abort(name: string): void {
    release();
    controller.abort(new BatonError("interrupted", `Interrupted by ${name}.`));
  }
  for (const name of SIGNALS) process.on(name, abort);
  return { signal: controller.signal, [Symbol.dispose]: release };
}
