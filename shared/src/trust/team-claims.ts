import { hkdfSync } from "node:crypto";
import * as z from "zod";
import { Id } from "../records/parts.ts";
import { Name } from "../wire/parts.ts";
import { GrantClaim, PublicKey, type Statement, statementsAbout } from "./statements.ts";

const keys = { signKey: PublicKey, wrapKey: PublicKey };

/** A `person` is the id of someone's own account. */
export const TeamClaim = z.discriminatedUnion("type", [
  z.object({ type: z.literal("found"), team: Name, person: Id, name: Name, wrapKey: PublicKey }),
  z.object({
    type: z.literal("invite"),
    name: Name,
    ...keys,
    /** The hash of what its holder shows to get an account. */
    admission: Id,
    expiresAt: z.int().min(0).max(8e15),
  }),
  z.object({ type: z.literal("cancel"), invite: Id }),
  /** Signed with an invite's key, which it uses up. */
  z.object({ type: z.literal("join"), person: Id, ...keys }),
  /** A member's new key pair, after one of their devices was revoked. */
  z.object({ type: z.literal("rekey"), ...keys }),
  z.object({
    type: z.literal("remove"),
    person: Id,
    reason: z.enum(["removed", "left", "offboarded"]),
  }),
  z.object({ type: z.literal("transfer"), person: Id }),
  GrantClaim,
]);
export type TeamClaim = z.infer<typeof TeamClaim>;
export type TeamStatement = Statement<TeamClaim>;

export const { read: readTeamStatement, verify: verifyTeamStatement } = statementsAbout(
  "a team",
  TeamClaim,
);

/** The part of a team's code that the server may see. It reveals nothing of the invite's keys. */
export const admissionOf = (secret: Buffer): Buffer =>
  Buffer.from(hkdfSync("sha256", secret, "", "baton admission", 32));
