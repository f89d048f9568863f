import { expect, test } from "vitest";
import { advanceLineage, createBaseline, findAncestorVersion, ownsBranch } from "./baseline.ts";

const createSnapshot = (content, fields = {}) => ({
  head: "head",
  branch: "main",
  indexTree: "index",
  workTree: content,
  changes: new Map([["file", { from: "", to: content }]]),
  unseen: new Map(),
  verbatimFiles: [],
  ...fields,
});

/** One checkout, which saves its own states and takes those of others. */
function createCheckout(id) {
  let [baseline, time] = [null, 0];
  return {
    save(snapshot) {
      const lineage = advanceLineage(snapshot, baseline, id, ++time);
      baseline = createBaseline(snapshot, baseline, lineage, []);
      return lineage;
    },
    take(snapshot, lineage) {
      baseline = createBaseline(snapshot, baseline, lineage, []);
    },
    isAncestorOf: (snapshot, { files }) => Boolean(findAncestorVersion(snapshot, baseline, files)),
    isOwnedBy: (tip, { branch }) => ownsBranch(baseline, "main", tip, branch),
  };
}

test("an untouched checkout is an ancestor however many checkpoints have passed, and an edited one is not", () => {
  const [a, b, c] = ["a", "b", "c"].map(createCheckout);
  const [first, tenth] = [createSnapshot("first"), createSnapshot("10")];
  b.take(first, a.save(first));
  let latest;
  for (let n = 1; n <= 5000; n++) {
    latest = b.save(createSnapshot(String(n)));
    if (n === 10) c.take(tenth, latest);
  }
  expect([a.isAncestorOf(first, latest), c.isAncestorOf(tenth, latest)]).toEqual([true, true]);
  const edited = createSnapshot("edited");
  expect(a.isAncestorOf(edited, latest)).toBe(false);
  a.save(edited);
  expect([a.isAncestorOf(edited, latest), a.isAncestorOf(first, latest)]).toEqual([false, true]);
});

test("saving an unchanged checkout, or one that only sees less, advances no clock", () => {
  const a = createCheckout("a");
  const lineage = a.save(createSnapshot("large"));
  expect(a.save(createSnapshot("large"))).toEqual(lineage);
  const unseen = new Map([
    ["file", { lastSent: "large", reason: "too-large", isInherited: false }],
  ]);
  expect(a.save(createSnapshot("without", { changes: new Map(), unseen }))).toEqual(lineage);
  expect(a.save(createSnapshot("large"))).toEqual(lineage);
});

test("only a checkout that had the branch at its tip may have rewritten it", () => {
  const [a, b, c] = ["a", "b", "c"].map(createCheckout);
  const snapshot = createSnapshot("x");
  const lineage = a.save(snapshot);
  b.take(snapshot, lineage);
  c.take({ ...snapshot, branch: "main-baton-1" }, lineage);
  const [amended, unrelated] = [b, c].map((checkout) =>
    checkout.save({ ...snapshot, head: "other" }),
  );
  expect([
    a.isOwnedBy("head", amended),
    a.isOwnedBy("later", amended),
    a.isOwnedBy("head", unrelated),
  ]).toEqual([true, false, false]);
});
