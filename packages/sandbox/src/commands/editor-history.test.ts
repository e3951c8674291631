import { utimesSync } from "node:fs";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createEditorHistoryCheck } from "./editor-history.ts";

test("a save is found by its history directory's name or entries.json, unless it predates the command", () => {
  using home = createTempDirectory();
  home.writeFiles({
    ".config/Code/User/History/7eaecdd0/AbCd.md": "",
    ".vscode-server/data/User/History/1/entries.json": '{"resource":"vscode-remote://wsl%2Bdebian/app/a%20b.ts"}',
    ".config/Cursor/User/History/2/entries.json": '{"resource":"file:///app/old.ts"}',
  });
  utimesSync(home.resolvePath(".config/Cursor/User/History/2"), 1, 1);
  const paths = ["/app/my notes (1).md", "/app/a b.ts", "/app/old.ts", "/app/other.ts"];
  expect(paths.filter(createEditorHistoryCheck(home.root, 5000))).toEqual(paths.slice(0, 2));
});
