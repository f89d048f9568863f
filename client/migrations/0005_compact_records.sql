CREATE TABLE `session_keys` (
	`key` integer PRIMARY KEY NOT NULL,
	`id` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `session_keys_id_unique` ON `session_keys` (`id`);--> statement-breakpoint
INSERT INTO `session_keys` ("id") SELECT DISTINCT unhex("session") FROM `records` WHERE "session" IS NOT NULL;
CREATE TABLE `__new_records` (
	`key` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` blob NOT NULL,
	`kind` text NOT NULL,
	`session` integer,
	`version` integer NOT NULL,
	`at` integer NOT NULL,
	`project` integer,
	`is_shared` integer DEFAULT false NOT NULL,
	`block` integer,
	`start` integer,
	`length` integer,
	`prev` blob,
	`body` text NOT NULL,
	CONSTRAINT "id_is_bytes" CHECK(length(id) = 16)
);
--> statement-breakpoint
INSERT INTO `__new_records`("key", "id", "kind", "session", "version", "at", "project", "is_shared", "block", "start", "length", "prev", "body")
	SELECT "key", unhex("id"), "kind", (SELECT k.key FROM `session_keys` k WHERE k.id = unhex("session")), "version", "at", "project", "is_shared", "block", "start", "length", "prev", "body" FROM `records`;--> statement-breakpoint
-- Keys are never reused, also not those of records that were erased.
DELETE FROM `sqlite_sequence` WHERE name = '__new_records';
UPDATE `sqlite_sequence` SET name = '__new_records' WHERE name = 'records';
DROP TABLE `records`;--> statement-breakpoint
ALTER TABLE `__new_records` RENAME TO `records`;--> statement-breakpoint
CREATE UNIQUE INDEX `records_id_unique` ON `records` (`id`);--> statement-breakpoint
CREATE INDEX `records_by_time` ON `records` (`kind`,`at`) WHERE kind not in ('message', 'tool');--> statement-breakpoint
CREATE INDEX `records_by_session` ON `records` (`session`,`kind`) WHERE session is not null;--> statement-breakpoint
CREATE INDEX `records_by_project` ON `records` (`project`,`kind`,`at`,`id`) WHERE project is not null;--> statement-breakpoint
CREATE INDEX `copies_by_native_id` ON `records` (lower(body ->> 'nativeId')) WHERE kind = 'copy';
CREATE TRIGGER `record_replaced` AFTER UPDATE OF body ON `records`
	WHEN old.kind NOT IN ('session', 'copy', 'checkpoint')
	BEGIN INSERT INTO `revisions` (`key`) VALUES (old.key); END;
CREATE TRIGGER `record_deleted` AFTER DELETE ON `records`
	BEGIN INSERT INTO `revisions` (`key`) VALUES (old.key); END;
CREATE TABLE `__new_outbox` (
	`key` integer PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`lane` integer NOT NULL,
	`state` integer NOT NULL,
	`receipt` integer,
	`attempts` integer DEFAULT 0 NOT NULL,
	`error` text
);
--> statement-breakpoint
INSERT INTO `__new_outbox`("key", "version", "lane", "state", "receipt", "attempts", "error")
	SELECT "key", "version", CASE "lane" WHEN 'urgent' THEN 0 WHEN 'bulk' THEN 1 END,
		CASE "state" WHEN 'pending' THEN 0 WHEN 'syncing' THEN 1 WHEN 'failed' THEN 2 WHEN 'local' THEN 3 END,
		"receipt", "attempts", "error" FROM `outbox`;--> statement-breakpoint
DROP TABLE `outbox`;--> statement-breakpoint
ALTER TABLE `__new_outbox` RENAME TO `outbox`;--> statement-breakpoint
CREATE INDEX `outbox_not_pending` ON `outbox` (`state`) WHERE state != 0;
