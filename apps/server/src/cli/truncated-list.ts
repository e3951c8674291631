/** Appends a line that counts the items missing from `lines`, if `totalCount` is greater than its length. */
export const appendOmittedCount = (lines: string[], totalCount: number): string[] =>
  totalCount > lines.length ? [...lines, `and ${totalCount - lines.length} more`] : lines;
