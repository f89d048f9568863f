// Exits if Node is too old. This file and those that load it must parse on old versions of Node.
const MIN_NODE_MAJOR = 26;

if (Number.parseInt(process.versions.node, 10) < MIN_NODE_MAJOR) {
  console.error(
    `Baton requires Node ${MIN_NODE_MAJOR} or later (https://nodejs.org), but ${process.execPath} is ${process.version}.`,
  );
  process.exit(1);
}
