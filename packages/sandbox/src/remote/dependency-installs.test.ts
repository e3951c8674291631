import type { RunnerApi } from "@glassbox/runner-protocol";
import { expect, test, vi } from "vitest";
import { createDependencyInstalls } from "./dependency-installs.ts";

function createFixture(paths: string[]) {
  const missing = { machineName: "first", paths };
  const installedDirectories = new Set<string>();
  const inspectPackages = async ({ cwd }: { cwd: string }) => [
    { dependencies: [{ installed: installedDirectories.has(cwd) }] },
  ];
  const installs = createDependencyInstalls(
    async () => missing,
    inspectPackages as unknown as RunnerApi["inspectPackages"],
  );
  return { ...installs, missing, installedDirectories };
}

test("each machine installs a directory once, outermost first, unless an outer install has covered it", async () => {
  const { installMissing, missing, installedDirectories } = createFixture([
    "tools/lint/node_modules",
    "app/node_modules",
    "node_modules",
  ]);
  const install = vi.fn(async (_directory: string) => installedDirectories.add("app"));
  await installMissing(install);
  await installMissing(install);
  missing.machineName = "second";
  await installMissing(install);
  expect(install.mock.calls.map(([directory]) => directory)).toEqual(["", "tools/lint", "", "tools/lint"]);
});

test("a source file needs only the dependencies that it can import", async () => {
  const { installMissing, listUninstalled } = createFixture(["node_modules", "api/.venv", "web/node_modules"]);
  const sourcePaths = ["a.py", "api/a.py", "api/a.go", "web/a.tsx", "website/a.js"];
  expect(await Array.fromAsync(sourcePaths, (path) => listUninstalled({ sourcePath: path }))).toEqual([
    [],
    ["api"],
    [],
    ["", "web"],
    [""],
  ]);
  const install = vi.fn(async () => {});
  await installMissing(install, undefined, { sourcePath: "api/a.py" });
  expect(install.mock.calls).toEqual([["api", "full"]]);
});

test("a scriptless install runs once, and the next caller that may run scripts rebuilds it", async () => {
  const { installMissing, installedDirectories, missing } = createFixture(["node_modules"]);
  const install = vi.fn(async (directory: string) => {
    installedDirectories.add(directory);
    missing.paths = [];
  });
  for (const isScriptless of [true, true, false, true, false])
    await installMissing(install, undefined, { isScriptless });
  expect(install.mock.calls).toEqual([
    ["", "scriptless"],
    ["", "rebuild"],
  ]);
});

test("after scriptless installs that created nothing, the root's full install covers its packages", async () => {
  const { installMissing, installedDirectories } = createFixture(["node_modules", "app/node_modules"]);
  await installMissing(async () => {}, undefined, { isScriptless: true });
  const install = vi.fn(async () => installedDirectories.add("app"));
  await installMissing(install);
  expect(install.mock.calls).toEqual([["", "full"]]);
});

test("a caller waits for a running install, and repeats it if that is aborted", async () => {
  const { installMissing, listUninstalled, missing } = createFixture(["node_modules"]);
  const [started, finished] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const controller = new AbortController();
  const firstCall = installMissing(() => {
    missing.paths = [];
    started.resolve();
    return finished.promise;
  }, controller.signal);
  await started.promise;
  const install = vi.fn(async () => {});
  await expect(installMissing(install, AbortSignal.abort())).rejects.toThrow();
  const secondCall = installMissing(install);
  expect([await listUninstalled(), install.mock.calls]).toEqual([[""], []]);
  controller.abort();
  finished.resolve();
  await Promise.all([firstCall, secondCall]);
  expect([await listUninstalled(), install.mock.calls]).toEqual([[], [["", "full"]]]);
});

test("after recheckInstalls, a directory is installed again only if it lacks a declared package", async () => {
  const { installMissing, recheckInstalls, installedDirectories } = createFixture(["node_modules", "app/node_modules"]);
  const install = vi.fn(async (directory: string) => installedDirectories.add(directory));
  await installMissing(install);
  installedDirectories.delete("app");
  recheckInstalls();
  await installMissing(install);
  expect(install.mock.calls.map(([directory]) => directory)).toEqual(["", "app", "app"]);
});
