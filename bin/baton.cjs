#!/usr/bin/env node
require("./check-node-version.cjs");

const runBundle = require("./run-bundle.cjs");
const [, , command = ""] = process.argv;
// An agent waits for the hook, so it has a small bundle of its own.
if (process.argv.length === 3 && command === "hook") runBundle("hook", command);
else require(`${__dirname}/../dist/relay.js`).relay(() => runBundle("main", command));
