// Temporary directories in the workspace. New content is prepared in one, next to its target, because a rename works
// only within a mount and a new file inherits the group and the default ACL of its directory.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  type AnchorPath,
  createTempFileName,
  createVisibleTempName,
  isTempName,
  isWithin,
  lstatIfExists,
  withDirectoryHandles,
} from "@glassbox/system";
import { recoverTransaction } from "../merge/rollback-log.ts";
import { isInGitDirectory } from "../paths/resolve.ts";
import { completeInterruptedOverwrite } from "./overwrite.ts";
import { openTempRegistry, recordTempPath } from "./temp-registry.ts";

/** Disposal removes it. After a crash, the next runner does. */
export interface TempPath extends Disposable {
  path: string;
}

interface StagingOptions {
  /** Protects the directory from a concurrent swap of its ancestors. It must be disposed while the anchor is valid. */
  anchorPath?: AnchorPath;
  /** Gives the directory a name that formatters and linters do not ignore. */
  isVisible?: boolean;
}

export function createStagingDirectory(
  root: string,
  parentDirectory: string,
  { anchorPath, isVisible }: StagingOptions = {},
): TempPath {
  const absolutePath = join(parentDirectory, isVisible ? createVisibleTempName() : createTempFileName());
  const path = anchorPath?.(absolutePath) ?? absolutePath;
  using setup = new DisposableStack();
  setup.use(recordTempPath(root, absolutePath));
  fs.mkdirSync(path, 0o700);
  setup.defer(() => fs.rmSync(path, { recursive: true, force: true }));
  // Keeps the directory out of `git status`, even between a crash and the next start.
  fs.writeFileSync(join(path, ".gitignore"), "*\n", { flag: "wx" });
  const resources = setup.move();
  return { path, [Symbol.dispose]: () => resources.dispose() };
}

/** Names a temporary file that git does not list, for callers that need thousands. */
export function reserveTempFile(root: string, parentDirectory: string): TempPath {
  // Git lists no single file of installed packages, so those are spared the cost of a directory.
  if (!/\/(node_modules|site-packages)(\/|$)/.test(parentDirectory.slice(root.length))) {
    const directory = createStagingDirectory(root, parentDirectory);
    return { ...directory, path: join(directory.path, "copy") };
  }
  const path = join(parentDirectory, createTempFileName());
  const resources = new DisposableStack();
  resources.use(recordTempPath(root, path));
  resources.defer(() => fs.rmSync(path, { force: true }));
  return { path, [Symbol.dispose]: () => resources.dispose() };
}

function recoverTempPath(root: string, path: string): void {
  const isValid = isTempName(basename(path)) && isWithin(root, path) && !isInGitDirectory(root, path);
  if (!isValid || !lstatIfExists(path)) return;
  if (fs.lstatSync(path).isDirectory()) recoverTransaction(root, path);
  withDirectoryHandles((anchorPath) => {
    const anchoredPath = anchorPath(path);
    if (fs.lstatSync(anchoredPath).isDirectory()) completeInterruptedOverwrite(anchoredPath, dirname(anchoredPath));
    fs.rmSync(anchoredPath, { recursive: true, force: true });
  });
}

/** Cleans up after runners that crashed, and records this runner's staging directories until it is disposed. */
export function startStaging(root: string, cacheDirectory: string): Disposable {
  return openTempRegistry(root, cacheDirectory, (path) => recoverTempPath(root, path));
}
