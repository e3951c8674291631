import { readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { FileDiagnostic } from "@glassbox/runner-protocol";
import iconv from "iconv-lite";
import { expect, test, vi } from "vitest";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";
import type { ServerSettings } from "./definitions/index.ts";
import { MAX_DOCUMENT_COUNT } from "./pool.ts";

vi.setConfig({ testTimeout: 60_000 });

const authorId = "author";
const configureServer = (...command: string[]): ServerSettings => ({
  mock: { command, languages: { ".mock": "mock" } },
});
const MOCK_COMMAND = [process.execPath, join(import.meta.dirname, "mock-server.fixture.ts")];
const servers = configureServer(...MOCK_COMMAND);

async function createProject(files: Record<string, string | Uint8Array>): Promise<TestWorkspace> {
  const workspace = createTestWorkspace(files, { isSandboxed: true });
  await workspace.setLanguageServerEnvironment({ env: { HOME: workspace.userHome.root } });
  return workspace;
}

async function getProblems(workspace: TestWorkspace): Promise<FileDiagnostic[]> {
  return (await workspace.getDiagnostics({ authorId, servers, includeTypes: true, waitMs: 50_000 })).problems;
}

test("a configured server reports only the errors that an edit causes, until they are fixed", async () => {
  const workspace = await createProject({ "a.mock": "def total\n", "b.mock": "use absent\nuse total\n" });
  await workspace.editFile({ path: "a.mock", oldText: "total", newText: "sum", authorId });
  expect(await getProblems(workspace)).toEqual([
    { kind: "type", path: "b.mock", line: 2, message: "undefined: total" },
  ]);
  await workspace.editFile({ path: "b.mock", oldText: "total", newText: "sum", authorId });
  expect(await getProblems(workspace)).toEqual([]);
});

test("the first query gets the diagnostics of a server that registers them after it has started", async () => {
  const workspace = await createProject({ "a.mock": "" });
  const params = { path: "a.mock", content: "use absent\n", servers: configureServer(...MOCK_COMMAND, "pull") };
  expect(await workspace.getDocumentDiagnostics(params)).toMatchObject([{ message: "undefined: absent" }]);
});

test("a server that never answers leaves its check pending, and does not block another server", async () => {
  const workspace = await createProject({ "a.mock": "def total\n", "a.slow": "a\n" });
  const bothServers = { ...servers, slow: { command: ["sleep", "600"], languages: { ".slow": "slow" } } };
  await workspace.editFile({ path: "a.slow", oldText: "a", newText: "b", authorId: "other" });
  const params = { authorId: "other", servers: bothServers, includeTypes: true, waitMs: 10 };
  expect(await workspace.getDiagnostics(params)).toEqual({ problems: [], pending: true });
  await workspace.editFile({ path: "a.mock", oldText: "def", newText: "use", authorId });
  expect(await getProblems(workspace)).toHaveLength(1);
});

test("after one query has timed out, the next does not wait out its timeout for the same check", async () => {
  const workspace = await createProject({ "a.mock": "a\n" });
  await workspace.editFile({ path: "a.mock", oldText: "a", newText: "b", authorId });
  const params = { authorId, servers: configureServer("sleep", "600"), includeTypes: true };
  await workspace.getDiagnostics({ ...params, waitMs: 10 });
  expect(await workspace.getDiagnostics({ ...params, waitMs: 500_000 })).toEqual({ problems: [], pending: true });
});

test.each([
  ["once is checked again", `[ -e started ] && exec "$@"; touch started`, [{ message: "undefined: total" }]],
  ["twice is no longer pending", "exit 1", []],
])("a file whose server exits %s", async (_, script, expected) => {
  const workspace = await createProject({ "a.mock": "def total\n" });
  await workspace.editFile({ path: "a.mock", oldText: "def", newText: "use", authorId });
  const failingServers = configureServer("sh", "-c", script, "sh", ...MOCK_COMMAND);
  const params = { authorId, servers: failingServers, includeTypes: true, waitMs: 50_000 };
  expect(await workspace.getDiagnostics(params)).toEqual({ problems: [], pending: true });
  expect(await workspace.getDiagnostics(params)).toMatchObject({ problems: expected, pending: false });
});

test("a missing server is named, and one that exits fails a query with its output", async () => {
  const workspace = await createProject({ "a.mock": "def total\n" });
  const query = { path: "a.mock", line: 1, symbol: "total" };
  const missing = configureServer("no-such-program");
  await workspace.editFile({ path: "a.mock", oldText: "\n", newText: "\n\n", authorId });
  const params = { authorId, servers: missing, includeTypes: true, waitMs: 50_000 };
  expect(await workspace.getDiagnostics(params)).toEqual({ problems: [], pending: false, missingServer: "mock" });
  await expect(workspace.findReferences({ ...query, servers: missing })).rejects.toMatchObject({
    code: "language_server_missing",
  });
  const crashing = configureServer("sh", "-c", "read line; echo broken >&2; exit 3");
  await expect(workspace.findReferences({ ...query, servers: crashing })).rejects.toThrow(/exit status 3\. broken/);
});

test("no server starts without a sandbox, or if config.json disables it", async () => {
  const files = { "a.mock": "def total\n", "a.py": "" };
  expect(await createTestWorkspace(files).findLanguageServer({ path: "a.mock", servers })).toBeNull();
  const workspace = await createProject(files);
  expect(await workspace.findLanguageServer({ path: "a.py" })).toMatchObject({ name: "pyright" });
  expect(await workspace.findLanguageServer({ path: "a.py", servers: { pyright: false } })).toBeNull();
});

test("JavaScript has a server for queries, and an edit does not ask for it", async () => {
  const workspace = await createProject({ "a.js": "let a;\n" });
  expect(await workspace.findLanguageServer({ path: "a.js" })).toMatchObject({ name: "tsgo" });
  await workspace.editFile({ path: "a.js", oldText: "a", newText: "b", authorId });
  const params = { authorId, includeTypes: true, waitMs: 50_000 };
  expect(await workspace.getDiagnostics(params)).toEqual({ problems: [], pending: false });
});

test("a rename does not skip an ignored file, and type errors omit the names that only that file has", async () => {
  const workspace = await createProject({
    "node_modules/.keep": "",
    "tsconfig.json": '{ "compilerOptions": { "lib": ["es5"], "types": [] } }',
    "price.ts": "export const price = 1;\n",
    "private.ts": 'import { price } from "./price";\nexport const table = { acmeCorp: price };\n',
  });
  const packagePath = realpathSync(join(import.meta.dirname, "../../../../node_modules/typescript"));
  symlinkSync(packagePath, workspace.resolvePath("node_modules/typescript"));
  const files = [{ path: workspace.resolvePath(".cursorignore"), text: "private.ts\n" }];
  await workspace.setIgnoreRules({ files, hiddenPaths: [] });
  const rename = workspace.renameSymbol({ path: "price.ts", line: 1, symbol: "price", newName: "cost" });
  await expect(rename).rejects.toMatchObject({ code: "path_ignored" });
  const content = 'import { table } from "./private";\nexport const copy: typeof table = {};\n';
  await workspace.writeFile({ path: "use.ts", content, authorId, readState: {} });
  expect(await getProblems(workspace)).toMatchObject([
    { line: 2, message: "Property '…' is missing in type '{}' but required in type '{ …: number; }'." },
  ]);
});

test("references follow changes that no tool made, and ignore the editor's unsaved text", async () => {
  const workspace = await createProject({ "a.mock": "def total\n", "b.mock": "use total\n", "c.mock": "use total\n" });
  const listReferences = async (): Promise<string[]> =>
    (await workspace.findReferences({ path: "a.mock", line: 1, symbol: "total", servers })).files
      .flatMap(({ path, hits }) => hits.map(({ line }) => `${path}:${line}`))
      .sort();
  expect(await listReferences()).toEqual(["a.mock:1", "b.mock:1", "c.mock:1"]);
  expect(await workspace.getDocumentDiagnostics({ path: "a.mock", content: "\nuse other\n", servers })).toEqual([
    { start: { line: 2, column: 4 }, end: { line: 2, column: 9 }, severity: "error", message: "undefined: other" },
  ]);
  workspace.writeFiles({ "b.mock": "\nuse total\n", "c.mock": "" });
  expect(await listReferences()).toEqual(["a.mock:1", "b.mock:2"]);
});

const SLOW_QUERY = { path: "a.mock", line: 1, symbol: "total", servers: configureServer(...MOCK_COMMAND, "slow") };
const countRequests = (workspace: TestWorkspace): number => workspace.readText("requests.log").split("\n").length - 1;

/** Lets `query` time out, and the slow server answer it afterwards. */
async function createProjectWithLateResult(
  query: (workspace: TestWorkspace) => Promise<unknown>,
): Promise<TestWorkspace> {
  const workspace = await createProject({ "a.mock": "def total\n", "b.mock": "use total\n", "requests.log": "" });
  await expect(query(workspace)).rejects.toMatchObject({ code: "language_server_busy" });
  await expect.poll(() => countRequests(workspace), { timeout: 50_000 }).toBe(1);
  workspace.writeFiles({ ready: "" });
  return workspace;
}

test.each([
  ["is returned by the next equal lookup only", {}, 2, 1],
  ["is discarded if a file has changed", { "c.mock": "use total\n" }, 3, 2],
])("a lookup's late result %s", async (_, files, referenceCount, requestCount) => {
  const workspace = await createProjectWithLateResult((api) => api.findReferences({ ...SLOW_QUERY, waitMs: 1 }));
  workspace.writeFiles(files);
  expect(await workspace.findReferences(SLOW_QUERY)).toMatchObject({ referenceCount });
  expect(countRequests(workspace)).toBe(requestCount);
  await workspace.findReferences(SLOW_QUERY);
  expect(countRequests(workspace)).toBe(requestCount + 1);
});

test("a rename that times out changes nothing, and its retry uses the late result", async () => {
  const params = { ...SLOW_QUERY, newName: "sum" };
  const workspace = await createProjectWithLateResult((api) => api.renameSymbol({ ...params, waitMs: 1 }));
  await workspace.renameSymbol(params, { dryRun: true });
  expect(workspace.readText("b.mock")).toBe("use total\n");
  await workspace.renameSymbol(params);
  expect(workspace.readText("b.mock")).toBe("use sum\n");
  // The second request followed the opening of b.mock.
  expect(countRequests(workspace)).toBe(2);
});

test("a server keeps a result for the next call, even if its query exceeded the document limit", async () => {
  const workspace = await createProject({ "a.mock": "def name0\ndef name1\ndef name2\n", ready: "" });
  // A lookup opens at most 200 files, so it takes three symbols to reach the limit.
  for (let index = 0; index < MAX_DOCUMENT_COUNT; index++)
    workspace.writeFiles({ [`use${index}.mock`]: `use name${index % 3}\n` });
  await workspace.findReferences({ ...SLOW_QUERY, symbol: "name0" });
  await workspace.findReferences({ ...SLOW_QUERY, line: 2, symbol: "name1" });
  const params = { ...SLOW_QUERY, line: 3, symbol: "name2", newName: "sum" };
  await workspace.renameSymbol(params, { dryRun: true });
  const requestCount = countRequests(workspace);
  await workspace.renameSymbol(params, { dryRun: true });
  expect(countRequests(workspace)).toBe(requestCount);
});

test("the plan of a dry run applies without a server, unless a file has changed", async () => {
  const workspace = await createProject({ "a.mock": "def total\n", "b.mock": "use total\n" });
  const params = { path: "a.mock", line: 1, symbol: "total", newName: "sum" };
  const { plan } = await workspace.renameSymbol({ ...params, servers }, { dryRun: true });
  workspace.writeFiles({ "b.mock": "\nuse total\n" });
  await expect(workspace.renameSymbol({ ...params, plan })).rejects.toMatchObject({ code: "symbol_rename_outdated" });
  workspace.writeFiles({ "b.mock": "use total\n" });
  await workspace.renameSymbol({ ...params, plan });
  expect(["a.mock", "b.mock"].map(workspace.readText)).toEqual(["def sum\n", "use sum\n"]);
});

test("a rename keeps encodings and line endings, and names the files that still have the word", async () => {
  const chinese = "这是一段用来确定文件编码的中文说明文字";
  const workspace = await createProject({
    "a.mock": "\ufeffdef total\r\n😀 use total\r\n",
    "b.mock": iconv.encode(`${chinese} use total\n`, "gbk"),
    "README.md": "Call total.\n",
  });
  const { notes } = await workspace.renameSymbol({ path: "b.mock", line: 1, symbol: "total", newName: "sum", servers });
  expect(readFileSync(workspace.resolvePath("a.mock"), "utf8")).toBe("\ufeffdef sum\r\n😀 use sum\r\n");
  expect(readFileSync(workspace.resolvePath("b.mock"))).toEqual(iconv.encode(`${chinese} use sum\n`, "gbk"));
  expect(notes).toEqual(["The word total remains in: README.md."]);
});

test.each([
  ["reaches outside the workspace", { line: 1, newName: "outside" }, /cannot rename total/],
  ["names the wrong line", { line: 2, newName: "sum" }, /It is on these lines: 1\./],
])("a rename that %s changes nothing", async (_, params, message) => {
  const workspace = await createProject({ "a.mock": "def total\ndef subtotal\n" });
  await expect(workspace.renameSymbol({ path: "a.mock", symbol: "total", servers, ...params })).rejects.toThrow(
    message,
  );
  expect(workspace.readText("a.mock")).toBe("def total\ndef subtotal\n");
});

test.each([
  ["6", "../../node_modules/typescript-6"],
  ["7", "../../../../node_modules/typescript"],
])(
  "TypeScript %s renames from a use, in another project too, and rejects an ambiguous name",
  async (_, packagePath) => {
    const tsconfig = '{ "compilerOptions": { "lib": ["es5"], "types": [] } }';
    const workspace = await createProject({
      "node_modules/.keep": "",
      "lib/tsconfig.json": tsconfig,
      "lib/price.ts": "export const price = 1;\nexport const item = { price };\n",
      "app/tsconfig.json": tsconfig,
      "app/cart.ts": 'import { item, price } from "../lib/price";\nexport const total = price + item.price;\n',
    });
    symlinkSync(realpathSync(join(import.meta.dirname, packagePath)), workspace.resolvePath("node_modules/typescript"));
    const adapterPath = join(import.meta.dirname, "../diagnostics/type-adapter.ts");
    workspace.parentDirectory.writeFiles({ "type-adapter.mjs": `import ${JSON.stringify(adapterPath)};` });
    const params = { path: "app/cart.ts", symbol: "price", newName: "cost" };
    await expect(workspace.renameSymbol({ ...params, line: 2 })).rejects.toMatchObject({ code: "symbol_ambiguous" });
    await workspace.renameSymbol({ ...params, line: 1 });
    expect(workspace.readText("lib/price.ts")).toBe("export const cost = 1;\nexport const item = { price: cost };\n");
    expect(workspace.readText("app/cart.ts")).toBe(
      'import { item, cost } from "../lib/price";\nexport const total = cost + item.price;\n',
    );
  },
);
