// The entry point of the process that parses one document. A decompression bomb or a parser's crash ends only this
// process, and not the runner that all of a checkout's chats share.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { AppError, getErrorMessage, isAppError, toErrorInfo } from "@glassbox/protocol";
import type { DocumentFormat, DocumentText, ParseRequest, ParseResponse } from "./formats.ts";

const MAX_MEMORY_BYTES = 2 ** 30;
const MAX_TEXT_LENGTH = 32e6;
const MAX_REASON_LENGTH = 200;

/** V8's heap limit does not cover buffers, and a busy thread runs no timers, so another thread enforces the limit. */
const MEMORY_MONITOR_SOURCE = `setInterval(() => {
  if (process.memoryUsage.rss() > require("node:worker_threads").workerData) process.kill(process.pid, "SIGKILL");
}, 20)`;

const PARSERS: Record<DocumentFormat, (request: ParseRequest) => Promise<DocumentText>> = {
  pdf: async (request) => (await import("./pdf.ts")).parsePdf(request),
  word: async (request) => (await import("./word.ts")).parseWordDocument(request),
  spreadsheet: async (request) => (await import("./spreadsheet.ts")).parseSpreadsheet(request),
};

async function parseDocument(request: ParseRequest): Promise<ParseResponse> {
  const { path, format } = request;
  try {
    const document = await PARSERS[format](request);
    if (document.text.length > MAX_TEXT_LENGTH) throw new AppError("document_content_too_large", { path });
    return document;
  } catch (cause) {
    const reason = getErrorMessage(cause).slice(0, MAX_REASON_LENGTH);
    return { error: toErrorInfo(isAppError(cause) ? cause : new AppError("document_damaged", { path, reason })) };
  }
}

process.on("disconnect", () => process.exit());
const [request] = (await once(process, "message")) as [ParseRequest];
new Worker(MEMORY_MONITOR_SOURCE, { eval: true, workerData: MAX_MEMORY_BYTES });
process.send?.(await parseDocument(request));
