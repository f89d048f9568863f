// How options are typed.
import { BatonError, messageOf } from "@baton/shared/errors";
import { InvalidArgumentError } from "commander";
import { durationOf, momentOf } from "../time.ts";

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text.trim()) && Number(text) >= least && Number(text) <= most)
    return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];
export const lowerCase = (text: string) => text.trim().toLowerCase();

const asOption = (parse: (text: string) => number) => (text: string) => {
  try {
    return parse(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
};

export const duration = asOption(durationOf);
export const deletionAge = asOption((text) => durationOf(text, { allowsMinuteLetter: false }));
export const moment = (edge: "start" | "end") => asOption((text) => momentOf(text, edge));

export function pin(text: string): string {
  if (/^[0-9a-f]{64}$/.test(lowerCase(text))) return lowerCase(text);
  throw new InvalidArgumentError(
    "Give the 64 digits that `baton admin status` prints on the server.",
  );
}

/** kB to TB count in thousands, and KiB to TiB in 1,024s. */
export function bytesOf(text: string): number {
  const [, amount, unit = "", binary] =
    /^(\d+(?:\.\d+)?) ?([kmgt])(i)?b?$/.exec(lowerCase(text)) ?? [];
  const bytes = Math.round(Number(amount) * (binary ? 1024 : 1000) ** ("kmgt".indexOf(unit) + 1));
  if (bytes > 0 && Number.isSafeInteger(bytes)) return bytes;
  throw new BatonError(
    "usage",
    `"${text}" is not a size. Write it like 500MB or 1.5TB, or as \`default\`.`,
  );
}
