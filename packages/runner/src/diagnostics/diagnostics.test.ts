import type { FileDiagnostic } from "@glassbox/runner-protocol";
import { rgPath } from "@vscode/ripgrep";
import { expect, test, vi } from "vitest";
import { readRipgrepRecords } from "../files/ripgrep.ts";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";
import { findImporters } from "./importers.ts";

vi.mock("../files/ripgrep.ts", { spy: true });

const AUTHOR_ID = "author";

const listImporters = async (root: string, path: string): Promise<string[] | undefined> =>
  (await findImporters({ root, ripgrepPath: rgPath }, [path])).get(path);

async function getProblems(workspace: TestWorkspace, authorId = AUTHOR_ID): Promise<FileDiagnostic[]> {
  return (await workspace.getDiagnostics({ authorId, includeTypes: true, waitMs: 0 })).problems;
}

/** Writes `content` as the author, over `previousContent` if there is any, and returns the lines of the problems. */
async function findProblemLines(path: string, content: string, previousContent?: string): Promise<number[]> {
  const workspace = createTestWorkspace(previousContent === undefined ? {} : { [path]: previousContent });
  const readState = previousContent === undefined ? {} : await workspace.getReadState(path);
  await workspace.writeFile({ path, content, readState, authorId: AUTHOR_ID });
  return (await getProblems(workspace)).map(({ line }) => line);
}

test.each([
  ["a.ts", "const a = 1;\nconst b = (1 +;\n"],
  ["a.jsx", "const a = 1;\nconst b = <div></span>;\n"],
  ["a.mjs", "// 中文 😀\r\nlet x = {;\r\n"],
  ["assert.js", 'import a from "./a.json" assert { type: "json" };\nlet b = (;\n'],
  ["a.py", "def f():\nreturn 1\n"],
  ["a.json", '{\n"a": 1 "b": 2}\n'],
  ["package.json", '{\n// no\n"a": 1}\n'],
  ["a.yml", "a: 1\na: 2\n"],
  ["a.toml", "a = 1\nb = \n"],
  ["a.css", "a { color: red }\nb { color: red\n"],
  ["a.vue", '<script setup lang="ts">\nconst a: = 1\n</script>\n<template><p /></template>\n'],
  ["tag.vue", "<template>\n<div>\n</template>\n"],
  ["expression.vue", '<template>\n<p :title="a +" />\n</template>\n'],
  ["a.svelte", "<p>a</p>\n{#if a}\n"],
])("a syntax error in %s is reported with its line", async (path, content) => {
  expect(await findProblemLines(path, content)).toEqual([2]);
});

test.each([
  ["a.ts", "const a = <T>(x: T) => <string>x;\n@dec class A { constructor(@p x) {} accessor y = 1 }\nusing z = f();\n"],
  ["b.ts", "export @dec class A {}\nexport { type Missing };\nimport j from './j.json' with { type: 'json' };\n"],
  ["a.d.ts", "export const a: number;\nexport function f(): void;\nexport = a;\n"],
  ["a.js", "#!/usr/bin/env node\nconst a = <b>{await 1}</b>;\n"],
  ["a.cjs", "if (x) return;\nwith (a) {}\n"],
  ["flow.js", "// @flow\nconst a: number = 1;\n"],
  ["a.py", "# -*- coding: gbk -*-\nprint('中文')\n"],
  ["tsconfig.app.json", '{ /* why */ "a": 1, }'],
  ["chart.yaml", "a: {{ .Values.a }}\n{{- if .b }}\n"],
  ["stack.yaml", "a: !Ref b\n---\nc: 1\n"],
  ["a.css", '@import "tailwindcss";\n@theme { --color-*: initial; }\na { @apply p-2; & b { top: 0 } }\n'],
  ["a.svelte", '<script lang="ts" generics="T extends Array<string>">\n$: a = 1;\n</script>\n{#if a}x{/if}\n'],
  ["scss.svelte", '<p>a</p>\n<style lang="scss">\n// <b>\n$a: 1px; p { @include b; }\n</style>\n'],
  ["pug.vue", '<template lang="pug">\ndiv <b\n</template>\n<i18n>{ "a": "<" }</i18n>\n'],
  [
    "a.vue",
    '<template><br><A v-for="(a, b) of c" #item="{ d = 1 }" @click="e++; f()" :g="h as I">{{ j! < 1 }}</A></template>',
  ],
  ["empty.json", ""],
  [
    "assert.ts",
    'import a from "./a.json" assert { type: "json" };\nexport * from \'./b.json\' assert{ type: "json" };\n',
  ],
  ["assert.mjs", 'import "./a.css" assert { type: "css" };\nimport assert from "node:assert";\nassert(1);\n'],
])("a valid %s has no problems", async (path, content) => {
  expect(await findProblemLines(path, content)).toEqual([]);
});

