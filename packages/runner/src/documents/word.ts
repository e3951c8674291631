import { AppError } from "@glassbox/protocol";
import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { NodeHtmlMarkdown } from "node-html-markdown";
import { type HTMLElement, parse } from "node-html-parser";
import { formatCsvRow } from "./csv.ts";
import { convertEquations } from "./equations.ts";
import { type DocumentText, OLE_SIGNATURE, type ParseRequest, readSignature } from "./formats.ts";
import { assertParsable } from "./office-container.ts";

const MAX_XML_BYTES = 32 * 2 ** 20;
const BLOCK_BATCH_SIZE = 100;

/** Markdown's escapes would change identifiers, and keep secrets from matching. */
const NO_ESCAPES: [RegExp, string] = [/(?!)/g, ""];

const MAMMOTH_OPTIONS = {
  styleMap: "comment-reference => sup",
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

const readParts = (bytes: Buffer, namePattern: RegExp): Unzipped =>
  unzipSync(bytes, { filter: ({ name }) => namePattern.test(name) });

async function convertToHtml(buffer: Buffer): Promise<string> {
  const { value: html, messages } = await mammoth.convertToHtml({ buffer }, MAMMOTH_OPTIONS);
  if (!messages.some(({ message }) => message.includes("oMath"))) return html;
  const parts = readParts(buffer, /\.(xml|rels)$/);
  for (const [name, part] of Object.entries(parts)) parts[name] = strToU8(convertEquations(strFromU8(part)));
  return (await mammoth.convertToHtml({ buffer: Buffer.from(zipSync(parts, { level: 0 })) }, MAMMOTH_OPTIONS)).value;
}

/** Returns one line for each distinct page header or footer, which mammoth does not read. */
function readMarginLines(bytes: Buffer, label: "Header" | "Footer"): string[] {
  const texts = Object.values(readParts(bytes, new RegExp(`^word/${label}\\d*\\.xml$`, "i"))).map((part) => {
    // A fallback repeats a text box, and field codes and deleted text are not displayed.
    const xml = strFromU8(part).replace(/<mc:Fallback\b.*?<\/mc:Fallback>/gs, "");
    const runs = xml.matchAll(/<[wm]:t(?: [^>]*)?>([^<]*)|<\/w:p>|<w:(?:tab|br)\/>/g);
    return parse(Array.from(runs, ([, text = " "]) => text).join("")).structuredText.trim();
  });
  return [...new Set(texts)].filter(Boolean).map((text) => `[${label}] ${text}`);
}

/** Returns a table's rows. A merged cell's text is in its first position, so that the other cells keep their columns. */
function readTableRows(table: HTMLElement): string[][] {
  const rowElements = table.querySelectorAll("tr").filter((row) => row.closest("table") === table);
  const rows = rowElements.map((): string[] => []);
  for (const [rowIndex, { children }] of rowElements.entries()) {
    let columnIndex = 0;
    for (const cell of children) {
      while (rows[rowIndex]?.[columnIndex] !== undefined) columnIndex++;
      const [rowSpan = 1, columnSpan = 1] = ["rowspan", "colspan"].map((name) => Number(cell.getAttribute(name) ?? 1));
      for (const [rowOffset, row] of rows.slice(rowIndex, rowIndex + rowSpan).entries())
        for (let columnOffset = 0; columnOffset < columnSpan; columnOffset++)
          row[columnIndex + columnOffset] = rowOffset || columnOffset ? "" : cell.structuredText;
    }
  }
  return rows;
}

/** Converts the blocks in batches, because the library's time is quadratic in the length of one input. */
function convertToMarkdown({ childNodes }: HTMLElement): string {
  const converter = new NodeHtmlMarkdown({ globalEscape: NO_ESCAPES, lineStartEscape: NO_ESCAPES });
  const parts: string[] = [];
  for (let offset = 0; offset < childNodes.length; offset += BLOCK_BATCH_SIZE)
    parts.push(converter.translate(childNodes.slice(offset, offset + BLOCK_BATCH_SIZE).join("")));
  return parts.filter(Boolean).join("\n\n");
}

async function parseDocx(bytes: Buffer): Promise<DocumentText> {
  const body = parse(await convertToHtml(bytes));
  if (!body.text.trim()) return { text: "" };
  for (const image of body.querySelectorAll("img")) image.replaceWith("[Image]");
  const tables: string[] = [];
  for (const table of body.children.filter(({ tagName }) => tagName === "TABLE")) {
    tables.push(readTableRows(table).map(formatCsvRow).join("\n"));
    table.replaceWith(`<p>\ue000${tables.length - 1}\ue000</p>`);
  }
  const markdown = convertToMarkdown(body).replace(
    /\ue000(\d+)\ue000/g,
    (_, index: string) => `[Table, as CSV]\n${tables[Number(index)]}`,
  );
  return {
    text: [...readMarginLines(bytes, "Header"), ...readMarginLines(bytes, "Footer"), markdown].join("\n"),
    tables,
  };
}

export async function parseWordDocument({ path, bytes }: ParseRequest): Promise<DocumentText> {
  const buffer = Buffer.from(bytes);
  assertParsable(path, buffer, MAX_XML_BYTES);
  if (readSignature(buffer) === OLE_SIGNATURE) throw new AppError("document_legacy_word", { path });
  const document = await parseDocx(buffer);
  if (!document.text) throw new AppError("document_has_no_text", { path });
  return document;
}
