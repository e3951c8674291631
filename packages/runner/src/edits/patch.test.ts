import { chmodSync, readdirSync, rmSync, statSync } from "node:fs";
import { isAppError } from "@glassbox/protocol";
import { createTwoFilesPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

const HEADER = "--- a/f\n+++ b/f\n";

test.each([
  ["wrong numbers and counts", "a\nb\nc\n", `${HEADER}@@ -90,7 +90,1 @@\n a\n-b\n+B\n c\n`, "a\nB\nc\n"],
  ["no numbers, a fence and prose", "a\nb\n", "Here:\n```diff\n--- f\n+++ f\n@@\n a\n-b\n+B\n```\nDone.", "a\nB\n"],
  ["a bare blank line", "a\n\nb\n", `${HEADER}@@ @@\n a\n\n-b\n+B\n\n`, "a\n\nB\n"],
  ["hunks out of order", "a\nb\nc\nd\n", `${HEADER}@@ -4 +4 @@\n-d\n+D\n@@ -1 +1 @@\n-a\n+A\n`, "A\nb\nc\nD\n"],
  ["hunks that share context", "a\nb\nc\n", `${HEADER}@@\n-a\n+A\n b\n@@\n b\n-c\n+C\n`, "A\nb\nC\n"],
  ["a tie broken by the line number", "x\ny\nx\n", `${HEADER}@@ -3 +3 @@\n-x\n+X\n`, "x\ny\nX\n"],
  [
    "a tie broken by the previous hunk",
    "x\ny\nx\n",
    `${HEADER}@@ -12 +12 @@\n-y\n+Y\n@@ -40 +40 @@\n-x\n+X\n`,
    "x\nY\nX\n",
  ],
  ["a tie broken by the heading", "f():\nx\ng():\nx\n", `${HEADER}@@ -9 +9 @@ g():\n-x\n+X\n`, "f():\nx\ng():\nX\n"],
  [
    "a heading that overrides the line number",
    "f():\n x\ng():\n x \n",
    `${HEADER}@@ -2 +2 @@ g():\n- x\n+ X\n`,
    "f():\n x\ng():\n X\n",
  ],
  [
    "stacked headings",
    "A:\n run:\n  x\nB:\n run:\n  x\n go:\n  x\n",
    `${HEADER}@@ B:\n@@ run:\n-  x\n+  X\n`,
    "A:\n run:\n  x\nB:\n run:\n  X\n go:\n  x\n",
  ],
  [
    "an approximate line number",
    `x\n${"-\n".repeat(99)}x\n`,
    `${HEADER}@@ -104 +104 @@\n-x\n+X\n`,
    `x\n${"-\n".repeat(99)}X\n`,
  ],
  ["context that lacks its space", "a\nb\n", `${HEADER}@@ -1,2 +1,3 @@\n+top\na\nb\n`, "top\na\nb\n"],
  ["a prefix on one name only", "a\n", "--- f\n+++ b/f\n@@\n-a\n+b\n-- \n2.39.0\n\n", "b\n"],
  ["the name of a working copy", "a\n", "--- f\n+++ f.new\n@@\n-a\n+b\n", "b\n"],
  ["a stray no-newline marker", "a\nb\n", `${HEADER}@@\n-a\n+A\n\\ No newline at end of file\n`, "A\nb\n"],
  [
    "a new file's lines that lack their plus",
    "",
    "--- /dev/null\n+++ b/f\n@@ -0,0 +1,3 @@\n+a {\n\n+b\n}\n",
    "a {\n\nb\n}\n",
  ],
  ["lines that look like headers", "-- a\nb\n", `${HEADER}@@\n--- a\n+++ c\n b\n`, "++ c\nb\n"],
  ["only an insertion", "a\nb\n", `${HEADER}@@ -1,0 +2 @@\n+new\n`, "a\nnew\nb\n"],
  ["CRLF line endings", "a\nb\n", `${HEADER}@@\n a\n-b\n+B\n`.replaceAll("\n", "\r\n"), "a\nB\n"],
  ["spaces for tabs", "a\n\tb\n", `${HEADER}@@\n a\n-    b\n+    c\n`, "a\n\tc\n"],
  ["a final newline added explicitly", "a", `${HEADER}@@\n-a\n\\ No newline at end of file\n+a\n`, "a\n"],
  ["a final newline removed explicitly", "a\n", `${HEADER}@@\n-a\n+a\n\\ No newline at end of file\n`, "a"],
  ["two sections for one file", "a\nb\n", `${HEADER}@@\n-a\n+A\n${HEADER}@@\n-b\n+B\n`, "A\nB\n"],
  ["OpenAI's format", "a\nb\n", "*** Begin Patch\n*** Update File: f\n@@ a\n-b\n+B\n*** End Patch", "a\nB\n"],
])("a patch applies with %s", async (_, before, patch, expected) => {
  const workspace = createTestWorkspace({ f: before });
  await workspace.applyPatchText(patch);
  expect(workspace.readText("f")).toBe(expected);
});

test("a correct diff of any two texts turns the first into the second", async () => {
  const workspace = createTestWorkspace();
  const linesArbitrary = fc.array(fc.constantFrom("a", "b", "", " a", "-- x", "+y"), { minLength: 1, maxLength: 25 });
  const textArbitrary = fc
    .tuple(linesArbitrary, fc.constantFrom("\n", "z"))
    .map(([lines, end]) => lines.join("\n") + end);
  const property = fc.asyncProperty(textArbitrary, textArbitrary, fc.nat(3), async (before, after, context) => {
    fc.pre(before !== after);
    workspace.writeFiles({ f: before });
    await workspace.applyPatchText(createTwoFilesPatch("a/f", "b/f", before, after, "", "", { context }));
    expect(workspace.readText("f")).toBe(after);
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
}, 120_000);

test("one patch creates, deletes and renames files, with names quoted as git quotes them", async () => {
  const workspace = createTestWorkspace({ "旧.sh": "a\r\nb\r\n", removed: "x\n", "my file": "1\n" });
  chmodSync(workspace.resolvePath("旧.sh"), 0o775);
  const quotedName = String.raw`\346\227\247.sh`;
  const { files } = await workspace.applyPatchText(
    [
      `diff --git "a/${quotedName}" b/new/run.sh\nrename from "${quotedName}"\nrename to new/run.sh\n--- "a/${quotedName}"\n+++ b/new/run.sh\n@@ -1,2 +1,2 @@\n a\n-b\n+c`,
      "diff --git a/removed b/removed\ndeleted file mode 100644\n--- a/removed\n+++ /dev/null\n@@ -1 +0,0 @@\n-x",
      "--- /dev/null\n+++ b/deep/created\n@@ -0,0 +1,9 @@\n+created",
      "--- a/my file\t2027-01-01\n+++ b/my file\t2027-01-02\n@@\n-1\n+2",
    ].join("\n"),
  );
  expect(files.map(({ kind }) => kind)).toEqual(["moved", "deleted", "created", "changed"]);
  expect(readdirSync(workspace.root)).toEqual(["deep", "my file", "new"]);
  expect(["new/run.sh", "deep/created", "my file"].map(workspace.readText)).toEqual(["a\r\nc\r\n", "created\n", "2\n"]);
  expect(statSync(workspace.resolvePath("new/run.sh")).mode & 0o777).toBe(0o775);
});

test.each([
  ["does not match", `${HEADER}@@\n-x = 2\n+z\n`, /Hunk 1 of f does not match[\s\S]*x = 1/],
  ["matches twice", `${HEADER}@@ -50 +50 @@\n-x = 1\n+z\n`, /matches 2 times \(lines: 1, 3\)/],
  ["matches only part of a line", `${HEADER}@@ -1 +1 @@\n-= 1\n+z\n`, /does not match/],
  ["changes a line twice", `${HEADER}@@\n-y\n+1\n@@\n-y\n+2\n`, /same lines/],
  ["creates a file that exists", "--- /dev/null\n+++ b/f\n@@\n+new\n", /not read it/],
  ["deletes more than it shows", "--- a/f\n+++ /dev/null\n@@\n-y\n", /contains more/],
  ["names a missing file", "--- a/none\n+++ b/none\n@@\n-y\n+z\n", /none does not exist/],
  ["needs a file to be a directory", "--- /dev/null\n+++ b/dir/new/under\n@@\n+x\n", /two conflicting operations/],
  ["has a header with no hunk", "--- a/f\n+++ b/f\n-y\n+z\n", /./],
  ["leaves the workspace", "--- /dev/null\n+++ b/../out\n@@\n+x\n", /outside/],
])("a patch whose last section %s changes no file", async (_, lastSection, message) => {
  const workspace = createTestWorkspace({ f: "x = 1\ny\nx = 1\n", g: "1\n" });
  const patch = `--- /dev/null\n+++ b/dir/new\n@@\n+new\n--- a/g\n+++ b/g\n@@\n-1\n+2\n${lastSection}`;
  await expect(workspace.applyPatchText(patch)).rejects.toThrow(message);
  expect(readdirSync(workspace.root)).toEqual(["f", "g"]);
  expect(["f", "g"].map(workspace.readText)).toEqual(["x = 1\ny\nx = 1\n", "1\n"]);
});

test("git's diff of a CRLF file applies, and a new file gets the line endings in the patch", async () => {
  const workspace = createTestWorkspace({ f: "a\r\nb\r\n" });
  await workspace.applyPatchText(`${HEADER}@@\n a\r\n-b\r\n+c\r\n--- /dev/null\n+++ b/new\n@@\n+x\r\n`);
  expect(["f", "new"].map(workspace.readText)).toEqual(["a\r\nc\r\n", "x\r\n"]);
});

test("a patch without a file header is rejected with the expected format", async () => {
  await expect(createTestWorkspace().applyPatchText("@@\n-a\n+b\n")).rejects.toThrow(/--- a\/path/);
});

test("a mutated patch either applies as it reports, or fails with an AppError and changes nothing", async () => {
  const validPatches = [
    "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n--- /dev/null\n+++ b/g\n@@ -0,0 +1 @@\n+x",
    "*** Begin Patch\n*** Update File: f\n*** Move to: g\n@@\n-b\n+c\n*** End Patch",
  ];
  const unusualLines = [
    "@@",
    "@@ -9999999999,0 +0 @@",
    "\\ No newline at end of file",
    "--- ",
    '+++ "b/\\',
    "rename to ../g",
    "*** Add File: ",
    "",
  ];
  const lineArbitrary = fc.oneof(
    fc.constantFrom(...validPatches.join("\n").split("\n"), ...unusualLines),
    fc.string({ maxLength: 6 }),
  );
  const mutationsArbitrary = fc.array(fc.tuple(fc.nat(11), fc.nat(2), fc.array(lineArbitrary, { maxLength: 2 })), {
    maxLength: 3,
  });
  const workspace = createTestWorkspace();
  const property = fc.asyncProperty(fc.constantFrom(...validPatches), mutationsArbitrary, async (patch, mutations) => {
    for (const name of readdirSync(workspace.root)) rmSync(workspace.resolvePath(name), { recursive: true });
    workspace.writeFiles({ f: "a\nb\n" });
    const lines = patch.split("\n");
    for (const [index, deleteCount, insertedLines] of mutations) lines.splice(index, deleteCount, ...insertedLines);
    await workspace.applyPatchText(lines.join("\n")).then(
      ({ files }) => {
        for (const { path, kind } of files) expect(workspace.exists(path)).toBe(kind !== "deleted");
      },
      (error: unknown) => {
        expect(error).toSatisfy(isAppError);
        expect([readdirSync(workspace.root), workspace.readText("f")]).toEqual([["f"], "a\nb\n"]);
      },
    );
    expect(readdirSync(workspace.parentDirectory.root)).toEqual(["inner"]);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 400) });
}, 600_000);
