// Documents and notebooks. Each interface reads its own copy, so that no cache applies.
import { createPdf, mockToolCall } from "@glassbox/testing";
import { strToU8, zipSync } from "fflate";
import { createRange } from "../../support/range.ts";
import { type Feature, generateLines } from "./session.ts";

const SENTENCE = "The quarterly report lists each order with its price";

function defineDocument(
  extension: string,
  usualSize: number,
  unit: string,
  createContent: (size: number, text: string) => string | Uint8Array,
): Feature {
  return {
    usualSize,
    unit,
    run: (session, size) =>
      session.measureTurns("Read", (interfaceName) => {
        const path = `${interfaceName}.${extension}`;
        session.testEnv.workspace.writeFiles({ [path]: createContent(size, `${SENTENCE} ${interfaceName}`) });
        return { script: [mockToolCall("read_file", { path })], expected: new RegExp(`${SENTENCE} ${interfaceName}`) };
      }),
  };
}

function createWordDocument(paragraphCount: number, text: string): Uint8Array {
  const body = generateLines(paragraphCount, (index) => `<w:p><w:r><w:t>${text} ${index}</w:t></w:r></w:p>`);
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  return zipSync({
    "word/document.xml": strToU8(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`),
  });
}

function createSpreadsheet(rowCount: number, text: string): Uint8Array {
  const formatCell = (value: string): string =>
    `<table:table-cell office:value-type="string"><text:p>${value}</text:p></table:table-cell>`;
  const rows = generateLines(
    rowCount,
    (index) => `<table:table-row>${[text, `item ${index}`, "12.50"].map(formatCell).join("")}</table:table-row>`,
  );
  return zipSync({
    mimetype: [strToU8("application/vnd.oasis.opendocument.spreadsheet"), { level: 0 }],
    "content.xml": strToU8(`<office:document-content><office:body><office:spreadsheet>
      <table:table table:name="Orders">${rows}</table:table></office:spreadsheet></office:body></office:document-content>`),
  });
}

function createNotebook(cellCount: number): string {
  const cells = createRange(cellCount).map((index) => ({
    cell_type: "code",
    id: `cell${index}`,
    metadata: {},
    execution_count: index + 1,
    source: [`total${index} = sum(orders)\n`, `print(total${index})`],
    outputs: [{ output_type: "stream", name: "stdout", text: createRange(20).map(() => `${SENTENCE}\n`) }],
  }));
  return JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

export const DOCUMENT_FEATURES: Record<string, Feature> = {
  pdf: defineDocument("pdf", 20, "pages", (size, text) =>
    createPdf(createRange(size).map(() => createRange(50).map(() => text))),
  ),
  word: defineDocument("docx", 1000, "paragraphs", createWordDocument),
  spreadsheet: defineDocument("ods", 2000, "rows", createSpreadsheet),
  notebook: {
    usualSize: 100,
    unit: "cells",
    run: (session, size) =>
      session.measureTurns("Read and edit", (interfaceName) => {
        const path = `${interfaceName}.ipynb`;
        session.testEnv.workspace.writeFiles({ [path]: createNotebook(size) });
        return {
          script: [
            mockToolCall("read_file", { path }),
            mockToolCall("edit_file", { path, old_text: "total1 = sum", new_text: "total1 = max" }),
            mockToolCall("search_text", { pattern: "= max", path }),
          ],
          expected: /total1 = max\(orders\)/,
        };
      }),
  },
};
