import { expect, test, vi } from "vitest";
import { createTestMerge, describeFiles } from "./merge.fixture.ts";

vi.mock("@glassbox/runner-protocol", async (importOriginal) => ({
  ...(await importOriginal<object>()),
  MAX_STORED_FILE_BYTES: 1000,
}));

test("files that scans skip for their size are merged, merged again, and restored by undo", async () => {
  await using testMerge = await createTestMerge(
    "for name in changed deleted; do head -c 2000 /dev/urandom > $name; done",
  );
  const { user, chat, merger } = testMerge;
  chat.runShell("echo x >> changed && rm deleted && head -c 2000 /dev/urandom > created");
  const { fingerprint } = await merger.preview();
  expect(await merger.merge(fingerprint)).toMatchObject({ conflicts: [], fileCount: 3 });
  const merged = describeFiles(user);
  expect(merged).toBe(describeFiles(chat));
  expect((await merger.getStatus()).unmerged.count).toBe(0);

  chat.runShell("echo y >> changed");
  expect(await merger.merge()).toMatchObject({ conflicts: [], fileCount: 1 });
  expect(describeFiles(user)).toBe(describeFiles(chat));
  await merger.undo();
  expect(describeFiles(user)).toBe(merged);
  await merger.undo();
  expect(user.runShell("wc -c < changed; wc -c < deleted; ls")).toBe("2000\n2000\nchanged\ndeleted\n");
});
