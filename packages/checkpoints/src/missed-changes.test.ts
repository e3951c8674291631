// A write through a hard link in an excluded directory causes no event, like one through `mmap` or from another machine.
import { expect, test, vi } from "vitest";
import { createTestCheckout, type TestCheckout } from "./checkout.fixture.ts";

async function createLinkedCheckout(): Promise<TestCheckout> {
  const checkout = createTestCheckout();
  checkout.runShell("mkdir -p node_modules src; echo old > src/data; ln src/data node_modules/link");
  await checkout.checkpoints.refresh();
  return checkout;
}

test("undo of a file tool restores a version that the watcher missed", async () => {
  await using checkout = await createLinkedCheckout();
  checkout.runShell("echo user > node_modules/link");
  await checkout.runTool((api) => api.editFile({ path: "src/data", oldText: "user", newText: "tool" }));
  await checkout.revert();
  expect(checkout.workspace.readText("src/data")).toBe("user\n");
});

test("undo of a directory's move restores a version in it that the watcher missed", async () => {
  await using checkout = await createLinkedCheckout();
  checkout.runShell("echo user > node_modules/link");
  await checkout.runTool((api) => api.moveFile({ from: "src", to: "moved", readState: {} }));
  await checkout.revert();
  expect(checkout.workspace.readText("src/data")).toBe("user\n");
});

test("undo skips a file whose later change the watcher missed", async () => {
  await using checkout = await createLinkedCheckout();
  await checkout.runCommand(() => checkout.runShell("echo command > src/data"));
  checkout.runShell("echo user > node_modules/link");
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ "src/data": "changed" });
  expect(checkout.workspace.readText("src/data")).toBe("user\n");
});

test("a command's missed write is undone even if a file tool has edited the file since", async () => {
  await using checkout = await createLinkedCheckout();
  vi.spyOn(await checkout.checkpoints.getSnapshot(), "countPaths").mockReturnValue(1e9);
  await checkout.runCommand(() => checkout.runShell("echo command > node_modules/link"));
  await checkout.runTool((api) => api.editFile({ path: "src/data", oldText: "command", newText: "tool" }));
  await checkout.revert();
  expect(checkout.workspace.readText("src/data")).toBe("old\n");
});

test("the changed paths include a command's missed write that a file tool finds", async () => {
  await using checkout = await createLinkedCheckout();
  const snapshot = await checkout.checkpoints.getSnapshot();
  vi.spyOn(snapshot, "countPaths").mockReturnValue(1e9);
  await checkout.runCommand(() => checkout.runShell("echo command > node_modules/link; touch earlier"));
  const revision = snapshot.getRevision();
  await checkout.runTool((api) => api.editFile({ path: "src/data", oldText: "command", newText: "tool" }));
  expect(snapshot.listChangedPaths(revision)).toEqual(["src/data", "src/data"]);
});

test("a command waits for a turn's refresh, and a file tool does not", async () => {
  await using checkout = await createLinkedCheckout();
  checkout.runShell("echo user > node_modules/link");
  const precondition = Promise.withResolvers<void>();
  const refresh = checkout.checkpoints.refresh(precondition.promise);
  const command = checkout.runCommand(() => checkout.runShell("rm src/data"));
  await checkout.runTool((api) => api.writeFile({ path: "new", content: "text", readState: {} }));
  precondition.resolve();
  await Promise.all([refresh, command]);
  await checkout.revert();
  expect(checkout.workspace.readText("src/data")).toBe("user\n");
});

test("a command repeats a refresh that has failed", async () => {
  await using checkout = await createLinkedCheckout();
  const verifyFiles = vi.spyOn(checkout.runner, "verifyFiles").mockRejectedValueOnce(new Error("The runner exited."));
  await expect(checkout.checkpoints.refresh()).rejects.toThrow("The runner exited.");
  await checkout.runCommand(() => expect(verifyFiles).toHaveResolvedTimes(1));
});

test("a command does not wait for the search for an earlier command's missed writes, and both are undone", async () => {
  await using checkout = await createLinkedCheckout();
  vi.spyOn(await checkout.checkpoints.getSnapshot(), "countPaths").mockReturnValue(1e9);
  const { verifyFiles } = checkout.runner;
  const [verificationStart, secondCommandStart] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  vi.spyOn(checkout.runner, "verifyFiles").mockImplementationOnce(async (...args) => {
    verificationStart.resolve();
    await secondCommandStart.promise;
    return verifyFiles(...args);
  });
  await checkout.runCommand(() => checkout.runShell("echo command > node_modules/link"));
  await verificationStart.promise;
  await checkout.runCommand(() => {
    secondCommandStart.resolve();
    checkout.runShell("echo new > other");
  });
  await checkout.revert();
  expect([checkout.workspace.readText("src/data"), checkout.workspace.exists("other")]).toEqual(["old\n", false]);
});

test.each(["node_modules/link", "node_modules/l*", "symlink"])(
  "a script that names only %s has its missed write undone",
  async (path) => {
    await using checkout = await createLinkedCheckout();
    checkout.runShell("ln -s node_modules/link symlink");
    const writes = { paths: [path], isComplete: true };
    await checkout.runCommand(() => checkout.runShell(`echo command | tee ${path}`), { writes });
    await checkout.revert();
    expect(checkout.workspace.readText("src/data")).toBe("old\n");
  },
);

test("a script that names only watched paths is undone without a check of every file", async () => {
  await using checkout = await createLinkedCheckout();
  const scanFiles = vi.spyOn(checkout.runner, "scanFiles");
  const writes = { paths: ["src/data", "new", "new/file"], isComplete: true };
  await checkout.runCommand(() => checkout.runShell("mkdir new; echo command | tee src/data new/file"), { writes });
  expect(scanFiles.mock.calls.filter(([{ checkStats }]) => checkStats)).toEqual([]);
  await checkout.revert();
  expect([checkout.workspace.readText("src/data"), checkout.workspace.exists("new")]).toEqual(["old\n", false]);
});
