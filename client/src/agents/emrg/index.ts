import { basename, dirname, join } from "node:path";
import type { Adapter } from "../adapter.ts";
import {
  attempt,
  foldersIn,
  homeAt,
  objectAt,
  sideFilesIn,
  sourceAcross,
} from "../common/files.ts";
import { asText, asTime } from "../common/json.ts";
import { HISTORY, historyFiles, INDEX, META, projectOf, sessionFolders } from "./layout.ts";
import { readEmrg } from "./read.ts";

export const emrg: Adapter = {
  name: "emrg",
  label: "emrg",
  variables: [],
  homes: (env) => [homeAt(env, undefined, ".emrg")],
  movedTo: () => null,
  folders: (search) => [
    { folder: search.home, depth: 0, index: INDEX },
    ...sessionFolders(search).map((folder) => ({ folder, depth: 1 })),
  ],
  isTranscript: (path) => /[\\/](history\w*\.jsonl|meta\.json|sessions_index\.json)$/.test(path),
  find: (search) =>
    sessionFolders(search)
      .flatMap((folder) => attempt(folder, search.unreadable, () => foldersIn(folder)) ?? [])
      .flatMap(
        (session) =>
          attempt(session, search.unreadable, () => {
            const { size } = sourceAcross(session, historyFiles(session));
            return {
              ...sourceAcross(
                session,
                [META, HISTORY].map((name) => join(session, name)),
              ),
              size,
            };
          }) ?? [],
      ),
  content: (session) => ({ lines: historyFiles(session) }),
  sideFiles: (session) => [
    // What the model sees, which differs from the whole history once that is compacted.
    { name: HISTORY, path: join(session, HISTORY), isTranscript: false },
    ...["images", "memory"].flatMap((name) => sideFilesIn(name, join(session, name))),
  ],
  memories: (search) =>
    sessionFolders(search).map((folder) => ({
      folder: join(dirname(folder), "memory"),
      about: () => ({ cwd: dirname(dirname(folder)) }),
    })),
  nativeIdOf: (session) => basename(session),
  describe(session) {
    const { title, created_at } = objectAt(join(session, META)) ?? {};
    return { cwd: projectOf(session), title: asText(title), createdAt: asTime(created_at) };
  },
  read: readEmrg,
  canContinue: (session, _facts, cwd) => projectOf(session) === cwd,
  command: () => ["emrg"],
  nextStep: (nativeId) => `In emrg, type: /resume ${nativeId}`,
  planter: () => import("./plant.ts"),
};
