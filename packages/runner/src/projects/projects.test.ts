import type { RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { createTestDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";

const createManifest = (scripts: Record<string, string>): string => JSON.stringify({ scripts });

/** Returns each check as `kind directory: command`. */
async function listChecks(files: Record<string, string>, params?: Partial<RpcParams["findChecks"]>): Promise<string[]> {
  const { checks } = await createTestWorkspace(files).findChecks({ paths: [], overrides: {}, ...params });
  return checks.map(({ kind, folder, command }) => `${kind} ${folder}: ${command}`);
}

test("a monorepo member inherits the root's package manager, and the kinds of check that it lacks", async () => {
  const files = {
    "pnpm-lock.yaml": "",
    "package.json": createManifest({ lint: "x", test: "x" }),
    "apps/a/package.json": createManifest({ test: "x", typecheck: "x" }),
    "apps/b/package.json": createManifest({ build: "x" }),
  };
  expect(await listChecks(files, { paths: ["apps/a/src/deleted.ts"] })).toEqual([
    "types apps/a: pnpm run typecheck",
    "lint : pnpm run lint",
    "tests apps/a: pnpm run test",
  ]);
});

test("a project with its own lock file inherits nothing, and is found from its parent directory", async () => {
  const files = {
    "app/package-lock.json": "",
    "app/package.json": `\ufeff${createManifest({ test: 'echo "Error: no test specified"' })}`,
    "app/tsconfig.json": "{}",
    "app/node_modules/.bin/tsc": "",
  };
  const expected = ["types app: node_modules/.bin/tsc --noEmit --pretty false"];
  expect(await listChecks(files)).toEqual(expected);
  expect(await listChecks({ ...files, "package.json": createManifest({ test: "x" }) }, { cwd: "app" })).toEqual(
    expected,
  );
});

test("a Python project has the checks that it configures, and overrides replace or disable them", async () => {
  const files = { "pyproject.toml": "[tool.ruff]\n", "tests/unit/test_a.py": "", ".venv/bin/ruff": "" };
  expect(await listChecks(files)).toEqual([
    expect.stringMatching(/^lint : .venv\/bin\/ruff check/),
    expect.stringMatching(/^tests : .*pytest/),
  ]);
  const overrides = { "go.mod": { tests: "go test ./...", lint: "" } };
  expect(await listChecks({ ...files, "go.mod": "" }, { overrides })).toEqual([
    expect.stringMatching(/^types : go /),
    "tests : go test ./...",
    expect.stringMatching(/^build : go /),
  ]);
});

test.each([
  [{ "Cargo.toml": "[workspace]", "Cargo.lock": "", "a/Cargo.toml": "" }, /^tests : cargo test .*--workspace/],
  [{ "pom.xml": "<module>a</module>", mvnw: "", "a/pom.xml": "" }, /^tests : bash mvnw .* test$/],
  [{ "pom.xml": "", "a/pom.xml": "" }, /^tests a: mvn .* test$/],
  [{ "settings.gradle": "", "a/build.gradle": "" }, /^tests : gradle .* test$/],
  [{ "pom.xml": "", "build.gradle": "" }, /^tests : mvn .* test$/],
  [{ "go.work": "", "a/go.mod": "" }, /^tests a: go test/],
  [{ "a/pyproject.toml": "[tool.poetry]\n[tool.pytest]" }, /^tests a: poetry run python3 .*pytest/],
])("a change in %j is tested from the root of its build", async (files, expected) => {
  const checks = await listChecks(files, { paths: ["a/src/file"] });
  expect(checks.filter((check) => check.startsWith("tests"))).toEqual([expect.stringMatching(expected)]);
});

test.each([
  ["benches/a.rs", "use criterion;", "--all-targets"],
  ["benches/a.rs", "#![feature(test)]", "--bins --tests --examples"],
  ["crates/a/benches/a.rs", "//! Benchmarks\n#![feature(test)]", "--bins --tests --examples"],
])("if %s has %j, Cargo checks %s", async (path, source, targets) => {
  const workspace = createTestWorkspace({ "Cargo.toml": '[workspace]\nmembers = ["crates/*"]', [path]: source });
  const [types, lint] = (await workspace.findChecks({ paths: [], overrides: {} })).checks;
  expect([types?.command, lint?.command]).toEqual(Array(2).fill(expect.stringContaining(targets)));
});

test("without its nightly benchmarks, Cargo still checks a library", async () => {
  const workspace = createTestWorkspace({ "Cargo.toml": "", "src/lib.rs": "", "benches/a.rs": "#![feature(test)]" });
  const [types] = (await workspace.findChecks({ paths: [], overrides: {} })).checks;
  expect(types?.command).toContain("--lib --bins --tests --examples");
});

test("a Maven build with ModiTect overwrites the JAR files of an earlier build", async () => {
  const plugin = "<plugin><artifactId>moditect-maven-plugin</artifactId></plugin>";
  const checks = await listChecks({ "pom.xml": `<project><build><plugins>${plugin}</plugins></build></project>` });
  expect(checks.at(-1)).toMatch(/^build .* -DoverwriteExistingFiles$/);
});

test("rustfmt gets the edition that a crate inherits", async () => {
  const files = {
    "Cargo.toml": '[workspace.package]\nedition = "2021"',
    "a/Cargo.toml": "edition.workspace = true",
    "a/b.rs": "",
  };
  expect(await createTestWorkspace(files).findFixers({ paths: ["a/b.rs"] })).toEqual([
    { directory: "a", argv: ["rustfmt-files", "--edition=2021", "./b.rs"] },
  ]);
});

test("only a fixer that is configured and installed runs, and only on UTF-8 files in its project", async () => {
  const workspace = createTestWorkspace({
    "web/.prettierrc": "{}",
    "web/node_modules/.bin/prettier": "",
    "web/node_modules/.bin/eslint": "",
    "web/biome.json": "{}",
    "web/-a.ts": "a",
    "web/gbk.ts": Buffer.from("2f2f20d6d0cec4d7a2cacdb2e2cad4", "hex"),
    "b.ts": "b",
  });
  expect(await workspace.findFixers({ paths: ["web/-a.ts", "web/gbk.ts", "b.ts", "deleted.ts"] })).toEqual([
    { directory: "web", argv: ["node_modules/.bin/prettier", "--write", "--ignore-unknown", "./-a.ts"] },
  ]);
});

async function runScaffold(workspace: TestWorkspace): Promise<RpcResult<"commitScaffold">> {
  const from = await workspace.beginScaffold({ path: "." });
  const paths = ["index.html", "README.md", ".gitignore", ".git/config"];
  createTestDirectory(from).writeFiles(Object.fromEntries(paths.map((path) => [path, "generated"])));
  return workspace.commitScaffold({ from, path: "." });
}

test("a scaffold keeps an existing README, appends to .gitignore, and omits .git", async () => {
  const workspace = createTestWorkspace({ "README.md": "existing", ".gitignore": "*.log" });
  expect((await runScaffold(workspace)).files.map(({ path }) => path)).toEqual(["index.html"]);
  expect(["README.md", ".gitignore"].map(workspace.readText)).toEqual(["existing", "*.log\ngenerated"]);
  expect(workspace.exists(".git")).toBe(false);
});

test("a scaffold that would replace any other file creates nothing", async () => {
  const workspace = createTestWorkspace({ "index.html": "existing" });
  await expect(runScaffold(workspace)).rejects.toThrow(/would replace index.html/);
  expect([workspace.readText("index.html"), workspace.exists("README.md")]).toEqual(["existing", false]);
});
