import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import type { BuildOptions, OutputOptions, Plugin } from "rolldown";
import { GRAMMAR_FILES } from "../packages/runner/src/code/grammars.ts";
import { DEFERRED_PREFIX } from "./code-cache/cache.ts";

// These carry binaries or data beside their code, so they are loaded from node_modules. The rest is bundled, which starts
// several times faster than loading thousands of files.
const external = ["@vscode/ripgrep", "@anthropic-ai/sandbox-runtime", "playwright-core"];

const defineBundle = (input: BuildOptions["input"], output: OutputOptions): BuildOptions => ({
  input,
  external,
  platform: "node",
  // The main file of jsonc-parser is a UMD module whose `require` calls the bundler cannot follow.
  resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
  output: { minify: { compress: true, mangle: false }, ...output },
});

/** The prefix of an entry that enables the code cache, and then loads the module whose path follows. */
const CACHED_ENTRY = "cached-entry:";

const generateCachedEntries: Plugin = {
  name: "cached-entries",
  resolveId: { filter: { id: new RegExp(`^${CACHED_ENTRY}`) }, handler: (id) => `\0${id}` },
  load: {
    filter: { id: new RegExp(`^\0${CACHED_ENTRY}`) },
    handler: (id) => `
      import { enableCodeCache } from ${JSON.stringify(resolve("scripts/code-cache/cache.ts"))};
      enableCodeCache(import.meta.dirname);
      import(${JSON.stringify(resolve(id.slice(CACHED_ENTRY.length + 1)))});`,
  },
};

/** Large libraries that are imported statically, but that most processes never call. */
const DEFERRED_MODULES = {
  // LangChain also imports one CommonJS file, which runs at once.
  openai: /\/node_modules\/openai\/.*\.mjs$/,
  // Every model call asks the singletons whether it is being traced.
  langsmith: /\/node_modules\/langsmith\/(?!(.*\/)?singletons\/)/,
  jschardet: /\/node_modules\/jschardet\//,
  // Express uses version 0, and runs it at once.
  iconv: /\/iconv-lite@[1-9][^/]*\/node_modules\/iconv-lite\//,
};

/** The index of `langchain` also imports LangGraph, which only its agents use. */
const PURE_MODULES = /\/node_modules\/(langchain|@langchain\/langgraph[^/]*)\//;

/** Only CommonJS can be loaded from a code cache without an experimental flag. */
const defineCachedBundle = (input: Record<string, string>, output: OutputOptions): BuildOptions => ({
  ...defineBundle(input, {
    format: "cjs",
    strict: true,
    dynamicImportInCjs: false,
    chunkFileNames: "[name].[hash].cjs",
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: Object.entries(DEFERRED_MODULES).map(([name, test]) => ({ name: DEFERRED_PREFIX + name, test })),
    },
    ...output,
  }),
  preserveEntrySignatures: false,
  treeshake: { moduleSideEffects: [{ test: PURE_MODULES, sideEffects: false }] },
  plugins: [generateCachedEntries],
});

const declareCommonJs: Plugin = {
  name: "package-type",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
};

const copyGrammars: Plugin = {
  name: "grammars",
  generateBundle() {
    for (const [name = "", fileName = name] of GRAMMAR_FILES) {
      const source = readFileSync(`packages/runner/node_modules/@vscode/tree-sitter-wasm/wasm/${name}`);
      this.emitFile({ type: "asset", fileName, source });
    }
  },
};

const copyCharacterMaps: Plugin = {
  name: "cmaps",
  generateBundle() {
    const directory = "packages/runner/node_modules/pdfjs-dist/cmaps";
    for (const name of readdirSync(directory))
      this.emitFile({ type: "asset", fileName: `cmaps/${name}`, source: readFileSync(`${directory}/${name}`) });
  },
};

/** Copies the binary that `@napi-rs/xattr` selects for this machine. The runner also works without one. */
const copyXattrAddon: Plugin = {
  name: "xattr",
  generateBundle() {
    const require = createRequire(new URL("../packages/system/package.json", import.meta.url));
    try {
      require("@napi-rs/xattr");
    } catch {
      return;
    }
    const path = Object.keys(require.cache).find((loadedPath) => /xattr\.[\w-]+\.node$/.test(loadedPath));
    if (path) this.emitFile({ type: "asset", fileName: "xattr.node", source: readFileSync(path) });
  },
};

/** These run in a previewed page. The inspector loads on demand, and so does its chunk with Vue's template parser. */
const definePreviewBundle = (name: string, output: OutputOptions): BuildOptions => ({
  input: `apps/web/src/preview/injected/${name}.ts`,
  transform: { define: { "process.env.NODE_ENV": '"production"' } },
  output: { dir: "dist/preview", minify: true, ...output },
});

export const BUNDLES = [
  definePreviewBundle("monitor", { format: "iife" }),
  definePreviewBundle("inspector", { format: "esm" }),
  defineCachedBundle(
    {
      glassbox: "scripts/launcher.ts",
      "index-worker": `${CACHED_ENTRY}packages/search/src/index-worker.ts`,
      "embedding-worker": `${CACHED_ENTRY}packages/search/src/static-model/embedding-worker.ts`,
      "write-code-cache": "scripts/code-cache/write.ts",
    },
    { dir: "dist", plugins: [declareCommonJs] },
  ),
  // The .mjs and .cjs extensions need no package.json, so dist/sandbox is the only directory mounted in the sandbox.
  defineCachedBundle(
    {
      runner: `${CACHED_ENTRY}packages/runner/src/runner.ts`,
      mirror: `${CACHED_ENTRY}packages/sandbox/src/mirror/mirror.ts`,
      "parse-worker": `${CACHED_ENTRY}packages/runner/src/parse-worker.ts`,
    },
    { dir: "dist/sandbox", entryFileNames: "[name].cjs", plugins: [copyGrammars, copyXattrAddon] },
  ),
  defineBundle("packages/sandbox/src/backends/seatbelt-command.ts", { file: "dist/sandbox/seatbelt-command.mjs" }),
  defineBundle("packages/sandbox/src/kubernetes/loopback/isolate-network.ts", {
    file: "dist/sandbox/isolate-network.mjs",
  }),
  defineBundle("packages/sandbox/src/browser/browser-process.ts", { file: "dist/sandbox/browser-process.mjs" }),
  defineBundle("packages/runner/src/diagnostics/type-adapter.ts", { file: "dist/sandbox/type-adapter.mjs" }),
  // A separate bundle shares no chunks with the runner, so it adds nothing to the runner's start.
  defineBundle("packages/runner/src/documents/document-parser.ts", {
    dir: "dist/sandbox",
    entryFileNames: "[name].mjs",
    plugins: [copyCharacterMaps],
    chunkFileNames: "documents/[name]-[hash].mjs",
  }),
  ...["node-preload", "node-proxy"].map((name) =>
    defineBundle(`packages/runner/src/preload/${name}.ts`, { file: `dist/sandbox/${name}.cjs`, format: "cjs" }),
  ),
];
