// The text form of a Jupyter notebook, which the model reads and edits: each cell is a heading line and its source.
import { stripTerminalCodes } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import { z } from "zod";
import { convertCrlfToLf } from "../text/text-file.ts";
import { truncateLine } from "../text/truncate-line.ts";

const MAX_OUTPUT_LINE_COUNT = 60;
const MAX_OUTPUT_LINE_LENGTH = 2000;

const CELL_HEADING = /(?<=^|\n)\[Cell(?: (\d+))?: (code|markdown|raw)\](?:\n|$)/;
export const OUTPUT_HEADING = /(?<=^|\n)\[Output\](?:\n|$)/;
/** A line of content that resembles a heading gets one more backslash. */
const HEADING_IN_CONTENT = /(?<=^|\n)\\*\[(?:Cell(?: \d+)?: (?:code|markdown|raw)|Output)\](?=\n|$)/g;
const DATA_URL = /(?<=data:[\w/+.-]{1,50};base64,)[A-Za-z\d+/=]{100,}/g;
const OMITTED_DATA = /\[\d+ characters omitted, #(\d+)\]/g;

const MultilineText = z.union([z.string(), z.array(z.string())]);

const Output = z.object({
  text: MultilineText.optional(),
  traceback: z.array(z.string()).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  data: z.record(z.string(), z.unknown()).optional(),
});

const Cell = z.object({
  cell_type: z.enum(["code", "markdown", "raw"]),
  source: MultilineText,
  outputs: z.array(Output).catch([]),
});
export type Cell = z.infer<typeof Cell>;

const Notebook = z.object({ cells: z.array(Cell), nbformat_minor: z.number().catch(0) });
export type Notebook = z.infer<typeof Notebook>;

/** A cell in the text form. `index` refers to a cell of the notebook, and is absent for a new one. */
export interface CellText {
  index?: number;
  type: Cell["cell_type"];
  source: string;
}

export const isNotebookPath = (path: string): boolean => /\.ipynb$/i.test(path);

/** Returns undefined unless `json` is a notebook of format 4. */
export const parseNotebook = (json: string): Notebook | undefined =>
  tryOrDefault(() => Notebook.parse(JSON.parse(json)));

const joinText = (text: string | string[]): string => convertCrlfToLf([text].flat().join(""));

export const getSource = ({ source }: Cell): string => joinText(source);

const escapeHeadings = (text: string): string => text.replace(HEADING_IN_CONTENT, "\\$&");

const listDataUrls = ({ cells }: Notebook): string[] => cells.flatMap((cell) => getSource(cell).match(DATA_URL) ?? []);

function formatOutput({ text, traceback, ename, evalue, data = {} }: z.infer<typeof Output>): string {
  if (ename) return traceback?.length ? traceback.join("\n") : `${ename}: ${evalue}`;
  const plainText = MultilineText.safeParse(text ?? data["text/markdown"] ?? data["text/plain"]).data;
  const omittedTypes = Object.keys(data).filter((type) => plainText === undefined || type.startsWith("image/"));
  return [joinText(plainText ?? "").trimEnd(), ...omittedTypes.map((type) => `[${type} omitted]`)]
    .filter(Boolean)
    .join("\n");
}

/** Keeps the start and the end of a long output, and only the last state of a progress bar. */
function formatOutputs({ outputs }: Cell): string {
  const lines = stripTerminalCodes(
    outputs
      .map(formatOutput)
      .join("\n")
      .replace(/^.*\r(?!\n)/gm, ""),
  )
    .replace(DATA_URL, "")
    .split("\n")
    .map((line) => truncateLine(line, MAX_OUTPUT_LINE_LENGTH));
  const omittedCount = lines.length - MAX_OUTPUT_LINE_COUNT;
  if (omittedCount > 1) lines.splice(MAX_OUTPUT_LINE_COUNT / 2, omittedCount, `[${omittedCount} lines omitted]`);
  return lines.join("\n");
}

export function formatNotebook({ cells }: Notebook, { includesOutputs }: { includesOutputs: boolean }): string {
  let dataCount = 0;
  const formatSource = (cell: Cell): string =>
    getSource(cell).replace(DATA_URL, ({ length }) => `[${length} characters omitted, #${++dataCount}]`);
  return cells
    .flatMap((cell, index) => [
      `[Cell ${index + 1}: ${cell.cell_type}]\n${escapeHeadings(formatSource(cell))}\n`,
      includesOutputs && cell.outputs.length ? `[Output]\n${escapeHeadings(formatOutputs(cell))}\n` : "",
    ])
    .join("");
}

/** The inverse of `formatNotebook`, for an edited text form of `notebook`. Returns undefined unless it starts with a heading. */
export function parseCells(text: string, notebook: Notebook): CellText[] | undefined {
  const [preamble, ...parts] = text.split(CELL_HEADING);
  if (preamble?.trim()) return undefined;
  const dataUrls = listDataUrls(notebook);
  return Array.from({ length: parts.length / 3 }, (_, position) => {
    const [number, type, body = ""] = parts.slice(position * 3, position * 3 + 3);
    const [content = ""] = body.split(OUTPUT_HEADING, 1);
    const source = content
      .replace(/\n$/, "")
      .replace(HEADING_IN_CONTENT, (line) => line.slice(1))
      .replace(OMITTED_DATA, (marker, dataNumber: string) => dataUrls[Number(dataNumber) - 1] ?? marker);
    return { index: number ? Number(number) - 1 : undefined, type: type as CellText["type"], source };
  });
}
