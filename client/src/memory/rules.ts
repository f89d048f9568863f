// Draws the few things worth remembering from a conversation, as it is read. No model is asked.
import type { EventRecord, RecordOf } from "@baton/shared/records/kinds";
import type { Summary } from "@baton/shared/records/parts";
import { commandKey, commitIn, editedBy, errorLine, onlyLooks } from "../capture/commands.ts";
import { clip, count, oneLine, someOf } from "../text.ts";

type Observation = RecordOf<"observation">;
type Tool = RecordOf<"tool">;

const KEPT = { failures: 5, files: 40, commands: 3, title: 100, request: 300, answer: 700 };
/** Shorter prompts, such as "yes" and "go on", only continue the request before. */
const SHORTEST_REQUEST = 20;
/** An agent's notes and scratch files are not the project's. */
const SCRATCH = /[\\/]\.(claude|gemini|codex)[\\/](plans|projects|tmp)[\\/]|^\/tmp\/[^/]+$/;

/** An agent saying what it will do next has not said how things came out. */
const GOES_ON = /^(now,? |next,? )?(let me|let's|i'll|i will|i need to)\b[^\n]*$|:$/i;

interface Failure {
  command: string;
  error: string;
  /** The first thing that the agent said about it. */
  diagnosis: string;
  files: string[];
  commands: string[];
}

/** What the rules hold in mind between events. Stored between reads, so it must be JSON. */
export interface Trail {
  request: string;
  failures: Failure[];
  /** The edits since the turn began, or since its last commit. */
  stretch: {
    event: string;
    tool: string;
    files: string[];
    edits: number;
    /** Edits made while nothing was failing, and the plan if that was finished. */
    unexplained: number;
    steps: string;
  } | null;
  uncommitted: string[];
}

export const emptyTrail = (): Trail => ({
  request: "",
  failures: [],
  stretch: null,
  uncommitted: [],
});

/** A later finding with the same `key` replaces the earlier, as the turn goes on. */
export type Finding = Pick<
  Observation,
  "type" | "text" | "files" | "sourceTool" | "promptNumber" | "at" | "event"
> & {
  key: string;
  rule: NonNullable<Observation["rule"]>;
  title: string;
  depth: number;
};

const added = (list: string[], items: string[], most: number) =>
  [...new Set([...list, ...items])].slice(0, most);
const lines = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n");
const titleOf = (text: string) =>
  oneLine(
    text.split(/(?<=[.!?]) |(?<=。)/).find(({ length }) => length >= SHORTEST_REQUEST) ?? text,
    KEPT.title,
  );
const fileName = (path: string) => path.replace(/.*[\\/]/, "");

function typeOf(words: string): Observation["type"] {
  const [first] =
    words
      .toLowerCase()
      .match(
        /\b(fix|bug|refactor|rename|clean|simplify|extract|feat|add|implement|create|build)/,
      ) ?? [];
  if (first === "fix" || first === "bug") return "bugfix";
  if (first && /feat|add|implement|create|build/.test(first)) return "feature";
  return first ? "refactor" : "change";
}

/** Takes a message, or a call once it has its result, and `summary` as it stands after that. */
export function findingsAt(trail: Trail, event: EventRecord, summary: Summary): Finding[] {
  const found =
    event.kind === "message" ? atMessage(trail, event) : atResult(trail, event, summary);
  const { at, depth, id } = event;
  return found.map((finding) => ({
    at,
    depth,
    event: id,
    promptNumber: summary.captureState.prompts,
    ...finding,
  }));
}

type Found = Omit<Finding, "at" | "depth" | "promptNumber">;

function atMessage(trail: Trail, { role, text }: RecordOf<"message">): Found[] {
  if (role === "user") {
    if (text.length >= SHORTEST_REQUEST || !trail.request)
      trail.request = oneLine(text, KEPT.request);
    trail.stretch = null;
    return [];
  }
  for (const failure of trail.failures)
    failure.diagnosis ||= failure.files.length === 0 ? oneLine(text, KEPT.request) : "";
  const { stretch, request } = trail;
  // One edit is no set, and the edits of a fix are told there.
  if (!stretch || (!stretch.steps && (stretch.edits < 2 || stretch.unexplained === 0))) return [];
  const { event, tool, files, edits, steps } = stretch;
  return [
    {
      key: event,
      rule: "edits",
      type: typeOf(request),
      title: titleOf(request) || `Edited ${someOf(files.map(fileName), 3)}`,
      text: lines(
        `${count(edits, "edit")} to ${someOf(files, 8)}.`,
        request !== "" && `Asked: ${request}`,
        steps,
        !GOES_ON.test(text.trim()) &&
          `Outcome: ${clip(text.trim().replace(/\n\s*\n/g, "\n"), KEPT.answer)}`,
      ),
      files,
      sourceTool: tool,
    },
  ];
}

