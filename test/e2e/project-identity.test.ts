import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { capture } from "@baton/client/capture/capture";
import { checkoutAt } from "@baton/client/git/project";
import { locate } from "@baton/client/handoff/locate";
import { remember } from "@baton/client/memory/observations";
import { enforceExclusions, isExcluded } from "@baton/client/privacy/exclusions";
import { exclude, forget, liftExclusion } from "@baton/client/privacy/forget";
import { scopeOf } from "@baton/client/sessions/project-test";
import { keptLocalTest, setKeptLocal } from "@baton/client/sync/kept-local";
import { optInTest } from "@baton/client/teams/opt-ins";
import { randomId } from "@baton/shared/ids";
import { describe, expect, test } from "vitest";
import { twoMachines } from "../support/fixtures.ts";
import { write } from "../support/machine.ts";
import { device } from "../support/reading.ts";
import { commit, initRepo } from "../support/repos.ts";
import { textsOn, twoPeople } from "../support/teams.ts";
import { ClaudeSession } from "../support/transcripts.ts";

const accept = async () => {};

function createRepository(machine, path) {
  const repository = initRepo(machine, path);
  commit(machine, repository, { "api/README.md": `${repository} ${randomId()}` });
  return repository;
}

/** A clone of `template` that keeps it as `upstream`, and has `remoteName` as its origin. */
function cloneTemplate(machine, template, path, remoteName = path) {
  machine.git(machine.home, "clone", "-qo", "upstream", template, path);
  machine.git(machine.path(path), "remote", "add", "origin", `/remotes/${remoteName}.git`);
  return machine.path(path);
}

const describeCheckout = async ({ env }, path) => (await checkoutAt(path, env)).project;
const rememberIn = (baton, cwd, text) => remember({ ...baton, cwd }, { text });

/** One device with `shop` and `blog`, two clones of one template with one observation each. */
async function createTemplateClones() {
  const baton = device();
  const template = createRepository(baton.machine, "starter");
  const [shop, blog] = ["shop", "blog"].map((name) => cloneTemplate(baton.machine, template, name));
  await rememberIn(baton, shop, "about shop");
  await rememberIn(baton, blog, "about blog");
  return { baton, machine: baton.machine, template, shop, blog };
}

async function listTexts(baton, project) {
  const filter = await scopeOf(baton, { project });
  const observations = baton.store.records.newest("observation", undefined, filter);
  return observations
    .map(({ text }) => text)
    .toArray()
    .sort();
}

const importNamed = (machine, project) =>
  machine.ok(["import", "-"], { input: JSON.stringify({ text: `imported ${project}`, project }) });

describe("listings", () => {
  test("keep template clones apart, and add what was imported under a project's name", async () => {
    const { baton, machine, shop } = await createTemplateClones();
    await importNamed(machine, "shop");
    expect(await listTexts(baton, shop)).toEqual(["about shop", "imported shop"]);
    expect(await listTexts(baton, "blog")).toEqual(["about blog"]);
    expect(await listTexts({ ...baton, cwd: shop }, "api")).toEqual([]);
  });

  test("follow a changed remote, but not a directory that was replaced", async () => {
    const { baton, machine, template, shop } = await createTemplateClones();
    const second = cloneTemplate(machine, template, "second", "shop");
    await rememberIn(baton, second, "from a second clone");
    machine.git(shop, "remote", "set-url", "origin", "/remotes/moved.git");
    expect(await listTexts(baton, shop)).toEqual(["about shop", "from a second clone"]);
    rmSync(shop, { recursive: true });
    expect(await listTexts(baton, cloneTemplate(machine, template, "shop", "docs"))).toEqual([]);
  });

  test.each([
    ["shop/.bare", "shop"],
    ["shop.git", "shop.git"],
  ])("name the worktrees of the bare repository %s shop", async (barePath, expectedDirectory) => {
    const baton = device();
    const { machine } = baton;
    machine.git(
      machine.home,
      "clone",
      "-q",
      "--bare",
      createRepository(machine, "source"),
      barePath,
    );
    machine.git(machine.path(barePath), "worktree", "add", "-q", machine.path("shop/one"));
    expect(await describeCheckout(baton, machine.path("shop/one"))).toMatchObject({
      name: "shop",
      folder: machine.path(expectedDirectory),
    });
  });

  test("keep each template clone's plugin observation", async () => {
    const { baton, shop, blog } = await createTemplateClones();
    const provenance = { plugin: "tickets", version: "1", kind: "ticket", source: "1" };
    for (const [cwd, text] of [
      [shop, "shop 1"],
      [blog, "blog 1"],
      [blog, "blog 2"],
    ])
      await remember({ ...baton, cwd }, { text, provenance });
    expect(textsOn(baton)).toEqual(["about blog", "about shop", "blog 2", "shop 1"]);
  });
});

