import { expect, test } from "vitest";
import { planFiles } from "./file-plan.ts";

const [BASE, OURS, THEIRS] = ["100644 base", "100644 ours", "100644 theirs"];

function createDisk(files, foldCase = (path) => path) {
  const listFiles = (directory) => files.filter((file) => file.startsWith(`${directory}/`));
  const isFile = (path) => files.some((file) => foldCase(file) === foldCase(path));
  return {
    listFiles,
    getKind: (path) =>
      isFile(path) ? "file" : listFiles(path).length > 0 ? "directory" : "absent",
  };
}

const describePath = (path, head, before, target, facts = {}) => ({
  path,
  before: { head, index: head, work: before },
  target: { index: head, work: target },
  flags: [],
  isOutsideCone: false,
  ...facts,
});

function getOutcome(facts) {
  const plan = planFiles([facts], createDisk(["file"]), false);
  if (plan.obstacle) return "blocked";
  return plan.kept.length > 0 ? "kept" : plan.writes.size > 0 ? "replaced" : "deleted";
}

test.each([
  ["the sender deleted it", "", OURS, "", {}, "deleted"],
  ["the sender could not see it", "", OURS, "", { unseenBySender: { known: OURS } }, "kept"],
  [
    "the sender could not see its edit",
    BASE,
    OURS,
    BASE,
    { unseenBySender: { known: OURS } },
    "kept",
  ],
  [
    "the sender wrote another without seeing it",
    "",
    OURS,
    THEIRS,
    { unseenBySender: { known: OURS } },
    "blocked",
  ],
  ["it never left, and the sender has none", "", OURS, "", { local: { known: null } }, "kept"],
  ["it never left, and the sender has one", "", "", THEIRS, { local: { known: null } }, "blocked"],
  [
    "it is invisible, and the sender edited it",
    "",
    "",
    THEIRS,
    { local: { known: OURS }, replaceable: OURS },
    "replaced",
  ],
  [
    "it is invisible, and the sender never had it",
    BASE,
    BASE,
    THEIRS,
    { local: { known: OURS }, replaceable: OURS, unseenBySender: { known: OURS } },
    "blocked",
  ],
])("the file here, when %s", (_, head, before, target, facts, expected) => {
  expect(getOutcome(describePath("file", head, before, target, facts))).toBe(expected);
});

test("a file replaces a directory only if every file in that is planned away", () => {
  const paths = [describePath("x", "", "", THEIRS), describePath("x/old", "", OURS, "")];
  expect(planFiles(paths, createDisk(["x/old"]), false).removals).toEqual(["x/old", "x"]);
  expect(planFiles(paths, createDisk(["x/old", "x/ignored"]), false).obstacle).toContain(
    "overwrite x",
  );
});

test("where letter case is ignored, a file can be renamed by case, and only the first of two such is written", () => {
  const disk = createDisk(["Readme"], (path) => path.toLowerCase());
  const paths = [
    describePath("README", "", "", THEIRS),
    describePath("Readme", "", OURS, ""),
    describePath("readme", "", "", THEIRS),
  ];
  expect(planFiles(paths, disk, true)).toMatchObject({
    removals: ["Readme"],
    writes: new Map([["README", THEIRS]]),
    caseCollisions: ["readme"],
  });
});
