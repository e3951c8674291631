import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { SymbolLocation } from "@glassbox/protocol";
import { isWithin, tryOrDefault } from "@glassbox/system";
import type { Location, Position } from "./messages.ts";

const DEPENDENCY_PATH = /(^|\/)(node_modules|site-packages)\//;

/** Returns a function that converts a position in `text` to an offset. A position past its line's end is clamped. */
export function createOffsetMapper(text: string): (position: Position) => number {
  const lineBreaks = [...text.matchAll(/\r\n?|\n/g)];
  return ({ line, character }) => {
    const previousBreak = lineBreaks[line - 1];
    if (line && !previousBreak) return text.length;
    const lineStart = previousBreak ? previousBreak.index + previousBreak[0].length : 0;
    return Math.min(lineStart + character, lineBreaks[line]?.index ?? text.length);
  };
}

/** Returns a path relative to `root` if `uri` is a file in it. Otherwise returns an absolute path, or the URI. */
export function resolveUri(root: string, uri: string): Omit<SymbolLocation, "line"> {
  const path = tryOrDefault(() => fileURLToPath(uri), uri.replace(/\?.*/s, ""));
  const isExternal = !isAbsolute(path) || !isWithin(root, path);
  return { path: isExternal ? path : relative(root, path), isExternal };
}

export const isProjectFile = ({ path, isExternal }: Omit<SymbolLocation, "line">): boolean =>
  !isExternal && !DEPENDENCY_PATH.test(path);

export const toSymbolLocation = (root: string, { uri, range }: Location): SymbolLocation => ({
  ...resolveUri(root, uri),
  line: range.start.line + 1,
});
