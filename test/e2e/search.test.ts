import { cpSync, rmSync } from "node:fs";
import { editObservation } from "@baton/client/memory/edit";
import { listObservations } from "@baton/client/memory/feed";
import { importObservations } from "@baton/client/memory/import";
import { remember } from "@baton/client/memory/observations";
import { stretchesAfter } from "@baton/client/search/entries";
import { indexAll } from "@baton/client/search/indexer";
import { search } from "@baton/client/search/search";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../support/daemon.ts";
import { daemonOn, filesHolding, scratch, storeOf, twoMachines } from "../support/fixtures.ts";
import { Machine } from "../support/machine.ts";
import { GeminiSession } from "../support/more-transcripts.ts";
import { prose, seeded } from "../support/random.ts";
import { device } from "../support/reading.ts";
import { ClaudeSession, CodexSession } from "../support/transcripts.ts";

const textsOf = async (...args) => (await search(...args)).items.map(({ text }) => text);
const lines = (objects) => Buffer.from(objects.map((object) => JSON.stringify(object)).join("\n"));

const NOTES = {
  chinese: "数据库连接池已经耗尽了",
  japanese: "価格をセントで保存する",
  korean: "데이터베이스에서 오류가 발생",
  thai: "ราคาสินค้าถูกปัดเศษ",
  camel: "parseHTTPResponse calls formatPriceCents",
  snake: "set max_retry_count first",
  path: "see src/cart/line-total.ts for it",
  error: "\x1b[31mTypeError\x1b[0m: Cannot read properties of undefined (reading 'sku')",
  accents: "Le cafe\u0301 de la Straße, Łódź",
  verbs: "We bought two licences and were running late",
  order: "pool connection",
  phrase: "the connection pool was exhausted",
  signs: 'a "quoted" * star - dash AND more',
  odd: "nul\0inside and \ud83d half",
};

test.each([
  ["连接", "chinese"],
  ["为什么连接池耗尽", "chinese"],
  ["セント", "japanese"],
  ["価", "japanese"],
  ["오류", "korean"],
  ["สินค้า", "thai"],
  ["formatPrice", "camel"],
  ["http", "camel"],
  ["format_price_cents", "camel"],
  ["formatpricecents", "camel"],
  ["retry_count", "snake"],
  ["MaxRetryCount", "snake"],
  ["cart/line-total.ts", "path"],
  ["C:\\src\\cart\\line-total.ts", "path"],
  ["TypeError: Cannot read properties of undefined (reading 'sku')", "error"],
  ["typeerror", "error"],
  ["CAFÉ", "accents"],
  ["strasse lodz", "accents"],
  ["ｃａｆｅ", "accents"],
  ["What did we buy?", "verbs"],
  ["licen", "verbs"],
  ['"connection pool"', "phrase"],
  ["“pool connection”", "order"],
  ['"', "signs"],
  ["*", "signs"],
  [" - ", "signs"],
  ['"quoted', "signs"],
  ["AND", expect.any(String)],
  ["star*", "signs"],
  ["inside", "odd"],
])("%j is found", async (query, title) => {
  const baton = device();
  const names = new Map();
  for (const [name, text] of Object.entries(NOTES))
    names.set((await remember(baton, { text })).id, name);
  const { items } = await search(baton, query);
  expect(names.get(items[0]?.id)).toEqual(title);
  if (/^["“].+["”]$/.test(query)) expect(items).toHaveLength(1);
});

test("no query is a syntax error", async () => {
  const baton = device();
  await remember(baton, { text: Object.values(NOTES).join(" ") });
  const parts = [
    '"',
    "'",
    "*",
    "-",
    "^",
    "(",
    ")",
    ":",
    "{",
    "+",
    "\\",
    "%",
    "_",
    "\0",
    "\ud800",
    "\u0301",
    "ͺ",
    "½",
    " ",
    "AND",
    "OR",
    "NOT",
    "NEAR(",
    "words:",
    "_kchat",
    "连",
    "pool",
    "May 2020",
  ];
  const { below } = seeded(1);
  for (let n = 0; n < 1000; n++) {
    const query = Array.from({ length: below(7) }, () => parts[below(parts.length)]).join("");
    expect((await search(baton, query)).items.length, query).toBeLessThanOrEqual(1);
  }
  expect((await search(baton, "_kobservation")).items).toEqual([]);
  await expect(search(baton, "x ".repeat(6000))).rejects.toThrow("Shorten it");
});

