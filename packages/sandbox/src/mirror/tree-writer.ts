// Applies changes to a tree. All content is staged and verified first, so that the changes themselves only rename.
// Another process may be replacing directories with links, so each is addressed through a verified descriptor.
import fs, { constants } from "node:fs";
import { basename, join } from "node:path";
import { getParentPath, hashChunk, toPathBuffer } from "@glassbox/runner-protocol";
import { createTempFileName, getErrnoCode, HAS_PROC_FILESYSTEM, isTempName, openNoFollow } from "@glassbox/system";
import {
  type CommitFailures,
  type FilePart,
  isDirectoryEntry,
  STALE_CODE,
  type TreeChange,
  type TreeEntry,
} from "./protocol.ts";
import type { TreeIndex } from "./tree-index.ts";

const APPEND_FLAGS = constants.O_WRONLY | constants.O_APPEND | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export interface TreeWriter extends Disposable {
  /** `bytes` is undefined if the sender could not read the part. */
  stagePart(part: FilePart, bytes: Buffer | undefined): void;
  commit(changes: TreeChange[], isAtomic: boolean): CommitFailures;
}

interface StagedFile {
  path: Buffer;
  size: number;
  errorCode?: string;
}

/** Returns a path that refers to `directory` while `resources` is open, even if a parent is replaced. */
function anchorDirectory(directory: Buffer, resources: DisposableStack): string {
  const descriptor = resources.adopt(openNoFollow(directory, constants.O_DIRECTORY), fs.closeSync);
  return HAS_PROC_FILESYSTEM ? `/proc/self/fd/${descriptor}` : directory.toString();
}

const toErrorCode = (error: unknown): string => getErrnoCode(error) ?? "EIO";

