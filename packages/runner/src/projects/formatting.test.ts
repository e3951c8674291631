import { execSync, spawnSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ChangeResult } from "@glassbox/runner-protocol";
import { expect, test } from "vitest";
import { encodeText } from "../text/encoding.ts";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";
import { createBaselineStore } from "./baselines.ts";

/** A formatter that rewrites quotes, sorts imports and uses LF, and that skips a file with a syntax error. */
function formatText(text: string): string {
  if (text.includes("(;")) return text;
  const lines = text
    .replace(/^\ufeff/, "")
    .replaceAll("'", '"')
    .split(/\r?\n/);
  const isImport = (line: string): boolean => line.startsWith("import");
  return [...lines.filter(isImport).sort(), ...lines.filter((line) => !isImport(line))].join("\n");
}

/** Formats `path` as the format tool does. `duringRun` is called after the formatter, before the run finishes. */
async function runFormatter(workspace: TestWorkspace, path = "a.js", duringRun?: () => void): Promise<ChangeResult> {
  const fixers = [{ directory: "", argv: ["formatter", `./${path}`] }];
  const { id, extraArgs } = await workspace.beginFormatting({ paths: [path], fixers });
  for (const arg of [path, ...extraArgs.flat()]) workspace.writeFiles({ [arg]: formatText(workspace.readText(arg)) });
  duringRun?.();
  return workspace.finishFormatting({ id });
}

test.each([
  ["is not rewritten", "f('a')\nf('b')\nf('c')\n", "'b'", "'x'", "f('a')\nf('x')\nf('c')\n"],
  ["is not rewritten when the edit fixes its syntax", "f('a')\nf(;\n", "(;", "()", "f('a')\nf()\n"],
  ["is formatted if only the edited line is affected", "f(1)\nf('b')\n", "'b'", "'x'", 'f(1)\nf("x")\n'],
])("a file that was unformatted before an edit %s", async (_, before, oldText, newText, expected) => {
  const workspace = createTestWorkspace({ "src/a.js": before });
  await workspace.replaceText(oldText, newText, "src/a.js");
  const { files, notes } = await runFormatter(workspace, "src/a.js");
  expect(workspace.readText("src/a.js")).toBe(expected);
  expect([files.length, notes.length]).toEqual(expected.includes('"') ? [1, 0] : [0, 1]);
  expect(readdirSync(join(workspace.root, "src"))).toEqual(["a.js"]);
});

test("a file that was formatted stays formatted, even if that moves lines that the agent did not write", async () => {
  const workspace = createTestWorkspace({ "a.js": 'import "b"\nimport "c"\nimport "d"\nf()\n' });
  await workspace.replaceText('import "b"', "import 'e'\nimport 'f'\nimport 'g'\nimport \"b\"", "a.js");
  await runFormatter(workspace);
  expect(workspace.readText("a.js")).toBe(`${[..."bcdefg"].map((name) => `import "${name}"\n`).join("")}f()\n`);
});

test("an unformatted file stays protected through several edits, a rewrite and a move", async () => {
  const workspace = createTestWorkspace({ "old.js": "f('a')\nf('b')\n" });
  await workspace.replaceText("'b'", "'c'", "old.js");
  await workspace.rewriteFile("f('a')\nf('d')\n", "old.js");
  await workspace.moveFile({ from: "old.js", to: "moved.js", readState: {} });
  await workspace.applyPatchText("--- a/moved.js\n+++ b/a.js\n@@\n-f('d')\n+f('e')\n");
  await runFormatter(workspace);
  expect(workspace.readText("a.js")).toBe("f('a')\nf('e')\n");
});

test("a new file is formatted in full, but not once a user has added unformatted lines", async () => {
  const workspace = createTestWorkspace();
  await workspace.writeFile({ path: "new.js", content: "f('a')\n", readState: {} });
  await workspace.moveFile({ from: "new.js", to: "a.js", readState: {} });
  await runFormatter(workspace);
  expect(workspace.readText("a.js")).toBe('f("a")\n');
  workspace.writeFiles({ "a.js": "f(\"a\")\nf('user')\n" });
  await workspace.replaceText('"a"', "'b'", "a.js");
  await runFormatter(workspace);
  expect(workspace.readText("a.js")).toBe("f('b')\nf('user')\n");
});

test("an unformatted file is not rewritten if its path has other settings than its copies", async () => {
  const workspace = createTestWorkspace({ "a.js": 'f("a")\nf("b")\n' });
  await workspace.replaceText('"b"', '"c"', "a.js");
  await runFormatter(workspace, "a.js", () => workspace.writeFiles({ "a.js": "f('a');\nf('c');\n" }));
  expect(workspace.readText("a.js")).toBe('f("a")\nf("c")\n');
});

const BIOME_PATH = join(import.meta.dirname, "../../../../node_modules/.bin/biome");
const BIOME_CONFIG = {
  formatter: { enabled: false },
  linter: { rules: { recommended: false } },
  overrides: [{ includes: ["a.js"], linter: { rules: { style: { useConst: "error" } } } }],
};

