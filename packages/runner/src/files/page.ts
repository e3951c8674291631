export const MAX_PAGE_LINE_COUNT = 2000;
const MAX_PAGE_LENGTH = 40_000;
const MAX_LINE_LENGTH = 10_000;

export interface Page {
  lines: string[];
  truncatedLines: number[];
  totalLines: number | undefined;
  more: boolean;
}

export interface PageCollector {
  appendText(chunk: string): void;
  /** Whether the rest of an oversized file can be skipped: the page is full, or its last line is extremely long. */
  isComplete(): boolean;
  /** `isEndOfFile` is false if the rest of the file was skipped. */
  finishPage(isEndOfFile: boolean): Page;
}

/** Collects up to `limit` lines, starting at the 1-based `firstLine`, from a text that arrives in chunks. */
export function createPageCollector(firstLine: number, limit: number | undefined, terminator: string): PageCollector {
  const maxLineCount = Math.min(limit ?? MAX_PAGE_LINE_COUNT, MAX_PAGE_LINE_COUNT);
  const lines: string[] = [];
  const truncatedLines: number[] = [];
  let lineNumber = 1;
  let remainingLength = MAX_PAGE_LENGTH;
  let isFull = false;
  /** The start of the current line. `lineLength` also counts the part that is not kept. */
  let linePrefix = "";
  let lineLength = 0;
  let endsInCr = false;

  const isCollecting = (): boolean => !isFull && lineNumber >= firstLine;

  /** `omission` describes the truncated part of the line, if there is one. */
  function addLine(omission?: string): void {
    const line = omission
      ? `${linePrefix.slice(0, MAX_LINE_LENGTH).toWellFormed()}[... ${omission} in this line]`
      : linePrefix;
    remainingLength -= line.length + 1;
    if (remainingLength >= 0) {
      lines.push(line);
      if (omission) truncatedLines.push(lineNumber);
    }
    isFull = remainingLength < 0 || lines.length >= maxLineCount;
  }

  function endLine(): void {
    if (isCollecting()) {
      const contentLength = lineLength - Number(endsInCr);
      linePrefix = linePrefix.slice(0, contentLength);
      addLine(contentLength > MAX_LINE_LENGTH ? `${contentLength - MAX_LINE_LENGTH} more characters` : undefined);
    }
    [lineNumber, linePrefix, lineLength, endsInCr] = [lineNumber + 1, "", 0, false];
  }

  return {
    appendText(chunk) {
      for (let start = 0; start < chunk.length;) {
        const terminatorIndex = chunk.indexOf(terminator, start);
        const end = terminatorIndex === -1 ? chunk.length : terminatorIndex;
        if (isCollecting() && lineLength <= MAX_LINE_LENGTH)
          linePrefix += chunk.slice(start, Math.min(end, start + MAX_LINE_LENGTH + 1));
        if (end > start) endsInCr = chunk[end - 1] === "\r";
        lineLength += end - start;
        if (terminatorIndex !== -1) endLine();
        start = end + 1;
      }
    },

    isComplete: () => isFull || (isCollecting() && lineLength > 100 * MAX_LINE_LENGTH),

    finishPage(isEndOfFile) {
      if (isEndOfFile && lineLength) endLine();
      else if (isCollecting() && lineLength) addLine("many more characters");
      const totalLines = isEndOfFile ? lineNumber - 1 : undefined;
      const more = totalLines === undefined || firstLine + lines.length <= totalLines;
      return { lines, truncatedLines, totalLines, more };
    },
  };
}
