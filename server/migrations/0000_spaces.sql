CREATE TABLE "batches" (
	"space" uuid NOT NULL,
	"lane" smallint NOT NULL,
	"seq" bigint NOT NULL,
	"token" uuid NOT NULL,
	"records" integer NOT NULL,
	"bytes" integer NOT NULL,
	CONSTRAINT "batches_space_lane_seq_pk" PRIMARY KEY("space","lane","seq")
);
--> statement-breakpoint
CREATE TABLE "blobs" (
	"space" uuid NOT NULL,
	"id" uuid NOT NULL,
	"group_id" uuid NOT NULL,
	"envelope" "bytea" NOT NULL,
	CONSTRAINT "blobs_space_id_pk" PRIMARY KEY("space","id")
);
--> statement-breakpoint
CREATE TABLE "erased_groups" (
	"space" uuid NOT NULL,
	"group_id" uuid NOT NULL,
	CONSTRAINT "erased_groups_space_group_id_pk" PRIMARY KEY("space","group_id")
);
--> statement-breakpoint
CREATE TABLE "invites" (
	"secret_hash" uuid PRIMARY KEY NOT NULL,
	"person" text NOT NULL,
	"expires_at" bigint NOT NULL,
	"used_by" uuid
);
--> statement-breakpoint
CREATE TABLE "members" (
	"space" uuid NOT NULL,
	"id" uuid NOT NULL,
	"role" text NOT NULL,
	"state" text NOT NULL,
	"sign_key" text NOT NULL,
	"expires_at" bigint,
	"seen_at" bigint,
	"synced_at" bigint,
	"urgent_seq" bigint,
	CONSTRAINT "members_space_id_pk" PRIMARY KEY("space","id")
);
--> statement-breakpoint
CREATE TABLE "records" (
	"space" uuid NOT NULL,
	"id" uuid NOT NULL,
	"group_id" uuid,
	"lane" smallint NOT NULL,
	"seq" bigint NOT NULL,
	"version" bigint NOT NULL,
	"tombstone" boolean NOT NULL,
	"envelope" "bytea" NOT NULL,
	CONSTRAINT "records_space_id_pk" PRIMARY KEY("space","id")
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "spaces" (
	"space" uuid PRIMARY KEY NOT NULL,
	"person" text NOT NULL,
	"chain_digest" uuid NOT NULL,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "statements" (
	"space" uuid NOT NULL,
	"id" uuid NOT NULL,
	"jws" text NOT NULL,
	CONSTRAINT "statements_space_id_pk" PRIMARY KEY("space","id")
);
--> statement-breakpoint
CREATE INDEX "blobs_by_group" ON "blobs" USING btree ("space","group_id");--> statement-breakpoint
CREATE INDEX "records_by_batch" ON "records" USING btree ("space","lane","seq");--> statement-breakpoint
CREATE INDEX "records_by_group" ON "records" USING btree ("space","group_id","id") WHERE "records"."group_id" is not null;