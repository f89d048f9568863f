import { BatonError } from "./errors.ts";

interface Named {
  id: string;
  name: string;
}

const SHORTEST_PREFIX = 4;

const folded = (name: string) => name.trim().normalize().toLowerCase();

export const sameName = (a: string, b: string): boolean => folded(a) === folded(b);

/** Those with this name in any letter case, or else those whose id starts with it. */
export function allNamed<T extends Named>(all: T[], wanted: string): T[] {
  const named = all.filter(({ name }) => sameName(name, wanted));
  const prefix = folded(wanted);
  return named.length > 0 || prefix.length < SHORTEST_PREFIX
    ? named
    : all.filter(({ id }) => id.startsWith(prefix));
}

/** A name that has been used again means the one that `isCurrent`. */
export function theOneNamed<T extends Named>(
  all: T[],
  wanted: string,
  what: string,
  isCurrent: (one: T) => boolean = () => true,
): T {
  const named = allNamed(all, wanted);
  const current = named.filter(isCurrent);
  const [first, second] = current.length > 0 ? current : named;
  if (first && !second) return first;
  const choices = (first ? named : all)
    .slice(0, 20)
    .map(({ name, id }) => `${name} (${id.slice(0, 8)})`);
  throw new BatonError(
    "not_found",
    `"${wanted}" does not name one ${what}. ${choices.length > 0 ? `Choose from: ${choices.join(", ")}.` : "There is none yet."}`,
  );
}
