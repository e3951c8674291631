import { randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createGate } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { createTestCheckout, type TestCheckout } from "./checkout.fixture.ts";
import { deserializeRecord, serializeRecord } from "./records.ts";

/** Closes the database first, which moves the WAL's content into the file. */
async function getDatabaseSize({ checkpoints, databasePath }: TestCheckout): Promise<number> {
  await checkpoints[Symbol.asyncDispose]();
  return statSync(databasePath).size;
}

test("a file that a background process keeps writing belongs to no step", async () => {
  await using checkout = createTestCheckout();
  const { workspace } = checkout;
  const appendLog = (): void => appendFileSync(workspace.resolvePath("log"), "tick\n");
  await checkout.runCommand(appendLog, { processId: "logger" });
  {
    using _writer = setInterval(appendLog, 20);
    await checkout.runCommand(() => {
      appendLog();
      workspace.writeFiles({ created: "" });
    });
  }
  const log = workspace.readText("log");
  const summary = await checkout.checkpoints.summarizeRestore(await checkout.revert());
  expect(summary).toMatchObject({ restored: { paths: ["created"] }, left: [] });
  expect([workspace.readText("log"), workspace.exists("created")]).toEqual([log, false]);
});

test("undo renames back a directory with a repository and a file too large to store, and redo renames them again", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ "web/a": "a\n", "web/node_modules/x": "x" });
  checkout.runShell("git init -q web && truncate -s 101M huge");
  const listFiles = (): string => checkout.runShell("find . -not -path '*/.git/*' | sort; cat */a");
  const before = listFiles();
  await checkout.runCommand(() => checkout.runShell("mv web app; echo b >> app/a; touch app/new; mv huge huge2"));
  const after = listFiles();
  const undo = await checkout.revert();
  expect([undo.skipped, listFiles()]).toEqual([new Map(), before]);
  const redo = await checkout.revert({ filter: ({ id }) => id === undo.id });
  expect([redo.skipped, listFiles()]).toEqual([new Map(), after]);
});

test("undo skips what another chat's overlapping command may have written", async () => {
  await using checkout = createTestCheckout();
  const { workspace } = checkout;
  const [firstStarted, secondStarted, firstWrote] = [createGate(), createGate(), createGate()];
  const firstCommand = checkout.runCommand(
    async () => {
      workspace.writeFiles({ "before-overlap": "" });
      firstStarted.open();
      await secondStarted;
      workspace.writeFiles({ "by-first": "" });
      firstWrote.open();
    },
    { chatId: "other" },
  );
  await firstStarted;
  await checkout.runCommand(async () => {
    workspace.writeFiles({ "by-second": "" });
    secondStarted.open();
    await firstWrote;
  });
  await firstCommand;
  const { left } = await checkout.checkpoints.summarizeRestore(await checkout.revert());
  expect(left).toEqual(["by-first", "by-second"].map((path) => ({ path, why: "unsure", canOverwrite: true })));
  expect(readdirSync(workspace.root).sort()).toEqual(["before-overlap", "by-first", "by-second"]);
});

test("edits of a large file store only the changed chunks, and are undone exactly", async () => {
  await using checkout = createTestCheckout();
  const { workspace } = checkout;
  checkout.runShell("seq 1500000 > big");
  const original = workspace.readText("big");
  for (const number of [100_000, 200_000, 300_000, 400_000, 500_000, 600_000])
    await checkout.runCommand(() =>
      workspace.writeFiles({ big: workspace.readText("big").replace(`\n${number}\n`, `\n${number} more\n`) }),
    );
  expect(workspace.readText("big")).toHaveLength(original.length + 6 * " more".length);
  await checkout.revert();
  // A failing `toBe` on the texts would print a diff of ten megabytes.
  expect(workspace.readText("big") === original).toBe(true);
  expect(await getDatabaseSize(checkout)).toBeLessThan(2 * original.length);
});

