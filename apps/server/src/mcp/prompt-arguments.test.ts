import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parsePromptArguments } from "./prompt-arguments.ts";

const parseInput = (input: string): Record<string, string> =>
  parsePromptArguments("triage", [{ name: "id", required: true }, { name: "note" }], input);

test.each([
  ["7", { id: "7" }],
  ['"a b" it\'s "very"\nslow', { id: "a b", note: 'it\'s "very"\nslow' }],
  ['note="a b" x=1', { id: "x=1", note: "a b" }],
])("%j is assigned to the parameters", (input, expected) => {
  expect(parseInput(input)).toEqual(expected);
});

test("quoted values are kept, by position and by name", async () => {
  const value = fc.string({ unit: fc.constantFrom("a", "中", " ", "\n", "=", "'") });
  await fc.assert(
    fc.property(value, value, (id, note) => {
      for (const input of [`"${id}" "${note}"`, `note="${note}" id="${id}"`])
        expect(parseInput(input)).toEqual({ id, note });
    }),
    { seed: 1 },
  );
});
