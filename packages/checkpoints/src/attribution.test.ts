import { lstatSync, renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createTestCheckout, type TestCheckout } from "./checkout.fixture.ts";

/** Makes every scan report that the sandbox has written `getByteCount()` bytes to disk. */
function mockWriteCounter({ runner }: TestCheckout, getByteCount = (): number => 0): void {
  const { scanFiles } = runner;
  runner.scanFiles = async (params) => {
    const page = await scanFiles(params);
    return page?.state ? { ...page, state: { ...page.state, writeCounter: `runner ${getByteCount()}` } } : page;
  };
}

test("late changes during a long command are kept, and an overwrite reverts only the selected ones", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runShell } = checkout;
  workspace.writeFiles({ "edited.md": "draft", "old/deleted.md": "draft" });
  await checkout.runCommand(() => runShell("echo user > edited.md; rm -r old; mkdir new; echo user > new/file.md"), {
    longCommandPhase: "end",
  });
  const undo = await checkout.revert();
  const skipped = await checkout.listSkipped(undo);
  expect(skipped).toEqual({ "edited.md": "unsure", "old/deleted.md": "unsure", "new/file.md": "unsure" });
  expect([undo.changes.size, workspace.exists("old")]).toEqual([0, false]);
  const keep = [Object.keys(skipped).indexOf("edited.md")];
  await checkout.revert({ filter: ({ id }) => id === undo.id, scope: { kind: "skipped", keep } });
  expect([workspace.readText("edited.md"), workspace.readText("old/deleted.md"), workspace.exists("new")]).toEqual([
    "user\n",
    "draft",
    false,
  ]);
});

test("a long command owns only the files that it names or reports, even in its first moments", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runShell } = checkout;
  workspace.writeFiles({ "old.js": "old", "package.json": "{}" });
  await checkout.runCommand(() => runShell("rm old.js; ln -s target link; echo user > early.md"), {
    longCommandPhase: "start",
    writes: { paths: ["old.js", "link"] },
  });
  await checkout.runCommand(() => runShell("echo new > package.json; echo user > notes.md"), {
    longCommandPhase: "end",
    paths: ["package.json"],
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ "early.md": "unsure", "notes.md": "unsure" });
  expect(runShell("ls; cat package.json")).toBe("early.md\nnotes.md\nold.js\npackage.json\n{}");
});

test("on a remote machine, a command owns a file that it names, whenever it wrote it", async () => {
  await using checkout = createTestCheckout();
  checkout.runner.isRemote = true;
  await checkout.runCommand(() => checkout.runShell("echo new > named.txt"), {
    writes: { paths: ["named.txt"] },
    getActivity: () => ({ start: Date.now() - 60_000, end: Date.now() + 60_000, stalledMs: 0 }),
  });
  expect(await checkout.listChanges()).toEqual([expect.stringMatching(/named.txt \+1 -0$/)]);
});

test("content saved during a command that wrote nothing is the user's, even if the command is short", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runShell } = checkout;
  mockWriteCounter(checkout);
  workspace.writeFiles({ "replaced.md": "draft", "rewritten.md": "draft" });
  await checkout.runCommand(() =>
    runShell(
      "sleep 0.02; mkdir new; echo user > new/file.md; echo user > tmp; mv tmp replaced.md; echo longer text > rewritten.md",
    ),
  );
  expect(await checkout.listChanges()).toEqual(["changed rewritten.md +1 -1 ambiguous"]);
  const undo = await checkout.revert();
  expect([undo.changes.size, await checkout.listSkipped(undo)]).toEqual([0, { "rewritten.md": "unsure" }]);
});

test("what a command can change without a counted write is still its own", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runShell } = checkout;
  mockWriteCounter(checkout);
  workspace.writeFiles({ appended: "one\n", shortened: "one\ntwo\n", moved: "m", deleted: "d", mode: "x" });
  const readAll = (): string => runShell("stat -c '%n %a' *; cat *");
  const before = readAll();
  await checkout.runCommand(() =>
    runShell(
      "echo two >> appended; truncate -s 4 shortened; truncate -s 9000 sparse; touch empty; mv moved to; rm deleted; chmod 700 mode",
    ),
  );
  expect([await checkout.listSkipped(await checkout.revert()), readAll()]).toEqual([{}, before]);
});

test("a file that one step creates and the next renames at once is not taken for a user's", async () => {
  await using checkout = createTestCheckout();
  const { workspace } = checkout;
  mockWriteCounter(checkout);
  await checkout.runTool((api) => api.writeFile({ path: "a", content: "text", readState: {} }));
  await checkout.runCommand(() => renameSync(workspace.resolvePath("a"), workspace.resolvePath("b")));
  expect(await checkout.listChanges()).toEqual(["created b +1 -0"]);
});

test("the write counter is no evidence for a command outside the sandbox", async () => {
  await using checkout = createTestCheckout();
  mockWriteCounter(checkout);
  await checkout.runCommand(() => checkout.workspace.writeFiles({ created: "text" }), { isPrivileged: true });
  expect(await checkout.listChanges()).toEqual(["created created +1 -0"]);
});

