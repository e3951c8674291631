// Writes files so that a crash or a full disk leaves each of them intact: all content first goes to synced temporary
// files, which are then renamed over their targets. The code is synchronous, so no other operation or exit interleaves.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs, { type Stats } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { AppError } from "@glassbox/protocol";
import { type AnchorPath, lstatIfExists, withDirectoryHandles } from "@glassbox/system";
import { isInGitDirectory, type ResolvedPath } from "../paths/resolve.ts";
import { readBytes } from "../text/open-file.ts";
import { copyMetadata, type MetadataResult } from "./metadata.ts";
import { recordOverwrite, writeOverFile } from "./overwrite.ts";
import { createStagingDirectory } from "./staging.ts";

const FIND_TIMEOUT_MS = 30_000;

export interface FileWrite {
  location: ResolvedPath;
  /** The content that the file must still have when it is replaced. If absent, the file must not exist. */
  before?: { bytes: Buffer; stats: Stats; text: string };
  /** If absent, the file is deleted. */
  after?: Buffer;
  /** The mode of a new file, if it is not the default. */
  mode?: number;
  /** The file that a new file succeeds, and whose metadata it gets. */
  movedFrom?: { location: ResolvedPath; text: string };
}

/** A step that either succeeds or changes nothing. */
interface CommitStep {
  apply(): void;
  revert(): void;
}

interface Transaction {
  root: string;
  anchorPath: AnchorPath;
  /** Returns the anchored path of a new staging directory next to `absolutePath`. */
  createStagingPath(absolutePath: string): string;
  /** The staging directory that the new files of a directory share, by that directory. */
  creationStagingPaths: Map<string, string>;
  hasSeveralWrites: boolean;
  notes: string[];
}

interface TempFileOptions {
  /** The file whose metadata to copy. */
  sourcePath?: string;
  mode?: number;
  /** Unless all metadata is copied, the caller writes in place instead, so the temporary file need not be synced. */
  canOverwrite?: boolean;
}

