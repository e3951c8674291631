import { extname } from "node:path";
import type { LanguageServerConfig, ProjectSettings } from "@glassbox/protocol";
import { findProjectDirectory } from "../project-directory.ts";
import type { ServerDefinition } from "./definition.ts";
import { GOPLS } from "./gopls.ts";
import { JDTLS } from "./jdtls.ts";
import { PYRIGHT } from "./pyright.ts";
import { RUST_ANALYZER } from "./rust-analyzer.ts";
import { TSGO } from "./tsgo.ts";
import { TYPESCRIPT } from "./typescript.ts";

const BUILT_IN_DEFINITIONS = [TYPESCRIPT, TSGO, PYRIGHT, GOPLS, RUST_ANALYZER, JDTLS];

export type ServerSettings = ProjectSettings["languageServers"];

function toDefinition(
  name: string,
  { languages, rootMarkers = [], ...launch }: LanguageServerConfig,
): ServerDefinition {
  return {
    name,
    languages,
    configFileName: new RegExp(`^(${rootMarkers.map(RegExp.escape).join("|")})$`),
    resolveLaunch: ({ root, path }) => ({
      ...launch,
      directory: findProjectDirectory(root, path, rootMarkers) ?? root,
    }),
  };
}

/** A configured server has precedence. An entry with the name of a built-in server replaces it, or disables it. */
export function findServerDefinition(
  path: string,
  settings: ServerSettings = {},
  isQuery = false,
): ServerDefinition | undefined {
  return [
    ...Object.entries(settings).flatMap(([name, config]) => (config ? toDefinition(name, config) : [])),
    ...BUILT_IN_DEFINITIONS.filter(
      ({ name, isQueryOnly }) => (isQuery || !isQueryOnly) && !Object.hasOwn(settings, name),
    ),
  ].find(({ languages }) => Object.hasOwn(languages, extname(path)));
}

/** Returns undefined for a file that the server does not read. */
export const getLanguageId = ({ languages, importedLanguages }: ServerDefinition, path: string): string | undefined =>
  languages[extname(path)] ?? importedLanguages?.[extname(path)];
