import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/fixtures.ts";
import { Machine } from "../support/machine.ts";
import { enrol, serve } from "../support/server.ts";

test("the embedded database flushes its log to disk for every push", async () => {
  const folder = scratch();
  const [host, a] = [new Machine(folder, "server"), new Machine(folder, "laptop")];
  const trace = join(folder, "trace");
  host.command = [
    "strace",
    "-D",
    "-f",
    "--seccomp-bpf",
    "-y",
    "-e",
    "trace=fsync",
    "-o",
    trace,
    ...host.command,
  ];
  const server = await serve(host);
  onTestFinished(() => server.stop());
  await enrol(server.data, a);

  const flushes = () => readFileSync(trace, "utf8").match(/fsync\(.*pg_wal\/\w{24}/g).length;
  for (const text of ["one", "two", "three"]) {
    const before = flushes();
    await a.ok(["remember", text]);
    await a.ok(["sync"]);
    expect(flushes()).toBeGreaterThan(before);
  }
});
