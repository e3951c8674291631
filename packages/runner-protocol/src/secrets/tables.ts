// Finds the values of a password or token column in CSV or TSV text.
import { isSecretAssignment } from "./assigned-values.ts";
import type { SecretMatch } from "./match.ts";
import { classifyName, type NameKind } from "./names.ts";
import { hasLetterAndDigit, isUnlikelyByChance } from "./values.ts";

interface Field {
  value: string;
  start: number;
}

interface Column {
  name: string;
  kind: NameKind;
}

const MAX_HEADER_LENGTH = 2000;
/** The end of a header field that may name a secret, and the rest of its line. */
const HEADER_HINT = /(?:pass\w{0,6}|pwd?|secret|token|key|密码|口令|密钥)"?(?:[,;\t].*|$)/gim;
const COLUMN_NAME = /^(?:[\p{L}\w#][\p{L}\w .#()/-]{0,60})?$/u;
const CHINESE_NAME = /(?:密码|口令|密钥)$/;
/** By delimiter. Each captures a quoted or a plain field, and what ends it. */
const FIELD_PATTERNS = new Map(
  ["\t", ",", ";"].map((delimiter) => [
    delimiter,
    new RegExp(`(?: {0,4}"((?:[^"]|""){0,10000})"| {0,4}([^${delimiter}\\r\\n]*))(${delimiter}|\\r?\\n|\\r|$)`, "dy"),
  ]),
);

function readRow(text: string, start: number, fieldPattern: RegExp): { fields: Field[]; end: number } {
  const fields: Field[] = [];
  fieldPattern.lastIndex = start;
  for (let match = fieldPattern.exec(text); match; match = fieldPattern.exec(text)) {
    const [valueStart = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
    fields.push({ value: match[1] ?? match[2] ?? "", start: valueStart });
    if (!FIELD_PATTERNS.has(match[3] ?? "")) break;
  }
  return { fields, end: fieldPattern.lastIndex };
}

function parseColumn({ value }: Field): Column | undefined {
  if (CHINESE_NAME.test(value)) return { name: "PASSWORD", kind: "password" };
  const name = value.replace(/[^\w.-]+/g, "_");
  const kind = classifyName(name);
  return kind && kind !== "ambiguous" ? { name, kind } : undefined;
}

function isSecretField({ name, kind }: Column, value: string): boolean {
  // The `token` column of a linguistic corpus has words.
  if (kind !== "password" && !(hasLetterAndDigit(value) && isUnlikelyByChance(value))) return false;
  const context = { separatorText: "=", isQuoted: true, linePrefix: "", isStatement: true, suffix: "" };
  return (
    !/[\r\n]/.test(value) && isSecretAssignment({ name, kind, value, separator: "operator", ...context }, "config")
  );
}

export const hasSecretColumnHint = (header: string): boolean => header.search(HEADER_HINT) !== -1;

/**
 * `text` is a table `file`, a table file's header and `rows` that may be from it, or any `text`. Except in a file, a
 * table ends before a row of another length.
 */
export function findTableSecrets(text: string, source: "file" | "rows" | "text" = "text"): SecretMatch[] {
  const matches: SecretMatch[] = [];
  let offset = 0;
  for (const { 0: hint, index } of text.matchAll(HEADER_HINT)) {
    if (index < offset || hint.length > MAX_HEADER_LENGTH) continue;
    const lineStart = text.lastIndexOf("\n", index) + 1;
    const line = text.slice(lineStart, index + hint.length);
    const [delimiter = "", fieldPattern] =
      FIELD_PATTERNS.entries().find(([character]) => line.includes(character)) ?? [];
    if (!fieldPattern || line.length > MAX_HEADER_LENGTH) continue;
    // A row of a table of translations can look like a header, and so can a line of code.
    const previousLine = text.slice(text.lastIndexOf("\n", lineStart - 2) + 1, lineStart);
    if (previousLine.includes(delimiter) || (source === "text" && /[,;] |^\s|[,;]$/.test(line))) continue;
    const header = readRow(text, lineStart + Number(line.startsWith("\ufeff")), fieldPattern);
    if (!header.fields.every(({ value }) => COLUMN_NAME.test(value))) continue;
    const columns = header.fields.map(parseColumn);
    for (offset = header.end; offset < text.length && columns.some(Boolean);) {
      const { fields, end } = readRow(text, offset, fieldPattern);
      if (source !== "file" && fields.length !== columns.length) break;
      offset = end;
      for (const [columnIndex, { value, start }] of fields.entries()) {
        const column = columns[columnIndex];
        if (column && isSecretField(column, value))
          matches.push({ name: column.name, start, end: start + value.length });
      }
    }
  }
  return matches;
}
