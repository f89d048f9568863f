// Every version must open what each release stored. Mend the code, never a release's folder.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BatonRecord } from "@baton/shared/records/kinds";
import { blobsOf } from "@baton/shared/records/placement";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { scratch, storeOf } from "../support/fixtures.ts";
import { newDatabase } from "../support/in-process.ts";
import { Machine } from "../support/machine.ts";
import { gitState } from "../support/repos.ts";
import { serve } from "../support/server.ts";
import { answersTo } from "./answers.ts";

const releases = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

describe.each(releases)("what %s stored", (release) => {
  const file = (name) => join(import.meta.dirname, release, name);
  const expected = JSON.parse(readFileSync(file("expected.json"), "utf8"));
  const questions = Object.keys(expected.answers);

  async function restored() {
    const folder = scratch();
    const [host, laptop] = [new Machine(folder, "server"), new Machine(folder, "laptop")];
    const DATABASE_URL = await newDatabase(inject("postgresUrl"));
    if (DATABASE_URL) host.env.DATABASE_URL = DATABASE_URL;
    await host.ok(["admin", "restore", file("server.backup"), "--data", host.path("data")]);
    const server = await serve(host);
    onTestFinished(() => server.stop());
    mkdirSync(laptop.path(".baton"), { mode: 0o700 });
    for (const name of ["baton.db", "search.db"])
      copyFileSync(file(name), laptop.path(".baton", name));
    return { folder, server, laptop };
  }

  async function expectResumes(machine, source) {
    const cwd = machine.path("shop");
    machine.git(machine.home, "clone", "-qb", "main", file("shop.bundle"), cwd);
    // The bundle is not the remote that was stored, so the checkout has to be confirmed.
    const { path } = await machine.json(["resume", source, "--no-launch", "--into", cwd, "--yes"]);
    const { head, files } = expected.handoff;
    expect(gitState(machine, cwd)).toMatchObject({ head, files });
    expect(readFileSync(path, "utf8")).toMatch(/Prices show as.*Round once/s);
  }

  test("the store is read whole with no server", async () => {
    const { server, laptop } = await restored();
    const { records, blobs } = storeOf(laptop);
    const all = [...records.rows()].map(({ body }) => BatonRecord.parse(JSON.parse(body)));
    expect(records.counts()).toEqual(expected.records);
    expect([...blobs.read(all.flatMap(blobsOf))].length).toBeGreaterThan(10);

    await laptop.ok(["move", server.url]);
    await server.stop();
    expect(await answersTo(laptop, questions)).toMatchObject(expected.answers);
    for (const word of ["Grüße", "价格", "train", "Refunds"]) {
      const { items } = await laptop.json(["search", word, "--all"]);
      expect(JSON.stringify(items)).toContain(word);
    }
    await expectResumes(laptop, file("work.baton"));
  });

  test("the backup agrees with the store, and gives a new device everything", async () => {
    const { folder, server, laptop } = await restored();
    await laptop.ok(["move", server.url]);
    expect(await laptop.json(["verify"])).toMatchObject({
      ok: true,
      repaired: { blobsHere: 0, blobsOnServer: 0, recordsHere: 0, recordsOnServer: 0 },
    });

    const fresh = new Machine(folder, "fresh");
    await fresh.ok(["join", expected.recovery, "--url", server.url, "--name", "fresh"]);
    await fresh.ok(["sync"]);
    expect(await fresh.json(["show", expected.unsent])).toMatchObject({
      text: "Written on a train.",
    });
    expect(await answersTo(fresh, questions)).toMatchObject(expected.answers);
    await expectResumes(fresh, expected.handoff.id);
  });
});
