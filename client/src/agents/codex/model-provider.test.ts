import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { getModelProvider } from "./model-provider.ts";

function createDirectory(files: Record<string, string>): string {
  const directory = mkdtempSync(join(tmpdir(), "baton-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(directory, name), content);
  return directory;
}

test.each([
  [{ "config.toml": 'model_provider = "azure"', "state_5.sqlite": "" }, "azure"],
  [{ "config.toml": 'model = "any"', "state_5.sqlite": "" }, "openai"],
  [{}, undefined],
])("with the files %j, the provider is %s", (files, expected) => {
  expect(getModelProvider(createDirectory(files), {})).toBe(expected);
});

test("the state database is found through CODEX_SQLITE_HOME", () => {
  const CODEX_SQLITE_HOME = createDirectory({ "state_5.sqlite": "" });
  expect(getModelProvider(createDirectory({}), { CODEX_SQLITE_HOME })).toBe("openai");
});

test("an invalid config is an error, and does not select the default provider", () => {
  const directory = createDirectory({ "config.toml": "model_provider = ", "state_5.sqlite": "" });
  expect(() => getModelProvider(directory, {})).toThrow(join(directory, "config.toml"));
});
