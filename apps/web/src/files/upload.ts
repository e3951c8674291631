import { type CheckoutRef, MAX_UPLOAD_BYTES, UPLOAD_PART_BYTES, uploadInParts } from "@glassbox/protocol";
import { t } from "i18next";
import { CommandError, PageError } from "../connection/errors.ts";
import { sendCommand } from "../connection/socket.ts";

const BATCH_LIMITS = { files: 200, bytes: 4e6 };
const MAX_UPLOAD_FILES = 5000;

export const readAsBase64 = (blob: Blob): Promise<string> =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:(.*;base64,)?/s, ""));
    reader.onerror = () => reject(new PageError(t("files.unreadable"), { cause: reader.error }));
    reader.readAsDataURL(blob);
  });

/** `relativePath` is set for a file inside a dropped directory. */
type SelectedFile = File & { relativePath?: string };

export const getUploadName = (file: SelectedFile): string => (file.relativePath ?? file.name).replace(/^\.?\//, "");

const EXCLUDED_DIRECTORY_PATTERN = /(^|\/)(\.git|node_modules)\//;

export const isUploadable = (file: SelectedFile): boolean => !EXCLUDED_DIRECTORY_PATTERN.test(getUploadName(file));

export function assertUploadCount(fileCount: number): void {
  if (fileCount > MAX_UPLOAD_FILES) throw new PageError(t("files.tooMany", { count: MAX_UPLOAD_FILES }));
}

/** Tries twice, because a server that restarts loses the parts that it has received. */
function uploadLargeFile(destination: CheckoutRef, path: string, file: File): Promise<string> {
  const readBase64 = (start: number, end: number): Promise<string> => readAsBase64(file.slice(start, end));
  const upload = (): Promise<string> => uploadInParts(sendCommand, destination, { path, size: file.size, readBase64 });
  return upload().catch((error: unknown) => {
    if (error instanceof CommandError && error.info.code === "upload_incomplete") return upload();
    throw error;
  });
}

/**
 * Uploads files into `directory` and returns their final paths. The server renames a file instead of overwriting one.
 */
export async function uploadFiles(
  destination: CheckoutRef,
  directory: string,
  selectedFiles: SelectedFile[],
): Promise<string[]> {
  const getUploadPath = (file: SelectedFile): string => directory + getUploadName(file);
  const queue = selectedFiles.filter((file) => !EXCLUDED_DIRECTORY_PATTERN.test(getUploadPath(file)));
  const oversizedFile = queue.find(({ size }) => size > MAX_UPLOAD_BYTES);
  if (oversizedFile) throw new PageError(t("files.tooLarge", { name: oversizedFile.name }));
  assertUploadCount(queue.length);
  const paths: string[] = [];
  const batch = { files: [] as { path: string; base64: string }[], bytes: 0 };

  async function sendBatch(): Promise<void> {
    const files = batch.files.splice(0);
    batch.bytes = 0;
    if (files.length) paths.push(...(await sendCommand({ type: "files.upload", ...destination, files })));
  }

  for (const file of queue) {
    const isLarge = file.size > UPLOAD_PART_BYTES;
    if (isLarge || batch.bytes >= BATCH_LIMITS.bytes || batch.files.length >= BATCH_LIMITS.files) await sendBatch();
    if (isLarge) paths.push(await uploadLargeFile(destination, getUploadPath(file), file));
    else {
      batch.bytes += file.size;
      batch.files.push({ path: getUploadPath(file), base64: await readAsBase64(file) });
    }
  }
  await sendBatch();
  return paths;
}
