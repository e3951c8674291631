import { expect, test } from "vitest";
import type { WriteCheck } from "../mirror/replica.ts";
import { createWriteTracker } from "./install-changes.ts";

const FILE = { kind: "file", mode: 0o644, size: 0, mtimeMs: 0, hashes: [] as string[] } as const;
const CHANGES: Parameters<WriteCheck>[] = [
  ["app/package-lock.json", undefined, FILE],
  ["uv.lock", FILE, FILE],
  ["generated.ts", undefined, FILE],
  ["node_modules", undefined, { kind: "dependencies" }],
];

const selectPaths = (check: WriteCheck): string[] => CHANGES.filter((change) => check(...change)).map(([path]) => path);

test.each([
  ["lockFiles", ["app/package-lock.json", "uv.lock"]],
  ["all", ["app/package-lock.json", "uv.lock", "generated.ts"]],
] as const)("the scope %s selects nothing once another write overlaps the install", (scope, expected) => {
  const { beginWrite, selectInstallChanges } = createWriteTracker();
  beginWrite()[Symbol.dispose]();
  const check = selectInstallChanges(scope);
  using _install = beginWrite();
  expect(selectPaths(check)).toEqual(expected);
  beginWrite()[Symbol.dispose]();
  expect(selectPaths(check)).toEqual([]);
});

test("a lock file that a terminal's command may have changed is not selected", () => {
  const { beginWrite, recordTerminalInput, selectInstallChanges } = createWriteTracker();
  recordTerminalInput();
  const check = selectInstallChanges("lockFiles");
  using _install = beginWrite();
  expect(selectPaths(check)).toEqual([]);
});
