// Runs the task that argv names, after installing dependencies and building as needed.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import fs from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { runChild } from "./run-child.ts";

const PNPM = "pnpm@12.31.0";
const BUILD = ["node", "scripts/build.ts"];
const getMigrationCommand = (side: string, dialect: string, schema: string) => [
  ...["drizzle-kit", "generate", "--dialect", dialect],
  ...["--schema", `${side}/src/${schema}/schema.ts`, "--out", `${side}/migrations`],
];

const TASKS: Record<string, string[][]> = {
  start: [BUILD, ["node", "bin/baton.cjs", "up"]],
  test: [BUILD, ["vitest", "run", "--project", "main"]],
  "test:system": [BUILD, ["vitest", "run", "--project", "system", "--project", "postgres"]],
  demo: [BUILD, ["node", "test/demo.ts"]],
  screenshot: [BUILD, ["node", "test/screenshot.ts"]],
  "stored-data": [BUILD, ["node", "test/stored/make.ts"]],
  bench: [BUILD, ["node", "test/bench/main.ts"]],
  simulate: [["node", "test/simulation/main.ts"]],
  "simulate:checkouts": [["node", "test/checkouts/main.ts"]],
  build: [BUILD],
  prepare: [BUILD],
  lint: [["biome", "ci", "--error-on-warnings"]],
  format: [["biome", "check", "--write"]],
  typecheck: [["tsc"], ["tsc", "-p", "web"]],
  migrations: [
    getMigrationCommand("client", "sqlite", "store"),
    getMigrationCommand("server", "postgresql", "db"),
  ],
};

const root = dirname(import.meta.dirname);
const [task = "", ...args] = process.argv.slice(2);
const PATH = [dirname(process.execPath), join(root, "node_modules", ".bin"), process.env.PATH].join(
  delimiter,
);
// Inherited from `npm install --global`, these would send the install below to the global prefix.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(path|npm_config_(global|location|prefix))$/i.test(name),
);
const options = {
  cwd: root,
  env: { ...Object.fromEntries(inherited), PATH },
  shell: process.platform === "win32",
};

/** Set-up writes to stderr, which leaves stdout to the task. */
function runSetupStep([program = "", ...rest]: string[]) {
  const { status, error } = spawnSync(program, rest, { ...options, stdio: ["ignore", 2, 2] });
  if (error) console.error(`Cannot start ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

function installDependencies() {
  const stamp = join(root, "node_modules", ".installed");
  const lockfileHash = hash("sha256", fs.readFileSync(join(root, "pnpm-lock.yaml")));
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === lockfileHash) return;
  runSetupStep([
    "npx",
    "-y",
    "--loglevel=error",
    PNPM,
    "install",
    "--frozen-lockfile",
    "--ignore-scripts",
    "--config.confirmModulesPurge=false",
  ]);
  fs.writeFileSync(stamp, lockfileHash);
}

/** In a global install from git, npm links the package's directory to a clone that it then deletes. */
function unlinkTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix ?? process.env.npm_config_prefix;
  if (!process.env._PACOTE_NO_PREPARE_ || !prefix) return;
  const packagePath = join(
    prefix,
    process.platform === "win32" ? "" : "lib",
    "node_modules",
    "baton",
  );
  const isLink = fs.lstatSync(packagePath, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || fs.realpathSync(packagePath) !== fs.realpathSync(root)) return;
  fs.unlinkSync(packagePath);
  fs.mkdirSync(packagePath);
}

if (task === "prepare") unlinkTemporaryClone();
installDependencies();
const steps = TASKS[task] ?? [];
for (const step of steps.slice(0, -1)) runSetupStep(step);
const [program = "", ...rest] = steps.at(-1) ?? [];
runChild(program, [...rest, ...args], options);
