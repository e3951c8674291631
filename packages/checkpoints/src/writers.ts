// Finds a user's saves among the changes during a command, from when the sandbox ran and how much it wrote to disk. The
// kernel's count of writes misses a write to a page that has not been flushed yet, and `truncate` and `fallocate`.
import { listAncestors } from "@glassbox/runner-protocol";
import { type CommandTiming, getWriteSpan, wasIdle, wasWriteFree } from "./activity.ts";
import { type Change, type ChangeSet, getChunkHashes, getInodeKey, type Version } from "./changes.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

/** Linux flushes a page about 30 seconds after it is written. */
const FLUSH_DELAY_MS = 60_000;

/** The kernel counts whole pages, and no page is smaller than this. */
const PAGE_BYTES = 4096;

type Writer = "user" | "ambiguous" | "unknown";

/** Returns the difference between two values of `CheckoutState.writeCounter`, or Infinity if it is unknown. */
export function countWrittenBytes(startCounter = "", endCounter = ""): number {
  const [startRunnerId, startBytes] = startCounter.split(" ");
  const [endRunnerId, endBytes] = endCounter.split(" ");
  const byteCount = Number(endBytes) - Number(startBytes);
  return startRunnerId === endRunnerId && byteCount >= 0 ? byteCount : Infinity;
}

async function readLastChunk(snapshot: WorkspaceSnapshot, version: Version): Promise<Buffer | undefined> {
  const hash = getChunkHashes(version).at(-1);
  return hash === undefined ? undefined : snapshot.readChunk(hash);
}

function hasCommonPrefix(oldContent: Buffer, content: Buffer): boolean {
  const commonLength = Math.min(content.length, oldContent.length);
  return content.subarray(0, commonLength).equals(oldContent.subarray(0, commonLength));
}

/** A rewrite starts by truncating the file, which discards its pages, so every new page is counted. */
const isRewrite = (oldContent: Buffer, content: Buffer): boolean =>
  content.length !== oldContent.length && !hasCommonPrefix(oldContent, content);

async function detectWriter(
  { before, after }: Change,
  startedAt: number,
  snapshot: WorkspaceSnapshot,
): Promise<Writer> {
  const content = after?.content === before?.content ? undefined : await readLastChunk(snapshot, after);
  // An empty file, or one that ends in a zero byte, can be made without writing.
  if (!content?.at(-1)) return "unknown";
  // A file that was born before the step has been renamed, which writes nothing.
  if (getInodeKey(before) !== getInodeKey(after)) return (after?.bornAt ?? 0) >= startedAt ? "user" : "unknown";

  const oldContent = await readLastChunk(snapshot, before);
  if (!oldContent || getChunkHashes(before).length > 1) return "unknown";
  if (content.length < oldContent.length && hasCommonPrefix(oldContent, content)) return "unknown";
  // Each of these makes an uncounted write unlikely.
  const wasRewritten = isRewrite(oldContent, content);
  const wasFlushed = (before?.changedAt ?? Infinity) < startedAt - FLUSH_DELAY_MS;
  if (wasRewritten && wasFlushed) return "user";
  return wasRewritten || wasFlushed ? "ambiguous" : "unknown";
}

interface WriterEvidence {
  /** When the step started. */
  startedAt: number;
  timing: CommandTiming;
  /** What the sandbox wrote to disk during the whole step. Infinity if that is unknown. */
  writtenBytes: number;
  reportedPaths: Set<string>;
}

async function findWriter(change: Change, evidence: WriterEvidence, snapshot: WorkspaceSnapshot): Promise<Writer> {
  const { startedAt, timing, writtenBytes } = evidence;
  const span = getWriteSpan(change);
  if (span && wasIdle(timing, span.start, span.end)) return "user";
  if (!writtenBytes) return detectWriter(change, startedAt, snapshot);
  if (!span || !wasWriteFree(timing, span.start, span.end)) return "unknown";
  return (await detectWriter(change, startedAt, snapshot)) === "unknown" ? "unknown" : "ambiguous";
}

const getAllocatedBytes = ({ after }: Change): number =>
  Math.ceil(Number(after?.identity?.split(" ")[2] ?? 0) / PAGE_BYTES) * PAGE_BYTES;

/** Whether `change` wrote a whole text file. A database is updated in place, and an append writes only the end. */
async function isWholeTextWrite(change: Change, startedAt: number, snapshot: WorkspaceSnapshot): Promise<boolean> {
  const { before, after } = change;
  const isNewInode = getInodeKey(before) !== getInodeKey(after);
  if (isNewInode ? (after?.bornAt ?? 0) < startedAt : getChunkHashes(before).length !== 1) return false;
  const content = await readLastChunk(snapshot, after);
  if (!content || content.includes(0)) return false;
  const oldContent = isNewInode ? undefined : await readLastChunk(snapshot, before);
  return isNewInode || (oldContent !== undefined && isRewrite(oldContent, content));
}

/** If the sandbox wrote too little for all the text files in `changes`, returns those that may be someone else's. */
async function findExcessWrites(
  changes: ChangeSet,
  { startedAt, writtenBytes }: WriterEvidence,
  snapshot: WorkspaceSnapshot,
): Promise<[string, Change][]> {
  const exceedsWrittenBytes = (entries: [string, Change][]): boolean =>
    entries.some(([, { isInferred }]) => isInferred) &&
    entries.reduce((sum, [, change]) => sum + getAllocatedBytes(change), 0) > writtenBytes;
  // A hard link has no `bornAt`, so no content is counted twice.
  const files = [...changes].filter(([, { after, ambiguous }]) => after?.kind === "file" && after.bornAt && !ambiguous);
  // The sizes settle most commands, without reading any content.
  if (!exceedsWrittenBytes(files)) return [];
  const textWrites: [string, Change][] = [];
  for (const entry of files) if (await isWholeTextWrite(entry[1], startedAt, snapshot)) textWrites.push(entry);
  return exceedsWrittenBytes(textWrites) ? textWrites.filter(([, { isInferred }]) => isInferred) : [];
}

/** Removes a user's saves from `changes`, and marks the likely ones as ambiguous. Returns both. */
export async function removeUserWrites(
  changes: ChangeSet,
  evidence: WriterEvidence,
  snapshot: WorkspaceSnapshot,
): Promise<ChangeSet> {
  const userChanges: ChangeSet = new Map();
  for (const [path, change] of changes) {
    const writer = evidence.reportedPaths.has(path) ? "unknown" : await findWriter(change, evidence, snapshot);
    if (writer === "unknown") continue;
    userChanges.set(path, change);
    if (writer === "ambiguous") change.ambiguous = true;
    // A new directory must stay for the user's file.
    else
      for (const userPath of [path, ...listAncestors(path).filter((ancestor) => !changes.get(ancestor)?.before)])
        changes.delete(userPath);
  }
  for (const [path, change] of await findExcessWrites(changes, evidence, snapshot)) {
    userChanges.set(path, change);
    change.ambiguous = true;
  }
  return userChanges;
}
