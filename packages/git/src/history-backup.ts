// Keeps the files of a repository's history while its hooks run. Hooks share git's write access to .git, because
// lint-staged and its like stage and stash. Pack files and LFS objects are mounted read-only, and this covers the rest.
import {
  closeSync,
  createReadStream,
  fstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { AppError, getErrorMessage } from "@glassbox/protocol";
import { getErrnoCode, lstatIfExists, openNoFollow, tryOrDefault } from "@glassbox/system";
import type { RepositoryPaths } from "./discovery.ts";

/** A larger file is copied to disk. */
const MAX_BUFFERED_FILE_BYTES = 256 * 1024;
const MAX_BUFFERED_BYTES = 128 * 2 ** 20;
/** Bounds the time that copies add to a call. Further objects are mounted read-only. */
const MAX_COPIED_BYTES = 256 * 2 ** 20;
/** Each mount delays the sandbox's start, so any objects beyond this many are copied after all. */
const MAX_READ_ONLY_OBJECT_COUNT = 100;
const FILES_PER_TICK = 200;

export interface SavedFile {
  path: string;
  /** The bytes, or the path of a copy. */
  content: Buffer | string;
  /** An object never changes. Any other file is restored only if it is missing. */
  isImmutable: boolean;
  ctimeMs: number;
}

export interface HistoryBackup {
  files: SavedFile[];
  /** The objects that are not in `files`, and must be read-only instead. */
  readOnlyPaths: string[];
}

const listFiles = (directory: string): string[] =>
  tryOrDefault(() => readdirSync(directory, { recursive: true, withFileTypes: true }), [])
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

export const listObjectFiles = (directory: string): string[] =>
  listFiles(directory).filter((path) => /\/[\da-f]{38,64}$/.test(path));

/** A hook may have put a symbolic link in place of a directory, which the host must not follow. */
export function ensureDirectory(base: string, directory: string): void {
  if (directory === base) return;
  ensureDirectory(base, dirname(directory));
  if (lstatIfExists(directory)?.isDirectory()) return;
  rmSync(directory, { force: true });
  mkdirSync(directory);
}

const readSavedContent = (content: SavedFile["content"]): Buffer =>
  Buffer.isBuffer(content) ? content : readFileSync(content);

function isIntact({ path, content, isImmutable, ctimeMs }: SavedFile): boolean {
  const stats = tryOrDefault(() => lstatIfExists(path));
  if (!stats?.isFile()) return false;
  if (!isImmutable || stats.ctimeMs === ctimeMs) return true;
  // Git updates the timestamps of an object that it would have written.
  const bytes = readSavedContent(content);
  return stats.size === bytes.length && bytes.equals(tryOrDefault(() => readFileSync(path), Buffer.of()));
}

/** Returns the top-level entries of `commonDir` that needed restoring. No sandboxed process may have write access. */
export function restoreHistoryFiles(commonDir: string, files: SavedFile[]): string[] {
  const damagedFiles = files.filter((file) => !isIntact(file));
  for (const { path, content, isImmutable } of damagedFiles) {
    ensureDirectory(commonDir, dirname(path));
    rmSync(path, { force: true, recursive: true });
    writeFileSync(path, readSavedContent(content), { flag: "wx", mode: isImmutable ? 0o444 : 0o666 });
  }
  // Without this directory git does not recognize the repository.
  ensureDirectory(commonDir, join(commonDir, "refs"));
  return [...new Set(damagedFiles.map(({ path }) => relative(commonDir, path).replace(/\/.*/, "")))];
}

/** Returns the largest of `paths`, without which the others have at most `maxCopiedBytes`. */
function selectReadOnlyObjects(paths: string[], maxCopiedBytes: number): string[] {
  const objects = paths.map((path) => ({ path, size: lstatIfExists(path)?.size ?? 0 }));
  let totalBytes = 0;
  return objects
    .sort((a, b) => a.size - b.size)
    .flatMap(({ path, size }) => {
      totalBytes += size;
      return totalBytes > maxCopiedBytes ? path : [];
    })
    .slice(-MAX_READ_ONLY_OBJECT_COUNT);
}

/** Large files are copied into `directory`, which no sandbox may be able to write. Throws if a copy fails. */
export async function createHistoryBackup(
  { gitDir, commonDir }: RepositoryPaths,
  directory: string,
  maxCopiedBytes = MAX_COPIED_BYTES,
): Promise<HistoryBackup> {
  const objectPaths = listObjectFiles(join(commonDir, "objects"));
  const readOnlyPaths = selectReadOnlyObjects(objectPaths, maxCopiedBytes);
  // Popping the last stash deletes its reflog.
  const reflogPaths = listFiles(join(commonDir, "logs")).filter((path) => !path.endsWith("/logs/refs/stash"));
  const mutablePaths = new Set([join(gitDir, "HEAD"), join(gitDir, "index"), join(commonDir, "HEAD"), ...reflogPaths]);
  const savedFiles: SavedFile[] = [];
  let bufferedBytes = 0;

  async function saveFile(path: string): Promise<void> {
    using cleanup = new DisposableStack();
    const descriptor = cleanup.adopt(openNoFollow(path), closeSync);
    const { size, ctimeMs } = fstatSync(descriptor);
    const file = { path, ctimeMs, isImmutable: !mutablePaths.has(path) };
    const copyPath = join(directory, String(savedFiles.length));
    if (size <= MAX_BUFFERED_FILE_BYTES && bufferedBytes + size <= MAX_BUFFERED_BYTES) {
      bufferedBytes += size;
      savedFiles.push({ ...file, content: readFileSync(descriptor) });
    } else {
      await writeFile(copyPath, createReadStream("", { fd: descriptor, autoClose: false, highWaterMark: 2 ** 20 }));
      savedFiles.push({ ...file, content: copyPath });
    }
  }

  for (const [index, path] of [...mutablePaths, ...new Set(objectPaths).difference(new Set(readOnlyPaths))].entries()) {
    if (index % FILES_PER_TICK === FILES_PER_TICK - 1) await setImmediate();
    await saveFile(path).catch((error: unknown) => {
      // The index may not exist yet, the user's git may be packing objects, and HEAD can be a symbolic link.
      if (["ENOENT", "ELOOP"].includes(getErrnoCode(error) ?? "")) return;
      throw new AppError("sandbox_git_backup_failed", { reason: getErrorMessage(error) }, { cause: error });
    });
  }
  return { files: savedFiles, readOnlyPaths };
}
