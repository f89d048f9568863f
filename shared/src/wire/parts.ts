import * as z from "zod";
import { LIMITS } from "../limits.ts";

export const Name = z
  .string()
  .trim()
  .min(1)
  .max(LIMITS.nameLength)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u);

/** What a space stores and may store, in bytes. */
export const Usage = z.object({ bytes: z.number(), quota: z.number() });
export type Usage = z.infer<typeof Usage>;

export const isNearlyFull = ({ bytes, quota }: Usage): boolean =>
  bytes >= quota * LIMITS.quotaWarning;
