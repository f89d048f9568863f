// Bundles Baton into dist/, which needs nothing else to run.

import { cpSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { buildWeb } from "./build-web.ts";
import { licenceNotices } from "./licences.ts";

const DIST = "dist";

/** These load binaries from beside their own files, so they are copied and not bundled. */
const COPIED = {
  "better-sqlite3": /^(|package\.json|LICENSE|lib.*|prebuilds.*)$/,
  "@electric-sql/pglite":
    /^(|package\.json|LICENSE|dist|dist\/fs|dist\/(fs\/)?[^/]+\.(cjs|wasm|data))$/,
};

rmSync(DIST, { recursive: true, force: true });
// CommonJS starts a third faster than ES modules, and in one file it still runs only what is imported.
const { metafile } = await build({
  entryPoints: {
    main: "bin/main.ts",
    hook: "bin/hook.ts",
    relay: "client/src/cli/relay.ts",
    server: "server/src/server.ts",
    "indexing-thread": "client/src/search/thread.ts",
  },
  outdir: DIST,
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node26",
  supported: { "dynamic-import": false },
  mainFields: ["module", "main"],
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: "none",
  lineLimit: 200,
  metafile: true,
  alias: { "@baton/server/server": "#server" },
  external: [...Object.keys(COPIED), "#server"],
  define: { "import.meta.url": "__url", "import.meta.dirname": "__dirname" },
  banner: { js: '"use strict";const __url=require("node:url").pathToFileURL(__filename).href;' },
});

// esbuild leaves other characters in regular expressions, and one of them makes V8 hold the whole file at twice the size.
for (const file of Object.keys(metafile.outputs)) {
  const escaped = (character: string) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

for (const [name, wanted] of Object.entries(COPIED)) {
  const source = realpathSync(join("server/node_modules", name));
  const filter = (path: string) => wanted.test(relative(source, path).replaceAll("\\", "/"));
  cpSync(source, join(DIST, "node_modules", name), { recursive: true, filter });
}

const imports: Record<string, string> = {
  "#server": "./server.js",
  "#indexing-thread": "./indexing-thread.js",
};
for (const side of ["client", "server"]) {
  cpSync(join(side, "migrations"), join(DIST, "migrations", side), {
    recursive: true,
    filter: (path) => !path.endsWith("_snapshot.json"),
  });
  imports[`#${side}/migrations/*`] = `./migrations/${side}/*`;
}
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync(join(DIST, "package.json"), JSON.stringify({ type: "commonjs", version, imports }));
const bundled = [...Object.keys(metafile.inputs), ...(await buildWeb(join(DIST, "web")))];
writeFileSync(join(DIST, "THIRD-PARTY-LICENSES.txt"), licenceNotices(bundled));