function writeTempFile(
  path: string,
  bytes: Buffer,
  { sourcePath, mode, canOverwrite }: TempFileOptions,
): MetadataResult {
  const descriptor = fs.openSync(path, "wx", sourcePath ? 0o600 : 0o666);
  try {
    fs.writeFileSync(descriptor, bytes);
    if (mode) fs.fchmodSync(descriptor, mode);
    const result = sourcePath ? copyMetadata(sourcePath, path, descriptor) : "copied";
    if (result === "copied" || !canOverwrite) fs.fsyncSync(descriptor);
    return result;
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Returns the file's other hard links in the workspace, which also get the new content. Links outside the workspace keep
 * the old content, because they can belong to a package store that other projects share.
 */
function findHardLinks(root: string, location: ResolvedPath, stats: Stats): string[] {
  if (stats.nlink < 2) return [];
  const { stdout, error } = spawnSync("find", [root, "-type", "f", "-samefile", location.absolute, "-print0"], {
    encoding: "utf8",
    timeout: FIND_TIMEOUT_MS,
  });
  if (error)
    throw new AppError("hard_link_search_failed", { path: location.path, reason: error.message }, { cause: error });
  return stdout.split("\0").filter((path) => path && path !== location.absolute && !isInGitDirectory(root, path));
}

function assertUnmodified({ location, before }: FileWrite): void {
  const isUnmodified = lstatIfExists(location.absolute) ? before?.bytes.equals(readBytes(location).bytes) : !before;
  if (!isUnmodified) throw new AppError("file_changed_during_write", { path: location.path });
}

function assertWritable({ location, before }: FileWrite): void {
  if (!before) return;
  if (!(before.stats.mode & 0o222)) throw new AppError("file_read_only", { path: location.path });
  fs.accessSync(location.absolute, fs.constants.W_OK);
}

const createRenameStep = (from: string, to: string): CommitStep => ({
  apply: () => fs.renameSync(from, to),
  revert: () => fs.renameSync(to, from),
});

function createOverwriteStep(path: string, before: Buffer, after: Buffer): CommitStep {
  const revertOverwrite = (): void => writeOverFile(path, before);
  return {
    apply() {
      try {
        writeOverFile(path, after);
      } catch (error) {
        revertOverwrite();
        throw error;
      }
    },
    revert: revertOverwrite,
  };
}

function stageCreation(transaction: Transaction, { location, mode, movedFrom }: FileWrite, after: Buffer): CommitStep {
  const stagingPath = transaction.creationStagingPaths.getOrInsertComputed(dirname(location.absolute), () =>
    transaction.createStagingPath(location.absolute),
  );
  const tempPath = join(stagingPath, `new-${randomUUID()}`);
  const sourcePath = movedFrom && transaction.anchorPath(movedFrom.location.absolute);
  if (writeTempFile(tempPath, after, { sourcePath, mode }) === "failed" && movedFrom)
    throw new AppError("patch_rename_loses_metadata", { path: movedFrom.location.path });
  return createRenameStep(tempPath, transaction.anchorPath(location.absolute));
}

function stageReplacement(
  { root, anchorPath, createStagingPath, hasSeveralWrites, notes }: Transaction,
  location: ResolvedPath,
  before: NonNullable<FileWrite["before"]>,
  after: Buffer,
): CommitStep[] {
  const target = anchorPath(location.absolute);
  const hardLinks = findHardLinks(root, location, before.stats);
  const linkList = hardLinks.map((path) => relative(root, path)).join(", ");
  if (linkList) notes.push(`${location.path} is hard-linked to ${linkList}, which changed with it.`);

  const stagingPath = createStagingPath(location.absolute);
  const tempPath = join(stagingPath, "new");
  // Writing in place would also change a hard link outside the workspace.
  const canOverwrite = before.stats.nlink === hardLinks.length + 1;
  const metadata = writeTempFile(tempPath, after, { sourcePath: target, canOverwrite });
  if (metadata !== "copied" && canOverwrite) {
    recordOverwrite(stagingPath, basename(target), before.bytes, after);
    return [createOverwriteStep(target, before.bytes, after)];
  }
  if (metadata === "failed") throw new AppError("hard_link_loses_metadata", { path: location.path });

  // A lone rename is atomic, so it is never reverted.
  const needsBackup = hasSeveralWrites || hardLinks.length > 0;
  return [location.absolute, ...hardLinks].map((absolutePath) => {
    const path = anchorPath(absolutePath);
    const directory = path === target ? stagingPath : createStagingPath(absolutePath);
    const [newPath, backupPath] = [join(directory, "new"), join(directory, "old")];
    if (newPath !== tempPath) fs.linkSync(tempPath, newPath);
    if (needsBackup) writeTempFile(backupPath, before.bytes, { sourcePath: target });
    return { apply: () => fs.renameSync(newPath, path), revert: () => fs.renameSync(backupPath, path) };
  });
}

function stageWrite(transaction: Transaction, write: FileWrite): CommitStep | CommitStep[] {
  const { location, before, after } = write;
  if (after)
    return before ? stageReplacement(transaction, location, before, after) : stageCreation(transaction, write, after);
  const backupPath = join(transaction.createStagingPath(location.absolute), "old");
  return createRenameStep(transaction.anchorPath(location.absolute), backupPath);
}

function applySteps(steps: CommitStep[]): void {
  const appliedSteps: CommitStep[] = [];
  try {
    for (const step of steps) {
      step.apply();
      appliedSteps.unshift(step);
    }
  } catch (error) {
    for (const step of appliedSteps) step.revert();
    throw error;
  }
}

/** Applies all of `writes` or none of them. Returns notes about the hard links that also changed. */
export function commitWrites(root: string, writes: FileWrite[]): string[] {
  writes.forEach(assertWritable);
  return withDirectoryHandles((anchorPath) => {
    using stagingDirectories = new DisposableStack();
    const transaction: Transaction = {
      root,
      anchorPath,
      createStagingPath: (absolutePath) =>
        stagingDirectories.use(createStagingDirectory(root, dirname(absolutePath), { anchorPath })).path,
      creationStagingPaths: new Map(),
      hasSeveralWrites: writes.length > 1,
      notes: [],
    };
    const steps = writes.flatMap((write) => stageWrite(transaction, write));
    writes.forEach(assertUnmodified);
    applySteps(steps);
    return transaction.notes;
  });
}
