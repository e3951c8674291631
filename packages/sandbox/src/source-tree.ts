// What the sandbox of an isolated checkout knows about the directory that the checkout is a copy of.
import { lstatSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { AppError } from "@glassbox/protocol";
import { isWithin, resolveRealPath, tryOrDefault } from "@glassbox/system";

const MAX_MOUNT_ATTEMPTS = 3;

/** A copy-on-write directory. Its mount point, `path`, is empty on the host. */
export interface Overlay {
  path: string;
  /** From bottom to top. They are never written. */
  lowerDirectories: string[];
  upperDirectory: string;
  workDirectory: string;
}

export interface SourceTree {
  /** The real path of the original directory, which contains the workspace. */
  path: string;
  /** The real path of its copy, which contains the checkout's root. */
  copyPath: string;
  listOverlays(): Overlay[];
  /** Returns the mount points whose lower directory has been reinstalled. The caller must mount them again. */
  refreshOverlays(): Promise<string[]>;
  /** Called after each command, which may have changed or emptied an overlay. */
  inspectOverlays(): void;
  /** Replaces each overlay with a copy, for a runner that cannot mount it. */
  flattenOverlays(): Promise<void>;
  /** Fills the empty directory `path` of the copy with the dependencies that the original has there, if any. */
  copyInstall(path: string): Promise<void>;
}

/** Returns the copy of `path` if that is in the source tree, and otherwise `path`. */
export const mapToCopy = (source: Pick<SourceTree, "path" | "copyPath"> | undefined, path: string): string =>
  source && path.startsWith("/") && isWithin(source.path, path)
    ? join(source.copyPath, relative(source.path, path))
    : path;

/** Lists the ctimes of `path` and of its ancestors inside `root`. Renaming a directory changes its ctime. */
function listChangeTimes(root: string, path: string): unknown[] {
  if (path === root || !isWithin(root, path)) return [];
  return [tryOrDefault(() => lstatSync(path, { bigint: true }).ctimeNs), ...listChangeTimes(root, dirname(path))];
}

/**
 * Runs `mount`, and returns its result only if no lower directory inside `sourcePath` was replaced meanwhile. An overlay
 * is mounted by path, so a command in the workspace could otherwise swap in a symbolic link to a private directory.
 */
export async function mountVerified<Result>(
  sourcePath: string,
  overlays: Overlay[],
  mount: () => Promise<Result>,
  discard: (result: Result) => Promise<unknown>,
): Promise<Result> {
  const directories = overlays.flatMap(({ lowerDirectories }) => lowerDirectories);
  const computeSignature = (): string => directories.flatMap((path) => listChangeTimes(sourcePath, path)).join();
  for (let attempt = 0; attempt < MAX_MOUNT_ATTEMPTS; attempt++) {
    const signature = computeSignature();
    if (directories.some((path) => resolveRealPath(path) !== path)) break;
    const result = await mount();
    if (computeSignature() === signature) return result;
    await discard(result);
  }
  throw new AppError("checkout_dependencies_changing");
}
