import { lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createTempDirectory, type TestDirectory } from "@glassbox/testing";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { buildConfigSchema, findUnknownKeys, readConfig } from "./config.ts";
import { updateConfig } from "./config-update.ts";
import { parseJsonc, setJsoncValue } from "./jsonc.ts";
import { readEnvFile } from "./settings-file.ts";

function createHome(files: Record<string, string | Uint8Array>): TestDirectory {
  const home = createTempDirectory();
  onTestFinished(home.remove);
  home.writeFiles(files);
  return home;
}

const COMMENTED_CONFIG = `// Team settings
{
  "$schema": "./config.schema.json",
  "formats": false, // Too slow
  "mcpServers": {
    "a": { "command": "a" }, // About a
    // Before b
    "b": {
      "command": "b", /* 内部 */
      "args": ["x" /* first */, "y",],
    },
  },
}
`;

test("config.json accepts comments, trailing commas and $schema", async () => {
  const config = await readConfig(createHome({ "config.json": COMMENTED_CONFIG }).root);
  expect(config).toMatchObject({ formats: false, mcpServers: { b: { args: ["x", "y"] } } });
  expect(findUnknownKeys(config)).toEqual([]);
  expect((await readConfig(createHome({ "config.json": "// Empty" }).root)).formats).toBe(true);
});

test("updateConfig preserves comments, trailing commas and a symlink", () => {
  const home = createHome({ "shared.json": COMMENTED_CONFIG });
  symlinkSync("shared.json", home.resolvePath("config.json"));
  updateConfig(home.root, ["mcpServers", "b"], { command: "c", args: ["x"] });
  updateConfig(home.root, ["mcpServers", "a"], undefined);
  updateConfig(home.root, ["mcpServers", "d"], { command: "d" });
  expect(readFileSync(home.resolvePath("shared.json"), "utf8")).toBe(
    COMMENTED_CONFIG.replace('"a": { "command": "a" },', "")
      .replace('"command": "b"', '"command": "c"')
      .replace('"y",', "")
      .replace("    },\n", '    },\n    "d": {\n      "command": "d"\n    },\n'),
  );
  expect(lstatSync(home.resolvePath("config.json")).isSymbolicLink()).toBe(true);
});

test("updateConfig creates a private file, and leaves an invalid one unchanged", () => {
  const home = createHome({});
  const path = home.resolvePath("config.json");
  updateConfig(home.root, ["mcpServers", "a"], { command: "a" });
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({ mcpServers: { a: { command: "a" } } });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  for (const content of [Buffer.from('{"a": }'), Buffer.from("{} // \xd6\xd0", "latin1")]) {
    home.writeFiles({ "config.json": content });
    expect(() => updateConfig(home.root, ["formats"], false)).toThrow(path);
    expect(readFileSync(path)).toEqual(content);
  }
});

test("setJsoncValue yields the new value for any pair of objects", () => {
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, null, "//", ","),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("object"),
    ),
    object: fc.dictionary(fc.constantFrom("a", "b", "c"), tie("value"), { noNullPrototype: true }),
  }));
  const property = fc.property(
    object,
    object,
    fc.constantFrom("\n", " // a, b\r\n", "/* , */"),
    (before, after, trivia) => {
      const text = JSON.stringify(before, null, 1).replaceAll("\n", trivia);
      expect(parseJsonc(setJsoncValue(text, [], after))).toEqual(after);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['{\n  "formats": false\n  "checks": {}\n}', /line 3, column 3 \(CommaExpected\)/],
  [Buffer.from("\ufeff{}", "utf16le"), /UTF-16/],
  [Buffer.from("{}", "utf16le").swap16(), /UTF-16/],
])("an unreadable config.json is reported with its path and the cause (%#)", async (content, expected) => {
  const result = readConfig(createHome({ "config.json": content }).root);
  await expect(result).rejects.toThrow(/config\.json/);
  await expect(result).rejects.toThrow(expected);
});

test.each([
  [Buffer.from("\ufeffOPENAI_MODEL=a\r\n", "utf16le"), /UTF-16/],
  ["A=1\nset OPENAI_MODEL=a\n", /Write OPENAI_MODEL=value/],
  ['SET "OPENAI_MODEL=a"\r\n', /Write OPENAI_MODEL=value/],
  ['$env:OPENAI_MODEL = "a"\n', /Write OPENAI_MODEL=value/],
  ["A=1\rOPENAI_MODEL=a\r", /CR line endings/],
])("an unreadable .env is reported with its path and the cause (%#)", (content, expected) => {
  const path = createHome({ ".env": content }).resolvePath(".env");
  expect(() => readEnvFile(path)).toThrow(path);
  expect(() => readEnvFile(path)).toThrow(expected);
});

test("the JSON Schema accepts a valid configuration and rejects a wrong type", () => {
  const schema = z.fromJSONSchema(buildConfigSchema() as Parameters<typeof z.fromJSONSchema>[0]);
  expect(schema.safeParse(parseJsonc(COMMENTED_CONFIG)).success).toBe(true);
  expect(schema.safeParse({ formats: "no" }).success).toBe(false);
});
