import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "./store.ts";

const MIGRATIONS = join(import.meta.dirname, "../../migrations");

test("a store with ids and states as text keeps its rows, its outbox and its numbering", () => {
  const folder = mkdtempSync(join(tmpdir(), "baton-test-"));
  const old = new Sqlite(join(folder, "baton.db"));
  for (const name of readdirSync(MIGRATIONS).filter((name) => /^000[0-4]/.test(name)))
    old.exec(readFileSync(join(MIGRATIONS, name), "utf8"));
  const session = "ab".repeat(16);
  const states = ["pending", "syncing", "failed", "local"];
  const messages = states.map((state, n) => {
    const message = { kind: "message", id: `${n}`.repeat(32), session, text: state };
    old
      .prepare(
        "insert into records (id, kind, session, version, at, body) values (?, 'message', ?, 0, 0, ?)",
      )
      .run(message.id, session, JSON.stringify(message));
    old
      .prepare("insert into outbox (key, version, lane, state) values (?, 0, ?, ?)")
      .run(n + 1, n === 0 ? "bulk" : "urgent", state);
    return message;
  });
  old.exec("update sqlite_sequence set seq = 90; pragma user_version = 5");

  const { records, outbox, transaction, close } = openStore(folder);
  onTestFinished(() => {
    close();
    old.close();
    rmSync(folder, { recursive: true });
  });
  expect(records.ofSession(session, "message")).toEqual(messages);
  expect(outbox.list(9).reverse()).toMatchObject(states.map((state) => ({ state, session })));
  expect([outbox.pending("bulk", 9), outbox.pending("urgent", 9)]).toEqual([[1], []]);

  const asText = "insert into records (id, kind, version, at, body) values (?, 'flag', 0, 0, '')";
  expect(() => old.prepare(asText).run("9".repeat(32))).toThrow("id_is_bytes");

  transaction(() => records.forget(session));
  expect(records.revisedAfter(0, 9)).toHaveLength(4);
  expect([records.counts(), records.lastKey()]).toEqual([{ tombstone: 1 }, 91]);
});
