-- Ciphertext does not compress, so Postgres should not spend time trying.
ALTER TABLE "records" ALTER COLUMN "envelope" SET STORAGE EXTERNAL;--> statement-breakpoint
ALTER TABLE "blobs" ALTER COLUMN "envelope" SET STORAGE EXTERNAL;
