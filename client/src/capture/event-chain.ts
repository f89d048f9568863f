import type { EventRecord, RecordOf } from "@baton/shared/records/kinds";
import type { Head, PlanChange, Summary } from "@baton/shared/records/parts";
import type { Facts, NativeEvent, ToolCall } from "../agents/adapter.ts";
import { emptyTrail, type Finding, findingsAt, type Trail } from "../memory/rules.ts";
import { isBatonCall } from "../redaction/own-output.ts";
import { redact, redactedExcerpt } from "../redaction/redact.ts";
import { summaryAt, walk } from "../sessions/branches.ts";
import type { Store } from "../store/store.ts";
import { idWithin } from "./ids.ts";
import { summarise, summariseApproval, summariseEvent, summariseResult } from "./summary.ts";

/** Characters kept in a record. The archive has the rest. */
const KEPT = {
  message: 100_000,
  input: 2000,
  output: [500, 1000],
  /** A file that was read is still in the project, and half of all output is that. */
  fileRead: [300, 100],
  name: 300,
  items: 100,
} as const;

export interface ChainState {
  head: Head | null;
  summary: Summary;
  trail?: Trail;
  facts?: Pick<Facts, "lastResortTitle">;
}

/** Turns one file's native events into redacted records, each naming the one before it. */
export class EventChain {
  readonly #store: Store;
  readonly #session: string;
  readonly #state: ChainState;
  readonly #unsaved = new Map<string, EventRecord>();
  readonly #findings = new Map<string, Finding>();
  readonly #corrected = new Set<string>();
  /** Most of a first index is sessions that the store has nothing of, and need not be asked about. */
  #isStored: boolean;

  constructor(store: Store, session: string, state: ChainState) {
    this.#store = store;
    this.#session = session;
    this.#state = state;
    this.#isStored = store.records.hasSession(session);
  }

  add(event: NativeEvent, at: number): void {
    const kind = event.type === "message" || event.type === "rewind" ? "message" : "tool";
    // The session's id, not this copy's, so that every copy gives a turn the same id.
    let id = idWithin(this.#session, kind, event.key);
    let known = this.#find(id);
    if (event.type === "rewind") {
      if (known) this.#moveTo(known.prev ? { id: known.prev, depth: known.depth - 1 } : null);
      return;
    }
    if (event.type === "result" || event.type === "approval") {
      if (known?.kind === "tool") this.#answer(known, event);
      return;
    }
    if (
      event.type === "call" &&
      known?.kind === "tool" &&
      known.name !== redact(event.name, KEPT.name)
    ) {
      id = idWithin(this.#session, id, event.name);
      known = this.#find(id);
    }
    if (event.type === "message" && event.replaces && known?.kind === "message")
      known = this.#correct(known, redact(event.text, KEPT.message));

    const { head, summary } = this.#state;
    const depth = (head?.depth ?? 0) + 1;
    // Lines that were appended a second time are behind the head, and leave it where it is.
    if (known && known.depth < depth) return;
    if (known && known.prev !== (head?.id ?? null)) {
      this.#moveTo({ id, depth: known.depth });
      return;
    }
    const record: EventRecord = known ?? {
      id,
      at,
      session: this.#session,
      prev: head?.id ?? null,
      depth,
      ...(event.subagent && { subagent: true }),
      ...(event.type === "call"
        ? toolFields(event)
        : { kind: "message", role: event.role, text: redact(event.text, KEPT.message) }),
    };
    if (!known) this.#unsaved.set(id, record);
    this.#state.head = { id, depth: record.depth };
    summariseEvent(summary, record);
    if (record.kind === "tool") summariseResult(summary, record);
    this.#applyRules(record);
  }

  /** What the rules have found since the last call. */
  takeFindings(): Finding[] {
    const findings = [...this.#findings.values()];
    this.#findings.clear();
    return findings;
  }

  #applyRules(event: EventRecord): void {
    this.#state.trail ??= emptyTrail();
    // A session that a slash command began has no prompt.
    this.#state.trail.request ||= redact(this.#state.facts?.lastResortTitle ?? "", KEPT.name);
    for (const finding of findingsAt(this.#state.trail, event, this.#state.summary))
      this.#findings.set(finding.key, finding);
  }

  /** Goes on from turns that another copy holds. */
  skipTo(head: Head): void {
    if (head.depth <= (this.#state.head?.depth ?? 0)) return;
    this.#state.head = head;
    this.#state.summary = summaryAt(this.#store, this.#session, head.id);
  }

  /** The events that lead up to the head, oldest first. */
  events(): EventRecord[] {
    const ids = walk(this.#state.head?.id ?? null, (id) => this.#find(id)?.prev);
    return ids.flatMap((id) => this.#find(id) ?? []).reverse();
  }

  /** Call inside a transaction. A call is a step further on with its approval, and with its result. */
  save(): void {
    const { records } = this.#store;
    for (const record of this.#unsaved.values()) {
      if (this.#corrected.has(record.id)) records.revise(record);
      else if (record.kind === "message") records.save(record);
      else
        records.save(
          record,
          (record.failed === null ? 0 : 2) + (record.approved === undefined ? 0 : 1),
        );
    }
    this.#unsaved.clear();
    this.#isStored = true;
  }

  #find(id: string): EventRecord | undefined {
    return (
      this.#unsaved.get(id) ??
      (this.#isStored ? this.#store.records.get(id, "message", "tool") : undefined)
    );
  }

  #moveTo(head: Head | null): void {
    this.#state.head = head;
    this.#state.summary = summarise(this.events());
  }

  #correct(message: RecordOf<"message">, text: string): RecordOf<"message"> {
    if (message.text === text) return message;
    const corrected = { ...message, text };
    this.#unsaved.set(message.id, corrected);
    this.#corrected.add(message.id);
    this.#moveTo(this.#state.head);
    return corrected;
  }

  /** The first result and the first approval stand. */
  #answer(call: RecordOf<"tool">, event: NativeEvent): void {
    const { summary } = this.#state;
    if (event.type === "approval" && call.approved === undefined) {
      const answered = { ...call, approved: event.granted };
      this.#unsaved.set(call.id, answered);
      summariseApproval(summary, answered);
    } else if (event.type === "result" && call.failed === null) {
      const [head, tail] = call.action === "read" && !event.failed ? KEPT.fileRead : KEPT.output;
      const output =
        isBatonCall(call) && !event.failed ? "" : redactedExcerpt(event.output, head, tail);
      const finished = { ...call, failed: event.failed, output };
      this.#unsaved.set(call.id, finished);
      summariseResult(summary, finished);
      this.#applyRules(finished);
    }
  }
}

function toolFields({ name, action, input, files, plan }: ToolCall) {
  const safeInput = redact(input, KEPT.input);
  return {
    kind: "tool" as const,
    name: redact(name, KEPT.name),
    action,
    input: safeInput,
    files: files
      .slice(0, KEPT.items)
      .map((file) => (file === input ? safeInput : redact(file, KEPT.input))),
    ...(plan && { plan: redactedPlan(plan) }),
    failed: null,
    output: null,
  };
}

function redactedPlan(change: PlanChange): PlanChange {
  if (change.op === "add") return { ...change, text: redact(change.text, KEPT.name) };
  if (change.op !== "replace") return { ...change, id: redact(change.id, KEPT.name) };
  const steps = change.steps
    .slice(0, KEPT.items)
    .map((step) => ({ ...step, text: redact(step.text, KEPT.name) }));
  return { ...change, steps };
}
