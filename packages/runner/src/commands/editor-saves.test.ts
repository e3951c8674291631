import { execSync } from "node:child_process";
import { createWatcher } from "@glassbox/system";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { trackEditorSaves } from "./editor-saves.ts";

test.runIf(process.platform === "linux").each([
  ["mv a a~; echo new > a; rm a~", ["src/a"]],
  ["echo new > a___jb_tmp___; mv a___jb_tmp___ a", ["src/a"]],
  ["touch .a.swp; echo new > a", ["src/a"]],
  ["echo new > .goutputstream-X1Y2Z3; touch b; mv .goutputstream-X1Y2Z3 a; touch b", ["src/a"]],
  ["sed -i s/old/new/ a", []],
  ["sed -i~ s/old/new/ a", []],
])("`%s` counts as an editor's save of %j", async (script, expectedPaths) => {
  using workspace = createTempDirectory();
  using tempDirectory = createTempDirectory();
  workspace.writeFiles({ "src/a": "old\n" });
  const watcher = createWatcher(workspace.root, tempDirectory.root);
  watcher.watch("src");
  using tracker = trackEditorSaves(workspace.root);
  execSync(script, { cwd: workspace.resolvePath("src") });
  await watcher.takeChanges();
  watcher.close();
  expect(tracker.listSavedPaths()).toEqual(expectedPaths);
});
