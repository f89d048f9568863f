import { CODE_PATTERN } from "@baton/shared/trust/codes";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { clip } from "../text.ts";
import { CONTEXT_TAG } from "./own-output.ts";

const MASK = "[redacted]";
/** What its writer marked as private, and what Baton's own hook said. */
const PRIVATE = new RegExp(
  `<private>.*?(</private>|$)|<${CONTEXT_TAG}>\\s*Notes from Baton.*?(</${CONTEXT_TAG}>|$)`,
  "gis",
);
/** Longer than any secret, so that cutting text never leaves part of one unrecognised. */
const MARGIN = 8000;
const SCANNED_AT_ONCE = 100_000;
/** Room for a label on the line before its value. */
const LABEL_MARGIN = 100;

/** Shapes that secretlint, which looks for exact vendor formats in files, lets through. */
const OWN_RULES = [
  CODE_PATTERN,
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[\w+/=\s\\:,]|-(?!----))*(?:-----END [A-Z ]*-----)?/,
  /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  /\b(?:sk-|gh[pousr]_|github_pat_|AIza)(?=[\w-]{0,200}[A-Z\d])[\w-]{20,}/,
].map(({ source }) => new RegExp(source, "g"));

/** The first group is a label that stays. */
const LABELLED_RULES = [
  /(\b(?:Bearer|Authorization: (?:Basic|token)) )[\w.~+/=-]{16,}/gi,
  /(:\/\/[^\s:@/]{0,100}:)[^\s@/$<{]{3,200}(?=@)/g,
  /((?:password|passwd|secret|token|(?:api|access|secret|private)[_-]?key)\\?["']?(?: ?[:=] ?\\?["']?| (?<=--[\w-]{0,40} )))(?=[^\s"'\\(]{0,200}\d)[\w.~+/=!@#%^*-]{8,}(?![\w.~+/=!@#%^*(-])/gi,
];

const LABEL = /passw|secret|token|key|bearer|authorization|eyJ|:\/\//i;
const SHORTEST_TOKEN = 20;
/** A path is no token unless one part of it is that long, or it could be a key in base64. */
const TOKEN = /[\w+=-]{20}|[\w+=/-]{40}/;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w+=/-]/.test(String.fromCharCode(code))),
);

/** Looks back from every twentieth character, which is ten times as fast as a regular expression. */
function hasToken(text: string): boolean {
  for (let end = SHORTEST_TOKEN; end <= text.length;) {
    let start = end;
    while (start > end - SHORTEST_TOKEN && IN_WORD[text.charCodeAt(start - 1)]) start--;
    if (start === end - SHORTEST_TOKEN) {
      while (IN_WORD[text.charCodeAt(end)]) end++;
      if (TOKEN.test(text.slice(start, end))) return true;
      start = end;
    }
    end = start + SHORTEST_TOKEN;
  }
  return false;
}

let found: (readonly [number, number])[] = [];

/**
 * Secretlint's engine is asynchronous and sets up every rule again for each text. The rules
 * themselves need only this much of a context.
 */
const scanners = rules
  // This one would let text switch redaction off with a comment.
  .filter(({ meta }) => !meta.id.endsWith("filter-comments"))
  .map((rule) => {
    const context = {
      createTranslator: () => () => "",
      report: ({ range }: { range: readonly [number, number] }) => found.push(range),
    };
    const create = rule.create as unknown as (
      context: object,
      options: object,
    ) => { file?(source: { content: string }): unknown };
    const scanner = create(context, { enableIDScanRule: true });
    return (content: string) => scanner.file?.({ content });
  });

function maskVendorSecrets(text: string): string {
  found = [];
  for (const scan of scanners) scan(text);
  let masked = "";
  let end = 0;
  for (const [from, to] of found.sort(([a], [b]) => a - b)) {
    if (from >= end) masked += text.slice(end, from) + MASK;
    // Some rules report a range that starts at the label and stops inside the secret.
    end = Math.max(end, to + (/^[\w+/=-]*/.exec(text.slice(to, to + MARGIN))?.[0].length ?? 0));
  }
  return masked + text.slice(end);
}

function maskSecrets(text: string): string {
  let masked = text;
  const hasLabel = LABEL.test(text);
  // Every rule needs a token, a URL or a label, and most text has none.
  if (hasToken(text) || (hasLabel && /:\/\/|PRIVATE KEY|eyJ/.test(text))) {
    masked = maskVendorSecrets(masked);
    for (const rule of OWN_RULES) masked = masked.replace(rule, MASK);
  }
  if (hasLabel) for (const rule of LABELLED_RULES) masked = masked.replace(rule, `$1${MASK}`);
  return masked;
}

/** Whether redaction would mask anything in a text of any length. */
export function holdsSecret(text: string): boolean {
  for (let start = 0; start < text.length; start += SCANNED_AT_ONCE) {
    const piece = text.slice(start, start + SCANNED_AT_ONCE + MARGIN);
    if (maskSecrets(piece) !== piece) return true;
  }
  return false;
}

const withoutPrivate = (text: string) => (text.includes("<") ? text.replace(PRIVATE, "") : text);

/** Text that is safe to store: no secrets, nothing marked private, and at most `length` long. */
export function redact(text: string, length: number): string {
  return clip(maskSecrets(withoutPrivate(text).slice(0, length + MARGIN)), length);
}

/** The start and the end of long output, which is where commands say what went wrong. */
export function redactedExcerpt(output: string, head: number, tail: number): string {
  const text = withoutPrivate(output);
  // Only a key block spans lines, so other output can be cut at the next line's end.
  const margin = text.includes("PRIVATE KEY") ? MARGIN : LABEL_MARGIN;
  const lineEnd = text.indexOf("\n", head + margin);
  const end = Math.min(lineEnd < 0 ? text.length : lineEnd, head + MARGIN);
  const start = Math.max(
    text.lastIndexOf("\n", text.length - tail - margin),
    text.length - tail - MARGIN,
  );
  const masked = maskSecrets(start > end ? `${text.slice(0, end)}\n…\n${text.slice(start)}` : text);
  return masked.length <= head + tail ? masked : `${clip(masked, head)}\n${masked.slice(-tail)}`;
}
