// One seed: a person works on three devices, and every resume and undo is checked against a model.
import { deepStrictEqual, ok } from "node:assert";
import { appendFileSync, cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { capture } from "@baton/client/capture/capture";
import { recoverCheckouts } from "@baton/client/handoff/checkout-lock";
import { checkpointCheckouts, getCheckpointId } from "@baton/client/handoff/checkpoint";
import { createHandoff } from "@baton/client/handoff/create";
import {
  planResume,
  prepareResume,
  type Resumed,
  type ResumeOptions,
} from "@baton/client/handoff/resume";
import { undoResume } from "@baton/client/handoff/undo";
import { messageOf } from "@baton/shared/errors";
import { type Random, seeded } from "../support/random.ts";
import { ClaudeSession } from "../support/transcripts.ts";
import { Device } from "./device.ts";
import { FAULT_KINDS, type Fault, runWithFault } from "./faults.ts";
import {
  type DeviceState,
  findTokens,
  listRoots,
  observeContent,
  observeState,
  readCommittedTokens,
  readFiles,
  readFileTokens,
  readIndexTokens,
} from "./observation.ts";
import { USER_ACTIONS } from "./user-actions.ts";

const MOVE_COUNT = 5;
const MAX_FAULT_INDEX = 60;
/** Causes that lie with the user's set-up, for which a resume or an undo rightly refuses. */
const EXPECTED_REFUSALS = /smudge filter .* failed|Move that away|is checked out in/;

const WEIGHTED_ACTIONS = USER_ACTIONS.flatMap(
  (action) => Array(action.weight).fill(action) as (typeof action)[],
);

/** The states that a checkout's work has passed through, the current one last. */
type History = number[];

interface Sent {
  id: string;
  history: History;
  /** The tokens of each file that the sender's git listed. */
  tokensByPath: Map<string, string[]>;
}

export class Scenario implements Disposable {
  readonly trace: string[] = [];
  readonly #directory: string;
  readonly #random: Random;
  readonly #devices: Device[];
  readonly #outcomeCounts: Map<string, number>;
  readonly #histories = new Map<Device, History>();
  readonly #deletedTokens = new Set<string>();
  readonly #handoffs: Sent[] = [];
  #counter = 0;
  #sessionId = "";

  constructor(
    template: string,
    directory: string,
    seed: number,
    outcomeCounts: Map<string, number>,
  ) {
    this.#directory = directory;
    this.#random = seeded(seed);
    this.#outcomeCounts = outcomeCounts;
    cpSync(join(template, "origin.git"), join(directory, "origin.git"), { recursive: true });
    this.#devices = ["a", "b", "c"].map((name) => new Device(template, directory, name));
  }

  [Symbol.dispose](): void {
    for (const { baton } of this.#devices) baton.store.close();
    rmSync(this.#directory, { recursive: true, force: true });
  }

  async play(): Promise<void> {
    const { pick, below } = this.#random;
    let current = pick(this.#devices);
    current.session = ClaudeSession.start(current.machine, current.root).turn("start");
    this.#sessionId = current.session.id;
    for (let move = 0; move < MOVE_COUNT; move++) {
      for (let count = below(6); count > 0; count--) {
        this.#act(current);
        if (below(8) === 0) await this.#checkpoint(current);
      }
      const next = pick(this.#devices.filter((device) => device !== current));
      if (below(3) === 0) this.#act(next, true);
      if (below(6) === 0) this.#act(next);
      const sent = below(3) === 0 ? await this.#checkpoint(current) : await this.#handOff(current);
      const older = below(10) === 0 ? pick(this.#handoffs) : undefined;
      if (await this.#resume(next, older ?? sent)) current = next;
    }
  }

  #log(device: Device, text: string): void {
    this.trace.push(`${device.name}: ${text}`);
  }

  #countOutcome(name: string): void {
    this.#outcomeCounts.set(name, (this.#outcomeCounts.get(name) ?? 0) + 1);
  }

  /** `isSetting` picks among the ignore, sparse, filter and config actions, which come last. */
  #act(device: Device, isSetting = false): void {
    const action = this.#random.pick(isSetting ? USER_ACTIONS.slice(-4) : WEIGHTED_ACTIONS);
    const readTokens = () => [
      ...(action.deletes ? readFileTokens(device.root) : []),
      ...(action.deletes === "files-and-commits" ? readIndexTokens(device, device.root) : []),
    ];
    const readCommits = () =>
      action.deletes === "files-and-commits" ? readCommittedTokens(device, "HEAD") : [];
    const [before, commitsBefore] = [readTokens(), readCommits()];
    const createToken = () => `#${++this.#counter}#`;
    this.#log(device, action.run({ device, random: this.#random, createToken }));
    const [after, commitsAfter] = [readTokens(), readCommits()];
    for (const token of before) if (!after.includes(token)) this.#deletedTokens.add(token);
    for (const token of commitsBefore)
      if (!commitsAfter.includes(token)) this.#deletedTokens.add(token);
    this.#histories.set(device, [...this.#getHistory(device), ++this.#counter]);
  }

  #getHistory(device: Device): History {
    return this.#histories.getOrInsertComputed(device, () => [++this.#counter]);
  }

  #describeSent(device: Device, id: string): Sent {
    const listed = device.tryGit("ls-files", "-z", "--cached", "--others", "--exclude-standard");
    const files = readFiles(device.root);
    const tokensByPath = new Map(
      listed?.split("\0").map((path) => [path, findTokens(files[path] ?? null)]),
    );
    return { id, history: this.#getHistory(device), tokensByPath };
  }

  async #checkpoint(device: Device): Promise<Sent> {
    this.#log(device, "checkpoint");
    device.session?.turn("go on");
    await capture(device.baton);
    await checkpointCheckouts(device.baton);
    deepStrictEqual(device.baton.store.settings.get("failedCheckpoints"), [], "checkpoint failed");
    return this.#describeSent(device, getCheckpointId(device.baton, device.root));
  }

  async #handOff(device: Device): Promise<Sent> {
    device.session?.turn("hand off");
    const { id, git } = await createHandoff(device.baton, { session: this.#sessionId });
    this.#log(device, `handoff, leaving ${JSON.stringify(git?.leftBehind)}`);
    const sent = this.#describeSent(device, id);
    this.#handoffs.push(sent);
    return sent;
  }

  #pickFault(): Fault | null {
    const { below, pick } = this.#random;
    return below(3) === 0
      ? { kind: pick(FAULT_KINDS), operationIndex: below(MAX_FAULT_INDEX) }
      : null;
  }

  /** Runs `work`, perhaps with a fault first. Null if it did not go through, in which case nothing has changed. */
  async #attempt<T>(device: Device, name: string, before: DeviceState, work: () => Promise<T>) {
    const getTransactions = () =>
      listRoots(device)
        .map((root) => device.baton.store.checkoutStates.get(root)?.transactionId)
        .filter(Boolean);
    for (let fault = this.#pickFault(); ; fault = null) {
      const transactions = getTransactions();
      const { outcome, wasInjected } = await runWithFault(fault, work);
      const recovered = await recoverCheckouts(device.baton);
      if (wasInjected)
        this.#log(device, `${name}: ${fault?.kind} at ${fault?.operationIndex}. ${recovered}`);
      if (outcome.status === "fulfilled") return { result: outcome.value };
      if (wasInjected && !isDeepStrictEqual(getTransactions(), transactions)) {
        ok(fault?.kind === "crash", `a ${name} reported a failure after its commit`);
        this.#countOutcome(`${name} interrupted after its commit`);
        return { result: null };
      }
      deepStrictEqual(observeState(device), before, `a failed ${name} changed the checkout`);
      this.#countOutcome(`${name} ${wasInjected ? `rolled back after ${fault?.kind}` : "refused"}`);
      if (wasInjected) continue;
      if (!EXPECTED_REFUSALS.test(messageOf(outcome.reason))) throw outcome.reason;
      this.#log(device, `${name} refused: ${messageOf(outcome.reason)}`);
      return null;
    }
  }

  /** Returns whether the work is now in the device's main checkout. */
  async #resume(device: Device, sent: Sent): Promise<boolean> {
    for (const other of this.#devices) if (other !== device) device.receiveFrom(other);
    const isCheckpoint = !this.#handoffs.includes(sent);
    const isNamed = !isCheckpoint || this.#random.below(2) === 0;
    const options: ResumeOptions = {
      id: isNamed ? sent.id : this.#sessionId,
      confirm: async () => false,
      choose: () => Promise.reject(new Error("A resume by id offered a choice.")),
    };
    const [before, contentBefore] = [observeState(device), observeContent(device)];
    const plan =
      this.#random.below(8) === 0 && (await planResume(device.baton, options).catch(() => null));
    if (plan !== false)
      deepStrictEqual(observeState(device), before, "a dry run changed the checkout");

    const attempt = await this.#attempt(device, "resume", before, () =>
      prepareResume(device.baton, options),
    );
    if (!attempt) return false;
    const { result } = attempt;
    this.#checkNothingLost(device, contentBefore);
    if (!result) {
      if (!(await this.#undo(device, before))) this.#histories.delete(device);
      return false;
    }

    const { git, cwd, notices } = result;
    this.#log(
      device,
      `resume ${isCheckpoint ? "checkpoint" : "handoff"}${isNamed ? " by id" : ""}: ${git?.how} in ${cwd} (${git?.reason}) ${notices}`,
    );
    this.#countOutcome(`resume ${git?.how ?? "skipped"}`);
    if (plan) deepStrictEqual([plan.git?.how, plan.cwd], [git?.how, cwd], "a dry run was wrong");
    if (isNamed) this.#checkArrival(device, sent, result);

    const hasWritten = git?.how === "in-place" || git?.how === "worktree";
    const isUndone = hasWritten && this.#random.below(git.how === "worktree" ? 2 : 4) === 0;
    if (isUndone && (await this.#undo(device, before, cwd))) return false;
    if (cwd !== device.root) return false;
    // An unnamed resume may have taken another device's checkpoint.
    if (git) this.#histories.set(device, isNamed && !isUndone ? sent.history : [++this.#counter]);
    device.session = new ClaudeSession(result.path, cwd);
    return true;
  }

  #checkNothingLost(device: Device, before: ReturnType<typeof observeContent>): void {
    const after = observeContent(device);
    const isGone = (token: string) =>
      !after.committed.has(token) && !this.#deletedTokens.has(token);
    deepStrictEqual([...before.committed].filter(isGone), [], "lost commits");
    // Work that its user committed on another device, and then left for another branch, is safe there.
    const missing = [...before.uncommitted].filter(
      (token) => isGone(token) && !after.uncommitted.has(token),
    );
    const elsewhere =
      missing.length > 0
        ? this.#devices.flatMap((other) => [...observeContent(other).committed])
        : [];
    deepStrictEqual(
      missing.filter((token) => !elsewhere.includes(token)),
      [],
      "lost content",
    );
  }

  #checkArrival(device: Device, sent: Sent, { git, cwd, notices }: Resumed): void {
    const current = this.#getHistory(device).at(-1) ?? 0;
    const isCalledDirty = git?.reason === "it has other uncommitted work";
    ok(
      !(isCalledDirty && sent.history.includes(current)),
      "an untouched checkout was called dirty",
    );
    if (!git) return;
    const arrived = [...readFileTokens(cwd), ...readIndexTokens(device, cwd)];
    const named = [...git.leftBehind, ...notices].join();
    const unnamed = [...sent.tokensByPath]
      .filter(
        ([path, tokens]) =>
          !named.includes(path) && tokens.some((token) => !arrived.includes(token)),
      )
      .map(([path]) => path);
    deepStrictEqual(unnamed, [], "changes neither arrived nor were named");
  }

  /** Works on in `resumedRoot` first, at times. Returns whether the undo went through. */
  async #undo(device: Device, expected: DeviceState, resumedRoot?: string): Promise<boolean> {
    const later = resumedRoot && this.#random.below(2) === 0 && this.#workOn(device, resumedRoot);
    const { tokens: laterTokens = [], editedPath = "" } = later || {};
    const undo = () => undoResume(device.baton, async () => false);
    if (!(await this.#attempt(device, "undo", observeState(device), undo))) return false;
    this.#log(device, "undo");
    this.#countOutcome("undo");
    const actual = observeState(device);
    const root = resumedRoot ?? device.root;
    // A file that git held and only the user edited comes back with the line endings that git gives it.
    const [files, expectedFiles] = [actual, expected].map(
      ({ worktrees }) => worktrees[root]?.files ?? {},
    );
    const normalize = (description = "") => description.replace(/ \d+ /, " ").replaceAll("\r", "");
    const isHeldByGit = () =>
      device.tryGit("-C", root, "ls-files", "--", editedPath) &&
      device.tryGit("-C", root, "diff", "--", editedPath) === "";
    if (
      files?.[editedPath] &&
      normalize(files[editedPath]) === normalize(expectedFiles?.[editedPath]) &&
      isHeldByGit()
    )
      files[editedPath] = String(expectedFiles?.[editedPath]);
    deepStrictEqual(actual, expected, "undo did not restore the exact state");
    const kept =
      laterTokens.length > 0 ? readCommittedTokens(device, "--glob=refs/baton/undone") : [];
    deepStrictEqual(
      laterTokens.filter((token) => !kept.includes(token)),
      [],
      "undo lost later work",
    );
    return true;
  }

  /** Adds a file, edits one that git sees, and perhaps commits the new one. */
  #workOn(device: Device, root: string) {
    const tokens = [`#${++this.#counter}#`, `#${++this.#counter}#`];
    const listing = device.tryGit(
      "-C",
      root,
      "ls-files",
      "-z",
      "-v",
      "--cached",
      "--others",
      "--exclude-standard",
    );
    const files = readFiles(root);
    const editable = (listing?.split("\0") ?? [])
      .filter(
        (line) =>
          /^[H?] .*\.txt$/.test(line) && /^100\d+ \d{1,3} /.test(files[line.slice(2)] ?? ""),
      )
      .map((line) => line.slice(2));
    const paths = ["later.txt", this.#random.pick([...editable, "later.txt"])];
    for (const [index, path] of paths.entries())
      appendFileSync(join(root, path), `${tokens[index]}\n`);
    const isCommitted = this.#random.below(2) === 0;
    if (isCommitted) {
      device.tryGit("-C", root, "add", "later.txt");
      device.tryGit("-C", root, "commit", "-qm", "Later");
    }
    this.#log(device, `append to ${paths}${isCommitted ? ", and commit" : ""}`);
    return { tokens, editedPath: paths[1] };
  }
}
