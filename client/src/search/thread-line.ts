// Between the main thread and the indexing thread. While records are being saved, that one does all the
// indexing. Then it only prepares what is left, and the main thread writes it, so both cores work to the end.
import type { MessagePort } from "node:worker_threads";
import type { Stretch, Supply } from "./entries.ts";

/** Places in the shared memory. */
const [PHASE, UNREAD] = [0, 1];
const [SAVING, RECEIVING, OVER] = [0, 1, 2];
const MOST_UNREAD = 8;
/** A thread that has died sends nothing. The other then goes on alone. */
const PATIENCE_MS = 5000;

export interface Line {
  port: MessagePort;
  shared: Int32Array;
}

const threads = () => process.getBuiltinModule("node:worker_threads");

export function openLine(): [main: Line, thread: Line] {
  const { port1, port2 } = new (threads().MessageChannel)();
  const shared = new Int32Array(new SharedArrayBuffer(8));
  return [
    { port: port1, shared },
    { port: port2, shared },
  ];
}

function set({ shared }: Line, place: number, value: number): void {
  Atomics.store(shared, place, value);
  Atomics.notify(shared, place);
}

function countUnread({ shared }: Line, by: number): void {
  Atomics.add(shared, UNREAD, by);
  Atomics.notify(shared, UNREAD);
}

export const isAllSaved = ({ shared }: Line, waitMs = 0): boolean =>
  Atomics.wait(shared, PHASE, SAVING, waitMs) !== "timed-out";

/** Null ends them. False if no more are wanted. */
export function send(line: Line, stretch: Stretch | null): boolean {
  Atomics.wait(line.shared, UNREAD, MOST_UNREAD);
  line.port.postMessage(stretch);
  countUnread(line, 1);
  return Atomics.load(line.shared, PHASE) !== OVER;
}

export const sayAllIsSaved = (line: Line): void => set(line, PHASE, RECEIVING);

/** Returns once the thread has let go of the index. */
export function supplyFrom(line: Line): Supply {
  function receive(): Stretch | null {
    if (Atomics.wait(line.shared, UNREAD, 0, PATIENCE_MS) === "timed-out") return null;
    countUnread(line, -1);
    return threads().receiveMessageOnPort(line.port)?.message;
  }
  let next = receive();
  return function* (afterKey) {
    for (; next; next = receive()) if (next.key > afterKey) yield next;
  };
}

export function hangUp(line: Line): void {
  set(line, PHASE, OVER);
  set(line, UNREAD, 0);
}
