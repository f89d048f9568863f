CREATE TABLE "audit" (
	"id" uuid PRIMARY KEY NOT NULL,
	"at" bigint NOT NULL,
	"actor" text NOT NULL,
	"action" text NOT NULL,
	"subject" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "barred_at" bigint;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "founder" uuid;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "bytes" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "quota" bigint;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "barred_at" bigint;--> statement-breakpoint
ALTER TABLE "spaces" ADD COLUMN "deleted_at" bigint;--> statement-breakpoint
ALTER TABLE "statements" ADD COLUMN "position" integer;--> statement-breakpoint
UPDATE "spaces" SET "bytes" =
	(SELECT coalesce(sum(octet_length("envelope")), 0) FROM "records" WHERE "records"."space" = "spaces"."space")
	+ (SELECT coalesce(sum(octet_length("envelope")), 0) FROM "blobs" WHERE "blobs"."space" = "spaces"."space");
