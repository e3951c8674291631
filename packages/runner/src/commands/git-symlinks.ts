// A .git that is a symbolic link cannot be made read-only by a mount, though its target is. So a command can delete or
// redirect the link, and it is restored afterwards.
import { readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { lstatIfExists, tryOrDefault } from "@glassbox/system";

/** Returns undefined unless `path` is a symbolic link. */
const readSymlink = (path: string): string | undefined =>
  tryOrDefault(() => (lstatIfExists(path)?.isSymbolicLink() ? readlinkSync(path) : undefined));

/** Anything but a link at `path` is renamed instead of deleted, because it may be a repository. */
function restoreSymlink(path: string, target: string): boolean {
  if (readSymlink(path) === target) return false;
  if (lstatIfExists(path)?.isSymbolicLink() === false) renameSync(path, `${path}-replacement-${Date.now()}`);
  rmSync(path, { force: true });
  symlinkSync(target, path);
  return true;
}

/** Returns a callback that restores the links in `worktreeRoots` as they are now, and tells whether any had changed. */
export function captureGitSymlinks(worktreeRoots: string[]): () => boolean {
  const links = worktreeRoots.flatMap((directory) => {
    const path = join(directory, ".git");
    const target = readSymlink(path);
    return target ? { path, target } : [];
  });
  // Restoring fails if the link's directory has been moved or deleted too.
  return () => links.filter(({ path, target }) => tryOrDefault(() => restoreSymlink(path, target))).length > 0;
}
