import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import type { RpcResult } from "@glassbox/runner-protocol";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

/** Formats each match as `path:line:text`, with the matching range between « and ». */
function formatMatches({ files }: RpcResult<"searchText">): string[] {
  return files.flatMap(({ path, hits }) =>
    hits.map(
      ({ line, text, start, end }) =>
        `${path}:${line}:${text.slice(0, start)}«${text.slice(start, end)}»${text.slice(end)}`,
    ),
  );
}

test.each([false, true])(
  "ignored files and dependencies are skipped unless their directory is requested (git repository: %s)",
  async (isRepository) => {
    const paths = [
      "built.js",
      "out/a.js",
      "src/gen/b.js",
      "node_modules/p/c.js",
      "py/.venv/d.js",
      "src/app.js",
      ".github/e.js",
    ];
    const workspace = createTestWorkspace({
      ".gitignore": "built.js\nout/**\n/src/gen\n",
      ...Object.fromEntries(paths.map((path) => [path, "word"])),
    });
    if (isRepository) execFileSync("git", ["init", "-q", workspace.root]);
    async function expectVisibleFiles(path: string | undefined, expected: string[]): Promise<void> {
      expect((await workspace.listFiles({ glob: "*.js", limit: 9, path })).paths).toEqual(expected);
      const { files } = await workspace.searchText({ pattern: "word", glob: "*.js", path });
      expect(files.map((file) => file.path)).toEqual(expected);
    }
    await expectVisibleFiles(undefined, [".github/e.js", "src/app.js"]);
    await expectVisibleFiles("src", ["src/app.js"]);
    await expectVisibleFiles("node_modules/p", ["node_modules/p/c.js"]);
    await expectVisibleFiles("out", ["out/a.js"]);
  },
);

test.each([
  [undefined, "app/[id]/*", ["app/[id]/a.ts"]],
  [undefined, "app/(auth)/**", ["app/(auth)/b.tsx"]],
  ["app", "app/*/*.{ts,md}", ["app/[id]/a.ts"]],
  ["app", "*/*.tsx", ["app/(auth)/b.tsx"]],
  [undefined, "*.md, *.tsx", ["app/(auth)/b.tsx"]],
  [undefined, "!*.ts", ["app/(auth)/b.tsx"]],
])("listFiles under %s applies the glob %s", async (path, glob, expected) => {
  const workspace = createTestWorkspace({ "app/[id]/a.ts": "", "app/(auth)/b.tsx": "" });
  expect((await workspace.listFiles({ path, glob, limit: 9 })).paths).toEqual(expected);
});

test("a truncated listing keeps the shallowest files, and counts the others by directory", async () => {
  const deepFiles = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`a/deep/${index}`, ""]));
  const workspace = createTestWorkspace({ z: "", "b/1": "", ...deepFiles });
  expect(await workspace.listFiles({ limit: 2 })).toEqual({
    paths: ["b/1", "z"],
    total: 52,
    omittedCounts: [["a/", 50]],
  });
});

test("text is found and decoded in every encoding", async () => {
  const text = "// 这是一个中文的配置文件，设置端口 port\r\n";
  const workspace = createTestWorkspace({
    gbk: iconv.encode(text, "gbk"),
    u16: iconv.encode(`\ufeff${text}`, "utf16le"),
    u16be: iconv.encode(text, "utf16be"),
    u16le: iconv.encode(text, "utf16le"),
    u32: iconv.encode(`\ufeff${text}`, "utf32le"),
    u32be: iconv.encode(text, "utf32be"),
    u8: `\ufeff${text}`,
  });
  const matchesByPattern = { 配置文件: "配置文件", port: "port", t$: "t", "^//.*port": text.trim() };
  for (const [pattern, match] of Object.entries(matchesByPattern)) {
    const line = text.trim().replace(new RegExp(`${match}(?!.*${match})`), "«$&»");
    const expected = ["gbk", "u16", "u16be", "u16le", "u32", "u32be", "u8"].map((path) => `${path}:1:${line}`);
    expect(formatMatches(await workspace.searchText({ pattern }))).toEqual(expected);
  }
});

