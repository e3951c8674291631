/** A line break in a field becomes `\n`, so that each row is one line of a page. */
function formatField(field: string): string {
  const line = field.replace(/\r\n?|\n/g, "\\n");
  return /[",]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line;
}

export const formatCsvRow = (fields: string[]): string => fields.map(formatField).join(",");
