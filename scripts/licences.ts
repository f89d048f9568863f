import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of every package that has code in the bundle. */
export function licenceNotices(bundledFiles: string[]): string {
  const folders = new Set(
    bundledFiles.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(
      readFileSync(join(folder, "package.json"), "utf8"),
    );
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [
      `${name} ${version} (${license})`,
      ...files.map((file) => readFileSync(join(folder, file), "utf8")),
    ].join("\n\n");
  });
  return notices.join(`\n\n${"-".repeat(80)}\n\n`);
}
