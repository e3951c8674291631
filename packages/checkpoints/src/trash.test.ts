import { existsSync, readlinkSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { deleteEntry } from "../../runner/src/files/editor-entries.ts";
import { createTestCheckout, type TestCheckout } from "./checkout.fixture.ts";
import { listEmptyDirectories } from "./empty-directories.ts";
import { listTrash, moveToTrash, restoreFromTrash } from "./trash.ts";

const deletePath = ({ checkpoints, workspace }: TestCheckout, path: string, allowLoss?: boolean): Promise<void> =>
  moveToTrash(checkpoints, { path, allowLoss }, async () => deleteEntry(workspace.root, { path }, {}));

async function restoreLatest({ checkpoints }: TestCheckout): Promise<string> {
  const [item] = await listTrash(checkpoints);
  return restoreFromTrash(checkpoints, item?.id ?? "");
}

test("a deleted directory is restored with its modes, links and empty directories", async () => {
  await using checkout = createTestCheckout();
  const { workspace, checkpoints } = checkout;
  workspace.writeFiles({ "源码/run.sh": "echo\n", "源码/.env": "A=1\n", "源码2/other.txt": "" });
  checkout.runShell("cd 源码 && chmod 750 run.sh && ln -s run.sh link && mkdir empty");
  await deletePath(checkout, "源码");
  expect(existsSync(workspace.resolvePath("源码"))).toBe(false);
  expect(await restoreLatest(checkout)).toBe("源码/");
  expect(workspace.readText("源码/.env")).toBe("A=1\n");
  expect(statSync(workspace.resolvePath("源码/run.sh")).mode & 0o777).toBe(0o750);
  expect(readlinkSync(workspace.resolvePath("源码/link"))).toBe("run.sh");
  expect(listEmptyDirectories(await checkpoints.sync())).toEqual(["源码/empty/"]);
  expect(await listTrash(checkpoints)).toEqual([]);
});

test("a restore does not replace a newer file, and can be repeated once the path is free", async () => {
  await using checkout = createTestCheckout();
  checkout.workspace.writeFiles({ "a.txt": "old" });
  await deletePath(checkout, "a.txt");
  checkout.workspace.writeFiles({ "a.txt": "new" });
  await expect(restoreLatest(checkout)).rejects.toMatchObject({ code: "trash_path_in_use" });
  checkout.runShell("mv a.txt b.txt");
  await restoreLatest(checkout);
  expect(["a.txt", "b.txt"].map(checkout.workspace.readText)).toEqual(["old", "new"]);
});

test("a deletion that checkpoints cannot restore needs allowLoss, and a repository is never deleted", async () => {
  await using checkout = createTestCheckout();
  const { workspace } = checkout;
  workspace.writeFiles({ "app/a.js": "a", "app/node_modules/b/b.js": "b", "vendor/lib/.git/HEAD": "" });
  for (const path of ["app", "app/node_modules/b/b.js"])
    await expect(deletePath(checkout, path)).rejects.toMatchObject({ code: "deletion_not_recoverable" });
  await expect(deletePath(checkout, "vendor", true)).rejects.toMatchObject({ code: "deletion_contains_repository" });
  expect(workspace.readText("app/node_modules/b/b.js")).toBe("b");
  expect(await listTrash(checkout.checkpoints)).toEqual([]);
  await deletePath(checkout, "app", true);
  await restoreLatest(checkout);
  expect(workspace.readText("app/a.js")).toBe("a");
});

test("undo does not bring back what a user deleted during or after a command", async () => {
  await using checkout = createTestCheckout();
  const { workspace } = checkout;
  workspace.writeFiles({ "during.txt": "1", "after.txt": "1" });
  await checkout.runCommand(async () => {
    workspace.writeFiles({ "after.txt": "2" });
    await deletePath(checkout, "during.txt");
  });
  await deletePath(checkout, "after.txt");
  await checkout.revert();
  expect(["during.txt", "after.txt"].filter((path) => existsSync(workspace.resolvePath(path)))).toEqual([]);
});