/** Disposal discards what is staged in `stagingParent`, after which the writer can be used again. */
export function createTreeWriter(index: TreeIndex, stagingParent: string): TreeWriter {
  const stagedFiles = new Map<string, StagedFile>();
  let stagingResources = new DisposableStack();
  let stagingDirectory: string | undefined;

  function createStagingDirectory(): string {
    const name = createTempFileName();
    const path = join(anchorDirectory(Buffer.from(stagingParent), stagingResources), name);
    fs.mkdirSync(path, 0o700);
    stagingResources.defer(() => fs.rmSync(path, { recursive: true, force: true }));
    return anchorDirectory(Buffer.from(join(stagingParent, name)), stagingResources);
  }

  function getStagedFile(path: string): StagedFile {
    stagingDirectory ??= createStagingDirectory();
    const stagedPath = Buffer.from(`${stagingDirectory}/${stagedFiles.size}`);
    return stagedFiles.getOrInsert(path, { path: stagedPath, size: 0 });
  }

  function appendBytes(file: StagedFile, bytes: Buffer): void {
    using cleanup = new DisposableStack();
    fs.writeFileSync(
      cleanup.adopt(fs.openSync(file.path, file.size ? APPEND_FLAGS : "wx", 0o600), fs.closeSync),
      bytes,
    );
    file.size += bytes.length;
  }

  /** Returns the code of the reason why `change` cannot be applied, if there is one. */
  function findConflictCode([path, entry]: TreeChange): string | undefined {
    if (path.split("/").some(isTempName)) return "EPERM";
    const file = stagedFiles.get(path);
    if (file?.errorCode) return file.errorCode;
    const isComplete = entry?.kind !== "file" || entry.size === (file?.size ?? 0);
    return isComplete && index.isCurrent(path) ? undefined : STALE_CODE;
  }

  function writeEntry(path: string, entry: TreeEntry, target: Buffer): void {
    using cleanup = new DisposableStack();
    if (entry.kind === "directory" || entry.kind === "dependencies") {
      if (!index.getEntry(path)) fs.mkdirSync(target);
      if (entry.kind === "dependencies") return;
      const descriptor = fs.openSync(target, constants.O_DIRECTORY | constants.O_NOFOLLOW);
      fs.fchmodSync(cleanup.adopt(descriptor, fs.closeSync), entry.mode | 0o700);
      return;
    }
    const file = getStagedFile(path);
    if (entry.kind === "link") fs.symlinkSync(Buffer.from(entry.target, "latin1"), file.path);
    else {
      const descriptor = cleanup.adopt(fs.openSync(file.path, file.size ? APPEND_FLAGS : "wx"), fs.closeSync);
      fs.fchmodSync(descriptor, entry.mode);
      fs.futimesSync(descriptor, new Date(), entry.mtimeMs / 1000);
    }
    fs.renameSync(file.path, target);
  }

  function applyChange([path, entry]: TreeChange): void {
    const parent = getParentPath(path);
    // This also rejects a name that differs only in case from a protected one, where the file system ignores case.
    if (parent && !isDirectoryEntry(index.getEntry(parent)))
      throw Object.assign(new Error(`The parent of ${path} is not a directory.`), { code: STALE_CODE });
    using resources = new DisposableStack();
    const directory = anchorDirectory(parent ? toPathBuffer(index.root, parent) : Buffer.from(index.root), resources);
    // An index reports every directory as writable by its owner.
    const { mode } = fs.statSync(directory);
    if (!(mode & constants.S_IWUSR)) fs.chmodSync(directory, mode | constants.S_IWUSR);
    const target = toPathBuffer(directory, basename(path));
    if (entry) writeEntry(path, entry, target);
    else if (isDirectoryEntry(index.getEntry(path))) fs.rmdirSync(target);
    else fs.unlinkSync(target);
    index.recordChange(path, entry);
  }

  /** Deletions come last where they can, because git deletes a loose ref only once it is packed. */
  function orderChanges(changes: TreeChange[]): TreeChange[] {
    const sorted = changes.toSorted(([a], [b]) => (a < b ? -1 : 1));
    const replacements = sorted.filter(
      ([path, entry]) =>
        entry && index.getEntry(path) && isDirectoryEntry(entry) !== isDirectoryEntry(index.getEntry(path)),
    );
    const replacedPaths = new Set(replacements.map(([path]) => path));
    const isReplaced = (path: string): boolean =>
      path !== "" && (replacedPaths.has(path) || isReplaced(getParentPath(path)));
    const deletions = sorted
      .filter(([path, entry]) => index.getEntry(path) && (!entry || replacedPaths.has(path)))
      .map(([path]): TreeChange => [path, null])
      .reverse();
    const { early = [], late = [] } = Object.groupBy(deletions, ([path]) => (isReplaced(path) ? "early" : "late"));
    return [...early, ...sorted.filter(([, entry]) => entry), ...late];
  }

  function discardStaging(): void {
    stagedFiles.clear();
    stagingDirectory = undefined;
    using _resources = stagingResources;
    stagingResources = new DisposableStack();
  }

  return {
    [Symbol.dispose]: discardStaging,

    stagePart({ path, hash, length }, bytes) {
      const file = getStagedFile(path);
      if (file.errorCode) return;
      try {
        if (bytes?.length === length && hashChunk(bytes) === hash) appendBytes(file, bytes);
        else file.errorCode = STALE_CODE;
      } catch (error) {
        file.errorCode = toErrorCode(error);
      }
    },

    commit(changes, isAtomic) {
      const failures = new Map<string, string>();
      for (const change of changes) {
        const code = findConflictCode(change);
        if (code) failures.set(change[0], code);
      }
      if (isAtomic && failures.size) return changes.map(([path]) => [path, failures.get(path) ?? STALE_CODE]);
      for (const change of orderChanges(changes))
        try {
          if (!failures.has(change[0])) applyChange(change);
        } catch (error) {
          const code = toErrorCode(error);
          failures.set(change[0], /^(ENOENT|ENOTDIR|ELOOP|EEXIST)$/.test(code) ? STALE_CODE : code);
        }
      return [...failures];
    },
  };
}
