// TypeScript 7's server for plain JavaScript, whose projects rarely depend on TypeScript.
import type { ServerDefinition } from "./definition.ts";
import { JAVASCRIPT_LANGUAGES, TYPESCRIPT } from "./typescript.ts";

export const TSGO: ServerDefinition = {
  name: "tsgo",
  languages: JAVASCRIPT_LANGUAGES,
  importedLanguages: { ...TYPESCRIPT.languages, ".json": "json" },
  configFileName: /^(package|[jt]sconfig.*)\.json$/,
  isQueryOnly: true,
  resolveLaunch: ({ root }) => ({ directory: root, command: ["tsgo", "--lsp", "--stdio"] }),
};
