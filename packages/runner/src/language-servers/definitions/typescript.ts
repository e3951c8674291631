// The project's own TypeScript. Version 7 is a language server, and type-adapter.ts wraps older versions as one.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { findImporters } from "../../diagnostics/importers.ts";
import { findNearest } from "../../projects/lookup.ts";
import { Severity } from "../messages.ts";
import type { ServerDefinition } from "./definition.ts";

const ProjectInfo = z.object({ configFilePath: z.string() });
/** Only a framework's own checker can resolve these imports. */
const FRAMEWORK_IMPORT_ERROR = /^Cannot find module '[^']*\.(vue|svelte|astro|mdx)'/;

export const JAVASCRIPT_LANGUAGES = {
  ".js": "javascript",
  ".mjs": "javascript",
  ".cjs": "javascript",
  ".jsx": "javascriptreact",
};

export const TYPESCRIPT: ServerDefinition = {
  name: "typescript",
  languages: { ".ts": "typescript", ".mts": "typescript", ".cts": "typescript", ".tsx": "typescriptreact" },
  importedLanguages: { ...JAVASCRIPT_LANGUAGES, ".json": "json" },
  configFileName: /^(package(-lock)?\.json|tsconfig.*\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/,

  resolveLaunch({ root, path, programDirectory }) {
    const packageDirectory = findNearest(root, dirname(path), ["node_modules/typescript"]);
    if (!packageDirectory || !findNearest(root, dirname(path), ["tsconfig.json"])) return undefined;
    const args = existsSync(join(packageDirectory, "lib/typescript.js"))
      ? [join(programDirectory, "type-adapter.mjs"), packageDirectory]
      : [join(packageDirectory, "bin/tsc"), "--lsp", "--stdio"];
    const dependencyDirectory = dirname(packageDirectory);
    return { directory: dirname(dependencyDirectory), command: [process.execPath, ...args], dependencyDirectory };
  },

  // A file outside every tsconfig would be checked with options that the project lacks.
  isChecked: async (sendRequest, uri) =>
    ProjectInfo.parse(await sendRequest("custom/projectInfo", { textDocument: { uri } })).configFilePath !== "",

  getSeverity({ severity, message }) {
    if (FRAMEWORK_IMPORT_ERROR.test(message)) return Severity.hint;
    // TypeScript 7 reports an unused name as a warning, although its compiler fails on it.
    return severity === Severity.warning ? Severity.error : severity;
  },
  findImporters,
};