test.each(["processId", "jobId"])(
  "undo names what a process (%s) destroyed after its step, even once it has ended",
  async (field) => {
    await using checkout = createTestCheckout();
    const { workspace, runShell } = checkout;
    workspace.writeFiles({ "deleted.csv": "only copy", "overwritten.csv": "only copy" });
    await checkout.runCommand(() => {}, { [field]: "process" });
    runShell("rm deleted.csv; echo lost > overwritten.csv; echo 1 > log");
    await checkout.checkpoints.sync();
    runShell("echo 2 > log; echo later > overwritten.csv");
    vi.spyOn(checkout.runner, "isRunning").mockResolvedValue(false);
    const undo = await checkout.revert();
    expect(await checkout.listSkipped(undo)).toEqual({ "deleted.csv": "background", "overwritten.csv": "background" });
    expect(await checkout.listChanges()).toEqual([]);
    await checkout.revert({ filter: ({ id }) => id === undo.id, scope: { kind: "skipped" } });
    expect(runShell("cat *")).toBe("only copy2\nonly copy");
  },
);

test("a user's edits beside an idle background process are not named", async () => {
  await using checkout = createTestCheckout();
  mockWriteCounter(checkout);
  checkout.workspace.writeFiles({ "notes.md": "draft" });
  await checkout.runCommand(() => {}, { processId: "server" });
  checkout.workspace.writeFiles({ "notes.md": "user" });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
});

test("a deleted chat gets no new record from its background process", async () => {
  await using checkout = createTestCheckout();
  await checkout.runCommand(() => {}, { processId: "server" });
  await checkout.checkpoints.deleteChat("chat");
  checkout.workspace.writeFiles({ log: "line" });
  await checkout.checkpoints.sync();
  expect(await checkout.checkpoints.listRecords("chat")).toEqual([]);
});

test("a file that is open for writing is skipped, even by an overwrite, until it is closed", async () => {
  await using checkout = createTestCheckout();
  const { workspace, runShell } = checkout;
  workspace.writeFiles({ "app.db": "old" });
  await checkout.runCommand(() => runShell("echo new > app.db; touch other"));
  const listOpenFiles = vi.spyOn(checkout.runner, "listOpenFiles").mockResolvedValue(new Set(["app.db"]));
  const undo = await checkout.revert();
  const overwrite = await checkout.revert({ filter: ({ id }) => id === undo.id, scope: { kind: "skipped" } });
  expect([await checkout.listSkipped(overwrite), runShell("ls; cat app.db")]).toEqual([
    { "app.db": "open" },
    "app.db\nnew\n",
  ]);
  listOpenFiles.mockRestore();
  await checkout.revert({ filter: ({ id }) => id === overwrite.id, scope: { kind: "skipped" } });
  expect(workspace.readText("app.db")).toBe("old");
});

test("a directory that is renamed late in a long command stays, though its files have old timestamps", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ "src/a": "a" });
  await checkout.runCommand(() => checkout.runShell("mv src lib"), { longCommandPhase: "end" });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ "lib/a": "unsure", "src/a": "unsure" });
  expect(checkout.runShell("ls; cat lib/a")).toBe("lib\na");
});

test("a command's duration counts from the start of its process, not from the wait for the sandbox", async () => {
  await using checkout = createTestCheckout();
  await checkout.runCommand(() => checkout.runShell("touch created"), {
    longCommandPhase: "end",
    getActivity: () => ({ start: lstatSync(checkout.workspace.resolvePath("created")).ctimeMs, stalledMs: 60_000 }),
  });
  expect(await checkout.listChanges()).toEqual(["created created +0 -0"]);
});

test.each([
  [3, { generated: "unsure", saved: "unsure" }],
  [4, {}],
])("a short command that wrote %d pages owns four pages of text only if they suffice", async (pageCount, expected) => {
  await using checkout = createTestCheckout();
  let byteCount = 0;
  mockWriteCounter(checkout, () => byteCount);
  checkout.runShell("echo draft > saved; seq 9000 > log; printf 'a\\0' > database");
  await checkout.runCommand(
    () => {
      checkout.runShell("sleep 0.02; seq 1500 > generated; echo longer text > saved; echo a > named");
      checkout.runShell("echo line >> log; printf 'bb\\0b' > database");
      byteCount = pageCount * 4096;
    },
    { writes: { paths: ["named"] } },
  );
  expect(await checkout.listSkipped(await checkout.revert())).toEqual(expected);
});

test("a restore names the files that only their time links to a command", async () => {
  await using checkout = createTestCheckout();
  await checkout.runCommand(() => checkout.runShell("mkdir src; touch named src/unnamed edited"), {
    writes: { paths: ["named"] },
  });
  checkout.runShell("echo user > edited");
  const { restored, inferred } = await checkout.checkpoints.summarizeRestore(await checkout.revert());
  expect([restored.count, inferred]).toEqual([2, { paths: ["src/unnamed"], count: 1 }]);
});
