import { expect, test } from "vitest";
import { createAccessTable } from "./access-table.ts";

test("a subdirectory workspace hides its siblings, and keeps the directories that lead to it", () => {
  const { isHidden, isWritable } = createAccessTable("/copy", [
    { path: "/copy/.git", access: "read" },
    { path: "/copy/apps/web", access: "write" },
    { path: "/copy/apps/web/data", access: "hidden" },
  ]);
  const paths = [".git", "README.md", "apps", "apps/api", "apps/web", "apps/web/a.ts", "apps/web/data/a.csv"];
  expect(paths.filter(isHidden)).toEqual(["README.md", "apps/api", "apps/web/data/a.csv"]);
  expect(paths.filter(isWritable)).toEqual(["apps/web", "apps/web/a.ts"]);
});
