// Reads the files of an `upload` action. The browser runs outside the sandbox, so it gets their content and never a path.
import { constants } from "node:fs";
import { basename } from "node:path";
import { AppError, isAppError } from "@glassbox/protocol";
import { type FileOperations, unpackFiles } from "@glassbox/runner-protocol";

export interface UploadFile {
  name: string;
  /** If empty, Playwright derives it from `name`. */
  mimeType: string;
  buffer: Buffer;
}

export type UploadSource = Pick<FileOperations, "readFile" | "packFiles">;

/** `packFiles` serves users, who may read more than the model. The file's format does not matter here. */
async function assertModelCanRead(workspace: UploadSource, path: string): Promise<void> {
  await workspace.readFile({ path, limit: 1 }).catch((error: unknown) => {
    if (!isAppError(error) || error.code.startsWith("path_")) throw error;
  });
}

/** The runner confines `paths` to the workspace, and withholds a file that contains a secret. */
export function readUploadFiles(workspace: UploadSource, paths: string[]): Promise<UploadFile[]> {
  return Array.fromAsync(paths, async (path, index) => {
    await assertModelCanRead(workspace, path);
    const [file] = unpackFiles(await workspace.packFiles({ paths: [path], rescansSecrets: index === 0 }));
    if (file && "bytes" in file && (file.mode & constants.S_IFMT) === constants.S_IFREG)
      return { name: basename(path), mimeType: "", buffer: file.bytes };
    const hasSecret = file && "skipReason" in file && file.skipReason === "secret";
    throw new AppError(hasSecret ? "browser_upload_has_secret" : "browser_upload_unreadable", { path });
  });
}
