CREATE TABLE `listings` (
	`folder` text PRIMARY KEY NOT NULL,
	`digest` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `projects` (
	`key` integer PRIMARY KEY NOT NULL,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `projects_body_unique` ON `projects` (`body`);--> statement-breakpoint
CREATE TABLE `session_index` (
	`id` text PRIMARY KEY NOT NULL,
	`updated_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`project` integer NOT NULL,
	`agent` text NOT NULL,
	`account` text,
	`device` text NOT NULL,
	`branch` text,
	`cwd` text NOT NULL,
	`parent` text,
	`words` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_by_update` ON `session_index` (`updated_at`,`id`);--> statement-breakpoint
CREATE INDEX `sessions_by_creation` ON `session_index` (`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `sessions_by_project` ON `session_index` (`project`,`updated_at`,`agent`,`parent`,`id`);--> statement-breakpoint
CREATE INDEX `sessions_by_parent` ON `session_index` (`parent`) WHERE parent is not null;--> statement-breakpoint
ALTER TABLE `checkouts` ADD `seen` text;--> statement-breakpoint
ALTER TABLE `sources` ADD `agent` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `sources` ADD `home` text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX `sources_in_checkouts` ON `sources` (`modified_at`) WHERE root is not null;--> statement-breakpoint
CREATE INDEX `sources_damaged` ON `sources` (`damaged`) WHERE damaged > 0;--> statement-breakpoint
CREATE INDEX `outbox_not_pending` ON `outbox` (`state`) WHERE state != 'pending';--> statement-breakpoint
CREATE INDEX `copies_by_native_id` ON `records` (lower(body ->> 'nativeId')) WHERE kind = 'copy';
INSERT OR IGNORE INTO `projects` (`body`) SELECT body -> 'project' FROM `records` WHERE kind = 'session';
INSERT INTO `session_index`
	SELECT id, at, body ->> 'createdAt', (SELECT key FROM `projects` p WHERE p.body = r.body -> 'project'),
		body ->> 'agent', NULL, body ->> 'device', body ->> 'gitBranch', body ->> 'cwd', body ->> 'parent',
		lower(concat_ws(' ', body ->> 'title', body ->> '$.project.name'))
	FROM `records` r WHERE kind = 'session';
-- The next walk looks at each file again, and fills in the new columns.
UPDATE `sources` SET size = -1;