test("a pattern can start with a dash, use a lookbehind, or be literal text", async () => {
  const workspace = createTestWorkspace({ f: "--flag save(a)\n" });
  const findMatches = async (pattern: string): Promise<string[]> =>
    formatMatches(await workspace.searchText({ pattern }));
  expect(await findMatches("--flag")).toEqual(["f:1:«--flag» save(a)"]);
  expect(await findMatches("(?<=e\\()a")).toEqual(["f:1:--flag save(«a»)"]);
  expect(await findMatches("save(")).toEqual(["f:1:--flag «save(»a)"]);
  expect(await workspace.searchText({ pattern: "save(a)" })).toMatchObject({ literal: true, files: [{ path: "f" }] });
});

test("a long line is truncated around its match, and a line beyond the record limit sets more", async () => {
  const workspace = createTestWorkspace({
    a: `${"前".repeat(1e5)}needle${"后".repeat(1e5)}`,
    b: `needle${"x".repeat(17e6)}\nneedle\n`,
  });
  const result = await workspace.searchText({ pattern: "needle" });
  expect(formatMatches(result)[0]).toMatch(/^a:1:\[\.\.\.\]前{20,30}«needle»后{40,60}\[\.\.\.\]$/);
  expect(result.files[1]).toMatchObject({ path: "b", more: true, hits: [{ line: 2 }] });
});

test("matches are limited for each file and in total, and each limit sets more", async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`f${index}`, "x\n".repeat(100)]));
  const workspace = createTestWorkspace(files);
  expect(await workspace.searchText({ pattern: "x" })).toMatchObject({
    more: true,
    files: Array(8).fill({ more: true, hits: expect.objectContaining({ length: 20 }) }),
  });
  expect(await workspace.searchText({ pattern: "x", path: "f1" })).toMatchObject({
    more: false,
    files: [{ more: false, hits: expect.objectContaining({ length: 100 }) }],
  });
});

test("ignoreCase and contextLineCount apply in every encoding, and context lines are not counted as matches", async () => {
  const text = "一行文字，用来识别编码\n第二行文字\nRetry(\n第四行文字\n第五行文字\n";
  const workspace = createTestWorkspace({ "a.txt": text, "b.txt": iconv.encode(text, "gbk") });
  const result = await workspace.searchText({ pattern: "retry(", ignoreCase: true, contextLineCount: 1 });
  expect(formatMatches(result)).toEqual(
    ["a.txt", "b.txt"].flatMap((path) => [`${path}:2:«»第二行文字`, `${path}:3:«Retry(»`, `${path}:4:«»第四行文字`]),
  );
  expect(result.files[0]).toMatchObject({ more: false, hits: [{ isContext: true }, { line: 3 }, { isContext: true }] });
  expect((await workspace.searchText({ pattern: "retry" })).files).toEqual([]);
});

test("a new UTF-32 file is searched before and after a checkpoint reports it", async () => {
  const bytes = iconv.encode("\ufeffport = 1\n", "utf32le");
  const workspace = createTestWorkspace({ a: bytes, deleted: bytes });
  const remainingBytes = { smallFiles: 1e6, largeFiles: 1e6 };
  async function takeCheckpoint(knownEntries?: []): Promise<void> {
    const page = await workspace.scanFiles({
      sessionId: "test",
      knownEntries,
      full: true,
      refreshExclusions: false,
      remainingBytes,
    });
    if (page?.more) await takeCheckpoint();
  }
  const findPaths = async (path?: string): Promise<string[]> =>
    (await workspace.searchText({ pattern: "port", path })).files.map((file) => file.path);
  await takeCheckpoint([]);
  expect(await findPaths()).toEqual(["a", "deleted"]);
  workspace.writeFiles({ b: bytes });
  rmSync(workspace.resolvePath("deleted"));
  expect([await findPaths(), await findPaths("b")]).toEqual([["a", "b"], ["b"]]);
  await takeCheckpoint();
  expect(await findPaths()).toEqual(["a", "b"]);
});
