import { lstatSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { TimeSpan } from "@glassbox/runner-protocol";
import { readAttributes, writeAttributes } from "@glassbox/system";
import { expect, test, vi } from "vitest";
import { computeTiming, TIMESTAMP_LAG_MS } from "./activity.ts";
import { markUnprovenChanges } from "./attribution.ts";
import { type ChangeSet, NEW_DIRECTORY } from "./changes.ts";
import { createTestCheckout, type TestCheckout } from "./checkout.fixture.ts";
import { openCheckpointDatabase } from "./database.ts";
import type { ChangeRecord } from "./records.ts";
import { deserializeRecord, serializeRecord } from "./records.ts";

/** Longer than a kernel tick, so that consecutive writes get different timestamps. */
const TICK_MS = 20;
const isLinux = process.platform === "linux";

const getChangeTime = ({ workspace }: TestCheckout, path: string): number =>
  lstatSync(workspace.resolvePath(path)).ctimeMs;

/** Writes `agent.txt` and then the user's files, as a command during which the sandbox reports `field` for the latter. */
async function runWithUserSaves(checkout: TestCheckout, field: "idleSpans" | "writeFreeSpans"): Promise<void> {
  checkout.workspace.writeFiles({ "notes.md": "draft", "shared.md": "draft" });
  const span: TimeSpan = { start: 0, end: Infinity };
  await checkout.runCommand(
    async () => {
      checkout.runShell("echo agent > shared.md; echo agent > agent.txt");
      span.start = getChangeTime(checkout, "agent.txt") + 1;
      await sleep(TICK_MS);
      await sleep(TICK_MS);
      checkout.runShell("echo longer text > notes.md; echo user > new.md");
    },
    { getActivity: () => ({ [field]: [span] }) },
  );
}

test.runIf(isLinux)("a save while the sandbox is idle is not a short command's", async () => {
  await using checkout = createTestCheckout();
  await runWithUserSaves(checkout, "idleSpans");
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
  expect(checkout.runShell("ls; cat notes.md shared.md")).toBe("new.md\nnotes.md\nshared.md\nlonger text\ndraft");
});

test.runIf(isLinux)("a save while a short command computes without writing is uncertain", async () => {
  await using checkout = createTestCheckout();
  await runWithUserSaves(checkout, "writeFreeSpans");
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ "notes.md": "unsure", "new.md": "unsure" });
  expect(checkout.runShell("ls; cat shared.md")).toBe("new.md\nnotes.md\nshared.md\ndraft");
});

test.each([
  [4000, {}],
  [14_000, { unnamed: "unsure" }],
])("a command that a busy machine slowed to %d ms owns the file that it names", async (elapsedMs, expected) => {
  await using checkout = createTestCheckout();
  await checkout.runCommand(() => checkout.runShell("touch named unnamed"), {
    writes: { paths: ["named"] },
    getActivity() {
      const end = getChangeTime(checkout, "unnamed");
      return { start: end - elapsedMs, end, stalledMs: elapsedMs - 1000 };
    },
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual(expected);
});

test.each([
  ["overwrites", "echo agent > notes", "echo user > notes", ""],
  ["edits first", "", "echo user >> notes", "echo agent >> notes"],
  ["deletes", "echo agent > notes", "rm notes", ""],
])("a file that a command names and that a terminal %s is uncertain", async (_, before, terminalLine, after) => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ notes: "draft\n" });
  const span: TimeSpan = { start: 0, end: 0 };
  await checkout.runCommand(
    async () => {
      checkout.runShell(before || "true");
      span.start = Date.now();
      checkout.runShell(terminalLine);
      span.end = Date.now() + 1;
      await sleep(TICK_MS);
      checkout.runShell(after || "true");
    },
    { writes: { paths: ["notes"] }, getActivity: () => ({ terminalSpans: [span] }) },
  );
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ notes: "unsure" });
});

test("a file that an editor saved during a short command is uncertain, even if the command names it", async () => {
  await using checkout = createTestCheckout();
  await checkout.runCommand(() => checkout.runShell("echo text | tee notes output"), {
    writes: { paths: ["notes", "output"] },
    getActivity: () => ({ wasSavedByEditor: (path) => path === "notes" }),
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ notes: "unsure" });
});

test("a command owns a file that it wrote before a terminal became active", async () => {
  await using checkout = createTestCheckout();
  await checkout.runCommand(() => checkout.runShell("echo agent > notes"), {
    writes: { paths: ["notes"] },
    getActivity: () => ({
      terminalSpans: [{ start: getChangeTime(checkout, "notes") + 2 * TIMESTAMP_LAG_MS, end: Infinity }],
    }),
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
  expect(checkout.runShell("ls")).toBe("");
});

test("a script that names all of its writes owns no other change, unless it writes through a link", async () => {
  await using checkout = createTestCheckout();
  checkout.runShell("mkdir src; touch target; ln -s target link");
  await checkout.runCommand(() => checkout.runShell("echo agent > src/a; echo user > src/b"), {
    writes: { paths: ["src", "src/a"], isComplete: true },
  });
  await checkout.runCommand(() => checkout.runShell("echo agent > link"), {
    writes: { paths: ["link"], isComplete: true },
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ "src/b": "unsure" });
});

test("a long command owns what it deletes by name, its lock file, and a named file that it writes last", async () => {
  await using checkout = createTestCheckout();
  checkout.runShell("touch a.log middle last package.json");
  await checkout.runCommand(() => checkout.runShell("rm a.log; echo new | tee middle package.json"), {
    writes: { paths: ["*.log", "middle"], generatedPaths: ["package.json"] },
    getActivity: () => ({ start: Date.now() - 60_000, end: Date.now() + 60_000, stalledMs: 0 }),
  });
  await checkout.runCommand(() => checkout.runShell("echo new > last"), {
    writes: { paths: ["last"] },
    getActivity: () => ({ start: Date.now() - 60_000, end: getChangeTime(checkout, "last"), stalledMs: 0 }),
  });
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ middle: "unsure" });
});

