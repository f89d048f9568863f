// What a shell command and its output say, as far as rules can tell.
import type { RecordOf } from "@baton/shared/records/kinds";
import { oneLine } from "../text.ts";

const LINE = 200;
const LOOKS =
  /^(ls|ll|cat|bat|nl|head|tail|less|wc|grep|rg|ag|find|fd|tree|pwd|which|type|test|stat|file|echo|printf|sleep|diff|sed -n|git (status|diff|log|show|grep|blame|branch|ls-files)|baton)\b(?![-.])/;
const SAYS_WHY = /error|fail|exception|cannot|can't|not found|no such|expected|panic|denied|✗|✖|×/i;
/** Lines that every failure has. */
const SAYS_NOTHING =
  /^\W*(exit code|(npm (warn|(err!|error) (code|path|command|a complete))|elifecycle|command failed|process exited|traceback))/i;

/** The same for two runs that differ only in where they start and how much output they keep. */
export const commandKey = (command: string): string =>
  oneLine(command, 2 * LINE)
    .replace(/^cd \S+ ?(&&|;) ?/, "")
    .replace(/( 2>&1| ?\| ?(head|tail)( -\w+| \d+)*)+$/, "");

/** Whether it only looks at things, so that its failing is an answer and not a fault. */
export const onlyLooks = (command: string): boolean =>
  !/(?<!2)>/.test(command) &&
  commandKey(command)
    .split(/&&|;|\|\|/)
    .every((part) => LOOKS.test(part.trim()));

export function errorLine(output: string): string {
  const lines = output
    .trim()
    .split("\n")
    .filter((line) => /\w/.test(line) && !SAYS_NOTHING.test(line));
  const line =
    lines.find((line) => SAYS_WHY.test(line) && !/^\s*[>$]/.test(line)) ?? lines.at(-1) ?? "";
  return oneLine(line.replace(/\p{Cc}\[[\d;]*m/gu, ""), LINE);
}

/** The commit that a command made. It may have gone on to fail, as at a push. */
export function commitIn({
  input,
  output,
  failed,
}: RecordOf<"tool">): { subject: string; where: string } | undefined {
  if (!/(^|[;&|\n(]\s*)git (-[Cc] \S+ )*commit\b(?!.*--dry-run)/.test(input)) return undefined;
  const [, branch, hash, printed] =
    /^\[(\S[^\]\n]*?) (?:\(root-commit\) )?([0-9a-f]{7,})\] (.+)/m.exec(output ?? "") ?? [];
  if (printed) return { subject: oneLine(printed, LINE), where: ` as ${hash} on ${branch}` };
  const given =
    /commit\b.*? (?:-\w*m|--message)[ =]?(?:"\$\(cat <<.*\n\s*(.+)|"([^"\n]+)|'([^'\n]+)|([^\s;&]+))/.exec(
      input,
    );
  const subject =
    !failed && !/nothing (added )?to commit/.test(output ?? "") && given?.slice(1).find(Boolean);
  return subject ? { subject: oneLine(subject, LINE), where: "" } : undefined;
}

/** The files that a call changed, which agents also do with a here-document. */
export function editedBy({ action, input, files, failed }: RecordOf<"tool">): string[] {
  if (failed !== false) return [];
  const written =
    action === "run" && /(?:^|&& )cat >>? ?["']?([^\s"'<$]+)["']? ?<</.exec(input)?.[1];
  return written ? [written] : action === "edit" ? files : [];
}
