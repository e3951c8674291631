import { readFileSync, statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { createTestCheckout } from "./checkout.fixture.ts";
import { openCheckpointSeed } from "./seed.ts";

const SETUP = `mkdir src dist node_modules && echo dist > .gitignore && ln -s src link
  for directory in src dist node_modules; do echo "$directory" > "$directory/a.txt"; done
  head -c 300000 /dev/zero > large.bin && touch -t 202001010000 .gitignore large.bin */a.txt`;

async function seedCheckpoints(databasePath: string, root: string, maxBytes: number): Promise<void> {
  await using seed = await openCheckpointSeed(databasePath, maxBytes);
  for (const path of [
    ".gitignore",
    "large.bin",
    ...["src", "dist", "node_modules"].flatMap((name) => [`${name}/a.txt`, name]),
  ]) {
    const stats = statSync(`${root}/${path}`);
    seed.addEntry(path, stats, stats.isFile() ? readFileSync(`${root}/${path}`) : undefined);
  }
  await seed.commit();
}

test("the first scan after seeding sends only the files that were not seeded, and undo restores the others", async () => {
  await using checkout = createTestCheckout();
  const { checkpoints, workspace, runner, runShell } = checkout;
  runShell(SETUP);
  await seedCheckpoints(checkout.databasePath, workspace.root, 1e9);
  const scanFiles = vi.spyOn(runner, "scanFiles");

  await checkpoints.refresh();

  const entries = scanFiles.mock.settledResults.flatMap(({ value }) => value?.entries ?? []);
  expect([...new Set(entries.flatMap(({ path, byteLength }) => (byteLength ? path : [])))]).toEqual(["large.bin"]);
  expect((await checkpoints.getSnapshot()).listPaths().sort().join(" ")).toBe(
    ".gitignore dist large.bin link node_modules src src/a.txt",
  );
  await checkout.runCommand(() => runShell("echo new > src/a.txt"));
  await checkout.revert();
  expect(runShell("cat src/a.txt")).toBe("src\n");
});

test("seeding stores no more than maxBytes", async () => {
  await using checkout = createTestCheckout();
  checkout.runShell(SETUP);

  await seedCheckpoints(checkout.databasePath, checkout.workspace.root, 5);

  expect((await checkout.checkpoints.getSnapshot()).getVersion("src/a.txt")).toBeNull();
});
