// Node's own compile cache holds only a file's top level. This one is made at exit, so it also holds
// every function that the command ran, which takes a quarter off a start.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");
const { getCacheDirectory } = require("./cache-directory.cjs");

/** @param {string} cache @param {Buffer} stamp */
function readCache(cache, stamp) {
  const bytes = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  return bytes?.subarray(0, stamp.length).equals(stamp) ? bytes.subarray(stamp.length) : undefined;
}

/** V8 trusts a cache, so it must never see half of one. @param {string} cache @param {Buffer} bytes */
function writeCache(cache, bytes) {
  const draft = `${cache}.${process.pid}`;
  try {
    fs.mkdirSync(dirname(cache), { recursive: true, mode: 0o700 });
    try {
      fs.writeFileSync(draft, bytes, { flush: true });
      fs.renameSync(draft, cache);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  } catch {
    // The next start is only slower.
  }
}

/** @param {string} name A bundle in dist. @param {string} command Each runs other functions. */
module.exports = function runBundle(name, command) {
  const file = join(__dirname, "..", "dist", `${name}.js`);
  const cache = join(
    getCacheDirectory(),
    "compiled",
    `${name}-${/^[a-z]+$/.test(command) ? command : ""}`,
  );
  const stamp = Buffer.from(`${file} ${fs.statSync(file).ctimeMs} ${process.version}\n`);
  const cachedData = readCache(cache, stamp);
  const source = `(function (require, __filename, __dirname) {${fs.readFileSync(file, "utf8")}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected)
    process.on("exit", () => writeCache(cache, Buffer.concat([stamp, script.createCachedData()])));
  script.runInThisContext()(createRequire(file), file, dirname(file));
};
