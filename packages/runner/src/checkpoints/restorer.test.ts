import { HIDDEN_BY_SANDBOX, type RunnerConfig } from "@glassbox/runner-protocol";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { setIgnoreRules } from "../paths/ignored.ts";
import { createRestorer } from "./restorer.ts";

test("a restore reports the hidden paths, which are absent in a pod, and restores the others", async () => {
  using workspace = createTempDirectory();
  const { root } = workspace;
  workspace.writeFiles({ "visible.txt": "" });
  const hiddenPaths = [`${root}/a.txt`, `${root}/data`];
  setIgnoreRules({ root, isSandboxed: true } as RunnerConfig, { files: [], hiddenPaths });
  const operations = ["a.txt", "data/b.txt", "visible.txt"].map((path) => ({ path, entry: null }));

  expect(await createRestorer(root)({ operations, isFirstBatch: true })).toEqual([
    ["a.txt", HIDDEN_BY_SANDBOX],
    ["data/b.txt", HIDDEN_BY_SANDBOX],
  ]);
  expect(workspace.exists("visible.txt")).toBe(false);
});
