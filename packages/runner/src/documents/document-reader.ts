// Reads the text of documents and notebooks. A document's text is cached, so that its later pages need no parser.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { AppError, fromErrorInfo } from "@glassbox/protocol";
import type { RpcParams } from "@glassbox/runner-protocol";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { raceSignal } from "race-signal";
import { MAX_PAGE_LINE_COUNT } from "../files/page.ts";
import type { ResolvedPath } from "../paths/resolve.ts";
import type { SecretRegistry } from "../secrets/secret-registry.ts";
import { formatFileSize, type OpenFile } from "../text/open-file.ts";
import { loadTextFile, stripBom } from "../text/text-file.ts";
import {
  type DocumentFormat,
  type DocumentText,
  detectDocumentFormat,
  type ParseRequest,
  type ParseResponse,
} from "./formats.ts";
import { formatNotebook, isNotebookPath, parseNotebook } from "./notebook.ts";
import { joinWrappedSecrets } from "./wrapped-secrets.ts";

const MAX_DOCUMENT_BYTES = 100e6;
const PARSE_TIMEOUT_MS = 30_000;
const MAX_PARSER_COUNT = 2;
const MAX_CACHED_LENGTH = 32e6;
const HEAD_BYTES = 16;
/** The limit for text files too. Secrets in the rest are still detected in each page. */
const MAX_SECRET_SCAN_LENGTH = 2 ** 20;
/** A page truncates long lines, and no command could show the rest of a document's line. They wrap at a space if possible. */
const LONG_LINE = /^.{8001,}/gm;
const LINE_SEGMENT = /.{1,8000}$|.{0,7999}\s|.{1,4000}/gu;

export interface ExtractedText extends Pick<DocumentText, "text" | "isPartial"> {
  format: DocumentFormat | "notebook";
  /** Only a notebook has one, since the tools cannot write the other formats. */
  version?: string;
}

/** Returns undefined unless `file` is a document or a notebook. The text includes the page that `params` selects. */
export type DocumentReader = (
  file: OpenFile,
  location: ResolvedPath,
  params: RpcParams["readFile"],
  signal?: AbortSignal,
) => Promise<ExtractedText | undefined>;

function readAllBytes({ stats: { size }, readRange }: OpenFile, path: string): Buffer {
  if (size <= MAX_DOCUMENT_BYTES) return readRange(0, size);
  throw new AppError("document_too_large", {
    path,
    size: formatFileSize(size),
    maxSize: formatFileSize(MAX_DOCUMENT_BYTES),
  });
}

async function runParser(entryPath: string, request: ParseRequest, signal?: AbortSignal): Promise<DocumentText> {
  signal?.throwIfAborted();
  const { path } = request;
  using child = fork(entryPath, { execArgv: [], serialization: "advanced", stdio: "ignore" });
  const timeout = AbortSignal.timeout(PARSE_TIMEOUT_MS);
  const { promise, resolve, reject } = Promise.withResolvers<ParseResponse>();
  child.on("message", resolve).on("error", reject).send(request);
  child.on("exit", (exitCode) =>
    reject(
      exitCode === null
        ? new AppError("document_content_too_large", { path })
        : new AppError("document_damaged", { path, reason: `exit code ${exitCode}` }),
    ),
  );
  void once(timeout, "abort").then(() => reject(new AppError("document_parse_timeout", { path })));
  const response = await raceSignal(promise, signal);
  if ("error" in response) throw fromErrorInfo(response.error);
  return response;
}

export function createDocumentReader(programDirectory: string, secrets: SecretRegistry): DocumentReader {
  const limitParsers = pLimit(MAX_PARSER_COUNT);
  const cache = new LRUCache<string, ExtractedText & { minLineCount: number }>({
    maxSize: MAX_CACHED_LENGTH,
    sizeCalculation: ({ text }) => text.length + 1,
  });

  /** A page can start in the middle of a key or of a table, where a secret is recognized only if it is registered. */
  function registerSecrets(path: string, { text, tables = [] }: DocumentText): void {
    secrets.addSecretsFromText(path, text.slice(0, MAX_SECRET_SCAN_LENGTH));
    for (const table of tables) secrets.addSecretsFromText(`${path}.csv`, table.slice(0, MAX_SECRET_SCAN_LENGTH));
  }

  /** A damaged notebook is read as plain text if the caller names an encoding, so that it can be repaired. */
  function readNotebook(file: OpenFile, location: ResolvedPath, encoding?: string): ExtractedText | undefined {
    const { path } = location;
    const { text: json, version } = file.isOversized
      ? { text: stripBom(readAllBytes(file, path).toString()), version: undefined }
      : loadTextFile(location, encoding);
    const notebook = parseNotebook(json);
    if (!notebook && (encoding || !json.trim())) return undefined;
    if (!notebook) throw new AppError("notebook_damaged", { path });
    const text = formatNotebook(notebook, { includesOutputs: true });
    registerSecrets(path, { text });
    return { format: "notebook", text, version };
  }

  return async (file, location, { offset = 1, encoding }, signal) => {
    const { path } = location;
    if (isNotebookPath(path)) return readNotebook(file, location, encoding);
    const format = detectDocumentFormat(path, file.readRange(0, HEAD_BYTES));
    if (!format) return undefined;
    const cacheKey = [path, file.stats.ino, file.stats.ctimeMs, file.stats.size].join();
    const lastLine = offset + MAX_PAGE_LINE_COUNT;
    const cached = cache.get(cacheKey);
    if (cached && (!cached.isPartial || cached.minLineCount >= lastLine)) return cached;

    // Doubling keeps the total cost of reading every page linear.
    const minLineCount = 2 * lastLine;
    const request = { path, format, minLineCount, cMapDirectory: join(programDirectory, "cmaps") };
    const document = await limitParsers(() =>
      runParser(join(programDirectory, "document-parser.mjs"), { ...request, bytes: readAllBytes(file, path) }, signal),
    );
    if (format === "pdf") document.text = joinWrappedSecrets(document.text, secrets.getMasker());
    registerSecrets(path, document);
    const text = document.text.replace(LONG_LINE, (line) => line.match(LINE_SEGMENT)?.join("\n") ?? line);
    const extracted = { format, text, isPartial: document.isPartial, minLineCount };
    cache.set(cacheKey, extracted);
    return extracted;
  };
}
