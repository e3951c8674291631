// Builds minimal documents, and a workspace whose runner can parse them.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";

const WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const MATH_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math";

export function createDocumentWorkspace(files: Record<string, string | Uint8Array>): TestWorkspace {
  const workspace = createTestWorkspace(files);
  const { parentDirectory } = workspace;
  const entryUrl = new URL("document-parser.ts", import.meta.url);
  parentDirectory.writeFiles({ "document-parser.mjs": `import ${JSON.stringify(entryUrl)};` });
  symlinkSync(join(import.meta.dirname, "../../node_modules/pdfjs-dist/cmaps"), parentDirectory.resolvePath("cmaps"));
  return workspace;
}

export const formatParagraph = (text: string): string => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

export function formatTable(rows: string[][]): string {
  const formatRow = (cells: string[]): string => cells.map((cell) => `<w:tc>${formatParagraph(cell)}</w:tc>`).join("");
  return `<w:tbl>${rows.map((cells) => `<w:tr>${formatRow(cells)}</w:tr>`).join("")}</w:tbl>`;
}

/** `otherParts` has the XML of further parts, by their paths in the archive. */
export function createDocx(bodyXml: string, otherParts: Record<string, string> = {}): Uint8Array {
  const xml = `<w:document xmlns:w="${WORD_NAMESPACE}" xmlns:m="${MATH_NAMESPACE}"><w:body>${bodyXml}</w:body></w:document>`;
  const parts = Object.entries({ "word/document.xml": xml, ...otherParts });
  return zipSync(Object.fromEntries(parts.map(([path, part]) => [path, strToU8(part)])));
}
