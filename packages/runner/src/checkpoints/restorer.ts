// Executes restore operations. The host has decided what may be overwritten, and in which order.
import fs, { type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  CONTAINS_REPOSITORY,
  getParentPath,
  type RestoreOperation,
  type RpcParams,
  type RpcResult,
  toPathBuffer,
} from "@glassbox/runner-protocol";
import { getErrnoCode } from "@glassbox/system";
import { copyMetadata } from "../files/metadata.ts";
import { recordOverwrite, writeOverFile } from "../files/overwrite.ts";
import { createStagingDirectory, type TempPath } from "../files/staging.ts";
import { createErrnoError, resolveWithoutLinks, toAbsolutePath } from "../paths/encoded.ts";
import { assertOutsideHiddenMounts } from "../paths/ignored.ts";

/** Resolves to the paths that could not be restored, each with an errno code. */
type Restorer = (params: RpcParams["restoreFiles"]) => Promise<RpcResult<"restoreFiles">>;

export function createRestorer(root: string): Restorer {
  /** Shared by consecutive files of one directory. */
  let staging: { parentDirectory: string; directory: TempPath } | undefined;
  /** The file being assembled in the staging directory. Its chunks can span several batches. */
  let tempFile: { path: string; descriptor: number } | undefined;
  /** The last path that failed. Its remaining chunks are skipped, so that they are not taken for a complete file. */
  let failedPath: string | undefined;

  function closeTempFile(): void {
    if (tempFile) fs.closeSync(tempFile.descriptor);
    tempFile = undefined;
  }

  function discardStaging(): void {
    closeTempFile();
    const directory = staging?.directory;
    staging = undefined;
    directory?.[Symbol.dispose]();
  }

  function prepareTempPath(path: string): string {
    const parentDirectory = toAbsolutePath(root, getParentPath(path)) ?? root;
    if (staging?.parentDirectory !== parentDirectory) discardStaging();
    staging ??= { parentDirectory, directory: createStagingDirectory(root, parentDirectory) };
    return join(staging.directory.path, "new");
  }

  function renameToDestination(tempPath: string, destination: Buffer, existing: Stats | undefined): void {
    if (existing?.isDirectory()) fs.rmdirSync(destination);
    fs.renameSync(tempPath, destination);
  }

  /** A file that exists keeps its owner, attributes and ACL. There is no fsync, because the checkpoints keep the content. */
  function writeChunk(
    { path, data = "", more }: RestoreOperation,
    mode: number,
    destination: Buffer,
    existing: Stats | undefined,
  ): void {
    const tempPath = tempFile?.path ?? prepareTempPath(path);
    tempFile ??= { path: tempPath, descriptor: fs.openSync(tempPath, "wx", 0o600) };
    fs.writeFileSync(tempFile.descriptor, Buffer.from(data, "base64"));
    if (more) return;
    const existingPath = existing?.isFile() && toAbsolutePath(root, path);
    const needsSameInode = existingPath && copyMetadata(existingPath, tempPath, tempFile.descriptor) !== "copied";
    // A hard link can lead outside the workspace, and a read-only file cannot be opened for writing.
    if (needsSameInode && existing?.nlink === 1 && existing.mode & 0o200) {
      const content = fs.readFileSync(tempPath);
      recordOverwrite(dirname(tempPath), basename(existingPath), fs.readFileSync(destination), content, false);
      writeOverFile(existingPath, content, false);
      if ((existing.mode & 0o7777) !== mode) fs.chmodSync(destination, mode);
      discardStaging();
    } else {
      fs.fchmodSync(tempFile.descriptor, mode);
      renameToDestination(tempPath, destination, existing);
    }
    closeTempFile();
  }

  function executeOperation(operation: RestoreOperation): void {
    const { path, entry, from } = operation;
    assertOutsideHiddenMounts(root, path);
    const destination = resolveWithoutLinks(root, path);
    const existing = fs.lstatSync(destination, { throwIfNoEntry: false });
    const isDirectory = existing?.isDirectory();
    // The staging directory must not be inside a directory that is moved, removed or made read-only.
    if ((isDirectory || from) && !tempFile) discardStaging();
    if (from) {
      if (existing) throw createErrnoError("EEXIST", `${path} already exists.`);
      fs.renameSync(resolveWithoutLinks(root, from), destination);
    } else if (!entry) {
      if (isDirectory && fs.existsSync(toPathBuffer(root, `${path}/.git`)))
        throw createErrnoError(CONTAINS_REPOSITORY, `${path} contains a repository.`);
      if (isDirectory) fs.rmdirSync(destination);
      else if (existing) fs.unlinkSync(destination);
    } else if (entry.kind === "folder") {
      if (existing && !isDirectory) fs.unlinkSync(destination);
      if (!isDirectory) fs.mkdirSync(destination);
      fs.chmodSync(destination, entry.mode);
    } else if (entry.kind === "link") {
      const tempPath = prepareTempPath(path);
      fs.symlinkSync(Buffer.from(entry.content ?? "", "latin1"), tempPath);
      renameToDestination(tempPath, destination, existing);
    } else writeChunk(operation, entry.mode, destination, existing);
  }

  return async ({ operations, isFirstBatch }) => {
    if (isFirstBatch) {
      discardStaging();
      failedPath = undefined;
    }
    const failures: RpcResult<"restoreFiles"> = [];
    for (const operation of operations) {
      try {
        if (operation.path !== failedPath) executeOperation(operation);
      } catch (error) {
        discardStaging();
        failedPath = operation.path;
        failures.push([operation.path, getErrnoCode(error) ?? "EIO"]);
      }
    }
    if (!tempFile) discardStaging();
    return failures;
  };
}
