// The entry point of every npm script. It is JavaScript so that an old Node reaches the version check.
require("../bin/check-node-version.cjs");
require("./tasks.ts");