test("near the quota the oldest versions are evicted, and an undo that needs one skips the file", async () => {
  const quotaBytes = 3 * 2 ** 20;
  await using checkout = createTestCheckout(quotaBytes);
  const rewriteFile = (): void => checkout.workspace.writeFiles({ file: randomBytes(500_000) });
  rewriteFile();
  for (let index = 0; index < 8; index++) {
    await checkout.checkpoints.refresh();
    await checkout.runCommand(rewriteFile, { chatId: `chat-${index}` });
  }
  const newest = await checkout.revert({ chatId: "chat-7" });
  expect([newest.changes.size, newest.skipped]).toEqual([1, new Map()]);
  expect((await checkout.revert({ chatId: "chat-0" })).skipped?.get("file")).toMatchObject({
    why: "unkept",
    canOverwrite: false,
  });
  expect(await getDatabaseSize(checkout)).toBeLessThan(quotaBytes);
});

test("a step does not run if the checkpoint before it fails", async () => {
  await using checkout = createTestCheckout();
  vi.spyOn(checkout.runner, "scanFiles").mockResolvedValue(null);
  const task = vi.fn();
  await expect(checkout.runCommand(task)).rejects.toMatchObject({
    code: "checkpoint_failed",
    params: { reason: { code: "checkpoint_scan_interrupted" } },
  });
  expect(task).not.toHaveBeenCalled();
});

test("if the checkpoint after a step fails, the error is logged and the next checkpoint completes the record", async () => {
  await using checkout = createTestCheckout();
  const scanError = new Error("The runner exited.");
  await checkout.runCommand(() => {
    checkout.workspace.writeFiles({ created: "" });
    vi.spyOn(checkout.runner, "scanFiles").mockRejectedValueOnce(scanError);
    // The worst case: the checkpoint fails within the millisecond of the write.
    vi.spyOn(Date, "now").mockReturnValue(Math.floor(statSync(checkout.workspace.resolvePath("created")).ctimeMs));
  });
  expect(checkout.loggedErrors).toEqual([scanError]);
  await checkout.revert();
  expect(checkout.workspace.exists("created")).toBe(false);
});

test("a database that fails to open is opened again by the next call, but not after disposal", async () => {
  await using checkout = createTestCheckout();
  const { checkpoints, databasePath } = checkout;
  writeFileSync(databasePath, "not a database ".repeat(1000));
  await expect(checkpoints.sync()).rejects.toMatchObject({
    code: "database_open_failed",
    params: { path: databasePath },
  });
  rmSync(databasePath);
  expect(await checkpoints.listRecords("chat")).toEqual([]);
  await checkpoints[Symbol.asyncDispose]();
  await expect(checkpoints.sync()).rejects.toMatchObject({ code: "checkpoints_closed" });
});

test("records keep the stored format of database version 1", () => {
  const version = { kind: "link", mode: 0, content: "target", stamp: "" };
  const skipped = { why: "changed", canOverwrite: true, version };
  const body = {
    by: "restore",
    aliveAt: 5,
    changes: [["a", { before: null, after: version, unsure: true }]],
    left: [["b", skipped]],
  };
  const row = { id: "id", chat_id: "chat", turn_id: null, seq: 3, open_by: null, body: JSON.stringify(body) };
  const record = deserializeRecord(row);
  expect([record.source, record.changes.get("a")?.ambiguous, record.skipped?.get("b")]).toEqual([
    "restore",
    true,
    skipped,
  ]);
  expect(serializeRecord(record, false)).toEqual(row);
});

test.each([
  { fileCount: 10, isPending: false },
  { fileCount: 600, isPending: true },
])("only a first scan of many files counts as pending: %j", async ({ fileCount, isPending }) => {
  await using checkout = createTestCheckout();
  const { workspace, runner, checkpoints } = checkout;
  workspace.writeFiles(Object.fromEntries(Array.from({ length: fileCount }, (_, index) => [`${index}.txt`, "a"])));
  const { scanFiles } = runner;
  const lastPage = Promise.withResolvers<Awaited<ReturnType<typeof scanFiles>>>();
  runner.scanFiles = async (params) => {
    const page = await scanFiles(params);
    if (!page || page.more) return page;
    runner.scanFiles = () => lastPage.promise;
    return { ...page, more: true };
  };
  const refresh = checkpoints.refresh();
  const snapshot = await checkpoints.getSnapshot();
  await expect.poll(snapshot.countPaths).toBe(fileCount);
  expect(checkpoints.isFirstScanPending()).toBe(isPending);

  lastPage.resolve({ entries: [], more: false });
  await refresh;
  expect(checkpoints.isFirstScanPending()).toBe(false);
});
