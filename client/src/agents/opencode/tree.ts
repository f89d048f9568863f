// Before its database, opencode kept a JSON file for each session, message and part.
import { basename, dirname, join } from "node:path";
import type { Source } from "../adapter.ts";
import { filesUnder, foldersIn, objectAt, sourceAcross } from "../common/files.ts";
import { asObject, type Json } from "../common/json.ts";
import type { Exported } from "./rows.ts";

const idOf = (file: string) => basename(file, ".json");
const jsonIn = (folder: string, depth = 0) =>
  filesUnder(folder, depth)
    .filter((file) => file.endsWith(".json"))
    .sort();
const partFiles = (tree: string, message: string) => jsonIn(join(tree, "part", idOf(message)));

/** Each is named by the folder of its messages, since its own file may be missing. */
export function sessionsInTree(tree: string, except: Set<string>): Source[] {
  const infos = new Map(jsonIn(join(tree, "session"), 1).map((file) => [idOf(file), file]));
  const ids = new Set([
    ...infos.keys(),
    ...foldersIn(join(tree, "message")).map((folder) => basename(folder)),
  ]);
  return [...ids.difference(except)].map((id) => {
    const folder = join(tree, "message", id);
    const messages = jsonIn(folder);
    const stillChanging = messages.slice(-2).flatMap((message) => partFiles(tree, message));
    return sourceAcross(folder, [infos.get(id) ?? folder, ...messages, ...stillChanging]);
  });
}

function load(file: string): Json {
  const object = objectAt(file);
  if (!object) throw new Error(`${file} is not valid JSON.`);
  return { ...object, id: idOf(file) };
}

export function readFromTree(folder: string): Exported {
  const [tree, id] = [dirname(dirname(folder)), basename(folder)];
  const info = foldersIn(join(tree, "session"))
    .map((project) => objectAt(join(project, `${id}.json`)))
    .find(Boolean);
  const createdAt = ({ info }: { info: Json }) => Number(asObject(info.time).created) || 0;
  const messages = jsonIn(folder).map((file) => ({
    info: load(file),
    parts: partFiles(tree, file).map(load),
  }));
  return { info: { ...info, id }, messages: messages.sort((a, b) => createdAt(a) - createdAt(b)) };
}
