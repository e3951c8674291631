import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createMasker } from "./masker.ts";

test("known values are found like a pattern of them, the earliest and then the longest first", () => {
  const unit = fc.constantFrom("a", "b", "密");
  const valueLists = fc
    .integer({ min: 1, max: 14 })
    .chain((minLength) => fc.array(fc.string({ unit, minLength, maxLength: minLength + 4 }), { minLength: 1 }));
  const property = fc.property(valueLists, fc.array(fc.oneof(fc.nat(), fc.string({ unit }))), (values, parts) => {
    const text = parts.map((part) => (typeof part === "number" ? values[part % values.length] : part)).join("");
    const masker = createMasker(values.map((value) => ({ name: "KEY", value, mask: value, isMaskedEverywhere: true })));
    const pattern = new RegExp(values.toSorted((a, b) => b.length - a.length).join("|"), "g");
    expect(masker.findKnownSpans(text).map(({ start, mask }) => [start, mask])).toEqual(
      Array.from(text.matchAll(pattern), (match) => [match.index, match[0]]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