test("every kind is searched, with filters, and chat stays out of the feed", async () => {
  const machine = new Machine(scratch(), "laptop");
  const session = ClaudeSession.start(machine, machine.home).turn("rounding in chat", "a", [
    { command: "make", output: "rounding broke", failed: true },
  ]);
  CodexSession.start(machine, "/w/other").turn("rounding elsewhere", "b");
  machine.write(".codex/memories/MEMORY.md", "rounding from memory");
  await machine.ok(["remember", "rounding is to even", "--type", "decision"]);
  await machine.ok(["handoff", session.id, "-m", "rounding is next"]);
  const kinds = async (...args) =>
    (await machine.json(["search", "rounding", ...args])).items
      .map(({ kind }) => kind)
      .sort()
      .join(" ");
  for (const [args, expected] of [
    [[], "chat handoff observation summary tool"],
    [["--all"], "chat chat handoff memory observation summary tool"],
    [["--kind", "chat"], "chat"],
    [["--project", "other"], "chat"],
    [["--all", "--agent", "codex"], "chat memory"],
    [["--type", "decision"], "observation"],
    [["--session", session.id], "chat handoff summary tool"],
    [["--until", "yesterday"], ""],
    [["--since", "1h", "--kind", "tool"], "tool"],
  ])
    expect(await kinds(...args), args.join()).toBe(expected);
  expect((await machine.json(["observations", "--all"])).items).toMatchObject([
    { text: "rounding is to even" },
  ]);
  expect(await machine.run(["search", "x", "--kind", "chats"])).toMatchObject({ status: 2 });
  for (const query of ["-", "--rounding"])
    expect((await machine.run(["search", query])).status).toBe(0);
});

test("a long text shows its best passage, an answer is found by its question, and a period ranks", async () => {
  const baton = device();
  const filler = prose(seeded(1), 5000);
  const session = ClaudeSession.start(baton.machine, baton.cwd).turn(
    "Why does the invoice total drift?",
    `${filler} zebra ${filler} the zebra quota ran out. ${filler}`,
  );
  const [passage] = await textsOf(baton, "zebra quota");
  expect([passage.length <= 1000, passage]).toEqual([
    true,
    expect.stringContaining("the zebra quota ran out"),
  ]);

  for (let n = 0; n < 30; n++) session.turn(`Unrelated ${n}`, `The cache number ${n} is warm.`);
  session
    .turn("What makes the export so sluggish?", "The cache key is stale.")
    .turn("ok", "The cache is cold.");
  expect(
    (await textsOf(baton, "which cache makes the export sluggish", { limit: 2 })).sort(),
  ).toEqual(["The cache key is stale.", "What makes the export so sluggish?"]);

  const dated = ["2020-03-10", "2021-03-10", "2022-03-10"].map((createdAt) => ({
    text: `Deploy broke ${createdAt}`,
    createdAt,
  }));
  await importObservations(baton, lines(dated));
  expect((await textsOf(baton, "what deploy broke in March 2021?"))[0]).toBe(dated[1].text);
});

test("near-duplicates collapse in results, unless a number or a negation differs", async () => {
  const baton = device();
  const text = "Prices in the cart are always stored as whole cents and rounded at checkout";
  for (const one of [
    text,
    `${text}.`,
    text.replace("always ", ""),
    text.replace("always", "never"),
    `${text} since v2`,
  ])
    await remember(baton, { text: one });
  const { items } = await search(baton, "cents");
  expect(items.map(({ duplicates = 0 }) => duplicates).sort()).toEqual([0, 0, 2]);
  expect((await listObservations(baton, {})).items).toHaveLength(5);
});

test("an old hit is found behind thousands of newer ones, even if each of its words is common", async () => {
  const baton = device();
  const old = ["quokka common", "alpha omega", "common words in order"].map((text) => ({ text }));
  const newer = Array.from({ length: 4000 }, (_, n) => ({
    text: `${n % 2 ? "alpha" : "omega"} order in words common ${n}`,
  }));
  await importObservations(baton, lines([...old, ...newer]));
  for (const [query, index] of [
    ["common quokka", 0],
    ["omega alpha", 1],
    ['"common words in order"', 2],
  ])
    expect((await textsOf(baton, query))[0]).toBe(old[index].text);

  const seen = [];
  for (let cursor = "0"; cursor && seen.length < 300;) {
    const page = await search(baton, "alpha order", { limit: 50, cursor });
    seen.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor;
  }
  expect(new Set(seen).size).toBe(300);
});

test("what is forgotten leaves the index's file at once, on every device", async () => {
  const { a, b } = await twoMachines();
  const { id } = ClaudeSession.start(a, "/w/zyxproject").turn("zyxword", "a", [
    { command: "ls", output: "zyxoutput" },
  ]);
  await a.ok(["sync"]);
  await b.ok(["sync"]);
  expect((await b.json(["search", "zyxword", "--all", "--kind", "chat"])).items).toHaveLength(1);
  await a.ok(["forget", id, "--yes"]);
  await b.ok(["handoffs"]);
  for (const machine of [a, b])
    expect(filesHolding(machine.path(".baton"), ["zyxw", "zyxo", "zyxp"])).toEqual([]);
});

