import type { Facts, NativeEvent } from "../adapter.ts";
import { toolCall } from "./events.ts";
import { asText } from "./json.ts";

const MOST_OPEN = 200;

type OpenCall = [label: string, key: string];

/**
 * Pairs results with calls, for formats whose call ids are missing or come round again. A label is
 * whatever a result has to name its call by, and the earliest open call with that label is meant.
 */
export function openCalls({ memo }: Facts) {
  const open: OpenCall[] = JSON.parse(asText(memo.openCalls) || "[]");
  const store = () => {
    memo.openCalls = JSON.stringify(open.slice(-MOST_OPEN));
  };
  const keyOf = (label: string) => open.find((call) => call[0] === label)?.[1];
  return {
    keyOf,
    /** A new step of the conversation: whatever is still open will get no result. */
    reset(calls: OpenCall[] = []): void {
      open.splice(0, open.length, ...calls);
      store();
    },
    add(call: OpenCall): void {
      open.push(call);
      store();
    },
    /** If damage took the call, the result stands for it, under a key of its own. */
    close(
      label: string,
      lost: { name: string; key: string },
      result: { failed: boolean; output: string },
    ): NativeEvent[] {
      const key = keyOf(label);
      if (key)
        open.splice(
          open.findIndex((call) => call[1] === key),
          1,
        );
      store();
      return [
        ...(key ? [] : [{ ...toolCall(lost.name, {}), key: lost.key }]),
        { type: "result", key: key ?? lost.key, ...result },
      ];
    },
  };
}
