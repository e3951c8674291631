// Git LFS can have too many objects to back up, so they are read-only while hooks run. git-lfs then stores new ones in a
// staging directory, and finds the existing ones as it would in a reference repository.
import { existsSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isRealPath } from "@glassbox/system";
import type { RepositoryPaths } from "./discovery.ts";
import { ensureDirectory, listObjectFiles } from "./history-backup.ts";

export interface LfsStaging {
  objectDirectory: string;
  gitOptions: string[];
  env: Record<string, string>;
}

/** Relative to the common git directory. */
const getStagingPath = (recoveryDirectory: string): string => `lfs/glassbox-${basename(recoveryDirectory)}`;

/** Returns undefined if the repository has no LFS objects. */
export function prepareLfsStaging({ commonDir }: RepositoryPaths, recoveryDirectory: string): LfsStaging | undefined {
  const objectDirectory = join(commonDir, "lfs/objects");
  if (!existsSync(objectDirectory)) return undefined;
  return {
    objectDirectory,
    gitOptions: ["-c", `lfs.storage=${getStagingPath(recoveryDirectory)}`],
    env: { GIT_ALTERNATE_OBJECT_DIRECTORIES: join(commonDir, "objects") },
  };
}

/** Moves the new objects to the repository, and deletes the staging directory. Call it when the hooks' processes have ended. */
export function storeStagedLfsObjects({ commonDir }: RepositoryPaths, recoveryDirectory: string): void {
  const stagingDirectory = join(commonDir, getStagingPath(recoveryDirectory));
  if (!isRealPath(dirname(stagingDirectory))) return;
  const stagedObjects = join(stagingDirectory, "objects");
  for (const path of isRealPath(stagedObjects) ? listObjectFiles(stagedObjects) : []) {
    const id = basename(path);
    const target = join(commonDir, "lfs/objects", id.slice(0, 2), id.slice(2, 4), id);
    if (existsSync(target)) continue;
    ensureDirectory(commonDir, dirname(target));
    renameSync(path, target);
  }
  rmSync(stagingDirectory, { recursive: true, force: true });
}
