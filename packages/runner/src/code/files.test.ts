import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

test("the indexable files are reported as changes to the latest list, and completely for any other", async () => {
  const workspace = createTestWorkspace({ "a.js": "", "b.js": "", "a1b2c3d4e5f6a7b8.js": "", "key.pem": "" });
  const first = await workspace.listIndexableFiles({});
  expect(first.addedPaths.toSorted()).toEqual(["a.js", "a1b2c3d4e5f6a7b8.js", "b.js"]);

  await workspace.moveFile({ from: "b.js", to: "c.js", readState: {} });
  const second = await workspace.listIndexableFiles({ previousId: first.id });
  expect(second).toMatchObject({ addedPaths: ["c.js"], removedPaths: ["b.js"] });

  await workspace.writeFile({ path: ".env", content: "API_KEY=a1b2c3d4e5f6a7b8\n", readState: {} });
  const third = await workspace.listIndexableFiles({ previousId: second.id });
  expect(third).toMatchObject({ addedPaths: [], removedPaths: ["a1b2c3d4e5f6a7b8.js"] });

  const { addedPaths, removedPaths } = await workspace.listIndexableFiles({ previousId: first.id });
  expect([addedPaths.toSorted(), removedPaths]).toEqual([["a.js", "c.js"], undefined]);
});
