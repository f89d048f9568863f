import { LIMITS } from "../limits.ts";

/** The leading items that fill one request or answer. The first always fits, so a reader always advances. */
export function fillPage<T extends { bytes: number; records?: number }>(items: T[]): T[] {
  let bytes = 0;
  let records = 0;
  const overflow = items.findIndex((item, index) => {
    bytes += item.bytes;
    records += item.records ?? 1;
    return index > 0 && (bytes > LIMITS.batchBytes || records > LIMITS.batchRecords);
  });
  return overflow < 0 ? items : items.slice(0, overflow);
}
