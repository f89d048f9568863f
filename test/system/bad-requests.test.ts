import { once } from "node:events";
import { connect as connectTo } from "node:net";
import { connect } from "@baton/client/account/link";
import { remember } from "@baton/client/memory/observations";
import { sync } from "@baton/client/sync/pass";
import { LIMITS } from "@baton/shared/limits";
import { expect, onTestFinished, test } from "vitest";
import { memoryMb } from "../bench/processes.ts";
import { eventually } from "../support/daemon.ts";
import { scratch } from "../support/fixtures.ts";
import { openDevice, pairWith, signUp } from "../support/in-process.ts";
import { Machine } from "../support/machine.ts";
import { startPostgres } from "../support/postgres.ts";
import { envelope } from "../support/protocol.ts";
import { serve } from "../support/server.ts";

const CAP_MB = { heap: 128, resident: 400 };

test("oversized, nested, malformed and slow requests are refused under a memory cap, while others sync", async () => {
  const folder = scratch();
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const server = await serve(new Machine(folder, "server"), undefined, {
    DATABASE_URL: postgres.url,
    NODE_OPTIONS: `--max-old-space-size=${CAP_MB.heap}`,
  });
  onTestFinished(() => server.stop());
  const [laptop, desktop, ...faulty] = ["laptop", "desktop", "a", "b", "c", "d", "e", "f"].map(
    (name) => openDevice(folder, name),
  );
  for (const baton of [laptop, ...faulty]) await signUp(baton, server.data);
  await pairWith(laptop, desktop);
  const tokens = await Promise.all(
    faulty.map((baton) =>
      connect(baton).then(({ identity, account }) => identity.token(account.space, Date.now())),
    ),
  );

  /** Writes the parts, and returns the start of the answer. */
  async function raw(...parts) {
    const socket = connectTo(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {});
    for (const part of parts) socket.write(part);
    const answer = await new Promise((resolve) =>
      socket.once("data", resolve).once("close", () => resolve("closed")),
    );
    socket.destroy();
    return String(answer);
  }
  const head = (length, call = "push", token = tokens[0]) =>
    `POST /v1/${call} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${token}\r\n${length === null ? "transfer-encoding: chunked" : `content-length: ${length}`}\r\n\r\n`;
  const post = (body, ...rest) => raw(head(Buffer.byteLength(body), ...rest), body);
  const statuses = async (answers) =>
    [...new Set((await Promise.all(answers)).map((answer) => answer.slice(9, 12)))].sort();

  let [isOver, rounds] = [false, 0];
  const syncing = (async () => {
    for (; !isOver; rounds++) {
      await remember(laptop, { text: `note ${rounds}` });
      expect([await sync(laptop), await sync(desktop)]).toMatchObject([
        { error: null, pushed: 1 },
        { error: null, pulled: 1 },
      ]);
    }
  })();
  syncing.catch(() => {});

  const large = Buffer.alloc(LIMITS.requestBytes, "x");
  const megabyte = `100000\r\n${"x".repeat(0x100000)}\r\n`;
  for (const [answer, status, cause] of [
    [() => raw(head(1e10)), 413, "Send less"],
    [() => raw(head(null), ...Array(8).fill(megabyte)), 413, "Send less"],
    [() => raw(head(3e6, "signUp", "")), 413, "Send less"],
    [() => post("[".repeat(6e6)), 400, "nested over 8"],
    [
      () => post(`{"statements":[${"{},".repeat(600_000)}{}]}`, "heal", ""),
      400,
      "over 20000 values",
    ],
    [() => post(`{"statements":[${"1,".repeat(19_000)}1]}`, "heal", ""), 400, "Bad statements"],
    [() => post(Buffer.from([0xff, 0xfe, 0, 0x7b])), 400, "not a line of JSON"],
    [() => post('{"envelopes":[4000000000]}\n'), 400, "not a line of JSON"],
    [() => post('{"ids":["\'; drop table blobs"]}', "getBlobs"), 400, "Bad ids.0"],
    [() => post("{}", "push", "e30.e30.e30"), 401, "no valid device token"],
    [() => raw(`GET /healthz HTTP/1.1\r\nx: ${"x".repeat(20_000)}\r\n\r\n`), 431, ""],
    [() => raw("\x16\x03\x01 not HTTP\r\n\r\n"), 400, ""],
  ])
    expect(await answer()).toMatch(new RegExp(`^HTTP/1.1 ${status}.*${cause}`, "s"));

  for (let wave = 0; wave < 3; wave++)
    expect(
      await statuses(
        Array.from({ length: 60 }, (_, n) => post(large, "push", tokens[n % tokens.length])),
      ),
    ).toEqual(["400", "429"]);

  const { api, digest } = await connect(faulty[0]);
  await api.call("push", {
    digest,
    lane: "bulk",
    envelopes: Array.from({ length: 4 }, () => envelope({ bytes: 1e6 })),
  });
  const pull = JSON.stringify({ digest, lane: "bulk", cursor: null, receipts: [] });
  const [unread, readers] = [[], []];
  for (let n = 0; n < 30; n++) {
    const socket = connectTo(Number(new URL(server.url).port), "127.0.0.1");
    readers.push(socket);
    // Several, since the system's own buffers can take one.
    socket.write((head(pull.length, "pull") + pull).repeat(5));
    await once(socket, "readable");
    unread.push(String(socket.read(12)));
  }
  expect(await statuses(unread)).toEqual(["200", "429"]);
  for (const socket of readers) socket.destroy();
  await eventually(
    async () => (await post(pull, "pull")).startsWith("HTTP/1.1 200"),
    "their room is given back",
  );

  const before = rounds;
  const slowHeaders = Array.from({ length: 500 }, () =>
    raw("POST /v1/push HTTP/1.1\r\nhost: x\r\n"),
  );
  const stalled = Array.from({ length: 60 }, (_, n) =>
    raw(head(large.length, "push", tokens[n % tokens.length]), large.subarray(1)),
  );
  const strangers = Array.from({ length: 10 }, () => raw(head(1000, "signUp", ""), "{"));
  expect(await Promise.all([slowHeaders, stalled, strangers].map(statuses))).toEqual([
    ["408"],
    ["408", "429"],
    ["408"],
  ]);
  expect(rounds).toBeGreaterThan(before);

  isOver = true;
  await syncing;
  console.log(
    `${rounds} rounds of syncing meanwhile; the server peaked at ${memoryMb(server.pid, "VmHWM")} MB`,
  );
  expect(memoryMb(server.pid, "VmHWM")).toBeLessThan(CAP_MB.resident);
  expect(server.log()).not.toContain('"level":50');
  for (const token of tokens) expect(server.log()).not.toContain(token);
});