describe("forget --project", () => {
  test("takes a name before a subdirectory, and refuses a subdirectory's path", async () => {
    const { baton, machine, shop } = await createTemplateClones();
    const inShop = { ...baton, cwd: shop };
    for (const project of ["api", "./api"])
      await expect(forget(inShop, { project }, accept)).rejects.toThrow("is a subdirectory of");
    await expect(exclude(inShop, "api", { keepPast: false }, accept)).rejects.toThrow(
      "is a subdirectory of",
    );
    await rememberIn(baton, createRepository(machine, "api"), "about api");
    await forget(inShop, { project: "api" }, accept);
    expect(textsOn(baton)).toEqual(["about blog", "about shop"]);
  });

  test("refuses a name that two projects share, and accepts an id from the error", async () => {
    const baton = device();
    for (const parent of ["work", "play"])
      await rememberIn(baton, createRepository(baton.machine, `${parent}/app`), parent);
    const { message } = await forget(baton, { project: "app" }, accept).catch((error) => error);
    expect(message).toContain('"app" matches 2 projects');
    await forget(baton, { project: /(\w{32}) .*play/.exec(message)[1] }, accept);
    expect(textsOn(baton)).toEqual(["work"]);
  });

  test("takes name-only records by name, but by path only names them", async () => {
    const { baton, machine, shop } = await createTemplateClones();
    await importNamed(machine, "shop");
    const { skippedProjects } = await forget(baton, { project: shop }, accept);
    expect(skippedProjects.map(({ description }) => description)).toContain("shop");
    expect(textsOn(baton)).toEqual(["about blog", "imported shop"]);
    await forget(baton, { project: "shop" }, accept);
    expect(textsOn(baton)).toEqual(["about blog"]);
  });

  test("of a template leaves what a clone recorded before it got its own remote", async () => {
    const { baton, machine, template } = await createTemplateClones();
    machine.git(machine.home, "clone", "-q", template, "docs");
    await rememberIn(baton, machine.path("docs"), "about docs");
    machine.git(machine.path("docs"), "remote", "set-url", "origin", "/remotes/docs.git");
    await rememberIn(baton, template, "about starter");
    await forget(baton, { project: template }, accept);
    expect(textsOn(baton)).toEqual(["about blog", "about docs", "about shop"]);
  });

  test("names the projects and the cutoff, and refuses 6M and 6m", async () => {
    const { machine, shop } = await createTemplateClones();
    const input = JSON.stringify({ text: "old", createdAt: "2020-01-01" });
    await machine.ok(["import", "-"], { cwd: shop, input });
    for (const age of ["6M", "6m"])
      expect(await machine.run(["forget", "--older-than", age, "--yes"])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("Write 6min or 6mo"),
      });
    const { stderr } = await machine.run(["forget", "--older-than", "6 months"]);
    expect(stderr).toContain(`  shop (${shop}, /remotes/shop.git)`);
    expect(stderr).not.toContain("blog");
    const cutoff = Date.parse(/before (.*)\./.exec(stderr)[1]);
    expect((Date.now() - cutoff) / 86_400_000).toBeCloseTo(182.5, 1);
  });
});

