import { capture } from "@baton/client/capture/capture";
import { createHandoff } from "@baton/client/handoff/create";
import { listObservations } from "@baton/client/memory/feed";
import { pin, remember } from "@baton/client/memory/observations";
import { forget } from "@baton/client/privacy/forget";
import { expect, test } from "vitest";
import { twoMachines } from "../support/fixtures.ts";
import { device, read } from "../support/reading.ts";
import { ClaudeSession } from "../support/transcripts.ts";

function started(prompt = "Make the cart round to even") {
  const baton = device();
  const session = ClaudeSession.start(baton.machine, baton.cwd).say("user", prompt);
  return {
    baton,
    session,
    edit: (name) => session.call("Edit", { file_path: `${baton.cwd}/${name}` }, "ok"),
    run: (command, output = "ok", failed = false) =>
      session.call("Bash", { command }, output, failed),
    async found() {
      await capture(baton);
      return (await listObservations(baton, {})).items.reverse();
    },
  };
}

test("a command that fails and then passes is a fix, with its error, diagnosis and the edits between", async () => {
  const { session, edit, run, found } = started();
  session.say("assistant", "Hello.").say("user", "go on");
  run("npm test 2>&1 | tail -20", "Exit code 1\n> shop test\nAssertionError: 13 is not 12", true);
  session.say("assistant", "It rounds halves up.");
  edit("cart.js");
  await found();
  edit("price.js");
  run("cd /w && npm test");
  session.say("assistant", "Done.");
  expect(await found()).toMatchObject([
    {
      type: "bugfix",
      title: "Fixed AssertionError: 13 is not 12",
      text: "`npm test` failed with: AssertionError: 13 is not 12\nDiagnosis: It rounds halves up.\nIt passed after editing cart.js, price.js.",
      files: ["cart.js", "price.js"],
      sourceTool: "Bash",
      promptNumber: 2,
    },
  ]);
});

test("luck, looking, failing, one edit, a commit of nothing and talk are not worth remembering", async () => {
  const { session, edit, run, found } = started();
  run("npm test", "flaky", true);
  run("npm test");
  run("grep x cart.js", "", true);
  edit("cart.js");
  run("grep x cart.js");
  run("npm run build", "Error", true);
  run('git commit -m "Nothing"', "nothing to commit", true);
  run("echo git commit -m later");
  session.say("assistant", "I decided to fix the bug.");
  expect(await found()).toEqual([]);
});

test("edits, their plan and their commit are one observation that grows with the turn", async () => {
  const { session, edit, run, found } = started();
  const plan = (status) =>
    session.call(
      "TodoWrite",
      { todos: ["Round", "Check"].map((content) => ({ content, status })) },
      "ok",
    );
  plan("pending");
  edit("cart.js");
  run("cat > price.js << 'EOF'\nx\nEOF");
  session.say("assistant", "Now let me check:");
  const [first] = await found();
  expect(first).toMatchObject({
    text: "2 edits to cart.js, price.js.\nAsked: Make the cart round to even",
    sourceTool: "Edit",
    promptNumber: 1,
  });
  plan("completed");
  session.say("assistant", "It rounds to even now.");
  expect(await found()).toMatchObject([
    {
      id: first.id,
      text: expect.stringContaining("- Round\n- Check\nOutcome: It rounds to even now."),
    },
  ]);
  run(
    "git add . && git commit -m \"$(cat <<'EOF'\nfix: round to even\nEOF\n)\"",
    "[main 1a2b3c4] fix: round to even",
  );
  session.say("assistant", "Committed.");
  expect(await found()).toMatchObject([
    {
      id: first.id,
      type: "bugfix",
      title: "fix: round to even",
      files: ["cart.js", "price.js"],
      text: expect.stringContaining("as 1a2b3c4 on main"),
    },
  ]);
});

test("a finding that was forgotten does not come back as its turn goes on", async () => {
  const { baton, session, edit, found } = started();
  for (const name of ["a.js", "b.js"]) edit(name);
  session.say("assistant", "Halfway.");
  await forget(baton, { id: (await found())[0].id }, async () => {});
  session.say("assistant", "Done.");
  expect(await found()).toEqual([]);
});

test("rules fill every field of a summary, and never overwrite what an agent wrote", async () => {
  const { baton, session, edit, run } = started();
  session.call("Read", { file_path: "cart.js" }, "x").call("Grep", { pattern: "round" }, "x");
  session.say("assistant", "I see. The root cause is that prices are floats.");
  edit("cart.js");
  run("npm test", "Error: still 13", true);
  expect((await read(baton, session.id)).summary).toEqual({
    request: "Make the cart round to even",
    investigated: ["cart.js", "Grep round"],
    learned: ["The root cause is that prices are floats."],
    completed: ["Edited cart.js"],
    nextSteps: ["Make `npm test` pass"],
    currentThread: expect.stringContaining("I see."),
    captureState: { prompts: 1, toolCalls: 4, answered: false },
    recentTools: ["Read", "Grep", "Edit", "Bash"],
    hotFiles: [{ path: `${baton.cwd}/cart.js`, edits: 1 }],
    recentOutcomes: [{ command: "npm test", failed: true, detail: "Error: still 13" }],
    plan: [],
  });
  await createHandoff(baton, {
    session: session.id,
    written: { nextSteps: ["Ask about tax, password=hunter2222"] },
  });
  session.call("TodoWrite", { todos: [{ content: "By rule", status: "pending" }] }, "ok");
  expect((await read(baton, session.id)).summary).toMatchObject({
    nextSteps: ["Ask about tax, password=[redacted]"],
    captureState: { toolCalls: 5 },
  });
});

test("a pin and a supersession reach other devices, and forgetting the newer brings the older back", async () => {
  const { a, b } = await twoMachines();
  const old = await a.json(["remember", "Prices are in euros"]);
  const newer = await a.json([
    "remember",
    "Prices are in cents",
    "--supersedes",
    old.id.slice(0, 8),
  ]);
  await a.ok(["pin", newer.id]);
  const onB = async (...args) => {
    await a.ok(["sync"]);
    await b.ok(["sync"]);
    return (await b.json([...args, "--all"])).items;
  };
  for (const args of [["observations"], ["search", "prices"]])
    expect(await onB(...args)).toMatchObject([{ id: newer.id, pinned: true }]);
  await a.ok(["forget", newer.id, "--yes"]);
  expect(await onB("observations")).toMatchObject([{ id: old.id, supersededBy: null }]);
});

test("the later of pinning and unpinning stands, within one second too", async () => {
  const baton = device();
  const { id } = await remember(baton, { text: "x", pinned: true });
  expect([(await pin(baton, id, false)).pinned, (await pin(baton, id, true)).pinned]).toEqual([
    false,
    true,
  ]);
});
