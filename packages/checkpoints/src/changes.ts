// Versions of paths, and the changes between them. Paths are encoded by `encodePath`.
import { type Entry, hashChunk, listAncestors } from "@glassbox/runner-protocol";

/** The state of a path; null if nothing exists there. */
export type Version = Entry | null;

export interface Change {
  before: Version;
  after: Version;
  /** Someone else may have made the change, so only a restore with `overwrite` reverts it. */
  ambiguous?: boolean;
  /** Only its time links the change to a short command, so a restore that reverts it names it. */
  isInferred?: boolean;
  /** The change was made no later than this. It is not stored. */
  timestamp?: number;
  /** When the watcher first reported the change. It is not stored. */
  firstEventAt?: number;
}

/** Changes by path. */
export type ChangeSet = Map<string, Change>;

/** The combined effect of several steps on one path. */
export interface NetChange extends Change {
  /** The result of the last change that someone else made between two of the steps; undefined if there was none. */
  externalVersion?: Version;
  /** The path is the new name of this one. */
  movedFrom?: string;
  /** No step made the change, but a process that a step left running may have. */
  isBackground?: boolean;
}

/** False for a file whose content was too large to store, or unreadable. */
export const isContentStored = (version: Version): boolean => version?.kind !== "file" || version.content !== undefined;

export const getChunkHashes = (version?: Version): string[] =>
  (version?.kind === "file" && version.content?.split(" ")) || [];

export const isExcluded = (version?: Version): boolean => version?.kind === "left-out";

export const isDirectory = (version?: Version): boolean => version?.kind === "folder" || isExcluded(version);

/** Whether neither side of the change is a file or a symbolic link. */
export const isDirectoryChange = ({ before, after }: Change): boolean =>
  [before, after].every((version) => !version || isDirectory(version));

/** The `content` of an empty file. */
export const EMPTY_CONTENT = hashChunk(Buffer.alloc(0));

/** A directory that is created only because a file needs it. */
export const NEW_DIRECTORY: Entry = { kind: "folder", mode: 0o755, stamp: "" };

/** Stands for a path in an excluded output directory, of which only the name is known. */
export const NAME_ONLY: Entry = { kind: "left-out", mode: 0, stamp: "" };

export const isNameOnlyChange = ({ before, after }: Change): boolean =>
  [before, after].every((version) => !version || (isExcluded(version) && !version.identity));

/** Returns the inode and birth time, without the size and modification time that a file's identity also contains. */
export const getInodeKey = (version: Version): string | undefined => version?.identity?.split(" ", 2).join();

/** Returns the nearest of `path` and its ancestors that is in `directories`. */
export const findContainingPath = (directories: { has(path: string): boolean }, path: string): string | undefined =>
  [path, ...listAncestors(path)].find((candidate) => directories.has(candidate));

/** Compares kind, mode and content. Files without stored content are compared by their stat signatures. */
export function isSameVersion(a: Version, b: Version): boolean {
  if (!a || !b) return a === b;
  return (
    a.kind === b.kind && a.mode === b.mode && a.content === b.content && (isContentStored(a) || a.stamp === b.stamp)
  );
}

/** Merges `change` into the earlier change of `path`, and removes the path if the two cancel out. */
export function mergeChange(changes: ChangeSet, path: string, change: Change): void {
  const earlier = changes.get(path);
  const { before, firstEventAt } = earlier ?? change;
  if (isSameVersion(before, change.after)) changes.delete(path);
  else changes.set(path, { ...change, before, firstEventAt, ambiguous: change.ambiguous || earlier?.ambiguous });
}

/** Combines the change sets of consecutive steps, oldest first. */
export function computeNetChanges(changeSets: ChangeSet[]): Map<string, NetChange> {
  const netChanges = new Map<string, NetChange>();
  for (const [path, { before, after, ambiguous, isInferred }] of changeSets.flatMap((changes) => [...changes])) {
    const earlier = netChanges.get(path);
    netChanges.set(path, {
      before: earlier ? earlier.before : before,
      after,
      externalVersion: earlier && !isSameVersion(earlier.after, before) ? before : earlier?.externalVersion,
      ambiguous: ambiguous || earlier?.ambiguous,
      isInferred: isInferred || earlier?.isInferred,
    });
  }
  return netChanges;
}

/** Returns undefined for an empty file, because equal content is then no evidence of a rename. */
export const getContentKey = (version: Version): string | undefined =>
  version?.content && version.content !== EMPTY_CONTENT ? `${version.kind} ${version.content}` : undefined;
