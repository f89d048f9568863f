import { X509Certificate } from "node:crypto";
import { pinOf } from "@baton/shared/wire/address";
import { eq } from "drizzle-orm";
import * as z from "zod";
import type { Db } from "../db/database.ts";
import { settings } from "../db/schema.ts";

const Stored = z.object({ key: z.string(), cert: z.string() });
export type Certificate = z.infer<typeof Stored> & { pin: string };

/** Made once and kept in the database, so that every replica and every restore has the same pin. */
export async function ownCertificate(db: Db): Promise<Certificate> {
  const [row] = await db.select().from(settings).where(eq(settings.name, "tls"));
  if (row) {
    const { key, cert } = Stored.parse(JSON.parse(row.value));
    return { key, cert, pin: pinOf(new X509Certificate(cert).raw) };
  }
  const { default: selfsigned } = await import("selfsigned");
  // Devices trust the pin, so the dates are wide enough that no clock or calendar gets in the way.
  const made = await selfsigned.generate([{ name: "commonName", value: "baton" }], {
    keyType: "ec",
    algorithm: "sha256",
    notBeforeDate: new Date("2000-01-01"),
    notAfterDate: new Date("2200-01-01"),
  });
  const value = JSON.stringify({ key: made.private, cert: made.cert });
  await db.insert(settings).values({ name: "tls", value }).onConflictDoNothing();
  return ownCertificate(db);
}
