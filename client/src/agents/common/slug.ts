import { join, parse } from "node:path";
import type { Facts } from "../adapter.ts";
import { attempt, entriesOf } from "./files.ts";

/** What is left of a path once an agent has made a folder's name of it, whichever way it did. */
export const slugKey = (path: string): string =>
  `${path.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-`.replace(/^-|(?<=-)-$/g, "");

/** Claude Code's encoding of a path: one dash for each character that is not an ASCII letter or digit. */
export const toSlug = (path: string): string => path.replace(/[^a-zA-Z0-9]/g, "-");

/** A slug drops non-ASCII characters, so many such paths share one. */
export const isAscii = (path: string): boolean => /^\p{ASCII}*$/u.test(path);

/** Whether `slug` encodes every letter of `path`, in Claude Code's form or in Cursor's, which collapses dashes. */
export function isExactSlug(slug: string, path: string): boolean {
  const encoded = toSlug(path);
  const collapsed = encoded.replace(/-+/g, "-").replace(/^-|-$/g, "");
  return isAscii(path) && (slug === encoded || (slug === collapsed && slug.includes("-")));
}

function descend(folder: string, rest: string): string[] {
  if (rest === "") return [folder];
  const entries =
    attempt(
      folder,
      () => {},
      () => entriesOf(folder),
    ) ?? [];
  return entries.flatMap((entry) => {
    const key = slugKey(entry.name);
    return key && !entry.isFile() && rest.startsWith(key)
      ? descend(join(folder, entry.name), rest.slice(key.length))
      : [];
  });
}

/** A slug cannot be turned back into its path, so the disk is asked. Only a single match counts. */
export function placeOfSlug(slug: string): Pick<Facts, "cwd" | "projectName"> {
  const key = slugKey(slug);
  const root = process.platform === "win32" ? `${key[0]}:\\` : parse(process.cwd()).root;
  const [cwd, other] = key ? descend(root, key.slice(slugKey(root).length)) : [];
  return cwd && !other ? { cwd } : { projectName: slug };
}
