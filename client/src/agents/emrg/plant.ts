import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { localDate } from "../common/dates.ts";
import type { Json } from "../common/json.ts";
import { recordsIn, toLines } from "../common/jsonl.ts";
import type { Native, Planted, Plot } from "../planter.ts";
import { HISTORY, META, sessionsIn } from "./layout.ts";

function dayOf(now: Date): string {
  const { year, month, day } = localDate(now);
  return year.slice(2) + month + day;
}

export function newNativeId(now: Date): string {
  const { hour, minute } = localDate(now);
  return `s_${dayOf(now)}_${hour}${minute}_${randomBytes(4).toString("hex")}`;
}

export function plant({ cwd, nativeId, now, origin, title }: Plot, native: Native): Planted {
  const session = join(sessionsIn(cwd), nativeId);
  const whole = () => Iterator.from(native.records()).filter(({ batonOrigin }) => !batonOrigin);
  const compacted = native.sideFile(HISTORY);
  const history = [...(compacted.length > 0 ? recordsIn([compacted]) : whole())];
  const meta = {
    session_id: nativeId,
    created_at: localDate(now).iso,
    updated_at: localDate(now).iso,
    cwd,
    message_count: history.filter(({ type }) => type === "message").length,
    compact_count: 0,
    last_compact_at: null,
    ...(title && { title }),
  };
  // The origin goes in the daily file, which emrg only ever appends to.
  function* records(): Generator<Json> {
    yield { type: "baton-origin", batonOrigin: origin };
    yield* whole();
  }
  const files: Planted["files"] = new Map(
    native.transcript.sideFiles.map(({ name }) => [
      join(session, name),
      () => native.sideFile(name),
    ]),
  );
  files.set(join(session, HISTORY), () => toLines(history));
  files.set(join(session, META), () => JSON.stringify(meta, null, 2));
  return {
    path: join(session, `history_${dayOf(now)}.jsonl`),
    source: session,
    records: records(),
    files,
  };
}
