import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitLines } from "../text/edit.ts";
import { createTestWorkspace, type TestWorkspace } from "../workspace.fixture.ts";
import { formatNotebook, type Notebook, parseCells } from "./notebook.ts";

const PATH = "a.ipynb";
const IMAGE_DATA = "iVBORw0KGgo".repeat(100);
const OUTPUTS = [
  { output_type: "stream", name: "stdout", text: ["10%\r100%\n", "total\n"] },
  { output_type: "display_data", metadata: {}, data: { "image/png": IMAGE_DATA, "text/plain": ["<Figure>"] } },
];

function createCodeCell(source: string, outputs: object[] = []): object {
  return { cell_type: "code", execution_count: 1, id: "c", metadata: {}, outputs, source: splitLines(source) };
}

/** Jupyter writes `1.0`, which `JSON.stringify` would change. */
function serializeNotebook(cells: object[]): string {
  const notebook = { cells, metadata: { kernel: "python3", scale: 1 }, nbformat: 4, nbformat_minor: 5 };
  return `${JSON.stringify(notebook, null, 1).replace('"scale": 1', '"scale": 1.0')}\n`;
}

const MARKDOWN_CELL = { cell_type: "markdown", metadata: {}, source: `# 图\n![](data:image/png;base64,${IMAGE_DATA})` };
const CELLS = [MARKDOWN_CELL, createCodeCell('x = 1\nprint("total")', OUTPUTS)];

const createWorkspace = (cells: object[] = CELLS): TestWorkspace =>
  createTestWorkspace({ [PATH]: serializeNotebook(cells) });

describe("a notebook", () => {
  it("is read as cells and outputs without image data", async () => {
    expect((await createWorkspace().readPage({ path: PATH })).lines).toEqual([
      ...["[Cell 1: markdown]", "# 图", "![](data:image/png;base64,[1100 characters omitted, #1])"],
      ...["[Cell 2: code]", "x = 1", 'print("total")', "[Output]", "100%", "total", "<Figure>", "[image/png omitted]"],
    ]);
  });

  it("keeps every byte outside the edited source, and reports the diff of the cell", async () => {
    const workspace = createWorkspace();
    await workspace.replaceText("total", "合计\\n", PATH);
    await workspace.replaceText("# 图", "# Chart", PATH);
    const { files } = await workspace.replaceText("x = 1\nprint", 'x = "2"\n\nprint', PATH);
    const markdownCell = { ...MARKDOWN_CELL, source: MARKDOWN_CELL.source.replace("图", "Chart") };
    const codeCell = createCodeCell('x = "2"\n\nprint("合计\\n")', OUTPUTS);
    expect(workspace.readText(PATH)).toBe(serializeNotebook([markdownCell, codeCell]));
    expect(files[0]?.hunks[0]?.lines).toContain('+x = "2"');
  });

  it("gains and loses cells with their headings", async () => {
    const workspace = createWorkspace([createCodeCell("a"), createCodeCell("b"), createCodeCell("c", OUTPUTS)]);
    await workspace.replaceText("[Cell 2: code]\nb\n", "", PATH);
    await workspace.replaceText("[Cell 2: code]", "[Cell 2: code]\nnew\n[Cell: markdown]\ntext\n[Cell 2: code]", PATH);
    const id = expect.stringMatching(/^\w{8}$/);
    expect(JSON.parse(workspace.readText(PATH)).cells).toEqual([
      createCodeCell("a"),
      { cell_type: "code", execution_count: null, id, metadata: {}, outputs: [], source: ["new"] },
      { cell_type: "markdown", id, metadata: {}, source: ["text"] },
      createCodeCell("c", OUTPUTS),
    ]);
  });

  it("gives new cells distinct ids, which are the same when an approved edit is planned again", async () => {
    const [first, second] = [createWorkspace(), createWorkspace()];
    for (const workspace of [first, second])
      await workspace.replaceText("[Cell 2: code]", "[Cell: raw]\n[Cell: raw]\n[Cell 2: code]", PATH);
    expect(first.readText(PATH)).toBe(second.readText(PATH));
    expect(new Set(first.readText(PATH)?.match(/"id": "\w{8}"/g)).size).toBe(2);
  });

  it("masks a secret in a cell, and keeps its value through an edit", async () => {
    const line = `api_key = "${["sk", "live", "4eC39HqLyjWDarjtT1zdp7dcQ9xZ"].join("_")}"`;
    const workspace = createWorkspace([createCodeCell(line)]);
    const [, maskedLine = ""] = (await workspace.readPage({ path: PATH })).lines;
    expect(maskedLine).toMatch(/^api_key = "\[secret:/);
    await workspace.replaceText(maskedLine, `${maskedLine}\nx = 1`, PATH);
    expect(workspace.readText(PATH)).toBe(serializeNotebook([createCodeCell(`${line}\nx = 1`)]));
  });

  it("accepts an edit of its metadata, and rejects changes that would lose text or break it", async () => {
    const workspace = createWorkspace();
    await workspace.replaceText('"python3"', '"julia"', PATH);
    const expected = serializeNotebook(CELLS).replace("python3", "julia");
    for (const [oldText, newText, code] of [
      ['"julia",', '"julia"', "notebook_would_be_invalid"],
      ["100%", "0%", "notebook_edit_outside_cells"],
      ["[Cell 1: markdown]\n", "", "notebook_edit_outside_cells"],
      ["[image/png omitted]", "[image/png omitted]\ny = 2", "notebook_edit_outside_cells"],
    ] as const)
      await expect(workspace.replaceText(oldText, newText, PATH)).rejects.toMatchObject({ code });
    await expect(workspace.rewriteFile("x = 2", PATH)).rejects.toMatchObject({ code: "notebook_would_be_invalid" });
    expect(workspace.readText(PATH)).toBe(expected);
  });

  it("is read as JSON if it is damaged and the caller names an encoding", async () => {
    const workspace = createTestWorkspace({ [PATH]: '{"cells": [' });
    await expect(workspace.readFile({ path: PATH })).rejects.toMatchObject({ code: "notebook_damaged" });
    expect((await workspace.readPage({ path: PATH, encoding: "UTF-8" })).lines).toEqual(['{"cells": [']);
  });

  it("has a text form from which every source is recovered", () => {
    const fragment = fc.constantFrom("\n", "\\", "[Cell 1: code]", "[Cell: raw]", "[Output]", "x", "\u2028", "字");
    const text = fc.array(fragment).map((fragments) => fragments.join(""));
    fc.assert(
      fc.property(fc.array(fc.tuple(text, text)), (pairs) => {
        const notebook: Notebook = {
          cells: pairs.map(([source, output]) => ({ cell_type: "code", source, outputs: [{ text: output }] })),
          nbformat_minor: 5,
        };
        const cells = parseCells(formatNotebook(notebook, { includesOutputs: true }), notebook);
        expect(cells).toEqual(pairs.map(([source], index) => ({ index, type: "code", source })));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
