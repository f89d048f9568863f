import type { RecordOf } from "@baton/shared/records/kinds";
import type { WrittenFields } from "@baton/shared/records/parts";
import { isBatonCall } from "../redaction/own-output.ts";
import type { Doc } from "../store/search-index.ts";
import type { Store } from "../store/store.ts";

export const SEARCH_KINDS = [
  "observation",
  "summary",
  "handoff",
  "chat",
  "tool",
  "memory",
] as const;
export type SearchKind = (typeof SEARCH_KINDS)[number];

export const kindOf = ({ kind }: Doc) => SEARCH_KINDS[kind] as SearchKind;

export const KIND_OF = {
  observation: "observation",
  summary: "summary",
  writtenSummary: "summary",
  handoff: "handoff",
  message: "chat",
  tool: "tool",
  memory: "memory",
} as const satisfies Record<string, SearchKind>;

export type Searchable = RecordOf<keyof typeof KIND_OF>;

export const projectOf = ({ records }: Store, record: Searchable) =>
  "project" in record ? record.project : records.get(record.session, "session")?.project;

const lines = (...texts: (string | null | undefined)[]) => texts.filter(Boolean).join("\n");

const summaryText = ({
  request,
  learned = [],
  completed = [],
  nextSteps = [],
  investigated = [],
}: WrittenFields) => lines(request, ...learned, ...completed, ...nextSteps, ...investigated);

/** What a hit shows. */
export function textOf(record: Searchable): string {
  switch (record.kind) {
    case "tool":
      return lines(`${record.name} ${record.input}`, record.output);
    case "summary":
      return summaryText(record.summary);
    case "writtenSummary":
      return lines(summaryText(record.fields), record.fields.currentThread);
    case "handoff":
      return lines(record.note, record.title, ...record.summary.nextSteps);
    default:
      return record.text;
  }
}

/** Tools that show the project's own files. */
const LISTS_FILES = /^(grep|glob|ls$|list_?dir|(codebase|file)_?search|search_?file_?content)/i;
const MOST_SEARCHED_OF_FILES = 200;

/** Long output that came from files is better searched in them, and would be over a third of the index. */
function searchedCall({ name, action, input, output, failed, files }: RecordOf<"tool">): string {
  const isFromFiles = !failed && (action === "read" || LISTS_FILES.test(name));
  const isLeftOut = isFromFiles && Number(output?.length) > MOST_SEARCHED_OF_FILES;
  return lines(
    `${name} ${input}`,
    isLeftOut ? null : output,
    ...files.filter((file) => !input.includes(file)),
  );
}

/** What it is found by. Empty for what would only echo other records. */
export function searchedText(record: Searchable): string {
  if (record.kind === "tool") return isBatonCall(record) ? "" : searchedCall(record);
  const text = textOf(record);
  switch (record.kind) {
    case "observation":
      return lines(record.title, text, ...record.files);
    case "summary":
      return text === record.summary.request
        ? ""
        : lines(text, ...record.summary.hotFiles.map(({ path }) => path));
    default:
      return text;
  }
}

const hex = (text: string) => Buffer.from(text.toLowerCase()).toString("hex");

/** No word has an underscore, so a tag is never found by a query's words. */
export const TAGS = {
  kind: (kind: string) => `_k${kind}`,
  project: (key: number) => `_p${key}`,
  session: (id: string) => `_s${id.slice(0, 16)}`,
  agent: (name: string) => `_a${hex(name)}`,
  type: (type: string) => `_t${type}`,
  /** Periods of about five weeks. */
  period: (at: number) => `_m${Math.max(0, Math.floor(at / 3e9))}`,
};
