import { setImmediate } from "node:timers/promises";
import { AppError } from "@glassbox/protocol";
import type { RpcOptions, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { imageDimensionsFromData } from "image-dimensions";
import { resolveReadablePath, type SourceScope } from "../context/source-paths.ts";
import type { DocumentReader, ExtractedText } from "../documents/document-reader.ts";
import type { ResolvedPath } from "../paths/resolve.ts";
import { analyzeFile, READ_CHUNK_BYTES } from "../text/analyze.ts";
import { listLikelyEncodings } from "../text/detect-encoding.ts";
import { createDecoder, UTF8 } from "../text/encoding.ts";
import { formatFileSize, type OpenFile, openFile } from "../text/open-file.ts";
import { createPageCollector, type Page } from "./page.ts";

/** In base64 this is 5 MB, the lowest limit of any provider. */
const MAX_IMAGE_BYTES = 3_750_000;
/** A NUL within this prefix distinguishes an image from text that begins with an image's signature. */
const BINARY_PREFIX_BYTES = 1000;

type FileContent = RpcResult<"readFile">;

const hasBinaryPrefix = (bytes: Buffer): boolean => bytes.subarray(0, BINARY_PREFIX_BYTES).includes(0);

export const isImage = (bytes: Buffer): boolean => hasBinaryPrefix(bytes) && Boolean(imageDimensionsFromData(bytes));

/** Returns undefined unless the file is an image of a type that models accept. */
function readImage({ readRange, stats }: OpenFile, path: string): FileContent | undefined {
  if (!hasBinaryPrefix(readRange(0, BINARY_PREFIX_BYTES))) return undefined;
  const bytes = readRange(0, Math.min(stats.size, MAX_IMAGE_BYTES));
  const { type, width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  if (type !== "png" && type !== "jpeg" && type !== "gif" && type !== "webp") return undefined;
  if (stats.size > MAX_IMAGE_BYTES) {
    const [size, maxSize] = [formatFileSize(stats.size), formatFileSize(MAX_IMAGE_BYTES)];
    throw new AppError("image_too_large_to_read", { path, size, maxSize });
  }
  return { kind: "image", path, type, width, height, base64: bytes.toString("base64") };
}

function assertOffsetInRange(path: string, firstLine: number, { lines, totalLines = 0 }: Page): void {
  if (firstLine > 1 && !lines.length) throw new AppError("read_offset_out_of_range", { path, lineCount: totalLines });
}

function selectDocumentPage(
  { format, text, version, isPartial }: ExtractedText,
  path: string,
  { offset: firstLine = 1, limit }: RpcParams["readFile"],
): FileContent {
  const collector = createPageCollector(firstLine, limit, "\n");
  collector.appendText(text);
  const page = collector.finishPage(!isPartial);
  assertOffsetInRange(path, firstLine, page);
  return { kind: "page", path, format, encoding: UTF8, version, firstLine, ...page };
}

async function readPage(
  { stats, isOversized, sampleLength, readRange }: OpenFile,
  location: ResolvedPath,
  { offset: firstLine = 1, limit, encoding: encodingName }: RpcParams["readFile"],
  signal?: AbortSignal,
): Promise<FileContent> {
  const { path } = location;
  const { version, encoding, alternativeEncodings, hasLf } = analyzeFile(
    location,
    sampleLength,
    readRange,
    encodingName,
  );
  if (!encoding) throw new AppError("file_is_binary", { path, size: formatFileSize(stats.size) });
  const collector = createPageCollector(firstLine, limit, hasLf ? "\n" : "\r");
  const decoder = createDecoder(encoding);
  let readsToEnd = true;
  for (let byteOffset = 0; byteOffset < stats.size && readsToEnd; byteOffset += READ_CHUNK_BYTES) {
    // Yield between chunks, so that a long read can be cancelled and does not block other operations.
    if (byteOffset) await setImmediate(undefined, { signal });
    collector.appendText(decoder.write(readRange(byteOffset, Math.min(READ_CHUNK_BYTES, stats.size - byteOffset))));
    readsToEnd = !(isOversized && collector.isComplete());
  }
  if (readsToEnd) collector.appendText(decoder.end() ?? "");
  const page = collector.finishPage(readsToEnd);
  assertOffsetInRange(path, firstLine, page);
  const possibleEncodings = alternativeEncodings.length
    ? listLikelyEncodings({ encoding, alternativeEncodings })
    : undefined;
  return {
    kind: "page",
    path,
    encoding,
    possibleEncodings,
    version: isOversized ? undefined : version,
    firstLine,
    ...page,
  };
}

export async function readFile(
  scope: SourceScope,
  params: RpcParams["readFile"],
  { signal }: RpcOptions = {},
  readDocument?: DocumentReader,
): Promise<FileContent> {
  const location = resolveReadablePath(scope, params.path);
  using file = openFile(location);
  const image = readImage(file, location.path);
  if (image) return image;
  const document = await readDocument?.(file, location, params, signal);
  return document
    ? selectDocumentPage(document, location.path, params)
    : await readPage(file, location, params, signal);
}
