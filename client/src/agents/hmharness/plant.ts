import { randomInt } from "node:crypto";
import { join } from "node:path";
import { localDate } from "../common/dates.ts";
import type { Json } from "../common/json.ts";
import type { Native, Planted, Plot } from "../planter.ts";

export const newNativeId = (now: Date): string =>
  `${now.toISOString().slice(0, 19).replaceAll(":", "-")}-${randomInt(36 ** 6)
    .toString(36)
    .padStart(6, "0")}`;

export function plant({ home, cwd, nativeId, now, origin }: Plot, native: Native): Planted {
  function* records(): Generator<Json> {
    const [first] = native.records();
    const { model = "", git } = first?.t === "session/start" ? first : {};
    yield {
      t: "session/start",
      id: nativeId,
      time: now.toISOString(),
      cwd,
      model,
      git,
      batonOrigin: origin,
    };
    for (const record of native.records())
      if (record.t && record.t !== "session/start") yield record;
  }
  const { year, month, day } = localDate(now);
  return {
    path: join(home, "sessions", year, month, day, `${nativeId}.jsonl`),
    records: records(),
  };
}
