import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readSourceText } from "../projects/lookup.ts";
import { createTestWorkspace } from "../workspace.fixture.ts";

vi.mock("../projects/lookup.ts", { spy: true });

const FILE_COUNT = 20;

test("a type check does not read each changed file once for every other", { timeout: 60_000 }, async () => {
  const files = { "node_modules/.keep": "", "tsconfig.json": '{ "compilerOptions": { "lib": ["es5"], "types": [] } }' };
  const workspace = createTestWorkspace(files, { isSandboxed: true });
  const packagePath = realpathSync(join(import.meta.dirname, "../../../../node_modules/typescript"));
  symlinkSync(packagePath, workspace.resolvePath("node_modules/typescript"));
  await workspace.setLanguageServerEnvironment({ env: { HOME: workspace.userHome.root } });
  const authorId = "author";
  const content = "export const price: string = 1;\n";
  for (let index = 0; index < FILE_COUNT; index++)
    await workspace.writeFile({ path: `file${index}.ts`, content, authorId, readState: {} });
  const { problems } = await workspace.getDiagnostics({ authorId, includeTypes: true, waitMs: 50_000 });
  expect(problems).toHaveLength(FILE_COUNT);
  const readCount = vi.mocked(readSourceText).mock.calls.filter(([, path]) => path === "file0.ts").length;
  expect(readCount).toBeGreaterThan(0);
  expect(readCount).toBeLessThan(FILE_COUNT / 2);
});
