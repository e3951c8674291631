import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

test("candidates with more of the terms, or with one in their path, come first", async () => {
  const workspace = createTestWorkspace({
    "a.txt": "Shipping",
    "b.txt": "The shipping policy",
    "c.txt": "Nothing",
    "shipping.txt": "shipped",
    "shipping.svg": "Shipping policy",
    "shipping.pem": "Shipping policy",
  });
  const { paths, fileCount } = await workspace.findCandidateFiles({ terms: ["ship", "polici"], limit: 10 });
  expect(fileCount).toBe(5);
  expect([paths.slice(0, 2).sort(), paths.slice(2)]).toEqual([["b.txt", "shipping.txt"], ["a.txt"]]);
});
