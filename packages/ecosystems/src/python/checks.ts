import type { CheckCommands, Fixer, ProjectDirectory, ScopeRule } from "../ecosystem.ts";
import { quoteArguments } from "../shell.ts";
import { isConfigured, type ProgramName } from "./configuration.ts";
import { detectManager } from "./packages.ts";

const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$/;

/** Prefers the virtual environment's program. Without a package manager, falls back to a system-wide one. */
function buildInvocation(project: ProjectDirectory, name: string): string[] {
  const installedPath = project.findNearest(`.venv/bin/${name}`, `venv/bin/${name}`);
  if (installedPath) return [installedPath];
  const manager = detectManager(project);
  return manager ? [manager, "run", name] : [name];
}

const hasTestFiles = (project: ProjectDirectory): boolean =>
  project.listNames().some((name) => TEST_FILE.test(name)) ||
  ["tests", "test"].some((path) => project.listNames(path, { recursive: true }).some((name) => TEST_FILE.test(name)));

/** Whether mypy's configuration lists the files to check, which a path argument would override. */
function hasMypyTargets(project: ProjectDirectory): boolean {
  // mypy reads only the first of these files that has a section for it.
  const [section = ""] = ["mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg"].flatMap(
    (name) => project.readText(name).match(/^\[(?:tool\.)?mypy\](?:(?!^\[).)*/ms) ?? [],
  );
  return /^(files|packages|modules) *=/m.test(section);
}

function findTestCommand(project: ProjectDirectory): string | undefined {
  const python = `${quoteArguments(buildInvocation(project, "python3"))} -B`;
  const pytest = `${python} -m pytest -q --tb=short -p no:cacheprovider`;
  if (isConfigured(project, "pytest")) return pytest;
  if (!hasTestFiles(project)) return undefined;
  const needsStartDirectory = project.has("tests") && !project.has("tests/__init__.py");
  const unittest = `${python} -m unittest discover${needsStartDirectory ? " -s tests" : ""}`;
  return `if ${python} -c "import pytest" 2>/dev/null; then ${pytest}; else ${unittest}; fi`;
}

/** Only a package has a build. pip builds it with any backend, and needs no other tool. */
function findBuildCommand(project: ProjectDirectory): string | undefined {
  const pyproject = project.readText("pyproject.toml");
  if (!/^\[build-system\]/m.test(pyproject) || /^package(-mode)? *= *false/m.test(pyproject)) return undefined;
  if (detectManager(project) === "uv") return "uv build -q --out-dir $(mktemp -d)";
  const wheel = "python3 -m pip wheel -q --no-deps --wheel-dir $(mktemp -d) .";
  if (!pyproject.includes("setuptools")) return wheel;
  // setuptools would leave a copy of the sources in `build`, which mypy and pytest then find too.
  return `config=$(mktemp); printf '[build]\\nbuild_base=%s' $(mktemp -d) >$config; DIST_EXTRA_CONFIG=$config ${wheel}`;
}

export async function findChecks(project: ProjectDirectory): Promise<CheckCommands> {
  const findCommand = (name: ProgramName, args: string): string | undefined =>
    isConfigured(project, name) ? `${quoteArguments(buildInvocation(project, name))} ${args}`.trim() : undefined;
  return {
    types:
      findCommand("mypy", `--cache-dir=$TMPDIR/mypy${hasMypyTargets(project) ? "" : " ."}`) ??
      findCommand("pyright", ""),
    lint:
      findCommand("ruff", "check --no-fix --no-cache --output-format=concise .") ??
      findCommand("flake8", "--extend-exclude=.venv,venv ."),
    tests: findTestCommand(project),
    build: findBuildCommand(project),
  };
}

export const SCOPE_RULES: ScopeRule[] = [
  {
    command: /^(.*ruff check --no-fix --no-cache --output-format=concise) \.$/,
    files: /\.py$/,
    replacement: "$1 --force-exclude",
  },
  { command: /^[^;]* -m pytest [^;]*$/, files: /\/(test_[^/]*|[^/]*_test)\.py$/, replacement: "$&" },
];

const defineFixer = (program: string, args: string[], config: ProgramName, disabledBy?: ProgramName): Fixer => ({
  program,
  pathPattern: /\.pyi?$/,
  isConfigured: (project) => isConfigured(project, config),
  buildArgv: (project) =>
    disabledBy && isConfigured(project, disabledBy) ? undefined : [...buildInvocation(project, program), ...args],
  buildStdinFlags: (path) => [`--stdin-filename=${path}`, "-"],
});

export const FIXERS: Fixer[] = [
  defineFixer("ruff", ["check", "--fix", "--force-exclude", "--no-cache"], "ruff"),
  defineFixer("ruff", ["format", "--force-exclude", "--no-cache"], "ruffFormat", "black"),
  defineFixer("black", ["--quiet"], "black"),
];
