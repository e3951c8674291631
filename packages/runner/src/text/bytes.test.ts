import { createTwoFilesPatch } from "diff";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";

// First lines that are long enough to identify their encoding.
const GBK_HEADING = "这是一个中文的配置文件，我们在这里设置服务器的端口和用户的名称。";
const BIG5_HEADING = "這是一個中文的設定檔，我們在這裡設定伺服器的連接埠和使用者的名稱。";
const SHIFT_JIS_HEADING = "これは日本語の設定ファイルです。ここでサーバーの名前を設定します。";
const CP1252_HEADING = "Le café est une boisson très appréciée, même à l'école, et coûte déjà 2 €.";

const FILE_FORMATS: [encoding: string, bom: string, heading: string, alphabet: string][] = [
  ["utf8", "", "普通的文件", "ab $&\\\t你好é🙂"],
  ["utf8", "\ufeff", "普通的文件", "ab 你🙂😀"],
  ["utf16le", "\ufeff", "普通的文件", "ab 你🙂ਊ"],
  ["utf16be", "\ufeff", "普通的文件", "ab 你🙂ਊ"],
  ["gbk", "", GBK_HEADING, "ab 你好中文"],
  ["big5", "", BIG5_HEADING, "ab 你好功能"],
  ["shiftjis", "", SHIFT_JIS_HEADING, "ab 表示ソあ"],
  ["cp1252", "", CP1252_HEADING, "abcde é"],
];

