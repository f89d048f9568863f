import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createPairingCode, revokeDevice } from "@baton/client/account/devices";
import { join } from "@baton/client/account/join";
import { apiAs, connect } from "@baton/client/account/link";
import { revocationOf } from "@baton/client/account/rotation";
import { Identity } from "@baton/client/keys/identity";
import { remember } from "@baton/client/memory/observations";
import { sync } from "@baton/client/sync/pass";
import { startServer } from "@baton/server/server";
import { LIMITS } from "@baton/shared/limits";
import { parseCode } from "@baton/shared/trust/codes";
import { encodeWire } from "@baton/shared/wire/codec";
import { readHeader } from "@baton/shared/wire/envelope";
import { afterAll, afterEach, beforeAll, describe, expect, inject, test } from "vitest";
import { newDatabase, openDevice, pairWith, signUp } from "../support/in-process.ts";
import { temporaryFolder } from "../support/machine.ts";
import { codeOf, envelope, newId, postTo } from "../support/protocol.ts";

const folder = temporaryFolder();
const dataDir = joinPath(folder, "server");
let server;
let clockAheadMs = 0;

beforeAll(async () => {
  const databaseUrl = await newDatabase(inject("postgresUrl"));
  server = await startServer(
    { dataDir, databaseUrl, host: "127.0.0.1", port: 0, logLevel: "error" },
    () => Date.now() + clockAheadMs,
  );
});
afterEach(() => {
  clockAheadMs = 0;
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

const idsOf = ({ envelopes }) => envelopes.map((bytes) => readHeader(bytes).id).sort();

async function account() {
  const baton = openDevice(folder, "laptop");
  await signUp(baton, dataDir);
  const link = await connect(baton);
  const { api, digest } = link;
  return {
    baton,
    link,
    api,
    push: (envelopes, lane = "bulk") => api.call("push", { digest, lane, envelopes }),
    pull: (cursor = null, receipts = [], lane = "bulk") =>
      api.call("pull", { digest, lane, cursor, receipts }),
    putBlobs: (envelopes) => api.call("putBlobs", { digest, envelopes }),
  };
}

const post = (call, body, token) => postTo(`${server.local.url}/v1/${call}`, body, token);

test("answers its health check", async () => {
  expect(await (await fetch(`${server.local.url}/healthz`)).json()).toEqual({ ok: true });
});

describe("push", () => {
  test("answers for each record, and one refusal costs no other", async () => {
    const { push, pull } = await account();
    const [first, last] = [envelope(), envelope()];
    const { outcomes } = await push([
      first,
      first,
      envelope({ bytes: LIMITS.envelopeBytes }),
      Buffer.from("not an envelope"),
      envelope({ lane: "urgent" }),
      envelope({ blobs: [newId()] }),
      last,
    ]);
    expect(outcomes).toEqual([
      "stored",
      "duplicate",
      "too_large",
      "malformed",
      "malformed",
      "missing_blobs",
      "stored",
    ]);
    expect((await push([last])).outcomes).toEqual(["duplicate"]);
    expect(new Set((await pull()).envelopes)).toEqual(new Set([first, last]));
  });

  test("keeps the highest version, and serves it to a reader that had the old one", async () => {
    const { push, pull } = await account();
    const id = newId();
    await push([envelope({ id, version: 5 })]);
    const { cursor } = await pull();
    const newest = envelope({ id, version: 2 ** 52 });
    const { outcomes } = await push([
      envelope({ id, version: 6 }),
      newest,
      envelope({ id, version: 4 }),
    ]);
    expect(outcomes).toEqual(["duplicate", "stored", "duplicate"]);
    expect((await pull(cursor)).envelopes).toEqual([newest]);
  });

  test("erases a tombstone's group with its blobs, and refuses it ever after", async () => {
    const { api, push, pull, putBlobs } = await account();
    const [group, blob, other] = [newId(), newId(), newId()];
    await putBlobs([envelope({ type: "blob", id: blob, group })]);
    await push([
      envelope({ id: group }),
      envelope({ group, blobs: [blob] }),
      envelope({ id: other }),
    ]);
    const tombstone = envelope({ type: "tombstone", lane: "urgent", group });
    await push([tombstone], "urgent");

    await putBlobs([envelope({ type: "blob", id: blob, group })]);
    expect(
      (await push([envelope({ id: group, version: 9 }), envelope({ group })])).outcomes,
    ).toEqual(["erased", "erased"]);
    expect((await push([tombstone], "urgent")).outcomes).toEqual(["duplicate"]);
    expect(idsOf(await pull())).toEqual([other]);
    expect((await pull(null, [], "urgent")).envelopes).toEqual([tombstone]);
    expect((await api.call("getBlobs", { ids: [blob] })).envelopes).toEqual([]);
  });

  test.each([1, 400])(
    "refuses the erased in a large batch, with %i groups erased",
    async (count) => {
      const { push } = await account();
      const groups = Array.from({ length: count }, newId);
      await push(
        groups.map((group) => envelope({ type: "tombstone", lane: "urgent", group })),
        "urgent",
      );
      const fresh = Array.from({ length: 500 }, newId);
      const { outcomes } = await push([...groups, ...fresh].map((id) => envelope({ id })));
      expect(outcomes).toEqual([...groups.map(() => "erased"), ...fresh.map(() => "stored")]);
    },
  );
});

describe("pull", () => {
  test("skips nothing while many pushes race", async () => {
    const { push, pull } = await account();
    const all = Array.from({ length: 40 }, () => Array.from({ length: 25 }, () => envelope()));
    let isWriting = true;
    const writing = Promise.all(all.map((batch) => push(batch))).finally(() => {
      isWriting = false;
    });
    const envelopes = [];
    for (let cursor = null, more = true; more;) {
      const wasWriting = isWriting;
      const page = await pull(cursor);
      envelopes.push(...page.envelopes);
      [cursor, more] = [page.cursor, page.more || wasWriting];
    }
    expect((await writing).map(({ receipt }) => receipt.seq).sort((a, b) => a - b)).toEqual(
      all.map((_, n) => n + 1),
    );
    expect(idsOf({ envelopes })).toEqual(idsOf({ envelopes: all.flat() }));
  });

  test("leaves out the caller's own batches, and refuses a history that it does not have", async () => {
    const { push, pull } = await account();
    const theirs = envelope();
    await push([theirs]);
    const { receipt } = await push([envelope()]);
    expect(await pull(null, [{ ...receipt, own: true }])).toEqual({
      envelopes: [theirs],
      cursor: receipt,
      more: false,
    });
    expect(await codeOf(pull({ ...receipt, token: newId() }))).toBe("history_mismatch");
    expect(await codeOf(pull(null, [{ ...receipt, seq: 3, own: false }]))).toBe("history_mismatch");
  });

  test("pages lanes, groups and blobs within the size limit", async () => {
    const { api, push, pull, putBlobs } = await account();
    const group = newId();
    const large = (type) =>
      Array.from({ length: 6 }, () => envelope({ type, group, bytes: 1_000_000 }));
    const [records, blobs] = [large("record"), large("blob")];
    for (const [index, record] of records.entries())
      await Promise.all([push([record]), putBlobs([blobs[index]])]);

    const page = await pull();
    expect([page.envelopes.length, page.more, (await pull(page.cursor)).envelopes.length]).toEqual([
      4,
      true,
      2,
    ]);
    const start = await api.call("group", { group, after: null });
    const rest = await api.call("group", { group, after: start.next });
    expect([[...idsOf(start), ...idsOf(rest)], rest.next]).toEqual([
      idsOf({ envelopes: records }),
      null,
    ]);
    expect((await api.call("getBlobs", { ids: idsOf({ envelopes: blobs }) })).answered).toBe(4);
  });
});

describe("watch", () => {
  test("hands a waiting device the next batch, and tells one that is behind at once", async () => {
    const { api, link, push } = await account();
    const watch = (cursors) => api.call("watch", { digest: link.digest, cursors });
    const waiting = watch({ bulk: null });
    await sleep(200);
    await push([envelope({ lane: "urgent" })], "urgent");
    const record = envelope();
    const { receipt } = await push([record]);
    expect(await waiting).toEqual({
      changed: true,
      next: { lane: "bulk", cursor: receipt },
      envelopes: [record],
    });
    expect(await watch({ bulk: receipt, urgent: null })).toEqual({
      changed: true,
      next: null,
      envelopes: [],
    });
  });

  test("ends for a device the moment that it is revoked", async () => {
    const { baton } = await account();
    const stolen = openDevice(folder, "stolen");
    await pairWith(baton, stolen);
    const { api, digest } = await connect(stolen);
    const waiting = api.call("watch", { digest, cursors: { urgent: null, bulk: null } });
    await sleep(200);
    await revokeDevice(baton, "stolen");
    expect(await waiting).toEqual({ changed: true, next: null, envelopes: [] });
  });
});

test("a snapshot's new version drops the blobs that only the old one named", async () => {
  const { api, push, putBlobs } = await account();
  const [id, old, kept, added] = [newId(), newId(), newId(), newId()];
  const blobs = (...ids) =>
    putBlobs(ids.map((blob) => envelope({ type: "blob", id: blob, group: id })));
  await blobs(old, kept);
  await push([envelope({ type: "snapshot", id, version: 1, blobs: [old, kept] })]);
  await blobs(added);
  await push([envelope({ type: "snapshot", id, version: 2, blobs: [kept, added] })]);
  expect(await api.call("lacksBlobs", { ids: [old, kept, added] })).toEqual({ ids: [old] });
});

describe("heal", () => {
  /** Asks as a new device that `sponsor` vouches for. */
  async function healAs(baton, sponsor) {
    const { space } = baton.store.settings.get("account");
    const device = new Identity(randomBytes(32));
    const { jws } = await sponsor.state(
      space,
      { type: "enrol", member: device.asMember("device", "new") },
      0,
    );
    return codeOf(apiAs(baton, server.local, space, device).call("heal", { statements: [jws] }));
  }

  test("admits a device that a member vouches for, but not for a stranger, a revoked device or an expired code", async () => {
    const { baton, link } = await account();
    const stolen = openDevice(folder, "stolen");
    await pairWith(baton, stolen);
    const thief = await connect(stolen);
    await revokeDevice(baton, "stolen");
    const { secret } = parseCode((await createPairingCode(baton)).code);

    expect(await healAs(baton, link.identity)).toBe("accepted");
    expect(await healAs(baton, new Identity(randomBytes(32)))).toBe("bad_statement");
    expect(await healAs(baton, thief.identity)).toBe("revoked");
    const revenge = await thief.identity.state(
      link.account.space,
      revocationOf(link.identity.id, []),
      0,
    );
    expect(await codeOf(thief.api.call("heal", { statements: [revenge.jws] }))).toBe("revoked");
    clockAheadMs = LIMITS.pairingLifeMs + 5000;
    expect(await healAs(baton, new Identity(secret))).toBe("code_expired");
    expect((await sync(baton)).error).toBeNull();
  });

  test("does not let a revoked device slip its statements in beside another's token", async () => {
    const { baton, link } = await account();
    const stolen = openDevice(folder, "stolen");
    await pairWith(baton, stolen);
    const thief = await connect(stolen);
    await revokeDevice(baton, "stolen");
    const { space } = link.account;
    const friend = new Identity(randomBytes(32));
    const claims = [
      { type: "enrol", member: friend.asMember("device", "friend") },
      revocationOf(link.identity.id, []),
    ];
    const statements = await Promise.all(
      claims.map(async (claim) => (await thief.identity.state(space, claim, 0)).jws),
    );
    expect(
      await codeOf(apiAs(baton, server.local, space, friend).call("heal", { statements })),
    ).toBe("revoked");
    expect((await sync(baton)).error).toBeNull();
  });
});

describe("access", () => {
  test("is to one's own space only", async () => {
    const [mine, theirs] = [await account(), await account()];
    const [id, blob] = [newId(), newId()];
    await mine.putBlobs([envelope({ type: "blob", id: blob, group: id })]);
    await mine.push([envelope({ id })]);
    await theirs.push([envelope({ type: "tombstone", lane: "urgent", group: id })], "urgent");

    expect((await theirs.pull()).envelopes).toEqual([]);
    expect((await theirs.api.call("getBlobs", { ids: [blob] })).envelopes).toEqual([]);
    expect(idsOf(await theirs.api.call("group", { group: id, after: null }))).not.toContain(id);
    expect(idsOf(await mine.pull())).toEqual([id]);

    const { space } = mine.link.account;
    const intruder = theirs.link.identity;
    expect(
      await codeOf(
        apiAs(theirs.baton, server.local, space, intruder).call("chain", { digest: null }),
      ),
    ).toBe("unknown_member");
    const forged = await intruder.state(
      space,
      { type: "enrol", member: intruder.asMember("device", "x") },
      0,
    );
    for (const { api } of [mine, theirs])
      expect(await codeOf(api.call("append", { statements: [forged.jws] }))).toBe("bad_statement");
  });

  test("needs a token that is fresh and signed by the device itself", async () => {
    const { link } = await account();
    const body = encodeWire({ digest: null });
    const token = await link.identity.token(link.account.space, Date.now());
    const other = await new Identity(randomBytes(32)).token(link.account.space, Date.now());
    expect((await post("chain", body, token)).status).toBe(200);
    expect((await post("chain", body, token.replace(/[^.]+$/, other.split(".")[2]))).code).toBe(
      "unauthenticated",
    );
    clockAheadMs = LIMITS.tokenLifeMs + 60_000;
    expect((await post("chain", body, token)).code).toBe("token_time");
  });

  test("works for a device whose clock is a day wrong", async () => {
    const { baton } = await account();
    const late = openDevice(folder, "late", { now: () => Date.now() - 86_400_000 });
    await pairWith(baton, late);
    await remember(late, { text: "on time" });
    expect(await sync(late)).toMatchObject({ pushed: 1, error: null });
  });

  test("by a pairing code reads no record, expires, and enrols one of two that race", async () => {
    const { baton } = await account();
    const code = parseCode((await createPairingCode(baton)).code);
    const asCode = apiAs(baton, code, code.space, new Identity(code.secret));
    expect(
      await codeOf(
        asCode.call("pull", { digest: newId(), lane: "bulk", cursor: null, receipts: [] }),
      ),
    ).toBe("forbidden");

    clockAheadMs = LIMITS.pairingLifeMs + 5000;
    await expect(join(openDevice(folder, "late"), code)).rejects.toThrow("pairing code expired");
    clockAheadMs = 0;
    const raced = await Promise.all(
      ["b", "c"].map((name) => codeOf(join(openDevice(folder, name), code))),
    );
    expect(raced.sort()).toEqual(["accepted", "code_used"]);
  });

  test("ends with a revocation, after which nothing is sealed with a key that the device had", async () => {
    const { baton } = await account();
    const [stolen, other] = [openDevice(folder, "stolen"), openDevice(folder, "other")];
    await pairWith(baton, stolen);
    await pairWith(baton, other);
    await remember(other, { text: "before" });
    await sync(other);
    const [thief, unaware] = [await connect(stolen), await connect(other)];
    await revokeDevice(baton, "stolen");

    expect(
      await codeOf(
        thief.api.call("pull", { digest: newId(), lane: "bulk", cursor: null, receipts: [] }),
      ),
    ).toBe("revoked");
    expect(
      await codeOf(
        unaware.api.call("push", { digest: unaware.digest, lane: "bulk", envelopes: [envelope()] }),
      ),
    ).toBe("chain_changed");
    await remember(other, { text: "after" });
    await sync(other);
    const owner = await connect(baton);
    const { envelopes } = await owner.api.call("pull", {
      digest: owner.digest,
      lane: "bulk",
      cursor: null,
      receipts: [],
    });
    const readBy = ({ sealer }) =>
      envelopes.flatMap((bytes) => sealer.openRecord(bytes)?.record.text ?? []).sort();
    expect([readBy(owner), readBy(thief)]).toEqual([["after", "before"], ["before"]]);
  });
});

test.each([
  ["too large", Buffer.alloc(LIMITS.requestBytes + 1), 413],
  ["not JSON", Buffer.from("<html>"), 400],
  ["of the wrong shape", encodeWire({ digest: "x" }), 400],
  ["shorter than it declares", '{"envelopes":[4000000000]}\n', 400],
  ["deeply nested", `{"lane":${"[".repeat(500_000)}${"]".repeat(500_000)}}`, 400],
])("refuses a body that is %s", async (_, body, status) => {
  const { link } = await account();
  expect(
    (await post("push", body, await link.identity.token(link.account.space, Date.now()))).status,
  ).toBe(status);
});

test("a device parks what it cannot read, and reads on", async () => {
  const { baton, push, link } = await account();
  const future = { kind: "hologram", id: newId(), session: newId(), at: 1 };
  const second = openDevice(folder, "second");
  await push([
    envelope(),
    link.sealer.sealRecord({ record: future, version: 0, body: JSON.stringify(future) }),
  ]);
  await remember(baton, { text: "readable" });
  await sync(baton);
  await pairWith(baton, second);
  expect(await sync(second)).toMatchObject({ pulled: 1, error: null });
  expect(second.store.parked.count()).toBe(2);
});
