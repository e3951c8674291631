import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { listCandidates } from "./relocation.ts";

const toEmptyFiles = (paths: string[]): Record<string, string> => Object.fromEntries(paths.map((path) => [path, ""]));

test("listCandidates lists links, scripts and installer files, and no other file", async () => {
  using directory = createTempDirectory();
  const expectedFiles = [
    ...[".bin/tool", "包/node_modules/.bin/tool.js", "bin/activate", ".modules.yaml", ".pnpm-workspace-state-v1.json"],
    ...["pyvenv.cfg", "lib/项目.pth", "lib/a.egg-link", "lib/__editable___a_finder.py", "lib/a/direct_url.json"],
  ];
  directory.writeFiles(toEmptyFiles([...expectedFiles, "a/package.json", "a/index.js", "a/bin/tool", "lib/a.py"]));
  symlinkSync("..", directory.resolvePath("a/.bin"));

  const paths = (await listCandidates(directory.root)).map((path) => relative(directory.root, path));

  expect(paths.sort()).toEqual([...expectedFiles, ".bin", "包/node_modules/.bin", "a/.bin"].sort());
});

test("listCandidates applies sampledTest only to directories and to the files in fileNames", async () => {
  using directory = createTempDirectory();
  directory.writeFiles(toEmptyFiles(["a/README.md", "a/other.md", "b/README.md"]));

  const paths = await listCandidates(directory.root, {
    fileNames: ["README.md"],
    test: ["-path", `${directory.root}/a*`],
  });

  expect(paths.map((path) => relative(directory.root, path)).sort()).toEqual(["a", "a/README.md"]);
});
