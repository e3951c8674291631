// A command cannot move a hidden path, which is a mount point, but it can rename a parent directory. A pattern such as
// `data/customers.csv` would then no longer match, so the host moves the hidden path back.
import { lstatSync, renameSync } from "node:fs";
import { basename, dirname } from "node:path";
import {
  createIgnoreMatcher,
  findPaths,
  type IgnoreFile,
  lstatIfExists,
  tryOrDefault,
  withDirectoryHandles,
} from "@glassbox/system";

const getInode = (path: string): bigint | undefined => tryOrDefault(() => lstatSync(path, { bigint: true }).ino);

/** Records the directories of `hiddenPaths`. The result restores each path that a rename under `root` has revealed since. */
export function guardHiddenPaths(root: string, hiddenPaths: string[], files: IgnoreFile[]): AsyncDisposable {
  const directories = [...Map.groupBy(hiddenPaths, dirname)].map(([path, children]) => ({
    path,
    children,
    inode: getInode(path),
  }));
  return {
    async [Symbol.asyncDispose]() {
      for (const { path, children, inode } of directories) {
        if (inode === undefined || getInode(path) === inode) continue;
        const findIgnoreFile = createIgnoreMatcher(files);
        const [movedDirectory] = await findPaths([root, "-xdev", "-type", "d", "-inum", String(inode), "-print0"]);
        for (const child of movedDirectory ? children : []) {
          const movedChild = `${movedDirectory}/${basename(child)}`;
          const stats = lstatIfExists(movedChild);
          if (!stats || findIgnoreFile(movedChild, stats.isDirectory()) || getInode(child) !== undefined) continue;
          withDirectoryHandles((anchorPath) => renameSync(anchorPath(movedChild), anchorPath(child)));
        }
      }
    },
  };
}
