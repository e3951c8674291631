import { getEcosystem } from "@glassbox/ecosystems";
import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

const PYPROJECT = `[project]
name = "app"
dependencies = ["six>=1"]
optional-dependencies = { test = ["pytest"], gpu = ["torch"], dev = ["app[test]"] }
[dependency-groups]
lint = ["ruff"]
dev = [{ include-group = "lint" }]
`;

test.each([
  [{ "pyproject.toml": PYPROJECT }, "six>=1 pytest ruff"],
  [{ "pyproject.toml": `${PYPROJECT}[build-system]\n` }, "-e . six>=1 app[test] pytest ruff"],
  [{ "requirements.txt": "", "requirements-dev.txt": "" }, "-r requirements.txt -r requirements-dev.txt"],
  [{ "setup.py": "" }, "-e ."],
  [{ "pyproject.toml": "[project" }, "-e ."],
  [{ "pyproject.toml": "[tool.ruff]", "requirements-mypy.txt": "mypy" }, "-r requirements-mypy.txt ruff"],
  [{ "ruff.toml": "", "requirements.txt": "six==1.17.0 --hash=sha256:0" }, "-r requirements.txt"],
])("pip installs the dependencies and development tools of %j", async (files, expected) => {
  const [project] = await createTestWorkspace(files).inspectPackages({});
  expect(project?.installCommand.replace(/^.* pip install -q |'/g, "")).toBe(expected);
});

/** Declares `specifier` as after an add command that printed `output`, and returns the changed manifest's path and text. */
async function declarePackage(
  files: Record<string, string | Uint8Array>,
  specifier: string,
  { isDev = false, output = "" } = {},
): Promise<string[]> {
  const workspace = createTestWorkspace({
    ...files,
    ".venv/pyvenv.cfg": "",
    ".venv/lib/python3.15/site-packages/six-1.17.0.dist-info/METADATA": "",
  });
  const [{ ecosystem = "" } = {}] = await workspace.inspectPackages({});
  const [, name = "", version = ""] = specifier.match(getEcosystem(ecosystem).specifier.pattern) ?? [];
  const packages = [{ specifier, name, version }];
  const path = await workspace.declarePackages({ ecosystem, directory: "", packages, isDev, output });
  return [path, workspace.readText(path)];
}

test.each([
  ["", "six", "six==1.17.0\n"],
  ["a==1\r\nb", "six", "a==1\r\nb\r\nsix==1.17.0"],
  ["Six==1.0 ; os_name=='nt' # why\nsixty\n", "six>=1.2", "six>=1.2 ; os_name=='nt' # why\nsixty\n"],
])("requirements.txt with %j gets %s", async (before, specifier, expected) => {
  expect(await declarePackage({ "requirements.txt": before }, specifier)).toEqual(["requirements.txt", expected]);
});

test.each([
  ["dependencies = []\n", 'dependencies = ["six>=1.17.0"]\n'],
  ['dependencies = ["a[b]"]\n', 'dependencies = ["a[b]", "six>=1.17.0"]\n'],
  ['dependencies = [\n  "a" # "six" [x]\n]\n', 'dependencies = [\n  "a", # "six" [x]\n  "six>=1.17.0",\n]\n'],
  ["dependencies = ['six<1', 'a']\n", "dependencies = ['six>=1.17.0', 'a']\n"],
  ["\n[tool.ruff]\n", 'dependencies = ["six>=1.17.0"]\n\n[tool.ruff]\n'],
])("pyproject.toml with %j keeps its layout", async (before, expected) => {
  const header = '[project]\nname = "app"\n';
  expect(await declarePackage({ "pyproject.toml": header + before }, "six")).toEqual([
    "pyproject.toml",
    header + expected,
  ]);
});

test("a development package goes to a dependency group, or to its own requirements file", async () => {
  const [, text] = await declarePackage({ "pyproject.toml": '[project]\nname = "a"\n' }, "six", { isDev: true });
  expect(text).toContain('[dependency-groups]\ndev = ["six>=1.17.0"]');
  expect(await declarePackage({ "requirements.txt": "" }, "six", { isDev: true })).toContain("requirements-dev.txt");
});

test("a manifest that cannot be edited safely is rejected", async () => {
  const error = { code: "package_manifest_unsupported" };
  await expect(declarePackage({ "pyproject.toml": 'project = { name = "a" }\n' }, "six")).rejects.toMatchObject(error);
  await expect(declarePackage({ "requirements.txt": "a\n".repeat(6e5) }, "six")).rejects.toMatchObject(error);
});

test("a Maven dependency goes to the project's own list, and replaces only its own version", async () => {
  const dependency = (version: string): string =>
    `<dependency><groupId>g</groupId><artifactId>a</artifactId><version>${version}</version></dependency>`;
  const other = `<!-- <dependencies> --><dependencyManagement><dependencies>${dependency("1")}</dependencies></dependencyManagement>`;
  const declare = async (list: string): Promise<string | undefined> => {
    const pom = `<project>${other}${list}</project>`;
    const [, text] = await declarePackage({ "pom.xml": pom }, "g:a", { output: "Resolved g:a:2\n" });
    return text?.replace(/\n */g, "");
  };
  for (const list of ["", "<dependencies/>", `<dependencies>${dependency("0")}</dependencies>`])
    expect(await declare(list)).toBe(`<project>${other}<dependencies>${dependency("2")}</dependencies></project>`);
});

test.each([
  [
    "buildscript {\n  dependencies {\n  }\n}\n",
    'buildscript {\n  dependencies {\n  }\n}\n\ndependencies {\n    implementation("g:a:2")\n}\n',
  ],
  ["dependencies {\n\tapi 'g:b:1'\n}\n", "dependencies {\n\tapi 'g:b:1'\n\timplementation(\"g:a:2\")\n}\n"],
  ["dependencies {\n  api 'g:a:1'\n}\n", "dependencies {\n  api 'g:a:2'\n}\n"],
])("build.gradle with %j gets the dependency", async (before, expected) => {
  const [, text] = await declarePackage({ "build.gradle": before }, "g:a:2", { output: "Resolved g:a:2\n" });
  expect(text).toBe(expected);
});

test("an extra that is declared with a dotted key counts as a dependency", async () => {
  const pyproject = '[project]\nname = "shop"\noptional-dependencies.tests = [\n  "pytest>=9",\n]\n';
  const [project] = await createTestWorkspace({ "pyproject.toml": pyproject }).inspectPackages({});
  expect(project?.dependencies).toMatchObject([{ name: "pytest", installed: false }]);
});
