import { contentId, deriveId } from "../ids.ts";
import type { Lane } from "../wire/envelope.ts";
import type { GitState } from "./git-state.ts";
import type { BatonRecord, Kind } from "./kinds.ts";
import type { Transcript } from "./parts.ts";

export const URGENT_KINDS: ReadonlySet<Kind> = new Set([
  "tombstone",
  "session",
  "copy",
  "handoff",
  "checkpoint",
  "exclusion",
  "mark",
  "membership",
]);

export const laneOf = (kind: Kind): Lane => (URGENT_KINDS.has(kind) ? "urgent" : "bulk");

/** Most records are of three kinds, whose group and blobs can be told without reading their bodies. */
export type Placed =
  BatonRecord | { kind: "message" | "tool" | "observation"; id: string; session: string };

/** The unit that a tombstone erases. */
export function groupOf(record: Placed): string {
  switch (record.kind) {
    case "session":
    case "observation":
    case "memory":
    case "handoff":
    case "checkpoint":
    case "exclusion":
    case "membership":
    case "share":
    case "sharing":
      return record.id;
    case "mark":
      return record.handoff;
    case "flag":
      return record.observation;
    case "tombstone":
      return record.group;
    default:
      return record.session;
  }
}

/** One of each for an observation, so that a later flag replaces an earlier one. */
export const flagId = (observation: string, flag: "pinned" | "superseded"): string =>
  deriveId("flag", observation, flag);

/** The sessions, or the source of a share, whose deletion takes a record with it. */
export function ownersOf(record: BatonRecord): string[] {
  if (record.kind === "checkpoint") return Object.keys(record.heads);
  if (record.kind === "share") return [record.source];
  if (record.kind === "session") return record.parent ? [record.parent] : [];
  return "session" in record && record.session ? [record.session] : [];
}

export function transcriptBlobs({ blobs, bases, sideFiles }: Transcript): string[] {
  return [...blobs, ...[...bases, ...sideFiles].flatMap((file) => file.blobs)];
}

const listGitBlobs = (state: GitState | null): string[] =>
  state ? [...state.pack, ...(state.historyPack ?? [])] : [];

export function blobsOf(record: Placed): string[] {
  if (record.kind === "range") return [record.blob];
  if (record.kind === "checkpoint") return [...new Set(listGitBlobs(record.git))];
  if (record.kind !== "handoff") return [];
  return [...new Set([...transcriptBlobs(record.transcript), ...listGitBlobs(record.git)])];
}

export const blobRef = (group: string, content: Uint8Array): string => group + contentId(content);
export const groupOfBlob = (ref: string): string => ref.slice(0, 32);

const TIE_BREAKS = 2 ** 16;

/** The step decides between versions; the body's hash settles concurrent ones alike everywhere. */
export function versionAt(step: number, body: string): number {
  return step === 0 ? 0 : step * TIE_BREAKS + Number.parseInt(contentId(body).slice(0, 4), 16);
}

export const stepOf = (version: number): number => Math.floor(version / TIE_BREAKS);
