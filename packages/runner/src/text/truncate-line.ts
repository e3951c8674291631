/** Appends the marker that secret masking recognizes if `line` is longer than `maxLength`. */
export const truncateLine = (line: string, maxLength: number): string =>
  line.length > maxLength ? `${line.slice(0, maxLength).toWellFormed()}[...]` : line;
