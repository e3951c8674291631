// Applies a replacement in a notebook's text form to its JSON. Every byte outside the changed cells is kept.
import { hash } from "node:crypto";
import { AppError } from "@glassbox/protocol";
import type { RpcParams } from "@glassbox/runner-protocol";
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { computeHunks, summarizeDiff } from "../edits/diff.ts";
import { assertNoPlaceholders } from "../edits/placeholders.ts";
import { planReplacement } from "../edits/replacement.ts";
import { type PlannedChange, planModification } from "../files/change.ts";
import { applyEdits, type Edit, splitLines } from "../text/edit.ts";
import type { LoadedFile } from "../text/text-file.ts";
import {
  type CellText,
  formatNotebook,
  getSource,
  type Notebook,
  OUTPUT_HEADING,
  parseCells,
  parseNotebook,
} from "./notebook.ts";

/** Cells have ids from format 4.5, and must not have them before. */
const MIN_MINOR_VERSION_WITH_IDS = 5;

const getEnd = ({ offset, length }: Node): number => offset + length;

/** The id is derived from `seed`, because an approved edit is planned again and must have the same result. */
function createCell({ type, source }: CellText, { nbformat_minor }: Notebook, seed: string): object {
  const isCode = type === "code";
  return {
    cell_type: type,
    execution_count: isCode ? null : undefined,
    id: nbformat_minor >= MIN_MINOR_VERSION_WITH_IDS ? hash("sha256", seed).slice(0, 8) : undefined,
    metadata: {},
    outputs: isCode ? [] : undefined,
    source: splitLines(source),
  };
}

/**
 * Returns, for each of `cells`, the index of the notebook's cell whose id, metadata and outputs it keeps. A number can
 * occur twice after an insertion, and then belongs to the cell whose source is unchanged, or else to the first.
 */
function matchCells(cells: CellText[], notebook: Notebook): (number | undefined)[] {
  const cellsByIndex = Map.groupBy(cells, ({ index }) => index);
  return cells.map((cell) => {
    const original = notebook.cells[cell.index ?? -1];
    const candidates = cellsByIndex.get(cell.index)?.filter(({ type }) => type === original?.cell_type) ?? [];
    const match = candidates.find(({ source }) => original && source === getSource(original)) ?? candidates[0];
    return match === cell ? cell.index : undefined;
  });
}

/** Returns the edit of `json` that replaces the notebook's cells with `cells`. */
function planCellsEdit(json: string, notebook: Notebook, cells: CellText[]): Edit {
  const array = findNodeAtLocation(parseTree(json) as Node, ["cells"]) as Node;
  const indent = json.match(/^\s*\{\n([ \t]+)/)?.[1] ?? "";
  const getLineBreak = (depth: number): string => (indent ? `\n${indent.repeat(depth)}` : "");
  const serializeValue = (value: unknown, depth: number): string =>
    JSON.stringify(value, null, indent).replaceAll("\n", getLineBreak(depth));

  const jsonHash = hash("sha256", json);
  const items = matchCells(cells, notebook).map((index = -1, position) => {
    const [cell, original, node] = [cells[position] as CellText, notebook.cells[index], array.children?.[index]];
    if (!original || !node) return serializeValue(createCell(cell, notebook, `${position} ${jsonHash}`), 2);
    if (cell.source === getSource(original)) return json.slice(node.offset, getEnd(node));
    const sourceNode = findNodeAtLocation(node, ["source"]) as Node;
    const source = [original.source].flat().join("").includes("\r\n")
      ? cell.source.replaceAll("\n", "\r\n")
      : cell.source;
    const value = serializeValue(sourceNode.type === "string" ? source : splitLines(source), 3);
    return json.slice(node.offset, sourceNode.offset) + value + json.slice(getEnd(sourceNode), getEnd(node));
  });
  const text = `[${items.map((item) => getLineBreak(2) + item).join(",")}${getLineBreak(1)}]`;
  return { start: array.offset, end: getEnd(array), text };
}

/** Returns undefined if `file` is not a valid notebook, or if `oldText` is a part of its JSON and not of its cells. */
export function planNotebookEdit(file: LoadedFile, params: RpcParams["editFile"]): PlannedChange | undefined {
  const { path } = file;
  const { oldText } = params;
  const notebook = parseNotebook(file.text);
  if (!notebook) return undefined;
  const fullText = formatNotebook(notebook, { includesOutputs: true });
  // An output often repeats text of its source, and must not make a replacement ambiguous.
  const text = OUTPUT_HEADING.test(oldText) ? fullText : formatNotebook(notebook, { includesOutputs: false });
  if (!text.includes(oldText)) {
    if (fullText.includes(oldText)) throw new AppError("notebook_edit_outside_cells", { path });
    if (file.text.includes(oldText)) return undefined;
  }
  const { edits, notes } = planReplacement({ ...file, text }, params);
  const cells = parseCells(applyEdits(text, edits), notebook);
  if (!cells) throw new AppError("notebook_edit_outside_cells", { path });

  const jsonEdit = planCellsEdit(file.text, notebook, cells);
  const change = planModification(file, { edits: [jsonEdit], notes });
  const newText = formatNotebook(parseNotebook(applyEdits(file.text, [jsonEdit])) as Notebook, {
    includesOutputs: true,
  });
  if (newText === fullText) throw new AppError("notebook_edit_outside_cells", { path });
  const hunks = computeHunks(fullText, [{ start: 0, end: fullText.length, text: newText }]);
  assertNoPlaceholders(path, hunks);
  if (fullText !== formatNotebook(notebook, { includesOutputs: false }))
    change.notes.push("The saved outputs are from before this edit.");
  return { ...change, summary: { ...change.summary, ...summarizeDiff(hunks) } };
}
