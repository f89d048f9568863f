CREATE TABLE `published` (
	`share` text PRIMARY KEY NOT NULL,
	`team` text NOT NULL,
	`version` integer NOT NULL,
	`is_withdrawn` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `records` ADD `is_shared` integer DEFAULT false NOT NULL;