import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { createTestCheckout } from "./checkout.fixture.ts";

test("a move is one change, even with edits and further moves, and reverting it restores the old name", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runShell, runTool } = checkout;
  workspace.writeFiles({ a: "one\ntwo\n", copied: "copy\n", patched: "p\n", deleted: "d\n", empty: "" });
  await checkout.runCommand(() =>
    runShell("mv a b; cp copied copy; rm deleted; touch other-empty; rm empty; echo c > created"),
  );
  await runTool((api) => api.editFile({ path: "b", oldText: "two", newText: "three" }));
  await checkout.runCommand(() => runShell("mv b c; rm copied"));
  const patch = "*** Begin Patch\n*** Update File: patched\n*** Move to: renamed\n@@\n-p\n+q\n*** End Patch";
  await runTool((api) => api.applyPatch({ patch, readState: {} }));
  const unchanged = [
    "created created +1 -0",
    "deleted deleted +0 -1",
    "deleted empty +0 -0",
    "created other-empty +0 -0",
    "moved patched renamed +1 -1",
  ];
  expect(await checkout.listChanges()).toEqual(["moved a c +1 -1", "moved copied copy +0 -0", ...unchanged]);
  await checkout.revert({ scope: { kind: "file", path: "c" } });
  await checkout.revert({ scope: { kind: "file", path: "copied" } });
  expect([workspace.readText("a"), ...["c", "copied", "copy"].map(workspace.exists)]).toEqual([
    "one\ntwo\n",
    false,
    true,
    false,
  ]);
  expect(await checkout.listChanges()).toEqual(unchanged);
});

test("a renamed file keeps its new name while its old one is taken", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ a: "only copy" });
  await checkout.runCommand(() => checkout.runShell("mv a b"));
  checkout.workspace.writeFiles({ a: "user" });
  const undo = await checkout.revert();
  const skipped = await checkout.listSkipped(undo);
  expect(skipped).toEqual({ a: "changed", b: "changed" });
  await checkout.revert({
    filter: ({ id }) => id === undo.id,
    scope: { kind: "skipped", keep: [Object.keys(skipped).indexOf("a")] },
  });
  expect(checkout.runShell("cat a b")).toBe("useronly copy");
});

test("undo of many renamed directories takes time in proportion to their number", async () => {
  const directoryCount = 2000;
  await using checkout = createTestCheckout();
  const { root, resolvePath } = checkout.workspace;
  for (let index = 0; index < directoryCount; index++) mkdirSync(resolvePath(`old-${index}`));
  await checkout.runCommand(
    () => {
      for (let index = 0; index < directoryCount; index++)
        renameSync(resolvePath(`old-${index}`), resolvePath(`new-${index}`));
    },
    { paths: readdirSync(root).flatMap((name) => [name, name.replace("old", "new")]) },
  );
  const { user: startMicroseconds } = process.cpuUsage();
  await checkout.revert();
  // Comparing every pair of paths takes about ten seconds here.
  expect(process.cpuUsage().user - startMicroseconds).toBeLessThan(3e6);
  expect(readdirSync(root).filter((name) => name.startsWith("old-"))).toHaveLength(directoryCount);
  expect(readdirSync(root)).toHaveLength(directoryCount);
});

test("the diff of a renamed secret file is masked by its old name", async () => {
  await using checkout = createTestCheckout();
  const { checkpoints, runShell } = checkout;
  await checkout.runCommand(() => runShell("echo DB_PASS=orchard > .env"), { chatId: "earlier" });
  await checkout.runCommand(() => runShell("mv .env notes.txt; echo more >> notes.txt"));
  const { files } = await checkpoints.computeDiffs(await checkpoints.listRecords("chat"), true);
  expect(files).toMatchObject([{ kind: "moved", hunks: [{ lines: [" DB_PASS=[secret:DB_PASS]", "+more"] }] }]);
});

test("a file that one command moves and rewrites is a rename if half of its lines remain", async () => {
  await using checkout = createTestCheckout();
  checkout.runShell("seq 20 > a; seq 100 120 > deleted");
  await checkout.runCommand(() => checkout.runShell("sed s/13/x/ a > b; rm a deleted; seq 115 135 > created"));
  expect(await checkout.listChanges()).toEqual(["moved a b +1 -1", "created created +21 -0", "deleted deleted +0 -21"]);
});

test("an uncertain new file with the content of a deleted one is not its new name", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ deleted: "text\n" });
  await checkout.runCommand(() => checkout.runShell("rm deleted"), { writes: { paths: ["deleted"] } });
  await checkout.runCommand(() => checkout.runShell("echo text > saved"), { longCommandPhase: "end" });
  expect(await checkout.listChanges()).toEqual(["deleted deleted +0 -1", "created saved +1 -0 ambiguous"]);
});
