import { expect, test } from "vitest";
import { computeHunks, summarizeDiff } from "./diff.ts";

test("thousands of scattered edits count only the lines that changed", () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index}\n`);
  const oldText = lines.join("");
  const text = lines.map((line, index) => (index % 10 ? line : `edited ${line}`)).join("");
  const hunks = computeHunks(oldText, [{ start: 0, end: oldText.length, text }]);
  expect(summarizeDiff(hunks)).toMatchObject({ added: 2000, removed: 2000 });
});
