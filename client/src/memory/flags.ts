import type { RecordOf } from "@baton/shared/records/kinds";
import { flagId } from "@baton/shared/records/placement";
import type { Baton } from "../baton.ts";
import type { Store } from "../store/store.ts";

export type Flags = ReturnType<typeof flagsOf>;

/** Which observations are pinned, and which have given way to another that still exists. */
export function flagsOf({ records }: Store) {
  const flags = records.all("flag").filter(({ isSet }) => isSet);
  const superseded = flags.flatMap(({ observation, by }) =>
    by && !records.isErased(by) ? [[observation, by] as const] : [],
  );
  return {
    pinned: new Set(
      flags.filter(({ flag }) => flag === "pinned").map(({ observation }) => observation),
    ),
    supersededBy: new Map(superseded),
  };
}

/** Call inside a transaction. */
export function setFlag(
  { store, now }: Baton,
  {
    observation,
    flag,
    isSet,
    by = null,
  }: Pick<RecordOf<"flag">, "observation" | "flag" | "isSet"> & { by?: string | null },
): void {
  store.records.revise({
    kind: "flag",
    id: flagId(observation, flag),
    at: now(),
    observation,
    flag,
    isSet,
    by,
  });
}
