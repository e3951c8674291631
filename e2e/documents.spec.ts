import { createPdf, mockParallelCalls, mockToolCall } from "@glassbox/testing";
import { strToU8, zipSync } from "fflate";
import { expect, matchEach, test } from "./support/fixtures.ts";

const NAMESPACE = "http://schemas.openxmlformats.org";

/** An OpenDocument spreadsheet is the shortest to write. */
const SPREADSHEET = zipSync({
  mimetype: [strToU8("application/vnd.oasis.opendocument.spreadsheet"), { level: 0 }],
  "content.xml": strToU8(`<office:document-content><office:body><office:spreadsheet><table:table table:name="S">
    <table:table-row><table:table-cell office:value-type="string"><text:p>单价</text:p></table:table-cell></table:table-row>
    </table:table></office:spreadsheet></office:body></office:document-content>`),
});

const WORD_DOCUMENT = zipSync({
  "word/document.xml": strToU8(`<w:document xmlns:w="${NAMESPACE}/wordprocessingml/2006/main">
    <w:body><w:p><w:r><w:t>合同</w:t></w:r></w:p></w:body></w:document>`),
});

test("the bundled parsers run in the sandbox, for attachments and for read_file", async ({ testEnv }) => {
  const pages = Array.from({ length: 3 }, (_, page) => Array.from({ length: 99 }, () => `第${page}页`.repeat(20)));
  testEnv.workspace.writeFiles({
    "long.pdf": createPdf(pages),
    "scan.pdf": createPdf([[]]),
    "a.docx": WORD_DOCUMENT,
    "a.ods": SPREADSHEET,
  });
  const reads = ["a.docx", "a.ods"].map((path) => mockToolCall("read_file", { path }));
  testEnv.model.enqueueResponses(mockParallelCalls(...reads));
  await testEnv.runTurn("Read @long.pdf and @scan.pdf");

  const request = JSON.stringify(testEnv.model.getRequest(0));
  expect(request).toMatch(/第0页.*Continue with read_file, offset=\d+.*scan\.pdf has no text/);
  expect(request).not.toMatch(/第2页|need not read/);
  expect(testEnv.model.getToolResults()).toEqual(matchEach(/合同/, /1,单价/));
});
