import { deepStrictEqual, ok } from "node:assert";
import type { Sealer } from "@baton/client/keys/sealer";
import { branchesOf } from "@baton/client/sessions/branches";
import { deriveId } from "@baton/shared/ids";
import type { BatonRecord } from "@baton/shared/records/kinds";
import { blobsOf } from "@baton/shared/records/placement";
import type { Laptop } from "./laptop.ts";

/** What the person did, kept apart from anything that Baton computes. */
export interface Ledger {
  /** Observations, handoffs and tombstones that must exist. One leaves only when its last copy is destroyed. */
  owed: Set<string>;
  /** Each forgotten group, with the id of its tombstone. */
  forgotten: Map<string, string>;
  /** The session that each saved record belongs to. */
  sessionOf: Map<string, string>;
  prompts: Map<string, string[]>;
  texts: Set<string>;
}

type ServerContents = Map<string, number | "blob">;

function sessionIn(body: string): string | null {
  const { kind, source, session = null } = JSON.parse(body);
  return kind === "share" ? source : session;
}

export function checkSyncedIsTrue(laptop: Laptop, server: ServerContents, sealer: Sealer): void {
  const { records } = laptop.store;
  for (const { id, kind, body, version } of records.rows()) {
    const isBuried = [id, sessionIn(body)].some((group) =>
      records.get(deriveId("tombstone", group), "tombstone"),
    );
    ok(!isBuried, `undeleted: ${laptop.name} holds a ${kind} beside its tombstone`);
    const held = server.get(sealer.wireId(id));
    ok(
      typeof held === "number" && held >= version,
      `untrue: ${laptop.name} said "synced", but the server lacks its ${kind}`,
    );
  }
}

export function checkSettled(
  laptops: Laptop[],
  ledger: Ledger,
  server: ServerContents,
  sealer: Sealer,
): void {
  const [rows = [], ...others] = laptops.map(({ store }) =>
    [...store.records.rows()]
      .map(({ id, version, body }) => ({ id, version, body }))
      .sort((a, b) => a.id.localeCompare(b.id)),
  );
  const records = rows.map(({ body }) => JSON.parse(body) as BatonRecord);
  const ids = new Set(rows.map(({ id }) => id));
  const isGone = (group = "") =>
    records.some((record) => record.kind === "tombstone" && record.group === group);

  for (const [group, tombstone] of ledger.forgotten) {
    if (!ledger.owed.has(tombstone) && !isGone(group)) continue;
    for (const { name, store } of laptops) {
      const left = [...store.records.rows()].filter(
        ({ id, body }) => id === group || sessionIn(body) === group,
      );
      ok(left.length === 0, `undeleted: ${name} holds a forgotten ${left[0]?.kind}`);
    }
  }
  for (const id of ledger.owed)
    ok(
      ids.has(id) || isGone(id) || isGone(ledger.sessionOf.get(id)),
      "lost: a saved record is gone",
    );
  for (const record of records) {
    if (record.kind !== "tombstone") continue;
    const wasAsked = [record.group, ledger.sessionOf.get(record.group) ?? ""].some((group) =>
      ledger.forgotten.has(group),
    );
    ok(wasAsked, "lost: something was deleted that nobody forgot");
  }

  const said = records.flatMap((record) =>
    record.kind === "observation" || (record.kind === "message" && record.role === "user")
      ? [record.text]
      : [],
  );
  ok(new Set(said).size === said.length, "doubled: one text is in two records");
  ok(
    said.every((text) => ledger.texts.has(text)),
    "invented: a text that nobody wrote",
  );
  for (const [session, prompts] of ledger.prompts) {
    if (isGone(session)) continue;
    const branches = laptops[0] ? branchesOf(laptops[0].store, session) : [];
    const reachable = records.flatMap((record) =>
      record.kind === "message" && branches.some((branch) => branch.includes(record.id))
        ? [record.text]
        : [],
    );
    for (const prompt of prompts)
      ok(reachable.includes(prompt), `lost: "${prompt}" is on no branch of its session`);
  }

  for (const other of others)
    deepStrictEqual(other, rows, "diverged: two devices hold different records");
  for (const { name, store } of laptops) {
    deepStrictEqual(
      [store.outbox.counts(), store.parked.count()],
      [{ pending: 0, failed: 0, keptLocal: 0 }, 0],
      `stuck: ${name}'s queues`,
    );
    ok(records.flatMap(blobsOf).every(store.blobs.has), `lost: ${name} lacks a blob`);
  }
  deepStrictEqual(
    new Map([...server].filter(([, version]) => version !== "blob")),
    new Map(rows.map(({ id, version }) => [sealer.wireId(id), version])),
    "diverged: the server and the devices hold different records",
  );
}
