import { AppError } from "@glassbox/protocol";
import { type Cell, type CellValue, EncryptedFileError, read, type Sheet } from "hucre";
import { formatCsvRow } from "./csv.ts";
import type { DocumentText, ParseRequest } from "./formats.ts";
import { assertParsable } from "./office-container.ts";

const MAX_XML_BYTES = 64 * 2 ** 20;
/** Excel's precision. More digits would show the errors of binary fractions, such as 0.30000000000000004. */
const SIGNIFICANT_DIGIT_COUNT = 15;

/** A time of day or a duration is stored as a date shortly after this one. */
const EPOCH_MS = Date.UTC(1899, 11, 31);
const MAX_DURATION_MS = 60 * 86_400_000;

function formatDate(date: Date): string {
  const text = date.toJSON() ?? "#VALUE!";
  const durationMs = date.getTime() - EPOCH_MS;
  if (durationMs >= 0 && durationMs < MAX_DURATION_MS) return Math.floor(durationMs / 3_600_000) + text.slice(13, 19);
  return text.replace(/(T00:00:00)?\.000Z$|Z$/, "");
}

function formatValue(value: CellValue | undefined): string {
  if (value instanceof Date) return formatDate(value);
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "");
  return String(Number(value.toPrecision(SIGNIFICANT_DIGIT_COUNT)));
}

function formatCell(value: CellValue | undefined, { formula, comment }: Partial<Cell> = {}): string {
  const parts = [formatValue(value), formula && `[=${formula}]`, comment && `[Comment: ${comment.text}]`];
  return parts.filter(Boolean).join(" ");
}

/** Returns the rows that are not empty, each with its number as the first field. */
function formatRows({ rows, cells }: Sheet): string[] {
  return rows.flatMap((row, rowIndex) => {
    const fields = Array.from(row, (value, columnIndex) => formatCell(value, cells?.get(`${rowIndex},${columnIndex}`)));
    const fieldCount = fields.findLastIndex(Boolean) + 1;
    return fieldCount ? [`${rowIndex + 1},${formatCsvRow(fields.slice(0, fieldCount))}`] : [];
  });
}

export async function parseSpreadsheet({ path, bytes }: ParseRequest): Promise<DocumentText> {
  assertParsable(path, Buffer.from(bytes), MAX_XML_BYTES);
  const { sheets } = await read(bytes).catch((error: unknown) => {
    throw error instanceof EncryptedFileError ? new AppError("document_encrypted", { path }) : error;
  });
  const contents = ["[Each sheet is CSV: the row number, then the cells from column A. Empty rows are omitted.]"];
  const sections: string[] = [];
  const tables: string[] = [];
  let lineNumber = sheets.length + 2;
  for (const sheet of sheets) {
    const rows = formatRows(sheet);
    const title = `Sheet ${JSON.stringify(sheet.name)}${sheet.hidden || sheet.veryHidden ? " (hidden)" : ""}`;
    contents.push(`[${title}: ${rows.length} rows, at offset=${lineNumber}]`);
    sections.push([`[${title}]`, ...rows].join("\n"));
    tables.push(rows.join("\n"));
    lineNumber += rows.length + 1;
  }
  return { text: [...contents, ...sections].join("\n"), tables };
}
