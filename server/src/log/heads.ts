import { LANES, type Lane } from "@baton/shared/wire/envelope";
import type { Proof } from "@baton/shared/wire/protocol";
import { type SQL, sql } from "drizzle-orm";
import { type Db, rowsOf } from "../db/database.ts";
import { batches, spaces } from "../db/schema.ts";

export const lastBatch = (space: string, lane: Lane): SQL => sql`
  select seq, token from ${batches} where space = ${space} and lane = ${LANES.indexOf(lane)} order by seq desc limit 1`;

/** The end of each lane and the chain's digest, as of one moment. */
export async function stateOfSpace(db: Db, space: string) {
  const head = (lane: Lane) =>
    sql`(select seq || ' ' || token from (${lastBatch(space, lane)}) as last)`;
  const [row] = await rowsOf<Record<Lane | "digest", string | null>>(
    db,
    sql`select chain_digest::text as digest, ${head("urgent")} as urgent, ${head("bulk")} as bulk from ${spaces} where space = ${space}`,
  );
  const proofOf = (lane: Lane): Proof | null => {
    const [seq, token] = row?.[lane]?.replaceAll("-", "").split(" ") ?? [];
    return token ? { seq: Number(seq), token } : null;
  };
  return {
    digest: row?.digest?.replaceAll("-", ""),
    heads: { urgent: proofOf("urgent"), bulk: proofOf("bulk") },
  };
}
