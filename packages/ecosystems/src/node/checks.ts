import type { CheckKind } from "@glassbox/protocol";
import type { CheckCommands, Fixer, ProjectDirectory, ScopeRule } from "../ecosystem.ts";
import { findNodeProgram, readManifest } from "./manifest.ts";
import { detectManager } from "./packages.ts";

const SCRIPT_NAMES: Record<CheckKind, string[]> = {
  types: ["typecheck", "type-check", "check-types", "check:types", "types:check", "tsc"],
  lint: ["lint"],
  tests: ["test", "test:unit"],
  build: ["build"],
};
/** npm's placeholder test script, or a script that fixes files, including those that the agent did not change. */
const UNUSABLE_SCRIPT = /no test specified|--(fix|write|apply)\b/;
const SCRIPT_FILE = /\.([cm]?[jt]sx?|vue|svelte)$/;
const LINTED_FILE = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const ANY_FILE = /./;

const CONFIG_LOCATIONS: Record<ProgramName, { fileName: RegExp; manifestKey?: string }> = {
  prettier: { fileName: /^(\.prettierrc(\..+)?|prettier\.config\..+)$/, manifestKey: "prettier" },
  biome: { fileName: /^\.?biome\.jsonc?$/ },
  eslint: { fileName: /^(\.eslintrc(\..+)?|eslint\.config\..+)$/, manifestKey: "eslintConfig" },
  oxlint: { fileName: /^(\.oxlintrc\.jsonc?|oxlint\.config\..+)$/ },
};
type ProgramName = "prettier" | "biome" | "eslint" | "oxlint";

function isConfigured(project: ProjectDirectory, program: ProgramName): boolean {
  const { fileName, manifestKey } = CONFIG_LOCATIONS[program];
  if (project.listNames().some((name) => fileName.test(name))) return true;
  if (!manifestKey) return false;
  const manifest = readManifest(project);
  // Prettier needs no configuration, so the dependency alone enables it.
  const usesDefaults = program === "prettier" && program in manifest.devDependencies && !isConfigured(project, "biome");
  return manifestKey in manifest || usesDefaults;
}

function findCompilerCommand(project: ProjectDirectory): string | undefined {
  const svelteCheck = project.has("svelte.config.js", "svelte.config.ts") && findNodeProgram(project, "svelte-check");
  if (svelteCheck) return `${svelteCheck} --output human`;
  const tsconfig = project.readText("tsconfig.json");
  const compiler = findNodeProgram(project, "vue-tsc") ?? findNodeProgram(project, "tsc");
  if (!tsconfig || !compiler) return undefined;
  // Next.js generates some of its type declarations.
  const next = findNodeProgram(project, "next");
  const typegen = next && !project.has(".next") ? `${next} typegen >/dev/null 2>&1; ` : "";
  const modeFlag = /"references"\s*:\s*\[\s*\{/.test(tsconfig) ? "-b" : "--noEmit";
  return `${typegen}${compiler} ${modeFlag} --pretty false`;
}

export async function findChecks(project: ProjectDirectory): Promise<CheckCommands> {
  if (!project.has("package.json")) return {};
  const { scripts } = readManifest(project);
  const manager = await detectManager(project);
  const findScript = (names: string[]): string | undefined => {
    const name = names.find((candidate) => scripts[candidate] && !UNUSABLE_SCRIPT.test(scripts[candidate]));
    return name && `${manager} run ${name}`;
  };
  const findLinter = (name: ProgramName, args: string): string | undefined => {
    const program = isConfigured(project, name) && findNodeProgram(project, name);
    return program ? `${program} ${args}` : undefined;
  };
  const isCheckScriptForTypes = /\b(svelte-check|astro check|tsc)\b/.test(scripts.check ?? "");
  return {
    types:
      findScript(SCRIPT_NAMES.types) ?? (isCheckScriptForTypes ? findScript(["check"]) : findCompilerCommand(project)),
    lint:
      findScript(SCRIPT_NAMES.lint) ??
      findLinter("eslint", ".") ??
      findLinter("biome", "lint .") ??
      findLinter("oxlint", "."),
    tests: findScript(SCRIPT_NAMES.tests),
    build: findScript(SCRIPT_NAMES.build),
  };
}

export const SCOPE_RULES: ScopeRule[] = [
  { command: /^((?:\S*\/)?eslint)(?: \.)?$/, files: SCRIPT_FILE, replacement: "$1" },
  {
    command: /^((?:\S*\/)?biome (?:lint|check|ci))(?: \.)?$/,
    files: SCRIPT_FILE,
    replacement: "$1 --no-errors-on-unmatched",
  },
  { command: /^vitest(?: run| --run)?$/, files: SCRIPT_FILE, replacement: "vitest related --run" },
  { command: /^jest$/, files: SCRIPT_FILE, replacement: "jest --findRelatedTests" },
  { command: /^node --test$/, files: /[.-]test\.[cm]?[jt]s$/, replacement: "$&" },
];

const defineFixer = (
  program: ProgramName,
  args: string[],
  pathPattern: RegExp,
  buildStdinFlags?: Fixer["buildStdinFlags"],
): Fixer => ({
  program,
  pathPattern,
  buildStdinFlags,
  isConfigured: (project) => isConfigured(project, program),
  buildArgv(project) {
    const executable = findNodeProgram(project, program);
    return executable ? [executable, ...args] : undefined;
  },
});

export const FIXERS: Fixer[] = [
  defineFixer("eslint", ["--fix"], LINTED_FILE, (path) => [
    ...["--fix-dry-run", "--format=json", "--stdin"],
    `--stdin-filename=${path}`,
  ]),
  defineFixer("oxlint", ["--fix"], LINTED_FILE),
  defineFixer("biome", ["check", "--write", "--files-ignore-unknown=true"], ANY_FILE, (path) => [
    `--stdin-file-path=${path}`,
  ]),
  defineFixer("prettier", ["--write", "--ignore-unknown"], ANY_FILE, (path) => [`--stdin-filepath=${path}`]),
];
