import { symlinkSync } from "node:fs";
import { rgPath } from "@vscode/ripgrep";
import { expect, test } from "vitest";
import { omitIgnoredContent } from "../diagnostics/ignored-content.ts";
import { findMentions } from "../language-servers/source-files.ts";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";

async function createIgnoringWorkspace(): Promise<TestWorkspace> {
  const text = "customers/\ndata/*.csv\n!public.csv\n";
  const workspace = createTestWorkspace({
    ".cursorignore": text,
    "CLAUDE.md": "@customers/a.md",
    "customers/a.md": "quince",
    "data/b.csv": "quince",
    "data/public.csv": "quince is public",
  });
  symlinkSync("data/b.csv", workspace.resolvePath("link.txt"));
  await workspace.setIgnoreRules({ files: [{ path: workspace.resolvePath(".cursorignore"), text }], hiddenPaths: [] });
  return workspace;
}

test.each<[string, (workspace: TestWorkspace) => Promise<unknown>]>([
  ["readFile", ({ readFile }) => readFile({ path: "customers/a.md" })],
  ["readFile through a link", ({ readFile }) => readFile({ path: "link.txt" })],
  ["editFile", ({ replaceText }) => replaceText("quinc", "a", "data/b.csv")],
  ["applyPatch", ({ applyPatchText }) => applyPatchText("--- a/data/b.csv\n+++ b/data/b.csv\n@@\n-a\n+b\n")],
  ["deleteFile", ({ deleteFile }) => deleteFile({ path: "data/b.csv", readState: {} })],
  ["moveFile", ({ moveFile }) => moveFile({ from: "data/b.csv", to: "b.txt", readState: {} })],
  ["moveFile of a parent", ({ moveFile }) => moveFile({ from: "data", to: "other", readState: {} })],
  ["searchText", ({ searchText }) => searchText({ pattern: "q", path: "customers" })],
])("%s rejects an ignored path", async (_, runOperation) => {
  await expect(runOperation(await createIgnoringWorkspace())).rejects.toThrow("is hidden by .cursorignore");
});

test("listings, searches, the index and imports omit ignored paths", async () => {
  const workspace = await createIgnoringWorkspace();
  expect((await workspace.searchText({ pattern: "quince" })).files.map(({ path }) => path)).toEqual([
    "data/public.csv",
  ]);
  expect((await workspace.listFiles({ limit: 10 })).paths).toEqual([".cursorignore", "CLAUDE.md", "data/public.csv"]);
  expect((await workspace.listIndexableFiles({})).addedPaths.toSorted()).toEqual([".cursorignore", "CLAUDE.md"]);
  expect(await workspace.buildRepositoryMap({})).not.toMatch(/customers|b\.csv/);
  expect((await workspace.findRules({ paths: [], loadedFiles: [] })).rules).toHaveLength(1);
});

test("only a user can change an ignore file or open a path in .cursorignore", async () => {
  const workspace = await createIgnoringWorkspace();
  await expect(workspace.rewriteFile("", ".cursorignore")).rejects.toThrow("only a user can change it");
  expect(await workspace.openText({ path: "data/b.csv" })).toMatchObject({ text: "quince" });
  expect((await workspace.listTreeFiles({ includeIgnored: false })).paths).toContain("data/b.csv");
  await workspace.renameEntry({ from: "data/b.csv", to: "data/c.csv" });
  for (const path of ["data", ".cursorignore"]) await workspace.deleteEntry({ path });
  expect(workspace.exists(".cursorignore")).toBe(false);
});

test("a type error neither is in an ignored file nor quotes a value from one", async () => {
  const workspace = await createIgnoringWorkspace();
  workspace.writeFiles({ "customers/a.ts": "export const a = ['quince', 4111] as const;", "b.ts": "f('loquat');" });
  const message = `Type '"loquat"' is not assignable to type '"quince" | 4111' or "Literal['quince']".`;
  const problems = ["customers/a.ts", "b.ts"].map((path) => ({ kind: "type" as const, path, line: 1, message }));
  expect(await omitIgnoredContent({ root: workspace.root, ripgrepPath: rgPath }, problems)).toMatchObject([
    { path: "b.ts", message: `Type '"loquat"' is not assignable to type '… | …' or ….` },
  ]);
});

test("the files that mention a renamed symbol include no ignored one", async () => {
  const { root } = await createIgnoringWorkspace();
  expect(await findMentions({ root, ripgrepPath: rgPath }, ["quince"], "a.ts")).toEqual(["data/public.csv"]);
});

test("a change to an ignored file does not fail the search for checks", async () => {
  const workspace = await createIgnoringWorkspace();
  expect(await workspace.findChecks({ paths: ["data/b.csv"], overrides: {} })).toMatchObject({ checks: [] });
});
