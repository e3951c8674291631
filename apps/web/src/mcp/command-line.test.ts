import * as fc from "fast-check";
import { expect, test } from "vitest";
import { joinCommandLine, splitCommandLine } from "./command-line.ts";

test("splitCommandLine keeps backslashes, variables and an unpaired quote", () => {
  expect(splitCommandLine(` npx -y  "a b" --path='c d' C:\\e $HOME it's `)).toEqual([
    "npx",
    "-y",
    "a b",
    "--path=c d",
    "C:\\e",
    "$HOME",
    "it's",
  ]);
});

test("splitCommandLine reverses joinCommandLine", async () => {
  const word = fc.string({ unit: fc.constantFrom("a", "中", " ", "\n", "'", '"', "\\", "$") });
  await fc.assert(
    fc.property(fc.array(word), (words) => void expect(splitCommandLine(joinCommandLine(words))).toEqual(words)),
    { seed: 1 },
  );
});
