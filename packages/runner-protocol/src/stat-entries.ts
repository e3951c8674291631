// Converts the result of `stat` to a checkpoint entry.
import type { Stats } from "node:fs";
import type { Entry } from "./checkpoints.ts";

/** Timestamps are coarse, so a file changed this recently could change again and keep its stat signature. */
export const RECENT_CHANGE_MS = 2000;

export const getStatSignature = ({ ino, size, mtimeMs, ctimeMs, mode }: Stats): string =>
  `${ino} ${size} ${mtimeMs} ${ctimeMs} ${mode}`;

const getIdentity = (stats: Stats): string =>
  `${stats.ino} ${stats.birthtimeMs}${stats.isFile() ? ` ${stats.size} ${stats.mtimeMs}` : ""}`;

export const toFileEntry = (stats: Stats): Entry => ({
  kind: "file",
  mode: stats.mode & 0o7777,
  stamp: getStatSignature(stats),
  identity: getIdentity(stats),
  bornAt: (stats.nlink === 1 && stats.birthtimeMs) || undefined,
  changedAt: stats.ctimeMs,
});

export function toDirectoryEntry(stats: Stats, isExcluded: boolean): Entry {
  const identity = getIdentity(stats);
  return {
    kind: isExcluded ? "left-out" : "folder",
    mode: stats.mode & 0o7777,
    stamp: `${stats.mode} ${identity}`,
    identity,
    changedAt: stats.ctimeMs,
  };
}
