import { symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";
import { parseFrontMatter, parseGlobsField } from "./front-matter.ts";

async function findTexts(
  workspace: TestWorkspace,
  paths: string[] = [],
  loadedFiles: string[] = [],
): Promise<string[]> {
  return (await workspace.findRules({ paths, loadedFiles })).rules.map(({ text }) => text);
}

/** Returns the status and the reason's code of each file that is not used completely. */
async function listProblems(workspace: TestWorkspace): Promise<Record<string, string>> {
  const entries = (await workspace.listContextSources({})).filter(({ status }) => status !== "used");
  return Object.fromEntries(entries.map(({ path, status, reason }) => [path, `${status} ${reason?.code}`]));
}

test.each([
  ["CLAUDE.md", ""],
  [".claude/CLAUDE.md", ""],
  ["CLAUDE.local.md", ""],
  ["GEMINI.md", ""],
  ["QWEN.md", ""],
  [".cursorrules", ""],
  [".github/copilot-instructions.md", ""],
  [".claude/rules/a/b.md", ""],
  [".cursor/rules/a.mdc", "---\nglobs: *.py\nalwaysApply: true\n---\n"],
  [".github/instructions/a.instructions.md", '---\napplyTo: "**"\n---\n'],
  ["../AGENTS.md", ""],
])("%s applies from the first request", async (path, frontMatter) => {
  expect(await findTexts(createTestWorkspace({ [path]: `${frontMatter}Use cents.` }))).toEqual(["Use cents."]);
});

test.each([
  [".cursor/rules/a.mdc", "globs: *.go,*.{py,pyi}"],
  [".cursor/rules/a.mdc", "globs: [**/*.go, **/*.py]"],
  [".claude/rules/a.md", 'paths:\n  - "src/**"\n  - "!**/*.ts"'],
  [".claude/rules/a.md", "paths:\n  - **/*.py"],
  [".github/instructions/a.instructions.md", 'applyTo: "**/*.go, **/*.py"'],
  ["src/.cursor/rules/a.mdc", "globs: shop/*.py"],
  ["../.cursor/rules/a.mdc", "globs: inner/src/**/*.py"],
])("%s with %j applies once a matching file is used, and stays loaded", async (path, field) => {
  const workspace = createTestWorkspace({ [path]: `---\n${field}\n---\nUse cents.` });
  expect(await workspace.findRules({ paths: ["src/shop/a.ts"], loadedFiles: [] })).toEqual({
    rules: [],
    hasGlobRules: true,
  });
  expect(await findTexts(workspace, ["src/shop/a.py"])).toEqual(["Use cents."]);
  expect(await findTexts(workspace, [], [path])).toEqual(["Use cents."]);
});

test("the rules in the user's home apply to the workspace, before its own", async () => {
  const workspace = createTestWorkspace({ "AGENTS.md": "Project." });
  workspace.userHome.writeFiles({
    ".claude/CLAUDE.md": "Claude.",
    ".gemini/GEMINI.md": "Gemini.",
    ".claude/rules/a.md": "---\npaths: src/*.py\n---\nPython.",
    "CLAUDE.md": "Not a source.",
  });
  const { rules } = await workspace.findRules({ paths: ["src/a.py"], loadedFiles: [] });
  expect(rules.map(({ text, scope }) => [text, scope])).toEqual([
    ["Claude.", undefined],
    ["Gemini.", undefined],
    ["Python.", "src/*.py"],
    ["Project.", undefined],
  ]);
});

test("Copilot's instructions have imports, and can be for its code review alone", async () => {
  const workspace = createTestWorkspace({
    ".github/copilot-instructions.md": "@../style.md",
    "style.md": "Style.",
    ".github/instructions/a.instructions.md": '---\napplyTo: "**"\nexcludeAgent: "cloud-agent"\n---\nReview.',
  });
  expect(await findTexts(workspace)).toEqual(["@../style.md", "Style."]);
  expect(Object.values(await listProblems(workspace))).toEqual(["unused source_excludes_agents"]);
});

test("without a sandbox, the list says that .glassboxignore does not apply to commands", async () => {
  const workspace = createTestWorkspace();
  const files = [".glassboxignore", ".cursorignore"].map((name) => ({ path: workspace.resolvePath(name), text: "a" }));
  await workspace.setIgnoreRules({ files, hiddenPaths: [] });
  expect(await listProblems(workspace)).toEqual({ ".glassboxignore": "partial ignore_file_unenforced" });
});

test("imports are followed once, relative to the importer, and not in code", async () => {
  const workspace = createTestWorkspace({
    "AGENTS.md": "Shared. @docs/nested.md",
    "CLAUDE.md": "@AGENTS.md\nSee @docs/a.md. Ask ann@code.md, use @types/node, not `@code.md`\n```\n@code.md\n```",
    "docs/a.md": "见@b\\ c.md，和 @../CLAUDE.md",
    "docs/b c.md": "Deep.",
    "docs/nested.md": "Nested.",
    "code.md": "Not imported.",
  });
  const { rules } = await workspace.findRules({ paths: [], loadedFiles: [] });
  const paths = rules.map(({ path }) => path);
  expect(paths).toEqual(["AGENTS.md", "CLAUDE.md", "docs/nested.md", "docs/a.md", "docs/b c.md"]);
  expect((await workspace.findRules({ paths: [], loadedFiles: paths })).rules).toEqual(rules);
  expect(await listProblems(workspace)).toEqual({});
});

test("an import or a link cannot reach a file outside the workspace and its sources", async () => {
  const workspace = createTestWorkspace({
    "../private.md": "quince",
    "CLAUDE.md": "@../private.md @~/key.md @link.md",
  });
  workspace.userHome.writeFiles({ "key.md": "quince" });
  symlinkSync("../private.md", workspace.resolvePath("link.md"));
  symlinkSync(workspace.userHome.resolvePath("key.md"), workspace.resolvePath("../AGENTS.md"));
  expect((await findTexts(workspace)).join()).not.toContain("quince");
  expect(Object.values(await listProblems(workspace))).toEqual([
    "unused source_unreadable",
    ...Array(3).fill("unused import_unavailable"),
  ]);
});

test("a repeated text is given once, and keeps each of its scopes", async () => {
  const workspace = createTestWorkspace({
    "AGENTS.md": "A.",
    "GEMINI.md": "A.\r\n",
    "a/QWEN.md": "A.",
    "a/CLAUDE.md": "B.",
    "b/CLAUDE.md": "B.",
  });
  symlinkSync("AGENTS.md", workspace.resolvePath("CLAUDE.md"));
  expect(await findTexts(workspace, ["a/f"], ["AGENTS.md", "b/CLAUDE.md"])).toEqual([
    "A.",
    "B.",
    "The same rules as in b/CLAUDE.md.",
  ]);
});

test("skills, commands and on-demand rules are named, and the workspace overrides the user's home", async () => {
  const workspace = createTestWorkspace({
    ".claude/skills/a/SKILL.md": '---\ndisable-model-invocation: "true"\n---\nA.',
    ".claude/commands/web/fix.md": "Fix $ARGUMENTS.",
    ".cursor/rules/sql.mdc": "---\ndescription: For queries\nglobs:\nalwaysApply: false\n---\nSQL.",
    ".cursor/rules/manual.mdc": "---\n---\nManual.",
  });
  workspace.userHome.writeFiles({ ".agents/skills/a/SKILL.md": "Overridden.", ".claude/skills/b/SKILL.md": "B." });
  const skills = await workspace.listSkills({ invokedNames: ["fix"] });
  expect(skills.map(({ name, isUserOnly, body }) => [name, isUserOnly, body])).toEqual([
    ["a", true, ""],
    ["web:fix", true, "Fix $ARGUMENTS."],
    ["b", false, ""],
    ["manual", true, ""],
    ["sql", false, ""],
  ]);
  expect(await findTexts(workspace)).toEqual([]);
  expect(Object.values(await listProblems(workspace))).toEqual(["unused source_name_taken"]);
});

test("an agent definition has its front matter as plain values", async () => {
  const workspace = createTestWorkspace({ ".claude/agents/a.md": "---\nname: critic\ntools:\n  - Read\n---\nReview." });
  expect(await workspace.listAgentDefinitions({})).toMatchObject([
    { name: "critic", frontMatter: { tools: ["Read"] }, body: "Review." },
  ]);
});

test("the list of sources gives the reason for each file that is not used completely", async () => {
  const skills = Array.from({ length: 101 }, (_, index) => [`.agents/skills/s${100 + index}/SKILL.md`, "A skill."]);
  const workspace = createTestWorkspace({
    ...Object.fromEntries(skills),
    "AGENTS.md": "A rule.\n".repeat(150_000),
    "CLAUDE.md": "b".repeat(30_000),
    "GEMINI.md": "c".repeat(3000),
    "QWEN.md": " ",
    "api/CLAUDE.md": "@missing.md",
    "api/.claude/commands/a.md": "A.",
    ".claude/commands/plan.md": "Plan.",
  });
  expect(await listProblems(workspace)).toEqual({
    "AGENTS.md": "partial source_truncated",
    "GEMINI.md": "partial rules_too_long",
    "QWEN.md": "unused source_empty",
    "api/missing.md": "unused import_unavailable",
    "api/.claude/commands/a.md": "unused source_in_subdirectory",
    ".agents/skills/s200/SKILL.md": "partial skill_not_listed",
    ".claude/commands/plan.md": "partial source_name_reserved",
  });
});

test("any front matter parses, and leaves the body intact", async () => {
  const value = fc.string({ unit: fc.constantFrom(..."*&![]{}\"',:#|> a", "\n  - "), maxLength: 12 });
  const property = fc.asyncProperty(value, async (text) => {
    const { frontMatter, body } = await parseFrontMatter(`---\nglobs: ${text}\nname: a\n---\nBody.`);
    expect([frontMatter.name, body]).toEqual(["a", "Body."]);
    expect(parseGlobsField(frontMatter.globs)).not.toContain("");
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
