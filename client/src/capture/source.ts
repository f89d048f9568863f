import type { Facts } from "../agents/adapter.ts";
import type { SourceRow } from "../store/machine.ts";
import type { ChainState } from "./event-chain.ts";
import { emptySummary } from "./summary.ts";

/** How far one native file has been read. */
export interface SourceState extends ChainState {
  copy: string;
  /** The bytes archived, their checksum, and the last range of them. */
  archived: number;
  crc: number;
  tip: { id: string; offset: number; crc: number } | null;
  /** The bytes read as whole lines. */
  parsed: number;
  /** Events before this offset were planted, and belong to the copy that they came from. */
  plantedBytes: number;
  /** For a source that is rows: a checksum of each one's key, and of its line in the archive. */
  rows?: string;
  damaged: number;
  /** Whether its records are dated. If not, the file's own time is all there is. */
  hasClock?: boolean;
  firstEventAt: number | null;
  lastEventAt: number | null;
  facts: Facts;
}

export const freshState = (copy: string): SourceState => ({
  copy,
  archived: 0,
  crc: 0,
  tip: null,
  parsed: 0,
  plantedBytes: 0,
  damaged: 0,
  firstEventAt: null,
  lastEventAt: null,
  facts: { memo: {} },
  head: null,
  summary: emptySummary(),
});

export const stateOf = (row: SourceRow): SourceState => JSON.parse(row.state) as SourceState;