test("a lint fix for one path does not change untouched lines, and git never sees the copies", async () => {
  const workspace = createTestWorkspace({ "biome.json": JSON.stringify(BIOME_CONFIG), "a.js": "let a = 1;\nf(a);\n" });
  execSync("git init -q && git add -A", { cwd: workspace.root });
  await workspace.replaceText("f(a)", "g(a)", "a.js");
  const args = ["check", "--write", "./a.js"];
  const fixers = [{ directory: "", argv: [BIOME_PATH, ...args] }];
  const { id, extraArgs } = await workspace.beginFormatting({ paths: ["a.js"], fixers });
  spawnSync(BIOME_PATH, [...args, ...extraArgs.flat()], { cwd: workspace.root });
  expect(workspace.readText("a.js")).toBe("const a = 1;\ng(a);\n");
  expect(execSync("git status --short", { cwd: workspace.root, encoding: "utf8" })).not.toContain("??");
  await workspace.finishFormatting({ id });
  expect(workspace.readText("a.js")).toBe("let a = 1;\ng(a);\n");
});

/** Like oxlint, it reads no standard input, and its configuration names the only path that it fixes. */
const MOCK_OXLINT = `#!/bin/sh
for path; do
  if [ "$path" = "$(cat .oxlintrc.json)" ]; then text=$(sed s/let/const/ "$path"); echo "$text" > "$path"; fi
done`;

test.each([
  ["let a = 1;\nf(a);\n", "let a = 1;\nlet b;\n"],
  ["const a = 1;\nf(a);\n", "const a = 1;\nconst b;\n"],
])("oxlint's fix for one path is kept only if %j conformed", async (before, expected) => {
  const workspace = createTestWorkspace({
    "bin/oxlint": MOCK_OXLINT,
    ".oxlintrc.json": "./src/a.js",
    "src/a.js": before,
  });
  chmodSync(workspace.resolvePath("bin/oxlint"), 0o755);
  await workspace.replaceText("f(a)", "let b", "src/a.js");
  const fixers = [{ directory: "", argv: ["bin/oxlint", "--fix", "./src/a.js"] }];
  const { id, extraArgs } = await workspace.beginFormatting({ paths: ["src/a.js"], fixers });
  spawnSync(workspace.resolvePath("bin/oxlint"), ["--fix", "./src/a.js", ...extraArgs.flat()], { cwd: workspace.root });
  await workspace.finishFormatting({ id });
  expect(workspace.readText("src/a.js")).toBe(expected);
});

test("a user's save while the formatter runs is not reverted", async () => {
  const workspace = createTestWorkspace({ "a.js": "f('a')\nf('b')\n" });
  await workspace.replaceText("'b'", "'c'", "a.js");
  await runFormatter(workspace, "a.js", () => workspace.writeFiles({ "a.js": "saved()\n" }));
  expect(workspace.readText("a.js")).toBe("saved()\n");
});

async function createFormattedWorkspace(): Promise<{ workspace: TestWorkspace; formattedVersions: string[] }> {
  const workspace = createTestWorkspace();
  await workspace.writeFile({ path: "a.js", content: "\ufefff('a')\r\ng('b')\r\n", readState: {} });
  const { files } = await runFormatter(workspace);
  return { workspace, formattedVersions: files.flatMap(({ version }) => version ?? []) };
}

test("formatting preserves line endings and the byte order mark, and edits can quote the unformatted text", async () => {
  const { workspace, formattedVersions } = await createFormattedWorkspace();
  expect(workspace.readText("a.js")).toBe('\ufefff("a")\r\ng("b")\r\n');
  await workspace.editFile({ path: "a.js", oldText: "f('a')", newText: "f('x')", formattedVersions });
  await workspace.applyPatch({
    patch: "--- a/a.js\n+++ b/a.js\n@@\n-g('b')\n+g()\n",
    readState: {},
    formattedVersions,
  });
  expect(workspace.readText("a.js")).toBe("\ufefff('x')\r\ng()\r\n");
});

test("an edit of the unformatted text does not overwrite a user's later change", async () => {
  const { workspace, formattedVersions } = await createFormattedWorkspace();
  workspace.writeFiles({ "a.js": 'f("a")\nuserChange()\n' });
  await expect(
    workspace.editFile({ path: "a.js", oldText: "g('b')", newText: "x", formattedVersions }),
  ).rejects.toThrow(/old_text is not in a.js/);
  expect(workspace.readText("a.js")).toContain("userChange");
});

test("the next runner has the unformatted text if this one is killed as soon as formatting ends", async () => {
  const { workspace } = await createFormattedWorkspace();
  const { getBaseline } = createBaselineStore(workspace.cacheDirectory.root);
  expect(getBaseline("a.js", 'f("a")\ng("b")\n').unformattedText).toBe("f('a')\ng('b')\n");
});

test.each([
  ["UTF-16LE", "\ufeff旧\r\n"],
  ["GBK", "旧\n"],
  ["UTF-8", "旧\r"],
])("the baseline of an edited %s file %j is stored under its new text", async (encoding, content) => {
  const workspace = createTestWorkspace({ f: encodeText(content, encoding) });
  await workspace.editFile({ path: "f", oldText: "旧", newText: "新", encoding });
  const { getBaseline } = createBaselineStore(workspace.cacheDirectory.root);
  await expect.poll(() => getBaseline("f", "新\n").baselineText).toBe("旧\n");
});
