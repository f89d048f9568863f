import { randomBytes } from "node:crypto";
import type { Sql } from "postgres";
import type { Relay } from "./database.ts";

const CHANNEL = "baton_wake";
/** A payload holds under 8,000 bytes. */
const NEWS_PER_NOTICE = 100;

/**
 * NOTIFY takes a global lock at commit, so it is sent after the write and not within it. News
 * that comes while one notice is on its way shares the next.
 */
export function relayThrough(client: Sql): Relay {
  const self = randomBytes(8).toString("hex");
  const waiting = new Set<string>();
  let isSending = false;

  async function send(): Promise<void> {
    isSending = true;
    while (waiting.size > 0) {
      const all = waiting.values().take(NEWS_PER_NOTICE).toArray();
      for (const news of all) waiting.delete(news);
      // A lost wake-up costs a device the rest of one `watch`.
      await client`select pg_notify(${CHANNEL}, ${[self, ...all].join()})`.catch(() => {});
    }
    isSending = false;
  }

  return {
    announce(news) {
      waiting.add(news);
      if (!isSending) void send();
    },
    async listen(hear) {
      const onNotice = (payload: string) => {
        const [sender, ...all] = payload.split(",");
        if (sender !== self) for (const news of all) hear(news);
      };
      await client.listen(CHANNEL, onNotice, () => hear(null));
    },
  };
}
