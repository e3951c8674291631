import { dirname } from "node:path";
import { findNearest } from "../projects/lookup.ts";

/** Returns the nearest directory above `path` that has the first of `markers`, or else the second, and so on. */
export function findProjectDirectory(root: string, path: string, markers: string[]): string | undefined {
  const markerPath = markers
    .values()
    .map((marker) => findNearest(root, dirname(path), [marker]))
    .find(Boolean);
  return markerPath && dirname(markerPath);
}
