import type { ChangeResult } from "@glassbox/runner-protocol";
import { expect, test } from "vitest";
import { createTestCheckout, type TestCheckout } from "./checkout.fixture.ts";
import type { CommitReader } from "./committed-steps.ts";
import { summarizeRecords } from "./summaries.ts";

const toText = (words: string): string => `${words.replaceAll(" ", "\n")}\n`;

/** A repository in which the file `a` has the lines 1, 2 and 3. */
function createRepository(): TestCheckout {
  const checkout = createTestCheckout();
  checkout.workspace.writeFiles({ a: toText("1 2 3") });
  checkout.runShell("git init -q -b main && git add -A && git commit -qm first");
  return checkout;
}

/** Applies each action to `a`: who writes it and its lines, or `commit` and the lines that are committed. */
async function runActions(checkout: TestCheckout, actions: string[]): Promise<void> {
  const { workspace, runShell } = checkout;
  for (const action of actions) {
    const [actor = "", words = ""] = action.split(": ");
    const writeFile = (): unknown => (words ? workspace.writeFiles({ a: toText(words) }) : runShell("rm a"));
    if (actor === "chat")
      await checkout.runTool(async () => {
        writeFile();
        return { files: [{ path: "a" }] } as ChangeResult;
      });
    else if (actor === "user") writeFile();
    else {
      const stage = `git update-index --add --cacheinfo 100644,$(printf '${toText(words)}' | git hash-object -w --stdin),a`;
      runShell(`${words ? stage : "git rm -q --cached a"} && git commit -qm next`);
    }
  }
}

/** Knows only the file `a`. */
function createCommitReader({ runShell }: TestCheckout): CommitReader {
  const findBlob = (commit?: string): string | null => runShell(`git ls-tree --object-only ${commit} a`).trim() || null;
  return {
    getHeadCommit: async () => runShell("git rev-parse HEAD").trim(),
    listChangedBlobs: async (from, to) => new Map([["a", { before: findBlob(from), after: findBlob(to) }]]),
    readBlob: async (oid) => runShell(`git cat-file blob ${oid}`),
  };
}

/** Returns the changed lines of each file under All turns, followed by its marks. */
async function listChangedLines(checkout: TestCheckout): Promise<string> {
  const { checkpoints } = checkout;
  await checkpoints.sync();
  const { files } = await checkpoints.computeDiffs(
    await checkpoints.listRecords("chat"),
    true,
    createCommitReader(checkout),
  );
  return files
    .flatMap(({ hunks, ambiguous }) => [
      ...hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line))),
      ...(ambiguous ? ["ambiguous"] : []),
    ])
    .join(" ");
}

test.each<[string, string[], string]>([
  ["a user's line between two steps is omitted", ["chat: A 2 3", "user: A 2 U 3", "chat: A 2 U B"], "-1 +A -3 +B"],
  ["a user's deletion is omitted", ["chat: A 2 3", "user: A 3", "chat: A 3 B"], "-1 +A +B"],
  ["only a user's line remains", ["chat: A 2 3", "user: A 2 3 U", "chat: 1 2 3 U"], ""],
  ["a user discarded the first change", ["chat: A 2 3", "user: 1 2 3", "chat: 1 2 B"], "-3 +B"],
  ["a user rewrote the chat's line", ["chat: A 2 3", "user: U 2 3", "chat: U 2 B"], "-1 +U -3 +B ambiguous"],
  ["the chat rewrote a user's line", ["chat: A 2 3", "user: A 2 U", "chat: A 2 B"], "-1 +A -3 +B ambiguous"],
  ["a committed change is reversed", ["chat: A 2 3", "commit: A 2 3", "chat: 1 2 3"], "-A +1"],
  ["a committed deletion is reversed", ["chat", "commit", "chat: 1 2 3"], "+1 +2 +3"],
  ["a partial commit is reversed", ["user: 1 2 3 U", "chat: A 2 3 U", "commit: A 2 3", "chat: 1 2 3 U"], "-A +1"],
  ["an earlier step is committed late", ["chat: A 2 3", "chat: A 2 B", "commit: A 2 3", "chat: 1 2 3"], "-A +1"],
  ["a hook reformatted the commit", ["chat: a 2 3", "user: A 2 3", "commit: A 2 3", "chat: A 2 B"], "-3 +B"],
  [
    "only a later step is committed",
    ["chat: A 2 3", "chat: A 2 B", "commit: 1 2 B", "chat: A 2 B C"],
    "-1 +A -3 +B +C",
  ],
  ["everything is committed", ["chat: A 2 3", "user: U 2 3", "chat: U 2 B", "commit: U 2 B"], "-1 +U -3 +B"],
  ["a user's line is stashed and popped", ["user: 1 2 3 U", "chat: 1 2 3", "chat: 1 2 3 U", "chat: A 2 3 U"], "-1 +A"],
])("All turns shows the chat's uncommitted lines when %s", async (_, actions, expected) => {
  await using checkout = createRepository();
  await runActions(checkout, actions);
  expect(await listChangedLines(checkout)).toBe(expected);
});

test("a user's edit of a renamed file and a user's chmod are omitted", async () => {
  await using checkout = createRepository();
  await checkout.runCommand(() => checkout.runShell("mv a b"));
  checkout.runShell("echo U >> b; chmod +x b");
  await checkout.runCommand(() => checkout.runShell("sed -i.old s/1/A/ b; rm b.old"));
  const { files } = await checkout.checkpoints.computeDiffs(await checkout.checkpoints.listRecords("chat"), true);
  expect(files).toMatchObject([
    { path: "b", from: "a", added: 1, removed: 1, modes: undefined, omitsOtherEdits: true },
  ]);
});

test("a turn's summary does not count a file in which only a user's edit remains", async () => {
  await using checkout = createRepository();
  await runActions(checkout, ["chat: A 2 3", "user: A 2 3 U", "chat: 1 2 3 U"]);
  const source = { getRunner: async () => checkout.runner, snapshot: await checkout.checkpoints.sync() };
  expect(await summarizeRecords(source, await checkout.checkpoints.listRecords("chat"), [])).toMatchObject({
    count: 0,
  });
});
