import { describe, expect, test } from "vitest";
import { namedProject } from "./project.ts";
import { compareProjects, getIdentityKeys, isListedTogether } from "./project-identity.ts";

const createDirectory = (folder, evidence = {}) => ({
  ...namedProject(folder.replace(/.*[\\/]/, "")),
  folder,
  directoryId: `id of ${folder}`,
  ...evidence,
});
const createRepository = (folder, remoteNames = [], evidence = {}) =>
  createDirectory(folder, {
    rootCommit: "1",
    remotes: remoteNames.map((name) => `git@example.com:${name}.git`),
    ...evidence,
  });
const toLegacy = ({ directoryId: _, ...project }) => project;

function compareBothWays(a, b) {
  expect(compareProjects(b, a)).toBe(compareProjects(a, b));
  return compareProjects(a, b);
}

test.each([
  ["git@example.com:team/app.git", "https://example.com/team/app", "same"],
  ["ssh://git@example.com:2222/team/app.git/", "https://Example.com/Team/app.git", "same"],
  ["file:///srv/app.git", "/srv/app", "same"],
  ["/srv/app/.git", "/srv/app", "same"],
  ["git@example.com:team/app.git", "git@example.com:team/app-2.git", "different"],
  ["/srv/App.git", "/srv/app.git", "different"],
])("remotes %s and %s: %s", (a, b, expected) => {
  expect(
    compareBothWays(
      createDirectory("/a", { remotes: [a] }),
      createDirectory("/b", { remotes: [b] }),
    ),
  ).toBe(expected);
});

test.each([
  ["/mnt/e/App", "E:\\App", "same"],
  ["/mnt/e/App", "E:\\app", "different"],
  ["/w/foo", "/w/foo-2", "different"],
  ["/w/foo", "/w/foo/bar", "different"],
])("paths %s and %s without directory ids: %s", (a, b, expected) => {
  expect(compareBothWays(toLegacy(createDirectory(a)), toLegacy(createDirectory(b)))).toBe(
    expected,
  );
});

describe("compared with /a/shop", () => {
  const shop = createRepository("/a/shop", ["shop"]);
  const otherDirectory = { directoryId: "other" };
  test.each([
    ["another clone", createRepository("/b/x", ["shop"]), "same", true],
    ["a shallow clone", createRepository("/b/x", ["shop"], { rootCommit: "2" }), "same", true],
    ["a clone with a second remote", createRepository("/b/x", ["shop", "backup"]), "same", true],
    ["a clone of its template", createRepository("/a/blog", ["blog"]), "candidate", false],
    ["a fork", createRepository("/b/shop", ["fork", "shop"]), "candidate", false],
    ["its history with no remote", createRepository("/b/shop"), "candidate", true],
    ["a clone by path", createRepository("/a/x", [], { remotes: ["/a/shop"] }), "same", true],
    ["a clone by SSH", createRepository("/b/x", [], { remotes: ["laptop:/a/shop"] }), "same", true],
    ["itself with a new remote", createRepository("/a/shop", ["moved"]), "same", true],
    ["itself renamed, with a new remote", { ...shop, folder: "/a/x", remotes: [] }, "same", true],
    ["itself before git init", createDirectory("/a/shop"), "same", true],
    [
      "itself in 0.2.0, with an old remote",
      toLegacy(createRepository("/a/shop", ["old"])),
      "same",
      true,
    ],
    [
      "a template clone at its path",
      createRepository("/a/shop", ["blog"], otherDirectory),
      "candidate",
      false,
    ],
    [
      "a plain directory at its path",
      createDirectory("/a/shop", otherDirectory),
      "candidate",
      true,
    ],
    [
      "another history at its path",
      createRepository("/a/shop", [], { ...otherDirectory, rootCommit: "2" }),
      "different",
      false,
    ],
    [
      "a teammate's unrelated shop",
      { ...namedProject("shop"), rootCommit: "2" },
      "different",
      false,
    ],
    ["its name", namedProject("shop"), "candidate", true],
    ["its slug", namedProject("-a-shop"), "same", true],
    ["a longer slug", namedProject("-a-shop-legacy"), "different", false],
    ["the slug of a non-ASCII subdirectory", namedProject("-a-shop---"), "candidate", true],
    [
      "a removed worktree",
      createDirectory("/a/shop-x", { worktreeOf: "/a/shop" }),
      "candidate",
      true,
    ],
  ])("%s", (_, other, expectedMatch, expectedListed) => {
    expect(compareBothWays(shop, other)).toBe(expectedMatch);
    expect(isListedTogether(shop, other)).toBe(expectedListed);
  });
});

test("a shared secondary remote makes only a candidate", () => {
  const [shop, blog] = ["shop", "blog"].map((name) =>
    createRepository(`/${name}`, [name, "starter"]),
  );
  expect(compareBothWays(shop, blog)).toBe("candidate");
  expect(compareBothWays(shop, createRepository("/b", ["starter", "shop"]))).toBe("same");
});

test("with no remotes, a shared root commit also needs an equal name", () => {
  expect(compareBothWays(createRepository("/a/shop"), createRepository("/b/shop"))).toBe("same");
  expect(compareBothWays(createRepository("/a/shop"), createRepository("/a/blog"))).toBe(
    "candidate",
  );
});

test("a confirmation holds in both directions, and for no third project", () => {
  const shop = createRepository("/a/shop", ["shop"]);
  const fork = createRepository("/b/fork", ["fork"], { sameAs: getIdentityKeys(shop) });
  expect(compareBothWays(fork, shop)).toBe("same");
  expect(compareBothWays(fork, createRepository("/c/shop", ["shop"]))).toBe("same");
  expect(compareBothWays(fork, createRepository("/a/blog", ["blog"]))).toBe("candidate");
});

test("declared names outrank remotes", () => {
  const shop = createRepository("/a", ["shop"], { declared: "shop" });
  expect(compareBothWays(shop, { ...shop, declared: "blog" })).toBe("different");
  expect(compareBothWays(shop, createRepository("/b", ["x"], { declared: "shop" }))).toBe("same");
});

test("non-ASCII names and paths that slug to nothing are never the same project", () => {
  expect(compareBothWays(namedProject("项目"), createDirectory("/博客"))).toBe("different");
  expect(compareBothWays(namedProject("-a---"), createDirectory("/a/博客"))).toBe("candidate");
});