test("search spans the index's shards, and what is forgotten or edited leaves an old one", async () => {
  const baton = device();
  const path = baton.machine.path(".baton");
  const [saved, db] = [[], new Sqlite(`${path}/baton.db`)];
  onTestFinished(() => db.close());
  for (const word of ["zyxfirst", "zyxsecond", "zyxthird"]) {
    saved.push(await remember(baton, { text: `ledger ${word} ${saved.length}` }));
    await search(baton, "ledger");
    db.exec("update sqlite_sequence set seq = seq + 100000 where name = 'records'");
  }
  expect(await textsOf(baton, "ledger")).toHaveLength(3);
  const inIndex = () =>
    ["first", "second", "third"].filter((word) =>
      filesHolding(path, [`zyx${word}`]).some((found) => found.includes("search.db")),
    );
  expect(inIndex()).toEqual(["first", "second", "third"]);

  await editObservation(baton, saved[1].id, { text: "ledger mended" });
  expect(await textsOf(baton, "mended")).toEqual(["ledger mended"]);
  baton.store.transaction(() => baton.store.records.forget(saved[0].id));
  expect(inIndex()).toEqual(["third"]);
  expect((await textsOf(baton, "ledger")).sort()).toEqual(["ledger mended", "ledger zyxthird 2"]);
});

test("what was prepared for the index before a record was forgotten is not written", async () => {
  const baton = device();
  const { store } = baton;
  const { id } = await remember(baton, { text: "zyxlate" });
  const prepared = [...stretchesAfter(store, 0)];
  store.transaction(() => store.records.forget(id));
  indexAll(
    store,
    () => {},
    () => prepared,
  );
  expect(prepared[0].entries).toHaveLength(1);
  expect(store.search().matcher()(["zyxlat*"], 5)).toEqual([]);
});

test("long output from files is found by its call, and errors and other output by their words", async () => {
  const baton = device();
  const filler = prose(seeded(1), 300);
  ClaudeSession.start(baton.machine, baton.cwd)
    .call("Read", { file_path: "/w/ocelot.ts" }, `zebra ${filler}`)
    .call("Grep", { pattern: "lemur" }, `zebra ${filler}`)
    .call("Read", { file_path: "/w/short.txt" }, "zebra")
    .call("WebFetch", { url: "https://example.com" }, `zebra ${filler}`)
    .call("Bash", { command: "make" }, `zebra 1 ${filler}`);
  const tools = async (query) =>
    (await textsOf(baton, query, { kind: "tool" })).map((text) => text.split("\n")[0]).sort();
  expect(await tools("zebra")).toEqual([
    "Bash make",
    "Read /w/short.txt",
    "WebFetch https://example.com",
  ]);
  expect(await tools("ocelot lemur")).toEqual(["Grep lemur", "Read /w/ocelot.ts"]);
});

test("the index is rebuilt if it is lost, or if the store is put back from a backup", async () => {
  const machine = new Machine(scratch(), "laptop");
  const found = async () =>
    (await machine.json(["search", "note"])).items.map(({ text }) => text).sort();
  await machine.ok(["remember", "note 1"]);
  cpSync(machine.path(".baton/baton.db"), machine.path("backup"));
  await machine.ok(["remember", "note 2"]);
  await found();
  cpSync(machine.path("backup"), machine.path(".baton/baton.db"));
  await machine.ok(["remember", "other note 3"]);
  expect(await found()).toEqual(["note 1", "other note 3"]);
  expect((await machine.json(["search", "other"])).items).toHaveLength(1);
  rmSync(machine.path(".baton/search.db"));
  expect(await found()).toEqual(["note 1", "other note 3"]);
  machine.write(".baton/search.db", "x".repeat(5000));
  expect(await found()).toEqual(["note 1", "other note 3"]);
});

test("a large import is indexed by the time it ends, and a daemon indexes what arrives", async () => {
  const machine = new Machine(scratch(), "laptop");
  await machine.ok(["import", "-"], {
    input: lines(Array.from({ length: 12_000 }, (_, n) => ({ text: `note ${n}` }))),
  });
  const store = storeOf(machine);
  expect(store.search().backlog()).toBe(0);
  expect(new Set(store.search().matcher()(["note"], 20_000)).size).toBe(12_000);
  await daemonOn(machine);
  ClaudeSession.start(machine, "/w").turn("zebra");
  await eventually(() => store.search().matcher()(["zebra"], 5).length === 2);
});

test("what Baton told an agent is not captured as new memory", async () => {
  const baton = device();
  const context = "<baton-context>\nNotes from Baton on earlier work. zebra\n</baton-context>";
  const session = ClaudeSession.start(baton.machine, baton.cwd).turn(`${context}\nhello`, "a", [
    { command: "cd x && baton search zebra", output: "zebra" },
  ]);
  session.call("mcp__baton__search", { query: "zebra" }, "zebra").add({
    type: "attachment",
    attachment: { type: "hook_additional_context", content: [context] },
  });
  GeminiSession.start(baton.machine, baton.cwd).turn(
    "<hook_context>&lt;baton-context&gt; zebra</hook_context>\n\nhello again",
    "b",
  );
  expect(await textsOf(baton, "zebra")).toEqual([]);
  expect(
    (await textsOf(baton, "hello", { kind: "chat" })).map((text) => text.trim()).sort(),
  ).toEqual(["hello", "hello again"]);
});
