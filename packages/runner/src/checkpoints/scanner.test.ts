import { rmSync } from "node:fs";
import type { ScanParams } from "@glassbox/runner-protocol";
import { createTempDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { createTestWorkspace, takeCheckpoint } from "../workspace.fixture.ts";
import { createScanner } from "./scanner.ts";

const SCAN_PARAMS: ScanParams = {
  sessionId: "test",
  full: false,
  refreshExclusions: false,
  inspectCommands: false,
  remainingBytes: { smallFiles: 1e9, largeFiles: 1e9 },
};
/** Larger than one page, so that its scan is unfinished after the first. */
const LARGE_CONTENT = "x".repeat(6e6);

test.runIf(process.platform === "linux")(
  "a path counts as unscanned until the scan that took it has finished",
  async () => {
    using directory = createTempDirectory();
    directory.writeFiles({ "project/first.txt": LARGE_CONTENT });
    const scanner = createScanner(directory.resolvePath("project"), directory.root);
    onTestFinished(scanner.close);
    async function finishScan(): Promise<void> {
      while ((await scanner.scan(SCAN_PARAMS))?.more);
    }

    expect(await scanner.scan({ ...SCAN_PARAMS, knownEntries: [] })).toMatchObject({ more: true });
    expect([await scanner.listUnscannedPaths(), scanner.hasFewerPaths(2)]).toEqual([undefined, false]);
    await finishScan();
    expect([await scanner.listUnscannedPaths(), scanner.hasFewerPaths(2)]).toEqual([[], true]);

    directory.writeFiles({ "project/second.txt": LARGE_CONTENT });
    expect(await scanner.scan(SCAN_PARAMS)).toMatchObject({ more: true });
    directory.writeFiles({ "project/third.txt": "" });
    expect((await scanner.listUnscannedPaths())?.sort()).toEqual(["second.txt", "third.txt"]);
    await finishScan();
    expect([await scanner.listUnscannedPaths(), scanner.hasFewerPaths(2)]).toEqual([["third.txt"], false]);
  },
);

test("the file list omits a file that was deleted before the running scan reached its new directory", async () => {
  const workspace = createTestWorkspace({ "README.md": "" });
  const listPaths = async (): Promise<string[]> => (await workspace.listFiles({ limit: 10 })).paths;
  await takeCheckpoint(workspace, []);
  const paths = ["new/a/large.txt", "new/b/large.txt"];
  for (const path of paths) workspace.writeFiles({ [path]: LARGE_CONTENT });
  expect(await workspace.scanFiles(SCAN_PARAMS)).toMatchObject({ more: true });
  expect(await listPaths()).toEqual(["README.md", ...paths]);

  for (const path of paths) rmSync(workspace.resolvePath(path));
  while ((await workspace.scanFiles(SCAN_PARAMS))?.more);
  expect(await listPaths()).toEqual(["README.md"]);
});
