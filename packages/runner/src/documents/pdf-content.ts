// Joins the text items of a PDF page. Many producers simulate bold text by drawing it again with a small offset.
import type { TextItem } from "pdfjs-dist/types/src/display/api.js";

/** As a fraction of the font size. The narrowest glyphs are twice as wide. */
const MAX_OVERPRINT_OFFSET = 0.1;

/** Returns the text of `item` without the part that overprints `previous`. PDF.js can merge a copy with what follows it. */
function removeOverprint(item: TextItem, previous?: TextItem): string {
  if (!previous) return item.str;
  const [offsetX, offsetY] = [item.transform[4] - previous.transform[4], item.transform[5] - previous.transform[5]];
  const isAligned = (offset: number): boolean => Math.hypot(offset, offsetY) <= MAX_OVERPRINT_OFFSET * item.height;
  if (isAligned(offsetX) && item.str.startsWith(previous.str)) return item.str.slice(previous.str.length);
  return isAligned(offsetX + item.width - previous.width) && previous.str.endsWith(item.str) ? "" : item.str;
}

/** A line that is drawn again at the same position later in the page occurs once. */
export function joinTextItems(items: TextItem[]): string {
  const linesByKey = new Map<string, string>();
  let previous: TextItem | undefined;
  let [line, position] = ["", ""];
  for (const item of items) {
    if (!line) position = item.transform.join();
    line += removeOverprint(item, previous);
    if (item.str.trim()) previous = item;
    if (!item.hasEOL && item !== items.at(-1)) continue;
    linesByKey.set(`${position} ${line}`, line);
    line = "";
  }
  return [...linesByKey.values()].join("\n");
}
