// Reads the versions that files had during a chat, in the form in which a runner compares them with git's.
import { createHash } from "node:crypto";
import type { FileHistory, FileVersion, ReviewedChange } from "@glassbox/runner-protocol";
import { type Change, getChunkHashes, isDirectory, isSameVersion, type Version } from "./changes.ts";
import { type CommitReader, omitCommittedSteps } from "./committed-steps.ts";
import { isBranchSwitch } from "./heads.ts";
import { listDisplayedChanges } from "./net-changes.ts";
import { type ContentSource, joinContiguousSteps, readContent, replaySteps } from "./own-edits.ts";
import type { ChangeRecord } from "./records.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

/** Older intermediate versions are dropped. They matter only if one of them was committed. */
const MAX_INTERMEDIATE_VERSIONS = 8;
const MAX_BATCH_LENGTH = 8e6;

/** A file of the Changes list. A rename is one file, whose `versions` start at its old path. */
export interface ChangeHistory {
  path: string;
  from?: string;
  /** From the state before the changes to the state after them. */
  versions: Version[];
  /** Replaces the content of the last version, which also has edits that were made between the steps. It is latin1. */
  ownContent?: string;
  /** The change may include someone else's. */
  ambiguous: boolean;
  /** The `seq` of the step at which `versions` start, if earlier steps changed the file too and are committed. */
  firstSeq?: number;
}

const toFileOrNull = (version: Version): Version => (isDirectory(version) ? null : version);

/** Returns the changes in `records` by path, oldest first. A directory counts as no file. */
function groupChanges(records: ChangeRecord[]): Map<string, Change[]> {
  const changesByPath = new Map<string, Change[]>();
  for (const { changes } of records)
    for (const [path, { before, after }] of changes)
      changesByPath
        .getOrInsertComputed(path, () => [])
        .push({ before: toFileOrNull(before), after: toFileOrNull(after) });
  return changesByPath;
}

/** Returns the changes of a file, oldest first. The two halves of a rename from `from` become one change. */
function listSteps(changesByPath: Map<string, Change[]>, path: string, from: string | undefined): Change[] {
  const steps = changesByPath.get(path) ?? [];
  const oldSteps = changesByPath.get(from ?? "") ?? [];
  const [deletion, creation] = [oldSteps.at(-1), steps[0]];
  if (!deletion || !creation) return steps;
  return [...oldSteps.slice(0, -1), { before: deletion.before, after: creation.after }, ...steps.slice(1)];
}

/** Removes from `history` the edits that were made between its `steps`. Returns undefined if no change remains. */
async function omitOtherEdits(
  source: ContentSource,
  history: ChangeHistory,
  steps: Change[],
): Promise<ChangeHistory | undefined> {
  const [base = null, last = null] = [history.versions[0], history.versions.at(-1)];
  const keepsMode = base?.kind === last?.kind && steps.every(({ before, after }) => before?.mode === after?.mode);
  const target = keepsMode && base && last ? { ...last, mode: base.mode } : last;
  const { snapshot } = source;
  if (!last || joinContiguousSteps(steps).length === 1)
    return { ...history, versions: history.versions.with(-1, target) };
  const content = await replaySteps(source, steps);
  if (typeof content !== "string") return { ...history, ambiguous: true };
  if (history.from === undefined && keepsMode && content === (await readContent(snapshot, base))) return undefined;
  const ownContent = content === (await readContent(snapshot, last)) ? undefined : content;
  // An intermediate version can contain the other edits.
  return { ...history, versions: [base, target], ownContent };
}

/** Lists the files of the Changes tab. With `commits`, a file's history starts after its last committed step. */
export async function listChangeHistories(
  source: ContentSource,
  allRecords: ChangeRecord[],
  commits?: CommitReader,
): Promise<ChangeHistory[]> {
  const uncommitted = commits && (await omitCommittedSteps(source, commits, allRecords));
  const records = uncommitted?.records ?? allRecords;
  const changesByPath = groupChanges(records);
  const switchedPaths = groupChanges(records.filter(isBranchSwitch));
  const histories: ChangeHistory[] = [];
  for (const [path, { before, after, ambiguous = false, movedFrom: from }] of listDisplayedChanges(records)) {
    const steps = listSteps(changesByPath, path, from);
    const intermediate = steps
      .slice(0, -1)
      .map((step) => step.after)
      .slice(-MAX_INTERMEDIATE_VERSIONS);
    const versions = [toFileOrNull(before), ...intermediate, toFileOrNull(after)];
    const history = { path, from, versions, ambiguous, firstSeq: uncommitted?.firstSeqByPath.get(path) };
    const isFinal = steps.length < 2 || switchedPaths.has(path) || uncommitted?.completePaths.has(path);
    const ownHistory = isFinal ? history : await omitOtherEdits(source, history, steps);
    if (ownHistory) histories.push(ownHistory);
  }
  return histories;
}

