CREATE TABLE `revisions` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`key` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `records` ADD `project` integer;--> statement-breakpoint
CREATE INDEX `records_by_project` ON `records` (`project`,`kind`,`at`,`id`) WHERE project is not null;
INSERT OR IGNORE INTO `projects` (`body`) SELECT body -> 'project' FROM `records` WHERE body -> 'project' IS NOT NULL;
UPDATE `records` SET project = (SELECT key FROM `projects` p WHERE p.body = records.body -> 'project')
	WHERE body -> 'project' IS NOT NULL;
CREATE TRIGGER `record_replaced` AFTER UPDATE OF body ON `records`
	WHEN old.kind NOT IN ('session', 'copy', 'checkpoint')
	BEGIN INSERT INTO `revisions` (`key`) VALUES (old.key); END;
CREATE TRIGGER `record_deleted` AFTER DELETE ON `records`
	BEGIN INSERT INTO `revisions` (`key`) VALUES (old.key); END;
