import { existsSync, symlinkSync } from "node:fs";
import { createTempDirectory, createTestDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createEntry, deleteEntry, renameEntry } from "./editor-entries.ts";

test.for([
  ["empty.txt", "move_destination_taken"],
  ["src", "move_destination_taken"],
  ["../outside.txt", "path_outside_workspace"],
  [".git/config", "path_in_git_directory"],
  [".", "path_is_workspace_root"],
] as const)("createEntry and renameEntry refuse the destination %s", ([path, code]) => {
  using directory = createTempDirectory();
  const { root, writeFiles, readText } = createTestDirectory(directory.resolvePath("project"));
  writeFiles({ "a.txt": "a", "empty.txt": "", "src/b.txt": "b" });
  expect(() => createEntry(root, { path })).toThrow(expect.objectContaining({ code }));
  expect(() => renameEntry(root, { from: "a.txt", to: path })).toThrow(expect.objectContaining({ code }));
  expect(readText("a.txt")).toBe("a");
});

test("renameEntry changes the case of a name, and creates missing parent directories", () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "readme.md": "a" });
  renameEntry(directory.root, { from: "readme.md", to: "README.md" });
  renameEntry(directory.root, { from: "README.md", to: "docs/en/README.md" });
  expect(directory.readText("docs/en/README.md")).toBe("a");
});

test("deleteEntry deletes a symbolic link, and not its target", () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "src/a.txt": "a" });
  symlinkSync("src", directory.resolvePath("link"));
  deleteEntry(directory.root, { path: "link" }, {});
  expect([existsSync(directory.resolvePath("link")), directory.readText("src/a.txt")]).toEqual([false, "a"]);
});