async function readVersion(snapshot: WorkspaceSnapshot, version: Version, ownContent?: string): Promise<FileVersion> {
  if (!version) return null;
  const content = ownContent ?? (await readContent(snapshot, version));
  const kind = version.kind === "link" ? "link" : version.mode & 0o100 ? "executable" : "file";
  return typeof content === "string" ? { kind, base64: Buffer.from(content, "latin1").toString("base64") } : { kind };
}

/** Like `readVersion`, but identifies content that is too large to send, so that the runner can compare it with HEAD. */
async function readEarlierVersion(snapshot: WorkspaceSnapshot, version: Version): Promise<FileVersion> {
  const fileVersion = await readVersion(snapshot, version);
  if (!version || !fileVersion || fileVersion.base64 !== undefined || !snapshot.hasContent(version)) return fileVersion;
  const hash = createHash("sha1").update(`blob ${snapshot.getContentSize(version)}\0`);
  for (const chunkHash of getChunkHashes(version)) hash.update((await snapshot.readChunk(chunkHash)) ?? "");
  return { ...fileVersion, blobId: hash.digest("hex") };
}

/** Yields what `readFile` returns for each item, in batches that each fit in one message to a runner. */
async function* readBatches<Item, File extends FileHistory>(
  items: Iterable<Item>,
  readFile: (item: Item) => Promise<File>,
): AsyncGenerator<File[]> {
  let batch: File[] = [];
  let length = 0;
  for (const item of items) {
    const file = await readFile(item);
    batch.push(file);
    for (const version of file.versions) length += file.path.length + (version?.base64?.length ?? 0);
    if (length < MAX_BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length) yield batch;
}

/** `snapshot` must be current, because it determines which changes are outdated. */
export function readReviewedChanges(
  snapshot: WorkspaceSnapshot,
  histories: ChangeHistory[],
): AsyncIterable<ReviewedChange[]> {
  return readBatches(histories, async ({ path, from, versions: entries, ownContent }) => {
    const versions = await Promise.all(
      entries.map((entry, index) =>
        index === entries.length - 1 ? readVersion(snapshot, entry, ownContent) : readEarlierVersion(snapshot, entry),
      ),
    );
    const current = toFileOrNull(snapshot.getVersion(path));
    const isReverted = isSameVersion(current, from === undefined ? (entries[0] ?? null) : null);
    // Content that is not sent is read from the working tree, so it must not have changed at all.
    const target = versions.at(-1);
    const isUnreadable =
      target !== null && target?.base64 === undefined && !isSameVersion(current, entries.at(-1) ?? null);
    return { path, from, versions, isOutdated: isReverted || isUnreadable };
  });
}

/** Yields each of `paths` that `restore` changed, with the versions from the steps in `records` that it took back. */
export function readRevertedVersions(
  snapshot: WorkspaceSnapshot,
  records: ChangeRecord[],
  restore: ChangeRecord,
  paths: Set<string>,
): AsyncIterable<FileHistory[]> {
  const changesByPath = groupChanges(records.filter(({ source }) => source !== "restore"));
  const restoredFiles = restore.changes.entries().filter(([path]) => paths.has(path));
  return readBatches(restoredFiles, async ([path, { after }]) => {
    const versions = changesByPath.get(path)?.map((change) => change.after) ?? [];
    // Only the versions after the restored one were taken back.
    const reverted = versions.slice(
      versions.findLastIndex((version) => isSameVersion(version, toFileOrNull(after))) + 1,
    );
    const entries = reverted.slice(-MAX_INTERMEDIATE_VERSIONS);
    return { path, versions: await Promise.all(entries.map((entry) => readVersion(snapshot, entry))) };
  });
}
