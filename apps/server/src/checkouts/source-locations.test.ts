import type { FileOperations } from "@glassbox/runner-protocol";
import { expect, test } from "vitest";
import { resolveSource } from "./source-locations.ts";

const [ADMIN_PATH, WEB_PATH] = ["admin/src/App.svelte", "web/src/App.svelte"];

/** Every line of a file is the file's own path. */
const files: Pick<FileOperations, "listFiles" | "readFile"> = {
  listFiles: async () => ({ paths: [ADMIN_PATH, WEB_PATH, "docs/App.svelte"], total: 3, omittedCounts: [] }),
  readFile: async ({ path }) => ({
    kind: "page",
    path,
    encoding: "utf-8",
    firstLine: 1,
    lines: [path],
    truncatedLines: [],
    more: false,
  }),
};

test.each([
  ["an absolute path", "/project/web/src/App.svelte", undefined, [WEB_PATH]],
  ["a path below a server's root by its line", "src/App.svelte", ADMIN_PATH, [ADMIN_PATH]],
  ["an ambiguous path to every match", "src/App.svelte", "other text", [ADMIN_PATH, WEB_PATH]],
  ["a path outside the checkout to no file", "/elsewhere/notes.txt", undefined, []],
])("resolveSource maps %s", async (_, path, lineText, expectedPaths) => {
  expect(await resolveSource(files, { path, line: 1, lineText })).toEqual({ paths: expectedPaths, line: 1 });
});
