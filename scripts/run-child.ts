import { type SpawnOptions, spawn } from "node:child_process";

/** Runs `program` with this process's stdio, forwards signals to it, and exits with its status. */
export function runChild(program: string, args: string[], options: SpawnOptions): void {
  const child = spawn(program, args, { stdio: "inherit", ...options });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("error", (error) => {
    console.error(`Cannot start ${program}: ${error.message}`);
    process.exit(1);
  });
  child.on("exit", (status) => process.exit(status ?? 1));
}
