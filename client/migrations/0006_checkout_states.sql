CREATE TABLE `checkout_states` (
	`root` text PRIMARY KEY NOT NULL,
	`used_at` integer NOT NULL,
	`state` text NOT NULL,
	`baseline` text NOT NULL
);
