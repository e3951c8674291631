import { createCommandResult, mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createTestWorkspace, type TestWorkspace } from "../../../runner/src/workspace.fixture.ts";
import { createTestChat } from "../testing/test-chat.fixture.ts";

interface AddResult {
  text: string | undefined;
  titles: string[];
  project: TestWorkspace;
}

/** Calls the tool on real files. Its commands do not run, and end with `exitCode`. */
async function addDependencies(files: Record<string, string>, input: object, exitCode = 0): Promise<AddResult> {
  const { model, workspace, runTurn } = await createTestChat();
  const project = createTestWorkspace(files);
  const titles: string[] = [];
  workspace.client.inspectPackages = project.inspectPackages;
  workspace.client.declarePackages = project.declarePackages;
  workspace.client.executeCommand = async ({ title }) => {
    titles.push(title);
    return createCommandResult({ exitCode });
  };
  model.enqueueResponses(mockToolCall("add_dependencies", { ...input }));
  await runTurn();
  return { text: model.getToolResults()[0], titles, project };
}

test.each([
  ["go.mod", "example.com/a/v2@v2.0.1", "go get example.com/a/v2@v2.0.1"],
  ["Cargo.toml", "serde@1", "cargo add serde@1"],
])("a project with %s adds %s", async (manifest, specifier, expected) => {
  expect((await addDependencies({ [manifest]: "" }, { packages: [specifier] })).titles).toEqual([expected]);
});

test.each(["go.mod", "Cargo.toml", "pom.xml", "build.gradle", "requirements.txt"])(
  "a project with %s rejects a flag, a path and shell syntax",
  async (manifest) => {
    for (const specifier of ["--git=a", "../a", "a.b/c; touch d", 'a:b:1")']) {
      const { text, titles } = await addDependencies({ [manifest]: "" }, { packages: [specifier] });
      expect([text, titles]).toEqual([expect.stringContaining("is not a package's name"), []]);
    }
  },
);

test("requirements.txt changes only if pip succeeds", async () => {
  const results = await Array.fromAsync([1, 0], (exitCode) =>
    addDependencies({ "requirements.txt": "" }, { packages: ["six==1"] }, exitCode),
  );
  expect(results.map(({ project }) => project.readText("requirements.txt"))).toEqual(["", "six==1\n"]);
});

test("in a directory with several projects, a package goes only to one that its form or cwd selects", async () => {
  const files = { "package.json": "{}", "pyproject.toml": "[tool.uv]", "go.mod": "" };
  expect((await addDependencies(files, { packages: ["a"] })).text).toContain("package.json or pyproject.toml");
  expect((await addDependencies(files, { packages: ["a"], cwd: "pyproject.toml" })).titles).toEqual(["uv add a"]);
  expect((await addDependencies(files, { packages: ["a.io/b"] })).titles).toEqual(["go get a.io/b"]);
  expect((await addDependencies(files, {})).titles).toEqual(["npm install", "uv sync", "go mod download"]);
});

test("a project with both Java builds is installed with Maven, unless cwd names Gradle's manifest", async () => {
  const files = { "pom.xml": "", "build.gradle": "" };
  expect((await addDependencies(files, {})).titles).toEqual(["mvn -B -q dependency:resolve"]);
  expect((await addDependencies(files, { cwd: "build.gradle" })).titles).toEqual(["gradle-resolve gradle --"]);
});

test("a Go module that has requirements and no go.sum gets its checksums", async () => {
  const files = { "go.mod": "require example.com/a v1.0.0" };
  expect((await addDependencies(files, {})).titles).toEqual(["go mod download all"]);
});

test.each([
  ["auto", "package.json", ["npm install --no-save: lockFiles", "true: undefined", "npm install: undefined"]],
  ["plan", "package.json", ["npm install --no-save --ignore-scripts --allow-git=none: all", "true: undefined"]],
  ["plan", "Cargo.toml", ["true: undefined"]],
] as const)(
  "in %s mode with %s, a pod's install has its changes reverted, and runs scripts only if the mode allows",
  async (mode, manifest, expected) => {
    const { model, workspace, runTurn } = await createTestChat();
    const specs: string[] = [];
    workspace.client.isRemote = true;
    workspace.client.inspectPackages = createTestWorkspace({ [manifest]: "{}" }).inspectPackages;
    workspace.client.remoteDependencies = {
      listUninstalled: async () => [],
      installMissing: async (install, _signal, scope) =>
        void (specs.length || (await install("", scope?.isScriptless ? "scriptless" : "full"))),
    };
    workspace.client.executeCommand = async ({ title, revertedChanges }) => {
      specs.push(`${title}: ${revertedChanges}`);
      return createCommandResult();
    };
    model.enqueueResponses(mockCommand("true"), mockToolCall("add_dependencies", {}));
    await runTurn({ mode });
    expect(specs).toEqual(expected);
  },
);
