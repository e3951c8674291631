import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test, vi } from "vitest";
import { copyGrammars } from "../code/grammars.fixture.ts";
import { createTestWorkspace } from "../workspace.fixture.ts";

const isInstalled = (program: string): boolean => spawnSync("bash", ["-c", `command -v ${program}`]).status === 0;

async function findProblemLines(path: string, content: string): Promise<number[]> {
  const workspace = createTestWorkspace();
  copyGrammars(workspace.parentDirectory.root);
  await workspace.writeFile({ path, content, readState: {}, authorId: "author" });
  const { problems } = await workspace.getDiagnostics({ authorId: "author", includeTypes: false, waitMs: 0 });
  return problems.map(({ line }) => line);
}

test.each([
  ["a.go", "package a\nfunc f() { x := := 1 }\n"],
  ["a.rs", "fn f() {\n  let x = ;\n}\n"],
  ["A.java", "class A {\n  int f() { return 1 }\n}\n"],
])("a syntax error in %s is found with and without its toolchain", async (path, content) => {
  expect(await findProblemLines(path, content)).toEqual([2]);
  const programs = createTestWorkspace();
  programs.writeFiles({ "functions.sh": "gofmt() { return 127; }; javac() { return 127; }" });
  vi.stubEnv("BASH_ENV", programs.resolvePath("functions.sh"));
  vi.stubEnv("RUSTUP_HOME", programs.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await findProblemLines(path, content)).toEqual([2]);
});

test.runIf(isInstalled("gofmt"))("gofmt overrules the grammar", async () => {
  expect(await findProblemLines("a.go", "package a\nx := 1\n")).toEqual([2]);
  expect(await findProblemLines("a.go", "package a\nvar x = new(1 + 2)\n")).toEqual([]);
});