describe("exclude", () => {
  test.each([
    ["app", "app-legacy"],
    ["项目", "other"],
  ])("%s leaves a session that is known only by the slug of %s", async (name, otherName) => {
    const baton = device();
    const { machine } = baton;
    const { path } = ClaudeSession.start(machine, machine.path(otherName));
    writeFileSync(path, '{"type":"user","uuid":"1","message":{"content":"no cwd"}}\n');
    await importNamed(machine, "博客");
    await exclude(baton, createRepository(machine, name), { keepPast: false }, accept);
    expect(baton.store.records.counts()).toMatchObject({ session: 1, observation: 1 });
  });

  test("of one template clone neither erases nor blocks the other, on any device", async () => {
    const { a, b } = await twoMachines();
    const template = createRepository(a, "starter");
    const [blog, shop] = [cloneTemplate(a, template, "blog"), cloneTemplate(b, template, "shop")];
    ClaudeSession.start(b, shop).turn("shop before");
    ClaudeSession.start(b, cloneTemplate(b, template, "blog")).turn("blog on B");
    await b.ok(["sessions"]);
    await a.ok(["exclude", blog, "--yes"]);
    await b.ok(["sync"]);
    ClaudeSession.start(b, shop).turn("shop after");
    const { items } = await b.json(["sessions", "--all"]);
    expect(items.map(({ title }) => title)).toEqual(["shop after", "shop before"]);
  });

  test("leaves the project that had the path before", async () => {
    const { baton, machine, shop } = await createTemplateClones();
    rmSync(shop, { recursive: true });
    await exclude(baton, createRepository(machine, "shop"), { keepPast: false }, accept);
    expect(textsOn(baton)).toEqual(["about blog", "about shop"]);
  });

  test("follows another clone to its new remote, deletes nothing for it, and can be lifted", async () => {
    const { baton, machine, template, shop, blog } = await createTemplateClones();
    const second = cloneTemplate(machine, template, "second", "shop");
    await rememberIn(baton, second, "from a second clone");
    await exclude(baton, shop, { keepPast: false }, accept);
    const isPathExcluded = async (path) =>
      isExcluded(baton.store, await describeCheckout(baton, path));

    machine.git(second, "remote", "set-url", "origin", "/remotes/moved.git");
    expect(await isPathExcluded(second)).toBe(true);
    await capture(baton);
    const fresh = cloneTemplate(machine, template, "fresh", "moved");
    expect(await Promise.all([second, fresh, blog].map(isPathExcluded))).toEqual([
      true,
      true,
      false,
    ]);
    expect(
      baton.store.records
        .all("exclusion")
        .map(({ covers }) => covers)
        .sort(),
    ).toEqual(["all", "future"]);

    await liftExclusion(baton, second);
    await capture(baton);
    expect(await Promise.all([second, shop].map(isPathExcluded))).toEqual([false, true]);
  });

  test("a rule from 0.2.0 still blocks every candidate, but erases only its own project", async () => {
    const { baton, machine, shop, blog } = await createTemplateClones();
    const { directoryId: _, ...project } = await describeCheckout(baton, blog);
    const { store } = baton;
    store.transaction(() =>
      store.records.save({ kind: "exclusion", id: randomId(), at: 1, project, covers: "all" }),
    );
    enforceExclusions(store);
    expect(textsOn(baton)).toEqual(["about shop"]);
    expect((await machine.run(["remember", "x"], { cwd: shop })).stderr).toContain("is excluded");
    await expect(liftExclusion(baton, shop)).rejects.toThrow("kept out by the rule for blog");
  });
});

test("keep-local holds candidates until they are included, and an opt-in shares none", async () => {
  const { baton, shop, blog } = await createTemplateClones();
  const { store } = baton;
  const selectTexts = (filter) =>
    store.records
      .all("observation")
      .filter(filter)
      .map(({ text }) => text)
      .sort();
  const [shopProject, blogProject] = [
    await describeCheckout(baton, shop),
    await describeCheckout(baton, blog),
  ];
  expect(selectTexts((record) => optInTest(store)(shopProject, record))).toEqual(["about shop"]);
  setKeptLocal(store, { keep: [blogProject] });
  expect(selectTexts(keptLocalTest(store))).toEqual(["about blog", "about shop"]);
  setKeptLocal(store, { release: [shopProject] });
  expect(selectTexts(keptLocalTest(store))).toEqual(["about blog"]);
});

