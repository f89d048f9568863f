import { BatonError } from "@baton/shared/errors";
import { OBSERVATION_TYPES } from "@baton/shared/records/observation-types";
import * as z from "zod";
import { parseObject } from "../agents/common/json.ts";
import type { Baton } from "../baton.ts";
import { projectHere } from "../git/here.ts";
import { namedProject } from "../git/project.ts";
import { requireIncluded } from "../privacy/exclusions.ts";
import { count } from "../text.ts";
import { dateOf } from "../time.ts";
import { MAX_FILES, MAX_LABEL_LENGTH, MAX_TEXT_LENGTH, observationFrom } from "./observations.ts";

export const MAX_IMPORT_BYTES = 500_000_000;
const LINES_PER_COMMIT = 5000;
const ERRORS_SHOWN = 5;

const optional = <T extends z.ZodType>(schema: T) =>
  schema.nullish().transform((value) => value ?? undefined);
const Label = z.string().trim().max(MAX_LABEL_LENGTH);
const Line = z.object({
  text: z.string("is missing or not a string").trim().min(1, "is empty").max(MAX_TEXT_LENGTH),
  title: optional(Label),
  type: optional(z.string().trim().toLowerCase().pipe(z.enum(OBSERVATION_TYPES))),
  files: optional(z.array(Label).max(MAX_FILES)),
  project: optional(Label),
  createdat: optional(
    z
      .string("must be a date like 2027-01-31T09:30:00Z")
      .transform((written) => dateOf(written, "utc"))
      .pipe(z.number("must be a date like 2027-01-31T09:30:00Z")),
  ),
});

/** Field names are matched whatever their case, and `kind` is another name for `type`. */
function parseLine(line: string): z.output<typeof Line> | string {
  const given = parseObject(line);
  if (!given) return "is not a JSON object";
  const fields: Record<string, unknown> = Object.create(null);
  for (const name in given) fields[name.trim().toLowerCase().replaceAll("_", "")] = given[name];
  fields.type ??= fields.kind;
  const { data, error } = Line.safeParse(fields);
  return (
    data ??
    `"${String(error.issues[0]?.path[0]).replace("createdat", "createdAt")}": ${error.issues[0]?.message}`
  );
}

function* linesOf(bytes: Buffer): Generator<[number: number, text: string | null]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const end = bytes.indexOf("\n", start) + 1 || bytes.length;
    let text: string | null = null;
    try {
      text = decoder.decode(bytes.subarray(start, end));
    } catch {
      // Reported with its line number.
    }
    if (text === null || /\S/.test(text)) yield [number, text];
    start = end;
  }
}

/** Imports JSON Lines of observations: all of them, or none if any line is bad. Repeating it adds nothing. */
export async function importObservations(baton: Baton, bytes: Buffer) {
  const problems: string[] = [];
  const names = new Set<string | undefined>();
  let total = 0;
  for (const [number, text] of linesOf(bytes)) {
    const line = text === null ? "is not UTF-8 text; save the file as UTF-8" : parseLine(text);
    if (typeof line === "string") problems.push(`  line ${number} ${line}`);
    else names.add(line.project);
    total++;
  }
  if (problems.length > 0) {
    throw new BatonError(
      "failed",
      [
        `Nothing was imported, because of ${count(problems.length, "bad line")}:`,
        ...problems.slice(0, ERRORS_SHOWN),
        'Write one object a line, like {"text": "Prices are in cents"}, and import the file again.',
      ].join("\n"),
    );
  }

  const { store } = baton;
  const here = await projectHere(baton);
  const projectNamed = (name?: string) => (!name || name === here.name ? here : namedProject(name));
  for (const name of names) requireIncluded(store, projectNamed(name));
  const lines = linesOf(bytes);
  const ids: string[] = [];
  let imported = 0;
  const saveNext = () => {
    const { done, value } = lines.next();
    const line = !done && parseLine(value[1] ?? "");
    if (!line || typeof line === "string") return;
    const project = projectNamed(line.project);
    const origin = `${line.createdat ?? ""} ${line.project ?? ""}`;
    const observation = observationFrom(line, {
      origin,
      at: line.createdat ?? baton.now(),
      project,
      session: null,
    });
    if (observation.text && store.records.save(observation)) imported++;
    ids.push(observation.id);
  };
  for (let done = 0; done < total;) {
    const end = Math.min(total, done + LINES_PER_COMMIT);
    store.transaction(() => {
      for (; done < end; done++) saveNext();
    });
    baton.progress({ task: "Importing", done, total });
  }
  return { imported, skipped: total - imported, ids };
}
