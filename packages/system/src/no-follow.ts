// Closes the race between checking a path and using it, in which another process replaces a parent directory with a
// symlink. Each opened path is verified, and a directory is then addressed through its descriptor. This needs Linux's
// /proc; on macOS only the sandbox contains the race.
import { closeSync, constants, mkdirSync, openSync, readlinkSync, rmdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { lstatIfExists } from "./paths.ts";

const HAS_DESCRIPTOR_PATHS = process.platform === "linux";

/** Opens the absolute `path` read-only, without blocking on a FIFO. Throws ELOOP if any of its components is a symlink. */
export function openNoFollow(path: string | Buffer, flags = 0): number {
  const absolutePath = path.toString();
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK | flags);
  const openedPath = HAS_DESCRIPTOR_PATHS ? readlinkSync(`/proc/self/fd/${descriptor}`) : absolutePath;
  // A file that was unlinked after opening is still the requested file. Some file systems are case-insensitive.
  const expectedPaths = [absolutePath, `${absolutePath} (deleted)`];
  if (expectedPaths.some((expected) => expected.toLowerCase() === openedPath.toLowerCase())) return descriptor;
  closeSync(descriptor);
  throw Object.assign(new Error(`${absolutePath} was moved or replaced by a symlink while it was being opened.`), {
    code: "ELOOP",
  });
}

/** Returns a path to `absolutePath` through a descriptor of its parent directory, which is created if it is missing. */
export type AnchorPath = (absolutePath: string) => string;

/** Runs `change` with anchored paths, which are valid until it returns. If it throws, new directories are removed. */
export function withDirectoryHandles<Result>(change: (anchorPath: AnchorPath) => Result): Result {
  const descriptors = new Map<string, number>();
  const createdDirectories: string[] = [];

  function openDirectory(directory: string): number {
    if (!lstatIfExists(directory)) {
      const anchoredPath = resolveAnchoredPath(directory);
      mkdirSync(anchoredPath);
      createdDirectories.unshift(anchoredPath);
    }
    return openNoFollow(directory, constants.O_DIRECTORY);
  }

  function resolveAnchoredPath(absolutePath: string): string {
    const descriptor = descriptors.getOrInsertComputed(dirname(absolutePath), openDirectory);
    return HAS_DESCRIPTOR_PATHS ? `/proc/self/fd/${descriptor}/${basename(absolutePath)}` : absolutePath;
  }

  try {
    return change(resolveAnchoredPath);
  } catch (error) {
    try {
      for (const directory of createdDirectories) rmdirSync(directory);
    } catch {
      // Another process has added a file to the directory, so it stays. The original error is the one to report.
    }
    throw error;
  } finally {
    for (const descriptor of descriptors.values()) closeSync(descriptor);
  }
}
