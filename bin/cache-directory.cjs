const { join } = require("node:path");

function getCacheDirectory() {
  const { XDG_CACHE_HOME, HOME } = process.env;
  return join(XDG_CACHE_HOME || join(HOME || require("node:os").homedir(), ".cache"), "baton");
}

module.exports = { getCacheDirectory };
