import { globSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";

/** Lists each test that passed only on its retry, as Playwright does. The default reporter does not. */
const flakyTestReporter: Reporter = {
  onTestCaseResult(testCase): void {
    if (testCase.diagnostic()?.flaky) console.warn(`Flaky: ${testCase.module.relativeModuleId} > ${testCase.fullName}`);
  },
};

// Tests start workers and child processes from their TypeScript source, which Node would otherwise compile every time.
process.env.NODE_COMPILE_CACHE ??= `${import.meta.dirname}/node_modules/.cache/vitest`;

const TEST_FILES = globSync("{apps/*/src,packages/*/src,scripts}/**/*.test.ts", { cwd: import.meta.dirname });

const readSource = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8");

/** Files share a process only with those of their own project, and never in the project "isolated". */
function selectProject(path: string): "isolated" | "agent-app" | "shared" {
  // The page's modules hold global state.
  if (path.startsWith("apps/web/") || readSource(path).includes("vi.mock(")) return "isolated";
  // This fixture replaces a module, in the same way for every file.
  return readSource(path).includes("agent-app.fixture") ? "agent-app" : "shared";
}

export default defineConfig({
  test: {
    // Importing the modules again for each file would take a third of the time.
    projects: Object.entries(Object.groupBy(TEST_FILES, selectProject)).map(([name, include]) => ({
      extends: true,
      test: { name, include, isolate: name === "isolated" },
    })),
    testTimeout: 60_000,
    maxWorkers: "100%",
    retry: process.env.CI ? 1 : 0,
    reporters: ["default", flakyTestReporter],
  },
});