const PROPERTY_OPTIONS = { seed: 20_270_102, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

/** Replaces `lines` from index `from` up to `to` with `newLines`. */
interface LineChange {
  lines: string[];
  from: number;
  to: number;
  newLines: string[];
}

/** A file in which each line has its own ending, and a change to it. A number in each line makes it unique. */
const changeArbitrary = fc.constantFrom(...FILE_FORMATS).chain(([encoding, bom, heading, alphabet]) => {
  const textArbitrary = fc.string({ unit: fc.constantFrom(...alphabet), maxLength: 4 });
  return fc.constantFrom<[string, ...string[]]>(["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]).chain((endingChoices) =>
    fc
      .record({
        rows: fc.array(fc.tuple(textArbitrary, fc.constantFrom(...endingChoices)), { minLength: 1, maxLength: 8 }),
        hasFinalNewline: fc.boolean(),
        rowIndex: fc.nat(),
        extraLineCount: fc.nat(2),
        newTexts: fc.array(textArbitrary, { maxLength: 3 }),
      })
      .map(({ rows, hasFinalNewline, rowIndex, extraLineCount, newTexts }) => {
        const lines = [heading, ...rows.map(([text], index) => `<${index}>${text};`)];
        const endings = [endingChoices[0], ...rows.map(([, ending]) => ending)];
        const from = 1 + (rowIndex % rows.length);
        const to = Math.min(lines.length, from + 1 + extraLineCount);
        const change: LineChange = { lines, from, to, newLines: newTexts.map((text, index) => `(${index})${text};`) };
        return { encoding, bom, hasFinalNewline, endings: hasFinalNewline ? endings : endings.with(-1, ""), change };
      }),
  );
});

const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");
const getChangedLines = ({ lines, from, to, newLines }: LineChange): string[] =>
  lines.toSpliced(from, to - from, ...newLines);

const CHANGE_OPERATIONS: Record<string, (workspace: TestWorkspace, change: LineChange) => Promise<unknown>> = {
  editFile: (workspace, { lines, from, to, newLines }) =>
    workspace.replaceText(joinLines(lines.slice(from, to)), joinLines(newLines)),
  applyPatch: (workspace, change) =>
    workspace.applyPatchText(
      createTwoFilesPatch("a/f", "b/f", joinLines(change.lines), joinLines(getChangedLines(change))),
    ),
  writeFile: (workspace, change) => workspace.rewriteFile(joinLines(getChangedLines(change))),
};

test.each(Object.entries(CHANGE_OPERATIONS))(
  "%s preserves every byte outside the changed lines",
  async (_, applyChange) => {
    const workspace = createTestWorkspace();
    const property = fc.asyncProperty(changeArbitrary, async ({ encoding, bom, hasFinalNewline, endings, change }) => {
      const { lines, from, to, newLines } = change;
      const encodeText = (text: string): Buffer => Buffer.from(iconv.encode(text, encoding));
      const rawLines = lines.map((line, index) => line + endings[index]);
      workspace.writeFiles({ f: encodeText(bom + rawLines.join("")) });
      await applyChange(workspace, change);

      const bytes = workspace.readBytes("f");
      // Deleting the last lines of a file with no final newline also removes the ending of the line before them.
      const removesEnding = !hasFinalNewline && to === lines.length && !newLines.length;
      const prefixText = bom + rawLines.slice(0, from).join("");
      const prefix = encodeText(removesEnding ? prefixText.replace(/\r?\n$|\r$/, "") : prefixText);
      const suffix = encodeText(rawLines.slice(to).join(""));
      expect(bytes.subarray(0, prefix.length)).toEqual(prefix);
      expect(bytes.subarray(bytes.length - suffix.length)).toEqual(suffix);
      const text = iconv.decode(bytes, encoding);
      expect(text.split(/\r\n|\n|\r/)).toEqual([...getChangedLines(change), ...(hasFinalNewline ? [""] : [])]);
      expect(endings).toEqual(expect.arrayContaining(text.match(/\r\n|\n|\r/g) ?? []));
    });
    await fc.assert(property, PROPERTY_OPTIONS);
  },
);

test("in a file of arbitrary bytes, an edit of a word either changes only that word or is rejected", async () => {
  const workspace = createTestWorkspace();
  const bytesArbitrary = fc.uint8Array({ min: 32, maxLength: 30 });
  let successCount = 0;
  const property = fc.asyncProperty(
    bytesArbitrary,
    bytesArbitrary,
    fc.constantFrom("\n", " "),
    async (prefix, suffix, separator) => {
      const buildFile = (word: string): Buffer =>
        Buffer.concat([prefix, Buffer.from(`${separator}    ${word} \n`), suffix]);
      workspace.writeFiles({ f: buildFile("needle") });
      const [{ status }] = await Promise.allSettled([workspace.replaceText("needle", "thread")]);
      if (status === "fulfilled") successCount++;
      expect(workspace.readBytes("f")).toEqual(buildFile(status === "fulfilled" ? "thread" : "needle"));
    },
  );
  await fc.assert(property, PROPERTY_OPTIONS);
  expect(successCount).toBeGreaterThan(PROPERTY_OPTIONS.numRuns / 2);
});

test("with mixed line endings each line keeps its own, even inside the edit", async () => {
  const workspace = createTestWorkspace({ f: "a\r\nb\nc\r\nd\n" });
  await workspace.replaceText("a\nb\nc\nd", "a\nB\nc\nD");
  expect(workspace.readText("f")).toBe("a\r\nB\nc\r\nD\n");
  await workspace.rewriteFile("x\na\nB\nC\nD");
  expect(workspace.readText("f")).toBe("x\r\na\r\nB\nC\r\nD\n");
});

test("an invalid byte in a UTF-8 file makes its encoding uncertain, and survives an edit elsewhere in its line", async () => {
  const buildFile = (word: string): Buffer =>
    Buffer.concat([Buffer.from("这是一个中文的文件\ncaf"), Buffer.from([0xe9]), Buffer.from(` ${word}\n`)]);
  const workspace = createTestWorkspace({ f: buildFile("旧") });
  expect((await workspace.readPage({ path: "f" })).lines).toEqual(["这是一个中文的文件", "caf\ufffd 旧"]);
  await expect(workspace.replaceText("旧", "新")).rejects.toMatchObject({ code: "encoding_uncertain" });
  await workspace.editFile({ path: "f", oldText: "旧", newText: "新", encoding: "UTF-8" });
  expect(workspace.readBytes("f")).toEqual(buildFile("新"));
  await expect(workspace.replaceText("caf\ufffd 新", "tea\ufffd 水")).rejects.toThrow(/not valid UTF-8/);
});

test("a Shift-JIS character with two encodings keeps its original bytes", async () => {
  const heading = iconv.encode(`${SHIFT_JIS_HEADING}\n`, "shiftjis");
  const buildFile = (value: number): Buffer =>
    Buffer.concat([heading, Buffer.from([0xee, 0xef, 0xfa, 0x40]), Buffer.from(` = ${value}\n`)]);
  const workspace = createTestWorkspace({ f: buildFile(1) });
  await workspace.rewriteFile(`${SHIFT_JIS_HEADING}\nⅰⅰ = 2\n`);
  expect(workspace.readBytes("f")).toEqual(buildFile(2));
});

test.each([
  ["gbk", "name=你好\n", "GBK"],
  ["gbk", `${"int x = 1;\n".repeat(30_000)}// 计算订单的运费\n`, "GBK"],
  ["gbk", "// 问候\n", "GBK"],
  ["gbk", "// 串口配置\n", "GBK"],
  ["big5", "// 測試連線是否正常\n", "Big5"],
  ["cp1251", "// Привет\n", "Windows-1251"],
  ["utf8", `${"let a = 1;\n".repeat(20)}split("\0")\n`, "UTF-8"],
  ["utf8", "Le café est très apprécié\0\nport=80\n", "UTF-8"],
  ["gb18030", "这是一个中文的配置文件🙂，设置端口。\n", "GB18030"],
  ["shiftjis", "// 設定ファイル\n", "Shift_JIS"],
  ["cp949", "// 설정 파일입니다\n", "EUC-KR"],
  ["cp1252", "// Größe ändern\n", "Windows-1252"],
  ["cp1251", "// Это файл настроек сервера\n", "Windows-1251"],
  ["utf16le", "no mark here\nat all\n", "UTF-16LE"],
  ["utf32le", "\ufeffwide\n", "UTF-32LE"],
])("a file saved as %s is detected and decoded: %#", async (encoding, text, expectedEncoding) => {
  const workspace = createTestWorkspace({ f: iconv.encode(text, encoding) });
  const lines = text.replace("\ufeff", "").trimEnd().split("\n");
  expect(await workspace.readFile({ path: "f", offset: lines.length })).toMatchObject({
    encoding: expectedEncoding,
    lines: [lines.at(-1)],
  });
});

test.each([
  ["gbk", GBK_HEADING, "🙂", /GBK, which cannot encode 🙂/],
  ["cp1252", CP1252_HEADING, "é你", /Windows-1252, which cannot encode 你\./],
  ["utf8", "plain", "\ud83d", /lone surrogate/],
])("every operation rejects text that %s cannot encode", async (encoding, heading, word, message) => {
  const bytes = Buffer.from(iconv.encode(`${heading}\nx=1\n`, encoding));
  const workspace = createTestWorkspace({ f: bytes });
  const change = { lines: [heading, "x=1"], from: 1, to: 2, newLines: [`x=${word}`] };
  for (const applyChange of Object.values(CHANGE_OPERATIONS))
    await expect(applyChange(workspace, change)).rejects.toThrow(message);
  expect(workspace.readBytes("f")).toEqual(bytes);
});

test("a file keeps its encoding after an edit that leaves only ASCII", async () => {
  const workspace = createTestWorkspace({ f: iconv.encode(`// ${GBK_HEADING}\n`, "gbk") });
  await workspace.replaceText(GBK_HEADING, "sum");
  await workspace.replaceText("sum", "求和函数");
  expect(iconv.decode(workspace.readBytes("f"), "gbk")).toBe("// 求和函数\n");
});

test("a byte order mark determines the encoding, and a patch that includes it does not duplicate it", async () => {
  const buildFile = (word: string): Buffer => Buffer.from(`\xef\xbb\xbf${word}\n\xa9\n`, "latin1");
  const workspace = createTestWorkspace({ f: buildFile("a") });
  await workspace.applyPatchText("--- a/f\n+++ b/f\n@@\n-\ufeffa\n+\ufeffb\n");
  expect(workspace.readBytes("f")).toEqual(buildFile("b"));
});
