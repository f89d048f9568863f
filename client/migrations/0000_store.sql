CREATE TABLE `blobs` (
	`ref` text PRIMARY KEY NOT NULL,
	`compressed` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `checkouts` (
	`root` text PRIMARY KEY NOT NULL,
	`project` text NOT NULL,
	`states` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `erased` (
	`id` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`key` integer PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`lane` text NOT NULL,
	`state` text NOT NULL,
	`receipt` integer,
	`attempts` integer DEFAULT 0 NOT NULL,
	`error` text
);
--> statement-breakpoint
CREATE TABLE `parked` (
	`id` text PRIMARY KEY NOT NULL,
	`envelope` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `receipts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`lane` text NOT NULL,
	`seq` integer NOT NULL,
	`token` text NOT NULL,
	`own` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `records` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`kind` text NOT NULL,
	`session` text,
	`version` integer NOT NULL,
	`at` integer NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `records_id_unique` ON `records` (`id`);--> statement-breakpoint
CREATE INDEX `records_by_time` ON `records` (`kind`,`at`);--> statement-breakpoint
CREATE INDEX `records_by_session` ON `records` (`session`,`kind`) WHERE session is not null;--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`path` text PRIMARY KEY NOT NULL,
	`size` integer NOT NULL,
	`modified_at` real NOT NULL,
	`session` text NOT NULL,
	`file` text,
	`root` text,
	`damaged` integer NOT NULL,
	`state` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sources_by_session` ON `sources` (`session`);--> statement-breakpoint
CREATE INDEX `sources_by_time` ON `sources` (`modified_at`);--> statement-breakpoint
CREATE TABLE `transfers` (
	`ref` text PRIMARY KEY NOT NULL,
	`direction` text NOT NULL
);
