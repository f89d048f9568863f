/** On first use, which most commands never make. */
const v8 = () => process.getBuiltinModule("node:v8");

/** Without these, glibc keeps for ever what one burst of work made it take. */
const ALLOCATOR = { MALLOC_ARENA_MAX: "1", MALLOC_TRIM_THRESHOLD_: "131072" };
const SMALL_NURSERY = "--max-semi-space-size=1";

/**
 * For a process that is only the daemon, which does little at a time. The allocator's and the heap's
 * settings are read only at start, so the process starts itself again, under the same id.
 */
export function preferSmallFootprint(): void {
  const { execPath, execArgv, argv, env } = process;
  if (process.platform === "linux" && !execArgv.includes(SMALL_NURSERY)) {
    process.execve?.(execPath, [execPath, ...execArgv, SMALL_NURSERY, ...argv.slice(1)], {
      ...env,
      ...ALLOCATOR,
    });
  }
  for (const name of Object.keys(ALLOCATOR)) delete env[name];
  for (const flag of ["--optimize-for-size", "--no-opt", "--no-maglev"])
    v8().setFlagsFromString(flag);
}

/** For a background pass: V8 otherwise lets garbage pile up for as long as the work goes on. */
export const PASS_NURSERY = "--max-semi-space-size=8";
export const keepHeapTight = (): void => v8().setFlagsFromString("--heap-growing-percent=50");

const NURSERY_BYTES = 24 * 1024 * 1024;

/** Call now and then in long work. V8 would let its nursery grow to 128 MB, and be no faster for it. */
export function stopNurseryGrowing(): void {
  const nursery = v8()
    .getHeapSpaceStatistics()
    .find(({ space_name }) => space_name === "new_space");
  if ((nursery?.space_size ?? 0) < NURSERY_BYTES) return;
  v8().setFlagsFromString("--semi-space-growth-factor=1");
  v8().setFlagsFromString("--heap-growing-percent=100");
}

let collect: ((options: object) => void) | undefined;

/** V8 keeps the heap that a burst of work needed until it is told that memory is short. */
export function giveBackMemory(): void {
  if (!collect) {
    v8().setFlagsFromString("--expose-gc");
    collect = process.getBuiltinModule("node:vm").runInNewContext("gc");
  }
  collect?.({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** For work that fills two cores, where V8's helpers would only wait for each other. */
export const scavengeAlone = (): void => v8().setFlagsFromString("--no-parallel-scavenge");
