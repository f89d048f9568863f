/** Bytes of one changed file, of all of them, and of each pack of commits. */
export interface SizeLimits {
  file: number;
  changes: number;
  pack: number;
  /** Paths whose changes stay behind whatever their size, and why. */
  withheld?: { paths: RegExp; because: string };
}

export const HANDOFF_LIMITS: SizeLimits = {
  file: 50_000_000,
  changes: 200_000_000,
  pack: 300_000_000,
};

/** Lower than a handoff's, since nobody asked for this upload. */
export const CHECKPOINT_LIMITS: SizeLimits = {
  file: 10_000_000,
  changes: 25_000_000,
  pack: 50_000_000,
};

/** Splits `files` by `limits`, taking them in order. */
export function partitionBySize<File extends { size: number }>(files: File[], limits: SizeLimits) {
  let totalBytes = 0;
  const { fitting = [], oversized = [] } = Object.groupBy(files, ({ size }) => {
    if (size > limits.file || totalBytes + size > limits.changes) return "oversized";
    totalBytes += size;
    return "fitting";
  });
  return { fitting, oversized };
}
