import { expect, test } from "vitest";
import { resolveChain } from "./chain.ts";
import { memberId, spaceId } from "./statements.ts";

const space = spaceId("first");
let made = 0;
const by = (signKey, claim) => ({
  id: `s${made++}`,
  space,
  signKey,
  signer: memberId(signKey),
  at: 0,
  claim,
});
const enrol = (signer, name, role = "device") =>
  by(signer, { type: "enrol", member: { role, name, signKey: name } });
const grant = (signer, to, ...keyIds) => by(signer, { type: "grant", to: memberId(to), keyIds });
const revoke = (signer, member, kept = [], reason = "removed") =>
  by(signer, { type: "revoke", member: memberId(member), reason, keeps: kept.map(({ id }) => id) });

/** Resolves in two orders, which must agree. */
function resolve(...statements) {
  const [chain, reversed] = [statements, statements.toReversed()].map((order) =>
    resolveChain(space, order),
  );
  expect(reversed.members).toEqual(chain.members);
  const active = [...chain.members.values()].filter(({ state }) => state === "active");
  return {
    active: active.map(({ name }) => name).sort(),
    exposed: [...chain.exposedKeys],
    grants: chain.grants.length,
  };
}
const start = [enrol("first", "first"), enrol("first", "second")];

test("admits only those who chain to the first key", () => {
  const outsiders = [
    enrol("server", "server"),
    enrol("server", "spy"),
    revoke("spy", "first"),
    grant("spy", "first", "k"),
  ];
  expect(resolve(...start, enrol("second", "third"), ...outsiders)).toEqual({
    active: ["first", "second", "third"],
    exposed: [],
    grants: 0,
  });
});

test("keeps what a revoked device signed before, and nothing that it signs after", () => {
  const before = enrol("second", "third");
  const after = [
    enrol("second", "thief"),
    enrol("thief", "friend"),
    grant("second", "first", "planted"),
  ];
  expect(resolve(...start, before, revoke("first", "second", [before]), ...after)).toEqual({
    active: ["first", "third"],
    exposed: ["planted"],
    grants: 0,
  });
});

test("lets a revocation win over enrolling again, and over a revocation in return", () => {
  const revoked = revoke("first", "second");
  expect(resolve(...start, revoked, enrol("first", "second")).active).toEqual(["first"]);
  expect(resolve(...start, revoked, revoke("second", "first", start)).active).toEqual([]);
});

test("exposes the keys of a removed member, but not of a used pairing code", () => {
  const joined = enrol("code", "third");
  const paired = [
    enrol("first", "code", "pairing"),
    grant("first", "code", "k1"),
    joined,
    revoke("code", "code", [joined], "used"),
  ];
  expect(resolve(...start, ...paired, enrol("code", "fourth"))).toMatchObject({
    active: ["first", "second", "third"],
    exposed: [],
  });
  expect(
    resolve(...start, grant("first", "second", "k1"), revoke("second", "second", [], "used"))
      .exposed,
  ).toEqual(["k1"]);
});