test("a syntax error that the file already had is not reported", async () => {
  expect(await findProblemLines("a.js", "let a = (;\nlet b;\n", "let a = (;\n")).toEqual([]);
});

test("an error is reported only to its author, until anyone fixes it", async () => {
  const workspace = createTestWorkspace();
  await workspace.writeFile({ path: "a.js", content: "let a = (;\n", readState: {}, authorId: AUTHOR_ID });
  expect(await getProblems(workspace, "other-author")).toEqual([]);
  expect(await getProblems(workspace)).toHaveLength(1);
  workspace.writeFiles({ "a.js": "let a;\n" });
  expect(await getProblems(workspace)).toEqual([]);
});

test.each([
  "user-card",
  "a b",
  "[id]",
  "(auth)",
  "a+b$^{1}|?*",
  "1st,<&>~#!%:;=@`",
  "表单😀",
  "a\u00a0b\ufeff\u2028\t",
])("ripgrep finds the importers of a file named %j", async (name) => {
  const { root } = createTestWorkspace({
    [`${name}.ts`]: "",
    "importer.ts": `import "./${name}";\n`,
    "other.ts": `import "./x${name}";\n`,
  });
  expect(await listImporters(root, `${name}.ts`)).toEqual(["importer.ts"]);
});

test("the importers of an index file include those of its package's name, which is matched literally", async () => {
  const { root } = createTestWorkspace({
    "lib/package.json": '{ "name": "@my-scope/lib.js" }',
    "lib/index.ts": "",
    "importer.ts": 'import "@my-scope/lib.js";\n',
    "other.ts": 'import "@my-scope/libxjs";\n',
  });
  expect(await listImporters(root, "lib/index.ts")).toEqual(["importer.ts"]);
});

test("a lone surrogate in a package's name does not invalidate the search pattern", async () => {
  const { root } = createTestWorkspace({
    "lib/package.json": String.raw`{ "name": "a\ud83d" }`,
    "lib/index.ts": "",
    "importer.ts": 'import "./lib";\n',
  });
  expect(await listImporters(root, "lib/index.ts")).toEqual(["importer.ts"]);
});

test("one search finds the importers of every file, and a second those of their index files", async () => {
  const { root } = createTestWorkspace({
    "lib/index.ts": 'export * from "./cart.js";\n',
    "page.ts": 'import "./lib";\n',
    "both.ts": `import "./lib/tax"; import './lib/cart';\n`,
  });
  vi.mocked(readRipgrepRecords).mockClear();
  const importers = await findImporters({ root, ripgrepPath: rgPath }, ["lib/cart.ts", "lib/tax.ts", "unused.ts"]);
  expect(Object.fromEntries(importers)).toEqual({
    "lib/cart.ts": ["lib/index.ts", "both.ts", "page.ts"],
    "lib/tax.ts": ["both.ts"],
    "unused.ts": [],
  });
  expect(readRipgrepRecords).toHaveBeenCalledTimes(2);
});
