import { z } from "zod";
import type { PackageInfo, PodInstall, ProjectDirectory } from "../ecosystem.ts";
import { quoteArguments } from "../shell.ts";
import { parseToml } from "../toml.ts";
import { isConfigured } from "./configuration.ts";
import { buildUvInstall, buildWheelInstall, listLockedRequirements, readLockedPackages } from "./wheel-install.ts";

export const DEV_REQUIREMENTS_FILES = ["requirements-dev.txt", "requirements-test.txt", "dev-requirements.txt"];
const LINT_REQUIREMENTS_FILES = ["requirements-lint.txt", "requirements-mypy.txt", "requirements-typing.txt"];
const REQUIREMENTS_FILES = ["requirements.txt", ...DEV_REQUIREMENTS_FILES, ...LINT_REQUIREMENTS_FILES];
/** A project that runs these through pre-commit configures them, but does not declare them. */
const FORMATTERS = ["ruff", "black"] as const;
/** Other extras are optional features, which can be large or conflict with each other. */
const DEVELOPMENT_EXTRAS = ["dev", "test", "tests", "testing", "lint"];

/** Each has a lock file and a table in pyproject.toml that are named after it. */
const MANAGERS = {
  uv: { install: "uv sync", devFlag: "--dev" },
  poetry: { install: "poetry install", devFlag: "--group dev" },
  pdm: { install: "pdm install", devFlag: "--dev" },
};
type Manager = keyof typeof MANAGERS;

/** An entry that is not a string includes another group, and every group is installed anyway. */
const Requirements = z.array(z.unknown()).transform((entries) => entries.filter((entry) => typeof entry === "string"));
const RequirementGroups = z.record(z.string(), Requirements).catch({});
const Pyproject = z.object({
  "build-system": z.unknown().optional(),
  "dependency-groups": RequirementGroups,
  project: z
    .object({
      name: z.string().catch(""),
      dynamic: z.array(z.string()).catch([]),
      dependencies: Requirements.catch([]),
      "optional-dependencies": RequirementGroups,
    })
    .catch({ name: "", dynamic: [], dependencies: [], "optional-dependencies": {} }),
});

/** Returns undefined if `source` is not valid TOML. */
export const parsePyproject = (source: string): Promise<z.infer<typeof Pyproject> | undefined> =>
  parseToml(source, Pyproject);

export const normalizeName = (name: string): string => name.toLowerCase().replace(/[._-]+/g, "-");

export function detectManager(project: ProjectDirectory): Manager | undefined {
  const names = Object.keys(MANAGERS) as Manager[];
  const pyproject = project.readText("pyproject.toml");
  return (
    names.find((name) => project.findNearest(`${name}.lock`)) ??
    names.find((name) => new RegExp(String.raw`^\[tool\.${name}\b`, "m").test(pyproject))
  );
}

function findEnvironment(project: ProjectDirectory): string | undefined {
  return project.findNearest(".venv/pyvenv.cfg", "venv/pyvenv.cfg")?.replace(/\/pyvenv\.cfg$/, "");
}

/** Returns the version of each package in the project's virtual environment, by its normalized name. */
export function listInstalledVersions(project: ProjectDirectory): Map<string, string> {
  const environment = findEnvironment(project);
  const entries = (environment ? project.listNames(`${environment}/lib`) : [])
    .flatMap((name) => project.listNames(`${environment}/lib/${name}/site-packages`))
    .flatMap((name): [string, string][] => {
      const [, packageName, version] = name.match(/^(.+)-(.+)\.dist-info$/) ?? [];
      return packageName && version ? [[normalizeName(packageName), version]] : [];
    });
  return new Map(entries);
}

