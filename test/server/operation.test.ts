import { randomBytes } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { adminOf, backUp } from "@baton/client/account/admin";
import { apiAs, connect } from "@baton/client/account/link";
import { createHandoff } from "@baton/client/handoff/create";
import { remember } from "@baton/client/memory/observations";
import { forget } from "@baton/client/privacy/forget";
import { sync } from "@baton/client/sync/pass";
import { status } from "@baton/client/sync/status";
import { TABLES } from "@baton/server/backup/format";
import { rowsOf } from "@baton/server/db/database";
import { openDatabase } from "@baton/server/db/open";
import { TRAFFIC } from "@baton/server/http/traffic";
import { restoreBackup, startServer } from "@baton/server/server";
import { encodeWire } from "@baton/shared/wire/codec";
import { sql } from "drizzle-orm";
import { expect, inject, onTestFinished, test } from "vitest";
import { newDatabase, openDevice, pairWith } from "../support/in-process.ts";
import { envelope, newId, postTo } from "../support/protocol.ts";
import { inProcessWorld, textsOn } from "../support/teams.ts";
import { ClaudeSession } from "../support/transcripts.ts";

async function inDatabase(storage, statement) {
  const { db, close } = await openDatabase(storage);
  try {
    return await rowsOf(db, sql.raw(statement));
  } finally {
    await close();
  }
}

test("a full quota warns first, loses nothing, and still lets deletes, handoffs and news through", async () => {
  const world = await inProcessWorld();
  const [laptop, desktop] = [await world.person("dev"), openDevice(world.folder, "desktop")];
  await pairWith(laptop, desktop);
  const admin = adminOf(world.dataDir);
  const usage = async () => (await admin.call("usage", {})).items[0].bytes;
  const fill = async () =>
    (
      await remember(laptop, {
        text: randomBytes(10_000).toString("base64").replace(/.{9}/g, "$& "),
      })
    ).id;
  const ids = [];
  for (let n = 0; n < 20; n++) ids.push(await fill());
  expect(await sync(laptop)).toMatchObject({ error: null, notices: [] });
  await admin.call("quota", { name: "dev", bytes: Math.round((await usage()) / 0.79) });

  await fill();
  expect(await sync(laptop)).toMatchObject({
    error: null,
    notices: [expect.stringMatching(/You use 8\d% of a quota/)],
  });
  expect((await admin.call("audit", { limit: 1 })).items).toMatchObject([
    { actor: "dev", action: "neared the quota" },
  ]);

  for (let n = 0; n < 5; n++) await fill();
  await remember(desktop, { text: "news" });
  await sync(desktop);
  expect(await sync(laptop)).toMatchObject({
    error: expect.stringContaining("storage on the server is full"),
    outbox: { pending: 5, failed: 0 },
  });
  expect(textsOn(laptop)).toContain("news");
  expect(status(laptop)).toMatchObject({
    synced: false,
    waiting: { reason: expect.stringContaining("full") },
  });

  await admin.call("quota", { name: "dev", bytes: Math.round((await usage()) / 0.9) });
  ClaudeSession.start(laptop.machine, laptop.cwd).turn("Urgent");
  expect(await createHandoff(laptop, {})).toMatchObject({ delivered: true });

  await admin.call("quota", { name: "dev", bytes: 1 });
  const before = await usage();
  expect(await forget(laptop, { id: ids[0] }, async () => {})).toMatchObject({ delivered: true });
  expect(await usage()).toBeLessThan(before - 9000);

  await admin.call("quota", { name: "dev", bytes: null });
  expect(await sync(laptop)).toMatchObject({ error: null, notices: [], outbox: { pending: 0 } });
  await sync(desktop);
  expect(textsOn(desktop)).toHaveLength(26);
});

test("a backup restores every row, and the count of stored bytes is exact", async () => {
  const world = await inProcessWorld();
  const { owner } = await world.team();
  const { api, digest } = await connect(owner);
  const push = (envelopes, lane = "bulk") => api.call("push", { digest, lane, envelopes });
  const [revised, erased, blobs] = [newId(), newId(), Array.from({ length: 5 }, newId)];
  for (let n = 0; n < 3; n++) await push(Array.from({ length: 1500 }, () => envelope()));
  for (let n = 0; n < 2; n++)
    await api.call("putBlobs", {
      digest,
      envelopes: blobs.map((id) => envelope({ type: "blob", id, group: revised, bytes: 1e6 })),
    });
  for (const [version, bytes] of [
    [1, 500],
    [3, 50],
    [2, 900],
  ])
    await push([envelope({ id: revised, version, bytes })]);
  await push([
    envelope({ type: "snapshot", id: revised, version: 2 ** 52 + 1, blobs: blobs.slice(0, 4) }),
    envelope({ id: erased }),
    envelope({ group: erased }),
  ]);
  await push([envelope({ type: "tombstone", lane: "urgent", group: erased })], "urgent");
  await adminOf(world.dataDir).call("invite", { name: `O'Neil \\ "é" 😀`, lifeMs: 1000 });

  const file = join(world.folder, "backup");
  await backUp(world.dataDir, file);
  await expect(backUp(world.dataDir, file)).rejects.toThrow("exists");
  await world.close();
  const target = {
    dataDir: join(world.folder, "restored"),
    databaseUrl: await newDatabase(inject("postgresUrl")),
  };
  const whole = readFileSync(file);
  const flipped = Buffer.from(whole);
  flipped[whole.length >> 1] ^= 1;
  for (const [bad, cause] of [
    [whole.subarray(0, -1), "cut short"],
    [flipped, "damaged"],
    [Buffer.from("name,size\n1,2\n"), "another kind"],
  ])
    await expect(restoreBackup(target, Readable.from([bad]))).rejects.toThrow(cause);
  await restoreBackup(target, createReadStream(file));
  await expect(restoreBackup(target, createReadStream(file))).rejects.toThrow(
    "already holds accounts",
  );

  const digests = TABLES.map(
    ({ name }) =>
      `(select count(*) || md5(coalesce(string_agg(md5(t::text), '' order by md5(t::text)), '')) from ${name} t ${name === "audit" ? "where action != 'restored a backup'" : ""}) as ${name}`,
  );
  const miscounted = `(select count(*)::int from spaces s where bytes != (select coalesce(sum(octet_length(envelope)), 0)
    from (select space, envelope from records union all select space, envelope from blobs) e where e.space = s.space)) as miscounted`;
  const summary = `select ${digests}, ${miscounted}`;
  const [original] = await inDatabase(world, summary);
  expect(original).toMatchObject({ miscounted: 0, records: expect.stringMatching(/^4504/) });
  expect([...(await inDatabase(target, summary))]).toEqual([original]);
});