function atResult(trail: Trail, tool: Tool, { plan }: Summary): Found[] {
  if (tool.failed === null || tool.approved === false) return [];
  const files = editedBy(tool).filter((file) => !SCRATCH.test(file));
  if (files.length > 0) {
    trail.stretch ??= {
      event: tool.id,
      tool: tool.name,
      files: [],
      edits: 0,
      unexplained: 0,
      steps: "",
    };
    const { stretch } = trail;
    stretch.files = added(stretch.files, files, KEPT.files);
    stretch.edits += files.length;
    if (trail.failures.length === 0) stretch.unexplained++;
    trail.uncommitted = added(trail.uncommitted, files, KEPT.files);
    for (const failure of trail.failures) failure.files = added(failure.files, files, KEPT.files);
  }

  if (tool.action === "run") return [...atRun(trail, tool), ...atCommit(trail, tool)];

  if (
    tool.failed ||
    !tool.plan ||
    tool.subagent ||
    plan.length < 2 ||
    !plan.every(({ done }) => done)
  )
    return [];
  const steps = plan.map(({ text }) => text);
  const text = ["Plan finished:", ...steps.slice(0, 15).map((step) => `- ${step}`)].join("\n");
  // A plan and the edits that carried it out are one piece of work.
  if (trail.stretch) trail.stretch.steps = text;
  return [
    {
      key: trail.stretch?.event ?? text,
      rule: "plan",
      type: typeOf(trail.request),
      title: titleOf(trail.request || String(steps[0])),
      text,
      files: trail.uncommitted,
      sourceTool: tool.name,
    },
  ];
}

function atRun(trail: Trail, tool: Tool): Found[] {
  if (onlyLooks(tool.input)) return [];
  const command = commandKey(tool.input);
  const failure = trail.failures.find((failure) => failure.command === command);
  if (tool.failed) {
    if (!failure)
      trail.failures = [
        ...trail.failures,
        { command, error: errorLine(tool.output ?? ""), diagnosis: "", files: [], commands: [] },
      ].slice(-KEPT.failures);
    return [];
  }
  trail.failures = trail.failures.filter((other) => other !== failure);
  for (const other of trail.failures)
    other.commands = [...new Set([...other.commands, command])].slice(-KEPT.commands);
  // With nothing done in between, it was luck.
  if (!failure || failure.files.length + failure.commands.length === 0) return [];
  const { error, diagnosis, files, commands } = failure;
  const remedy =
    files.length > 0
      ? `editing ${someOf(files, 8)}`
      : `running ${commands.map((one) => `\`${one}\``).join(", ")}`;
  return [
    {
      key: tool.id,
      rule: "fix",
      type: "bugfix",
      title: oneLine(`Fixed ${error || `\`${command}\``}`, KEPT.title),
      text: lines(
        `\`${command}\` failed${error ? ` with: ${error}` : "."}`,
        diagnosis !== "" && `Diagnosis: ${diagnosis}`,
        `It passed after ${remedy}.`,
      ),
      files,
      sourceTool: tool.name,
    },
  ];
}

/** A commit says what the edits before it were for, so it takes their place. */
function atCommit(trail: Trail, tool: Tool): Found[] {
  const commit = commitIn(tool);
  if (!commit) return [];
  const { stretch, uncommitted: files, request } = trail;
  [trail.stretch, trail.uncommitted] = [null, []];
  return [
    {
      key: stretch?.event ?? `commit ${tool.id}`,
      rule: "commit",
      type: typeOf(commit.subject),
      title: commit.subject,
      text: lines(
        `Committed "${commit.subject}"${commit.where}.`,
        files.length > 0 && `Files: ${someOf(files, 8)}`,
        request !== "" && `Asked: ${request}`,
        stretch?.steps,
      ),
      files,
      sourceTool: tool.name,
    },
  ];
}
