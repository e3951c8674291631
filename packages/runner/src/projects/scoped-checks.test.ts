import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

const SOURCES = { "src/a b.ts": "", "a.test.js": "", "vite.config.ts": "", "data.json": "" };
const PROGRAMS = Object.fromEntries(["vitest", "jest", "eslint"].map((name) => [`node_modules/.bin/${name}`, ""]));

test.each([
  [{ test: "vitest run" }, "src/a b.ts", "node_modules/.bin/vitest related --run './src/a b.ts'"],
  [{ test: "jest" }, "a.test.js", "node_modules/.bin/jest --findRelatedTests ./a.test.js"],
  [{ test: "node --test" }, "a.test.js", "node --test ./a.test.js"],
  [{ lint: "eslint ." }, "a.test.js", "node_modules/.bin/eslint ./a.test.js"],
  [{ test: "node --test" }, "src/a b.ts", undefined],
  [{ test: "vitest run" }, "vite.config.ts", undefined],
  [{ test: "vitest run" }, "data.json", undefined],
  [{ test: "vitest run" }, "deleted.ts", undefined],
  [{ test: "TZ=UTC vitest run" }, "a.test.js", undefined],
  [{ test: "vitest run", pretest: "generate" }, "a.test.js", undefined],
])("the scripts %j for %s are scoped to %s", async (scripts, path, expected) => {
  const workspace = createTestWorkspace({ ...SOURCES, ...PROGRAMS, "package.json": JSON.stringify({ scripts }) });
  const { checks } = await workspace.findChecks({ paths: [path], overrides: {} });
  expect(checks.map(({ scopedCommand }) => scopedCommand)).toEqual([expected]);
});

test("Ruff and pytest are scoped to a test file", async () => {
  const workspace = createTestWorkspace({ "ruff.toml": "", "tests/test_a.py": "" });
  const { checks } = await workspace.findChecks({ paths: ["tests/test_a.py"], overrides: {} });
  expect(checks.map(({ scopedCommand }) => scopedCommand)).toEqual([
    "ruff check --no-fix --no-cache --output-format=concise --force-exclude ./tests/test_a.py",
    undefined,
  ]);
  const configured = createTestWorkspace({ "pytest.ini": "", "tests/test_a.py": "" });
  expect((await configured.findChecks({ paths: ["tests/test_a.py"], overrides: {} })).checks).toMatchObject([
    { scopedCommand: expect.stringMatching(/-m pytest .* \.\/tests\/test_a.py$/) },
  ]);
});

test.each([
  ["<project/>", "src/test/java/CartTest.java", "maven-test mvn -B -q test ./src/test/java/CartTest.java"],
  ["<project/>", "src/test/java/Fixtures.java", undefined],
  ["<project><modules><module>a</module></modules></project>", "a/src/test/java/CartTest.java", undefined],
])("the tests of %s for %s are scoped to %s", async (pom, path, expected) => {
  const { checks } = await createTestWorkspace({ "pom.xml": pom, [path]: "" }).findChecks({
    paths: [path],
    overrides: {},
  });
  expect(checks.filter(({ kind }) => kind === "tests").map(({ scopedCommand }) => scopedCommand)).toEqual([expected]);
});

test("every changed or nested project is checked, and a missing directory is named", async () => {
  const manifest = JSON.stringify({ scripts: { test: "x" }, dependencies: { zod: "4" } });
  const directories = [..."abcdef"];
  const { findChecks } = createTestWorkspace(
    Object.fromEntries(directories.map((name) => [`${name}/package.json`, manifest])),
  );
  const result = await findChecks({ paths: directories.map((name) => `${name}/index.js`), overrides: {} });
  expect(result.checks.map(({ folder }) => folder)).toEqual(directories);
  expect(result.uninstalledDirectories).toContain("a");
  expect((await findChecks({ paths: [], overrides: {} })).checks.map(({ folder }) => folder)).toEqual(directories);
  await expect(findChecks({ cwd: "server", paths: [], overrides: {} })).rejects.toThrow(
    "the directory `server` does not exist",
  );
});

test("explicit paths can be relative to cwd or name a project, and must exist", async () => {
  const { findChecks } = createTestWorkspace({ "api/ruff.toml": "", "api/pyproject.toml": "", "api/a.py": "" });
  const params = { hasExplicitPaths: true, overrides: {} };
  for (const path of ["a.py", "api/a.py"])
    expect((await findChecks({ ...params, cwd: "api", paths: [path] })).checks).toMatchObject([
      { scopedCommand: expect.stringMatching(/ \.\/a\.py$/) },
    ]);
  expect((await findChecks({ ...params, paths: ["api"] })).checks).toMatchObject([{ folder: "api" }]);
  await expect(findChecks({ ...params, paths: ["b.py"] })).rejects.toThrow("b.py does not exist");
});
