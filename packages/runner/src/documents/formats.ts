// The contract between the runner and the process that parses a document.
import type { ErrorInfo } from "@glassbox/protocol";

export type DocumentFormat = "pdf" | "word" | "spreadsheet";

export interface ParseRequest {
  path: string;
  format: DocumentFormat;
  bytes: Uint8Array;
  /** A parser may stop once it has this many lines. */
  minLineCount: number;
  /** The directory of PDF.js's character maps, without which many Chinese and Japanese PDFs have no text. */
  cMapDirectory: string;
}

export interface DocumentText {
  text: string;
  /** The parser stopped at `minLineCount`, before the end of the document. */
  isPartial?: boolean;
  /** The parts of `text` that are CSV, in which a column's header can identify secrets. */
  tables?: string[];
}

export type ParseResponse = DocumentText | { error: ErrorInfo };

/** The signatures of a ZIP archive and of an OLE compound file, as hexadecimal. */
const ZIP_SIGNATURE = "504b0304";
export const OLE_SIGNATURE = "d0cf11e0";

export const readSignature = (bytes: Buffer): string => bytes.toString("hex", 0, 4);

/** Returns undefined unless the file is a document. `head` is its first bytes. */
export function detectDocumentFormat(path: string, head: Buffer): DocumentFormat | undefined {
  if (/\.pdf$/i.test(path) || /^%PDF-\d\.\d\s*[\r\n]/.test(head.toString("latin1"))) return "pdf";
  // Many programs export HTML, RTF or CSV under these two extensions.
  if (/\.(doc|xls)$/i.test(path) && ![ZIP_SIGNATURE, OLE_SIGNATURE].includes(readSignature(head))) return undefined;
  if (/\.(doc[xm]?|dot[xm])$/i.test(path)) return "word";
  return /\.(xls[xmb]?|xlt[xm]|ods)$/i.test(path) ? "spreadsheet" : undefined;
}
