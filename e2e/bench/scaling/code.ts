// Checks, syntax errors and language servers.
import assert from "node:assert/strict";
import { homedir } from "node:os";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { HAS_GRADLE } from "../../support/optional-programs.ts";
import { installLocalPackage } from "../../support/packages.ts";
import { type Feature, generateFiles, generateLines, type Session } from "./session.ts";

const NO_FINAL_CHECK = { "data/config.json": JSON.stringify({ checksAtEnd: false }) };

/** A function in each language, by file extension. */
const FUNCTION_BUILDERS: Record<string, (index: number) => string> = {
  py: (index) => `def f${index}():\n    return ${index}`,
  go: (index) => `func f${index}() int { return ${index} }`,
  rs: (index) => `fn f${index}() -> i32 { ${index} }`,
  java: (index) => `class C${index} { int f() { return ${index}; } }`,
  vue: (index) => `<template><p :id="item${index}">Text</p></template>`,
};

async function measureTypeChecks(session: Session, expected: RegExp): Promise<void> {
  const script = [mockToolCall("check", { only: "types" })];
  await session.measure("Check types with empty caches", "API", () => session.runTurn(script));
  await session.measureTurns("Check types", () => ({ script, expected }));
}

/** Unlike Maven, Gradle compiles Java without a registry. */
const JAVA_CHECK: Feature = {
  usualSize: 3,
  unit: "Gradle subprojects",
  prepare: ({ workspace }, size) =>
    workspace.writeFiles({
      "settings.gradle": generateLines(size, (index) => `include "module${index}"`),
      ...generateFiles(size, (index) => [`module${index}/build.gradle`, 'plugins { id "java" }\n']),
      ...generateFiles(size, (index) => [
        `module${index}/src/main/java/Classes.java`,
        generateLines(20, FUNCTION_BUILDERS.java ?? String),
      ]),
    }),
  run: (session) => measureTypeChecks(session, /types passed: /),
};

export const CODE_FEATURES: Record<string, Feature> = {
  check: {
    usualSize: 1,
    unit: "Node and Python project",
    prepare: ({ workspace }, size) =>
      workspace.writeFiles({
        ...generateFiles(size, (index) => [`web${index}/package.json`, '{ "scripts": { "test": "true" } }']),
        ...generateFiles(size, (index) => [`api${index}/requirements.txt`, ""]),
        ...generateFiles(size, (index) => [
          `api${index}/test_api.py`,
          "import unittest\nclass Test(unittest.TestCase):\n    def test_sum(self): self.assertEqual(1 + 1, 2)\n",
        ]),
      }),
    run: (session, size) =>
      session.measureTurns("Check all", () => ({
        script: [mockToolCall("check", {})],
        expected: new RegExp(`^(?:.*?tests passed: ){${2 * size}}`),
      })),
  },

  "check-compiled": {
    usualSize: 5,
    unit: "Go packages and Rust modules",
    prepare({ workspace, env }, size) {
      env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? `${homedir()}/.rustup`;
      const generateFunctions = (extension: string): string =>
        generateLines(20, FUNCTION_BUILDERS[extension] ?? String);
      workspace.writeFiles({
        "api/go.mod": "module api\n",
        ...generateFiles(size, (index) => [`api/p${index}/p.go`, `package p\n${generateFunctions("go")}`]),
        "core/Cargo.toml": '[package]\nname = "shop"\nedition = "2024"\n',
        "core/src/lib.rs": `#![allow(dead_code)]\n${generateLines(size, (index) => `mod m${index};`)}`,
        ...generateFiles(size, (index) => [`core/src/m${index}.rs`, generateFunctions("rs")]),
      });
    },
    run: (session) => measureTypeChecks(session, /types passed: .*types passed: /),
  },

  ...(HAS_GRADLE && { "check-java": JAVA_CHECK }),

  syntax: {
    usualSize: 200,
    unit: "functions in each of 5 languages",
    prepare: ({ tempDir }) => tempDir.writeFiles(NO_FINAL_CHECK),
    run: (session, size) =>
      session.measureTurns("Write", (interfaceName) => ({
        script: Object.entries(FUNCTION_BUILDERS).map(([extension, buildFunction]) =>
          mockToolCall(
            "write_file",
            { path: `${interfaceName}.${extension}`, content: `${generateLines(size, buildFunction)}<a (` },
            { chunkLength: 1000 },
          ),
        ),
        expected: /vue.*syntax error/i,
      })),
  },

  "language-servers": {
    usualSize: 20,
    unit: "files that import a symbol",
    prepare(testEnv, size) {
      installLocalPackage(testEnv, "typescript 7");
      testEnv.tempDir.writeFiles(NO_FINAL_CHECK);
      testEnv.workspace.writeFiles({
        "tsconfig.json": '{ "compilerOptions": { "strict": true, "noEmit": true } }',
        "price.ts": "export const price = 1;\n",
        ...generateFiles(size, (index) => [
          `f${index}.ts`,
          'import { price } from "./price";\nexport const total = price;\n',
        ]),
      });
    },
    async run(session, size) {
      const { sendCommand, workspaceId, testEnv } = session;
      // The sleep stands for the model's time, in which the server loads the project.
      await session.runTurn([mockToolCall("read_file", { path: "price.ts" }), mockCommand("sleep 1")]);
      const content = 'import { price } from "./price";\nexport const total: string = price;\n';
      const diagnostics = await session.measure("Diagnostics", "API", () =>
        sendCommand({ type: "languageServers.diagnostics", workspaceId, path: "f0.ts", content }),
      );
      assert.equal(diagnostics.length, 1);
      let symbol = "price";
      await session.measureTurns("Rename", (interfaceName) => {
        const rename = mockToolCall("resolve_symbol", {
          path: "price.ts",
          line: 1,
          symbol,
          rename_to: `price${interfaceName}`,
        });
        symbol = `price${interfaceName}`;
        return { script: [rename], retryPattern: /has not answered yet/, expected: /Changed f\d+\.ts/ };
      });
      assert.match(testEnv.workspace.readText(`f${size - 1}.ts`), /total = pricePage/);
    },
  },
};