test("a short command does not own a file that a user is editing", async () => {
  await using checkout = createTestCheckout();
  checkout.runShell("touch saved open .open.swp earlier");
  await checkout.checkpoints.sync();
  checkout.runShell("echo user > earlier");
  await checkout.checkpoints.refresh();
  checkout.runShell("echo user > saved");
  await checkout.runCommand(() => checkout.runShell("echo again | tee saved open earlier"));
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ saved: "unsure", open: "unsure" });
});

/** Leaves the marker of a killed server for the only record, and reopens that record if it is a step's marker. */
async function simulateCrash({ databasePath }: TestCheckout, kind: string, aliveAt: number): Promise<void> {
  const database = await openCheckpointDatabase(databasePath);
  const [record] = (await database.listRecords()).map(deserializeRecord);
  if (!record) throw new Error("The checkout has no record.");
  const writes = { paths: ["named"] };
  await database.applyUpdate({ records: [serializeRecord({ ...record, aliveAt: 0, writes }, kind === "step")] });
  await database.close();
  const path = `${databasePath}-running/${process.pid}.${kind}.${record.id}`;
  mkdirSync(`${databasePath}-running`, { recursive: true });
  writeFileSync(path, "");
  utimesSync(path, aliveAt / 1000, aliveAt / 1000);
}

test("a save just after a crash is uncertain, unless the interrupted step names the file", async () => {
  await using checkout = createTestCheckout();
  await checkout.checkpoints.runWithCheckpoint({ chatId: "chat", turnId: "turn", seq: 0 }, "tool", async () => ({}));
  checkout.runShell("touch before named");
  // Whatever the load, `named` changes after the last heartbeat and within the grace period.
  await vi.waitUntil(() => {
    checkout.runShell("touch before; sleep 0.02; touch named saved");
    return getChangeTime(checkout, "named") - getChangeTime(checkout, "before") < 1000;
  }, 30_000);
  await simulateCrash(checkout, "step", getChangeTime(checkout, "before") + 1);
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({ saved: "unsure" });
  expect(checkout.runShell("ls")).toBe("saved\n");
});

test.each([
  ["confined", { deleted: "background" }],
  ["unconfined", { deleted: "background", later: "background" }],
])("undo names what a %s process may have destroyed when its server was killed", async (kind, expected) => {
  await using checkout = createTestCheckout();
  checkout.runShell("echo data | tee deleted later");
  await checkout.runCommand(() => {});
  checkout.runShell("rm deleted; echo changed > later");
  await simulateCrash(checkout, kind, getChangeTime(checkout, "later") - 60_000);
  expect(await checkout.listSkipped(await checkout.revert())).toEqual(expected);
});

test.runIf(isLinux)("in a large workspace, a write that the watcher misses is undone with its command", async () => {
  await using checkout = createTestCheckout();
  // Like a write through `mmap`, one through a link in an excluded directory causes no event.
  checkout.runShell("mkdir node_modules; echo old > data; ln data node_modules/link");
  vi.spyOn(await checkout.checkpoints.getSnapshot(), "countPaths").mockReturnValue(1e9);
  const changed = await checkout.runCommand(() => checkout.runShell("echo new > node_modules/link"));
  await checkout.revert();
  expect([changed.count, checkout.workspace.readText("data")]).toEqual([0, "old\n"]);
});

test.runIf(isLinux)("a recreated or replaced file gets its extended attributes back", async ({ skip }) => {
  await using checkout = createTestCheckout();
  checkout.runShell("mkdir directory; echo old | tee directory/deleted replaced");
  const paths = ["directory", "directory/deleted", "replaced"].map((path) => checkout.workspace.resolvePath(path));
  const attributes = { "user.tag": btoa("reviewed") };
  skip(!paths.every((path) => writeAttributes(path, attributes)), "The file system has no extended attributes.");
  await checkout.runCommand(() => checkout.runShell("rm -r directory; echo new > temp; mv temp replaced"));
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
  expect(paths.map(readAttributes)).toEqual(paths.map(() => attributes));
});

test("a file from just before the step is the command's if the command renames its directory", () => {
  const after = { kind: "file", mode: 0o644, stamp: "", content: "hash" } as const;
  const changes: ChangeSet = new Map([
    ["renamed", { before: null, after: NEW_DIRECTORY, timestamp: 1110 }],
    ["renamed/file", { before: null, after, timestamp: 990 }],
    ["saved", { before: null, after, timestamp: 990 }],
  ]);
  const command = { start: 1100, end: 1120, stalledMs: 0, idleSpans: [], writeFreeSpans: [] };
  markUnprovenChanges({ changes, startedAt: 1000 } as ChangeRecord, { timing: computeTiming([command], command) });
  expect([...changes].flatMap(([path, { ambiguous }]) => (ambiguous ? path : []))).toEqual(["saved"]);
});

test("a backup that a command makes by renaming and copying back is undone without asking", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ original: "text" });
  const createdAt = getChangeTime(checkout, "original");
  await vi.waitUntil(() => Date.now() > createdAt + 2 * TIMESTAMP_LAG_MS);
  await checkout.runCommand(() => checkout.runShell("mv original backup; cp -p backup original"));
  expect(await checkout.listSkipped(await checkout.revert())).toEqual({});
  expect(checkout.runShell("ls")).toBe("original\n");
});
