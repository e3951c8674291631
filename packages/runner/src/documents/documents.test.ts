import { truncateSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { createPdf } from "@glassbox/testing";
import { writeXlsx } from "hucre";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createDocumentWorkspace, createDocx, formatParagraph, formatTable } from "./documents.fixture.ts";

const API_KEY = ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dcQ9xZ"].join("_");
const PASSWORD = "vT7#qLm92xWp";

const readLines = async (path: string, content: string | Uint8Array): Promise<string[]> =>
  (await createDocumentWorkspace({ [path]: content }).readPage({ path })).lines;

/** Replaces the operators of a one-page PDF. `dictionaryEntries` describes how they are encoded. */
const createPdfWithContent = (content: string, dictionaryEntries = ""): Buffer =>
  Buffer.from(
    createPdf([[]]).replace(
      /<<\/Length.*endstream/s,
      () => `<</Length ${content.length}${dictionaryEntries}>>\nstream\n${content}\nendstream`,
    ),
    "latin1",
  );

describe("readFile for a document", { timeout: 60_000 }, () => {
  it("returns a PDF's Chinese text by page, marks a page with no text, and masks secrets, even wrapped ones", async () => {
    const pdf = createPdf([["金额以分存储", `Use ${API_KEY}`, PASSWORD.slice(0, 7), PASSWORD.slice(7)], []]);
    const workspace = createDocumentWorkspace({ "a.pdf": pdf, ".env": `DB_PASSWORD="${PASSWORD}"` });
    expect((await workspace.readPage({ path: "a.pdf" })).lines).toEqual([
      "[Page 1 of 2]",
      "金额以分存储",
      expect.stringMatching(/^Use \[secret:[^\]]+\]$/),
      expect.stringMatching(/^\[secret:DB_PASSWORD[^\]]*\]$/),
      "[Page 2 of 2: no text, blank or scanned]",
    ]);
  });

  it("returns text once if a PDF draws it again to make it bold", async () => {
    const drawAt = (x: number, y: number): string => `BT /F1 10 Tf ${x} ${y} Td <672c79d1> Tj ET`;
    const content = [
      drawAt(10, 700),
      drawAt(9.7, 700),
      drawAt(10, 699.7),
      drawAt(10, 680),
      drawAt(30, 680),
      drawAt(10, 700),
    ];
    expect(await readLines("a.pdf", createPdfWithContent(content.join("\n")))).toEqual([
      "[Page 1 of 1]",
      "本科",
      "本科本科",
    ]);
  });

  it("returns every paragraph of a Word document that is converted in several batches", async () => {
    const texts = Array.from({ length: 250 }, (_, index) => `Paragraph ${index}`);
    const lines = await readLines("a.docx", createDocx(texts.map(formatParagraph).join("")));
    expect(lines.join("\n")).toBe(texts.join("\n\n"));
  });

  it("returns a Word document's headers, footers and equations", async () => {
    const formatRun = (text: string): string => `<m:r><m:t>${text}</m:t></m:r>`;
    const square = `<m:sSup><m:e>${formatRun("x")}</m:e><m:sup>${formatRun("2")}</m:sup></m:sSup>`;
    const fraction = `<m:f><m:num>${formatRun("a+1")}</m:num><m:den>${square}</m:den></m:f>`;
    const root = `<m:rad><m:deg/><m:e>${formatRun("y")}</m:e></m:rad>`;
    const body = `<w:p><m:oMathPara><m:oMath>${fraction}${formatRun("&lt;")}${root}</m:oMath></m:oMathPara></w:p>`;
    const header = `<w:hdr>${formatParagraph("R&amp;D")}${formatParagraph("机密")}</w:hdr>`;
    const footer = `<w:ftr>${formatParagraph("Draft 3")}</w:ftr>`;
    const parts = { "word/header1.xml": header, "word/header2.xml": header, "word/footer1.xml": footer };
    expect(await readLines("a.docx", createDocx(body, parts))).toEqual([
      "[Header] R&D 机密",
      "[Footer] Draft 3",
      "[Equation: (a+1)/(x^(2))<(y)^(1/2)]",
    ]);
  });

  it("parses a long PDF only as far as the offset needs, and again after it changes", async () => {
    const pages = Array.from({ length: 45 }, (_, page) => Array.from({ length: 99 }, (_, line) => `${page}.${line}`));
    const workspace = createDocumentWorkspace({ "a.pdf": createPdf(pages) });
    expect(await workspace.readPage({ path: "a.pdf" })).toMatchObject({ more: true, totalLines: undefined });
    const lastPage = await workspace.readPage({ path: "a.pdf", offset: 4500 });
    expect(lastPage).toMatchObject({ lines: ["44.98"], more: false, totalLines: 4500 });
    workspace.writeFiles({ "a.pdf": createPdf([["new"]]) });
    expect((await workspace.readPage({ path: "a.pdf" })).lines).toEqual(["[Page 1 of 1]", "new"]);
  });

  it("returns a Word document's paragraphs and tables without escapes, and wraps a long paragraph", async () => {
    const table = formatTable([
      ["用户", "password"],
      ["a, b", PASSWORD],
    ]);
    const body = formatParagraph("max_rows * 2 &lt; 上限") + table + formatParagraph("字".repeat(12_000));
    const lines = (await readLines("a.docx", createDocx(body))).filter(Boolean);
    expect(lines.slice(0, 4)).toEqual([
      "max_rows * 2 < 上限",
      "[Table, as CSV]",
      "用户,password",
      expect.stringMatching(/^"a, b",\[secret:/),
    ]);
    expect(lines.slice(4).join("")).toBe("字".repeat(12_000));
  });

  it("returns each sheet with row numbers, dates and formulas, and masks a column on a page without its header", async () => {
    const cells = new Map([["2,2", { formula: "C1*3", formulaResult: 0.1 * 3 }]]);
    const time = new Date("1899-12-31T09:30Z");
    const sheets = [
      { name: "订单", rows: [["a\nb", new Date("2024-03-01"), 0.1], [], [true, time, 0]], cells },
      {
        name: "Users",
        rows: [
          ["name", "password", "note"],
          ["root", PASSWORD],
        ],
      },
    ];
    const workspace = createDocumentWorkspace({ "a.xlsx": await writeXlsx({ sheets }) });
    expect((await workspace.readPage({ path: "a.xlsx", offset: 9 })).lines).toEqual([
      expect.stringMatching(/^2,root,\[secret:/),
    ]);
    expect((await workspace.readPage({ path: "a.xlsx", offset: 2, limit: 6 })).lines).toEqual([
      '[Sheet "订单": 2 rows, at offset=4]',
      '[Sheet "Users": 2 rows, at offset=7]',
      '[Sheet "订单"]',
      "1,a\\nb,2024-03-01,0.1",
      "3,true,9:30:00,0.3 [=C1*3]",
      '[Sheet "Users"]',
    ]);
  });

  it("reads an HTML export that is named .xls as plain text", async () => {
    expect(await readLines("a.xls", "<table></table>")).toEqual(["<table></table>"]);
  });

  const encryption = `/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(${"o".repeat(32)})/U(${"u".repeat(32)})>>`;
  const encryptedPackage = Buffer.concat([Buffer.from("d0cf11e0", "hex"), Buffer.from("EncryptedPackage", "utf16le")]);
  const compressedSpaces = deflateSync(Buffer.alloc(65 * 2 ** 20, " ")).toString("latin1");

  it.each([
    ["scanned.pdf", "document_has_no_text", createPdf([[], []])],
    ["encrypted.pdf", "document_encrypted", createPdf([["text"]], encryption)],
    ["damaged.pdf", "document_damaged", "%PDF-1.4\nnothing else"],
    ["bomb.pdf", "document_content_too_large", createPdfWithContent(compressedSpaces, "/Filter/FlateDecode")],
    ["legacy.doc", "document_legacy_word", Buffer.from("d0cf11e0a1b11ae1", "hex")],
    ["encrypted.docx", "document_encrypted", encryptedPackage],
    ["truncated.xlsx", "document_damaged", createDocx("").subarray(0, 60)],
    ["bomb.docx", "document_content_too_large", createDocx(" ".repeat(33 * 2 ** 20))],
  ])("rejects %s with %s", async (path, code, content) => {
    await expect(readLines(path, content)).rejects.toMatchObject({ code });
  });

  it("rejects an oversized file without reading it", async () => {
    const workspace = createDocumentWorkspace({ "a.pdf": createPdf([["text"]]) });
    truncateSync(workspace.resolvePath("a.pdf"), 101e6);
    await expect(workspace.readFile({ path: "a.pdf" })).rejects.toMatchObject({ code: "document_too_large" });
  });

  it("rejects a document whose parser exceeds the timeout", async () => {
    const workspace = createDocumentWorkspace({ "a.pdf": createPdf([["text"]]) });
    workspace.parentDirectory.writeFiles({ "document-parser.mjs": "for (;;);" });
    const createTimeout = AbortSignal.timeout.bind(AbortSignal);
    const spy = vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => createTimeout(ms === 30_000 ? 1 : ms));
    onTestFinished(() => spy.mockRestore());
    await expect(workspace.readFile({ path: "a.pdf" })).rejects.toMatchObject({ code: "document_parse_timeout" });
  });

  it("serves other reads while a parser is stuck, and stops waiting when the read is aborted", async () => {
    const workspace = createDocumentWorkspace({ "a.pdf": createPdf([["text"]]), "b.txt": "b" });
    workspace.parentDirectory.writeFiles({ "document-parser.mjs": "for (;;);" });
    const controller = new AbortController();
    const read = workspace.readFile({ path: "a.pdf" }, { signal: controller.signal });
    expect((await workspace.readPage({ path: "b.txt" })).lines).toEqual(["b"]);
    controller.abort();
    await expect(read).rejects.toThrow(/abort/i);
  });
});
