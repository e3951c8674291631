import { cpSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { openStore } from "@glassbox/store";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createBackup, listReadableDirectories } from "./backup.ts";

function countMigrations(home: string): number {
  using database = new DatabaseSync(join(home, "glassbox.db"));
  return database.prepare("select * from migrations").all().length;
}

test("a backup migrates neither the home of an older release nor its copy", async () => {
  using directory = createTempDirectory();
  const [home, copy] = [directory.resolvePath("home"), directory.resolvePath("copy")];
  cpSync(join(import.meta.dirname, "../../../e2e/homes/0.1.0/home"), home, { recursive: true });
  const expectedCount = countMigrations(home);
  expect(listReadableDirectories(home)).toEqual(["/project"]);
  await createBackup(home, copy);
  expect([countMigrations(home), countMigrations(copy)]).toEqual([expectedCount, expectedCount]);
});

test("a backup has the files of a sub-agent whose merge failed", async () => {
  using directory = createTempDirectory();
  directory.writeFiles({ "home/unmerged/agent/src/a.ts": "a\n" });
  await using _store = await openStore(directory.resolvePath("home/glassbox.db"));
  await createBackup(directory.resolvePath("home"), directory.resolvePath("copy"));
  expect(directory.readText("copy/unmerged/agent/src/a.ts")).toBe("a\n");
});

test("the readable directories are the workspaces and the directory grants", async () => {
  using home = createTempDirectory();
  await using store = await openStore(home.resolvePath("glassbox.db"));
  const { id } = await store.workspaces.add("/project");
  await store.settings.set("homeId", "abc");
  await store.settings.set(`doors:${id}`, [
    { kind: "folder", value: "/read" },
    { kind: "writable-folder", value: "/write" },
    { kind: "host", value: "example.com" },
  ]);
  expect(listReadableDirectories(home.root).sort()).toEqual(["/project", "/read", "/write"]);
});
