import { existsSync, globSync } from "node:fs";
import { chmod, copyFile, mkdir, mkdtempDisposable, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AppError, toErrorInfo } from "@glassbox/protocol";
import { copyDatabase, copyStore, readAccessibleDirectories } from "@glassbox/store";
import { copyTree } from "./checkouts/tree-copy.ts";

const listCheckpointDatabases = (home: string): string[] =>
  globSync("checkpoints/*.db", { cwd: home }).filter((name) => !name.endsWith(".index.db"));

/** Returns paths relative to `home`. Search indexes are omitted, because they are rebuilt on demand. */
export const listDatabases = (home: string): string[] => [
  ...globSync("glassbox.db", { cwd: home }),
  ...listCheckpointDatabases(home),
];

/** Returns the workspaces and the granted directories, all of which an agent can read. */
export const listReadableDirectories = (home: string): string[] => readAccessibleDirectories(join(home, "glassbox.db"));

async function copyHome(home: string, destination: string): Promise<void> {
  // The chats are copied first, so that the copied checkpoints cover every step in them.
  await copyStore(join(home, "glassbox.db"), join(destination, "glassbox.db"));
  await mkdir(join(destination, "checkpoints"), { mode: 0o700 });
  for (const name of listCheckpointDatabases(home)) await copyDatabase(join(home, name), join(destination, name));
  // The commands that only list databases do not load the checkout modules.
  await (await import("./checkouts/checkout-backup.ts")).copyCheckouts(home, destination);
  const unmergedPath = join(home, "unmerged");
  if (existsSync(unmergedPath)) await copyTree(unmergedPath, join(destination, "unmerged"));
  for (const name of ["config.json", ".env"].filter((file) => existsSync(join(home, file)))) {
    await copyFile(join(home, name), join(destination, name));
    await chmod(join(destination, name), 0o600);
  }
}

/** Creates the directory `destination`, atomically, as a copy of `home`. A server may be running on `home`. */
export async function createBackup(home: string, destination: string): Promise<void> {
  try {
    await mkdir(dirname(destination), { recursive: true });
    await using staging = await mkdtempDisposable(`${destination}.partial-`);
    await copyHome(home, staging.path);
    await rename(staging.path, destination);
  } catch (error) {
    throw new AppError("backup_failed", { reason: toErrorInfo(error) }, { cause: error });
  }
}