test("it reports readiness and metrics, and says when versions do not fit", async () => {
  const world = await inProcessWorld({ metricsToken: "scrape", version: "1.2.3" });
  await sync(await world.person("dev"));
  expect((await fetch(`${world.url}/readyz`)).status).toBe(200);
  const metrics = await (
    await fetch(`${world.url}/metrics`, { headers: { authorization: "Bearer scrape" } })
  ).text();
  expect(metrics).toMatch(
    /baton_requests_total\{call="signUp",status="200"\} 1\n.*baton_database_up 1\n.*process_resident_memory_bytes/s,
  );
  expect(await postTo(`${world.url}/v1/users`, "{}", "scrape")).toMatchObject({ status: 403 });
  expect(await postTo(`${world.url}/v2/chain`, "{}")).toMatchObject({
    status: 426,
    message: expect.stringMatching(/1\.2\.3.*admin to update/),
  });
  expect(await postTo(`${world.url}/v0/chain`, "{}")).toMatchObject({
    status: 426,
    message: expect.stringContaining("Update Baton on this device"),
  });

  await world.close();
  await inDatabase(
    world,
    "insert into drizzle.__drizzle_migrations (hash, created_at) values ('newer', 9000000000000)",
  );
  await expect(openDatabase(world)).rejects.toThrow("A newer Baton has upgraded this database");
});

test("a device over its limits is told to wait, its client does, and others are served", async () => {
  const world = await inProcessWorld();
  const [eager, other] = [await world.person("eager"), await world.person("other")];
  const { identity, account, digest } = await connect(eager);
  const token = await identity.token(account.space, Date.now());
  const hangUp = new AbortController();
  const request = {
    method: "POST",
    body: encodeWire({ digest, cursors: {} }),
    headers: { authorization: `Bearer ${token}` },
    signal: hangUp.signal,
  };
  const watches = Array.from({ length: TRAFFIC.each.watches + 1 }, () =>
    fetch(`${world.url}/v1/watch`, request),
  );
  expect((await Promise.race(watches)).status).toBe(429);
  hangUp.abort();
  await Promise.allSettled(watches);

  await remember(eager, { text: "patient" });
  let refusal;
  while (refusal?.status !== 429)
    [refusal] = await Promise.all(
      Array.from({ length: 8 }, () => postTo(`${world.url}/v1/synced`, "", token)),
    );
  expect(refusal).toMatchObject({ code: "busy", retryAfterMs: expect.any(Number) });
  expect(await sync(other)).toMatchObject({ error: null });
  expect(await sync(eager)).toMatchObject({ error: null, pushed: 1 });

  const guess = () => postTo(`${world.url}/v1/signUp`, "{}");
  for (let n = 0; n < TRAFFIC.failures.points; n++) expect((await guess()).status).toBe(400);
  expect((await guess()).status).toBe(429);
  expect(await sync(other)).toMatchObject({ error: null });
});

test.runIf(inject("postgresUrl"))(
  "processes that start at once migrate once, and wake each other's devices",
  async () => {
    const world = await inProcessWorld();
    const options = (name, databaseUrl) => ({
      dataDir: join(world.folder, name),
      databaseUrl,
      host: "127.0.0.1",
      port: 0,
      logLevel: "silent",
    });
    const empty = await newDatabase(inject("postgresUrl"));
    const servers = await Promise.all(
      [
        options("second", world.databaseUrl),
        ...["a", "b", "c"].map((name) => options(name, empty)),
      ].map((one) => startServer(one)),
    );
    for (const server of servers) onTestFinished(server.close);

    const baton = await world.person("dev");
    const { api, digest, account, identity } = await connect(baton);
    const waiting = apiAs(baton, servers[0].local, account.space, identity).call("watch", {
      digest,
      cursors: { bulk: null },
    });
    expect(await Promise.race([waiting, sleep(300, "waits")])).toBe("waits");
    await api.call("push", { digest, lane: "bulk", envelopes: [envelope()] });
    // A poll that runs out says that nothing changed.
    expect(await waiting).toMatchObject({
      changed: true,
      next: { cursor: { seq: 1 } },
      envelopes: [expect.any(Buffer)],
    });
  },
);
