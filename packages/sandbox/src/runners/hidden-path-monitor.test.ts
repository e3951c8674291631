import { createTempFileName } from "@glassbox/system";
import { createTempDirectory, createTestDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { createIgnoreRules } from "../ignore-rules.ts";
import type { Mount } from "../policies/mounts.ts";
import { createHiddenPathMonitor } from "./hidden-path-monitor.ts";

async function createFixture(files: Record<string, string>) {
  const directory = createTempDirectory();
  const workspace = createTestDirectory(directory.resolvePath("project"));
  workspace.writeFiles(files);
  const { root } = workspace;
  const ignoreRules = createIgnoreRules({ root, forbiddenRoots: [] });
  ignoreRules.resetFiles([]);
  const applyRules = vi.fn(async () => {});
  const selectCommandPaths = vi.fn(async (_paths: string[]): Promise<string[]> => []);
  const monitor = createHiddenPathMonitor({ root, tempDirectory: directory.root }, ignoreRules, {
    applyRules,
    selectCommandPaths,
  });
  const exit = Promise.withResolvers<void>();
  onTestFinished(async () => {
    exit.resolve();
    await monitor.updateMounts();
    directory.remove();
  });

  function addRunner(): Set<string> {
    const hiddenPaths = new Set<string>();
    async function ensureMounts(mounts: Mount[]): Promise<boolean> {
      for (const { path } of mounts) hiddenPaths.add(path.slice(root.length + 1));
      return true;
    }
    monitor.addRunner({ ensureMounts, exited: exit.promise }, true);
    return hiddenPaths;
  }

  const hiddenPaths = addRunner();
  await monitor.updateMounts();
  return { workspace, ignoreRules, monitor, applyRules, selectCommandPaths, addRunner, hiddenPaths };
}

test.runIf(process.platform === "linux")("each runner gets a mount for each new outermost match", async () => {
  const { workspace, monitor, addRunner, hiddenPaths } = await createFixture({ ".glassboxignore": "*.csv\nprivate/" });
  workspace.writeFiles({
    "dist/新/a.csv": "",
    "private/b.csv": "",
    "node_modules/one/c.csv": "",
    "nested/.git/d.csv": "",
    "nested/.glassboxignore": "e.txt",
    "nested/e.txt": "",
    "e.txt": "",
  });
  const expected = new Set(["dist/新/a.csv", "private", "nested/e.txt"]);
  await expect.poll(() => hiddenPaths).toEqual(expected);
  const laterPaths = addRunner();
  await monitor.updateMounts();
  expect(laterPaths).toEqual(expected);
});

test.runIf(process.platform === "linux")("the first ignore file of a workspace applies at once", async () => {
  const { workspace, applyRules, hiddenPaths } = await createFixture({ "data/a.csv": "" });
  expect(applyRules).not.toHaveBeenCalled();
  workspace.writeFiles({ ".glassboxignore": "*.csv" });
  await expect.poll(() => [...hiddenPaths]).toEqual(["data/a.csv"]);
  expect(applyRules).toHaveBeenCalled();
});

test.runIf(process.platform === "linux")(
  "a command's new path is hidden once it ends, and a replaced one at once",
  async () => {
    const { workspace, selectCommandPaths, hiddenPaths } = await createFixture({
      ".glassboxignore": "*.csv",
      "a.csv": "",
    });
    hiddenPaths.clear();
    selectCommandPaths.mockImplementation(async (paths) => paths);
    workspace.writeFiles({ "b.csv": "", "a.csv": "replaced" });
    await expect.poll(() => [...hiddenPaths]).toEqual(["a.csv"]);
    selectCommandPaths.mockResolvedValue([]);
    await expect.poll(() => [...hiddenPaths]).toEqual(["a.csv", "b.csv"]);
  },
);

test.runIf(process.platform === "linux")("no rule hides a staging directory of the runner, or its files", async () => {
  const { workspace, ignoreRules, hiddenPaths } = await createFixture({ ".glassboxignore": "*.tmp\n*.json" });
  workspace.writeFiles({ [`${createTempFileName()}/rollback.json`]: "", "a.tmp": "" });
  await expect.poll(() => [...hiddenPaths]).toEqual(["a.tmp"]);
  expect((await ignoreRules.findHiddenPaths([])).paths).toEqual([workspace.resolvePath("a.tmp")]);
});