describe("resume", () => {
  async function handOffShop() {
    const { a, b } = await twoMachines();
    const template = createRepository(a, "starter");
    const shop = cloneTemplate(a, template, "shop");
    write(join(shop, "cart.js"), "from A");
    ClaudeSession.start(a, shop).turn("work");
    await a.ok(["handoff"], { cwd: shop });
    return { a, b, template, shop };
  }

  test("asks once about a fork, and the work then returns unasked", async () => {
    const { a, b, template, shop } = await handOffShop();
    const fork = cloneTemplate(b, template, "fork");
    const refused = await b.run(["resume", "--no-launch"], { cwd: fork });
    expect([refused.status, existsSync(join(fork, "cart.js"))]).toEqual([1, false]);
    expect(refused.stderr).toMatch(/shop\.git.*fork\.git.*--yes/s);

    const { path } = await b.json(["resume", "--no-launch", "--yes"], { cwd: fork });
    new ClaudeSession(path, fork).turn("more");
    write(join(fork, "cart.js"), "from B");
    await b.ok(["handoff"], { cwd: fork });
    expect(await a.json(["resume", "--no-launch"], { cwd: shop })).toMatchObject({ cwd: shop });
    expect(readFileSync(join(shop, "cart.js"), "utf8")).toBe("from B");
    await a.ok(["handoff"], { cwd: shop });
    expect(await b.json(["resume", "--no-launch"], { cwd: fork })).toMatchObject({ cwd: fork });
  });

  test("--yes in blog takes this machine's checkout of shop, even one never seen", async () => {
    const { b, template } = await handOffShop();
    const [blog, shop] = [
      cloneTemplate(b, template, "src/blog", "blog"),
      cloneTemplate(b, template, "src/store", "shop"),
    ];
    expect(await b.json(["resume", "--no-launch", "--yes"], { cwd: blog })).toMatchObject({
      cwd: shop,
    });
    expect(existsSync(join(blog, "cart.js"))).toBe(false);
  });

  test("leaves an unrelated repository that has a teammate's project's name", async () => {
    const { owner, member } = await twoPeople();
    const [theirs, mine] = [owner, member].map((machine) => createRepository(machine, "app"));
    ClaudeSession.start(owner, theirs).turn("work");
    await owner.ok(["handoff", "--to", "member", "--yes"], { cwd: theirs });
    const head = member.git(mine, "rev-parse", "HEAD");
    const { stderr } = await member.run(["resume", "--no-launch", "--yes"], { cwd: mine });
    expect(stderr).toContain("has not seen app");
    expect(member.git(mine, "rev-parse", "HEAD")).toBe(head);
  });
});

test("handoff does not take the session of a repository that had this path before", async () => {
  const { machine, template, shop } = await createTemplateClones();
  ClaudeSession.start(machine, shop).turn("shop work");
  await machine.ok(["sessions"]);
  rmSync(shop, { recursive: true });
  const cwd = cloneTemplate(machine, template, "shop", "docs");
  expect((await machine.run(["handoff"], { cwd })).stderr).toContain("No agent session has run");
});

describe("locate", () => {
  const options = {
    needsRepository: true,
    mayClone: true,
    confirm: () => Promise.reject(new Error("confirm() was called")),
  };

  test("accepts a known checkout whose remote changed, without asking", async () => {
    const { baton, machine, shop } = await createTemplateClones();
    const project = {
      ...(await describeCheckout(baton, shop)),
      folder: "/b/shop",
      directoryId: "b",
    };
    machine.git(shop, "remote", "set-url", "origin", "/remotes/moved.git");
    const here = await checkoutAt(shop, baton.env);
    expect(await locate(baton, here, { ...options, project })).toMatchObject({ folder: shop });
  });

  test("with dryRun returns the question, and changes nothing", async () => {
    const { baton, machine, blog } = await createTemplateClones();
    const here = await checkoutAt(blog, baton.env);
    const project = {
      ...here.project,
      name: "docs",
      folder: "/b/docs",
      remotes: ["/remotes/docs.git"],
      directoryId: "b",
    };
    expect(await locate(baton, here, { ...options, project, dryRun: true })).toMatchObject({
      folder: blog,
      creation: null,
      question: expect.stringContaining("Treat them as one project"),
    });
    expect(await checkoutAt(blog, baton.env)).toEqual(here);
    expect(await locate(baton, null, { ...options, project, dryRun: true })).toEqual({
      folder: machine.path("docs"),
      checkout: null,
      creation: { remote: "/remotes/docs.git", directoryExisted: false },
      question: expect.stringContaining("Clone /remotes/docs.git"),
    });
    expect(existsSync(machine.path("docs"))).toBe(false);
  });

  test("reports a clone, and removes all that a failed one created", async () => {
    const { baton, machine, template, shop } = await createTemplateClones();
    const project = await describeCheckout(baton, shop);
    const empty = machine.path("empty");
    mkdirSync(empty);
    for (const into of [empty, join(empty, "new", "shop")])
      await expect(locate(baton, null, { ...options, project, into })).rejects.toThrow(
        "git clone failed",
      );
    expect(readdirSync(empty)).toEqual([]);
    const cloneable = { ...project, remotes: [template] };
    expect(
      await locate(baton, null, { ...options, project: cloneable, into: empty }),
    ).toMatchObject({
      checkout: { root: empty },
      creation: { remote: template, directoryExisted: true },
    });
  });
});
