import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openLog, rotate } from "./log.ts";

/** Each file holds its own first name. A name that ends in a slash is a folder. */
function folderWith(...suffixes) {
  const folder = mkdtempSync(join(tmpdir(), "baton-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const live = join(folder, "log");
  for (const suffix of suffixes) {
    if (suffix.endsWith("/")) mkdirSync(live + suffix);
    else writeFileSync(live + suffix, `log${suffix}`);
  }
  const contentOf = (path) =>
    statSync(path).isDirectory() ? "folder" : readFileSync(path, "utf8");
  return {
    live,
    contents: () =>
      Object.fromEntries(readdirSync(folder).map((name) => [name, contentOf(join(folder, name))])),
  };
}

test.each([
  [["", ".1", ".2", ".4"], { "log.1": "log", "log.2": "log.1" }],
  [["", ".2", ".0", ".01", ".300"], { "log.1": "log" }],
  [
    ["", ".bak", ".10a", ".²", ".", "2.3"],
    {
      "log.1": "log",
      "log.bak": "log.bak",
      "log.10a": "log.10a",
      "log.²": "log.²",
      "log.": "log.",
      "log2.3": "log2.3",
    },
  ],
  [["", ".1", ".2/", ".7/"], { "log.1": "log", "log.2": "folder", "log.7": "folder" }],
  [["", ".1/", ".2"], { "log.1": "folder", "log.2": "log" }],
  [["", ".1/", ".2/"], { "log.1": "folder", "log.2": "folder" }],
])("rotating %j leaves %j", (suffixes, expected) => {
  const { live, contents } = folderWith(...suffixes);
  rotate(live);
  expect(contents()).toEqual(expected);
});

test("a log keeps whole JSON lines, in the live file and exactly two backups", () => {
  const { live, contents } = folderWith();
  const log = openLog(live, 500);
  for (let n = 0; n < 100; n++) log.info({ n }, "line");
  const files = contents();
  expect(Object.keys(files)).toEqual(["log", "log.1", "log.2"]);
  expect(Math.max(...Object.values(files).map(({ length }) => length))).toBeLessThanOrEqual(500);
  const numbers = (files["log.2"] + files["log.1"] + files.log)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).n);
  expect(numbers).toEqual(numbers.map((_, index) => 100 - numbers.length + index));
});
