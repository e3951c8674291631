import { readSourceText } from "../projects/lookup.ts";
import type { Masker } from "../secrets/masker.ts";

/** Returns the file's lines with secrets masked. Line numbers are unchanged. */
export function readIndexableLines(root: string, path: string, masker: Pick<Masker, "mask">): string[] {
  return masker.mask(readSourceText(root, path) ?? "").split("\n");
}