/** Returns the names of the dependencies of every group. */
function listDependencyNames(project: ProjectDirectory): string[] {
  const tables = project.readText("pyproject.toml").split(/^(?=\[)/m);
  const dependencyArrays = tables.flatMap((table) =>
    /^\[(dependency-groups|project\.optional-dependencies)\]/.test(table)
      ? table
      : (table.match(/^(optional-dependencies\.[\w-]+|dependencies) *= *\[.*?\]\s*$/gms) ?? []),
  );
  const poetryTables = tables.filter((table) => /^\[tool\.poetry\..*dependencies\]/.test(table));
  const lines = [...poetryTables, ...REQUIREMENTS_FILES.map(project.readText)].join("\n");
  const matches = [
    ...dependencyArrays.join("").matchAll(/[[,\n]\s*["']([\w.-]+)/g),
    ...lines.matchAll(/^(?!python *=)([a-z][\w.-]*)/gim),
  ];
  return [...new Set(matches.map(([, name = ""]) => name))];
}

/** With hashes, pip rejects a command in which one requirement has none. */
const hasHashes = (project: ProjectDirectory): boolean =>
  REQUIREMENTS_FILES.some((name) => project.readText(name).includes("--hash="));

/** Groups are expanded here, because pip has `--group` only since 25.1. */
async function listPipArguments(project: ProjectDirectory): Promise<string[]> {
  const fileArguments = REQUIREMENTS_FILES.flatMap((name) => (project.has(name) ? ["-r", name] : []));
  const source = project.readText("pyproject.toml");
  const pyproject = source ? await parsePyproject(source) : Pyproject.parse({});
  // pip reports the syntax error.
  if (!pyproject) return ["-e", "."];
  const { name, dependencies, "optional-dependencies": extras } = pyproject.project;
  const isPackage = Boolean(pyproject["build-system"]) || project.has("setup.py");
  const requirements = [
    ...dependencies,
    ...DEVELOPMENT_EXTRAS.flatMap((extra) => extras[extra] ?? []),
    ...Object.values(pyproject["dependency-groups"]).flat(),
    ...FORMATTERS.filter((formatter) => isConfigured(project, formatter) && !hasHashes(project)),
    // Without `-e .`, pip would look up a reference to the project's own extras in the registry.
  ].filter((requirement) => isPackage || requirement.split("[")[0] !== name);
  return [...fileArguments, ...(isPackage ? ["-e", "."] : []), ...new Set(requirements)];
}

/** Expands the files in `pipArguments`, and drops their comments and hashes. */
function listRequirements(project: ProjectDirectory, pipArguments: string[]): string[] {
  const texts = pipArguments.map((entry) => (REQUIREMENTS_FILES.includes(entry) ? project.readText(entry) : entry));
  const text = texts.join("\n").replace(/\\\r?\n/g, " ");
  // A project with its own index has names that could be somebody else's in the default one.
  if (/^\s*(-[if]|--(extra-)?index-url|--find-links|--no-index)/m.test(text)) return [];
  return text.split("\n").map((line) => line.replace(/(^|\s)(#|--hash).*/s, "").trim());
}

async function buildPipCommands(project: ProjectDirectory): Promise<Omit<PackageInfo, "dependencies">> {
  const environment = findEnvironment(project);
  const python = quoteArguments([`${environment ?? ".venv"}/bin/python`]);
  const pipArguments = await listPipArguments(project);
  const setup = environment ? `${python} -m ensurepip` : "python3 -m venv .venv";
  // An environment that uv created has no pip.
  const hasPip = environment && project.has(`${environment}/bin/pip`, `${environment}/bin/pip3`);
  const install = `${hasPip ? "" : `${setup} && `}${python} -m pip install -q`;
  return {
    manager: "pip",
    installCommand: pipArguments.length ? `${install} ${quoteArguments(pipArguments)}` : setup,
    addCommands: hasHashes(project) ? undefined : { main: install, dev: install },
    needsDeclaration: true,
  };
}

/** Poetry and PDM load the project's plugins and build path dependencies whatever their flags, so pip takes their place. */
export async function planPodInstall(project: ProjectDirectory): Promise<PodInstall> {
  const manager = detectManager(project);
  const installCommand =
    (await inspectPackages(project)).installCommand + (manager === "pdm" ? " --frozen-lockfile" : "");
  const requirements = listRequirements(project, await listPipArguments(project));
  if (!manager) return buildWheelInstall(requirements, hasHashes(project) ? "hashed" : "declared", installCommand);
  const packages = await readLockedPackages(project, `${manager}.lock`);
  if (manager === "uv") return buildUvInstall(project, packages);
  if (packages) return buildWheelInstall(listLockedRequirements(packages), "locked", installCommand);
  const hasOtherSources = /^\[\[tool\.\w+\.source\]\]|[{,] *(path|git|url) *=/m.test(
    project.readText("pyproject.toml"),
  );
  return buildWheelInstall(
    hasOtherSources ? [] : [...requirements, ...listDependencyNames(project)],
    "declared",
    installCommand,
  );
}

export async function inspectPackages(project: ProjectDirectory): Promise<PackageInfo> {
  const installedVersions = listInstalledVersions(project);
  const dependencies = listDependencyNames(project).map((name) => ({
    name,
    range: "",
    installed: installedVersions.has(normalizeName(name)),
  }));
  const manager = detectManager(project);
  if (!manager) return { ...(await buildPipCommands(project)), dependencies };
  const { install, devFlag } = MANAGERS[manager];
  const addCommands = { main: `${manager} add`, dev: `${manager} add ${devFlag}` };
  return { manager, dependencies, installCommand: install, addCommands };
}
