import { mkdirSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createHostDependencies, type HostDependencies } from "./host-dependencies.ts";

test("a filled placeholder stays one after a restart, and is filled only once", async () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "copy/tracked/node_modules/index.js": "" });
  for (const name of ["node_modules", "target"]) mkdirSync(directory.resolvePath(`copy/${name}`));
  const copiedPaths: string[] = [];
  async function copyInstall(path: string): Promise<void> {
    copiedPaths.push(path);
    directory.writeFiles({ [`copy/${path}/index.js`]: "" });
  }
  const openDependencies = (): HostDependencies =>
    createHostDependencies(
      { gitConfigDirectory: directory.resolvePath("settings") },
      { copyPath: directory.resolvePath("copy"), copyInstall },
    );
  await openDependencies().fillPlaceholders(["node_modules", "target"]);
  const { isPlaceholder, fillPlaceholders } = openDependencies();
  expect(["node_modules", "tracked/node_modules"].map(isPlaceholder)).toEqual([true, false]);
  await fillPlaceholders(["node_modules"]);
  expect(copiedPaths).toEqual(["node_modules"]);
});
