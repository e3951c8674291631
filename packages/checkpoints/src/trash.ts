// What users delete in the page stays in the checkpoints. Each deletion is a turn of a pseudo-chat, so no chat's undo
// reverses it, and its restore is an ordinary restore of that turn.
import { randomUUID } from "node:crypto";
import { AppError, type CommandResults } from "@glassbox/protocol";
import { decodePath, encodePath, listAncestors } from "@glassbox/runner-protocol";
import { isDirectory, isExcluded } from "./changes.ts";
import type { Checkpoints } from "./checkpoints.ts";
import type { ChangeRecord } from "./records.ts";
import type { WorkspaceSnapshot } from "./snapshot.ts";

type TrashItem = CommandResults["files.trash"][number];

const TRASH_CHAT_ID = "trash";
const MAX_LISTED_ITEMS = 100;
const MAX_REPORTED_PATHS = 5;

/** Lists what a deletion of the encoded `path` would lose, because the checkpoints do not have its content. */
function listUnrecoverablePaths(snapshot: WorkspaceSnapshot, path: string): string[] {
  if (!snapshot.getVersion(path) || listAncestors(path).map(snapshot.getVersion).some(isExcluded)) return [path];
  return snapshot
    .listPaths()
    .filter((candidate) => candidate === path || candidate.startsWith(`${path}/`))
    .filter((candidate) => {
      const version = snapshot.getVersion(candidate);
      return isExcluded(version) || !snapshot.hasContent(version);
    });
}

/** Runs `deletePath`, unless that would lose anything and `allowLoss` is false. `path` must be resolved. */
export async function moveToTrash(
  checkpoints: Checkpoints,
  { path, allowLoss }: { path: string; allowLoss?: boolean },
  deletePath: () => Promise<unknown>,
): Promise<void> {
  async function checkAndDelete(): Promise<void> {
    const lostPaths = allowLoss ? [] : listUnrecoverablePaths(await checkpoints.getSnapshot(), encodePath(path));
    if (lostPaths.length) {
      const paths = lostPaths.slice(0, MAX_REPORTED_PATHS).map(decodePath);
      throw new AppError("deletion_not_recoverable", { paths, count: lostPaths.length });
    }
    await deletePath();
  }

  const step = { chatId: TRASH_CHAT_ID, turnId: randomUUID(), seq: Date.now() };
  const { result } = await checkpoints.runWithCheckpoint(step, "tool", async () => {
    const [outcome] = await Promise.allSettled([checkAndDelete()]);
    return { paths: [path], outcome };
  });
  if (result.outcome.status === "rejected") throw result.outcome.reason;
}

const isDeletion = ({ source }: ChangeRecord): boolean => source === "tool";

/** Lists the paths that `restore` left alone because something else is there now. */
const listOccupiedPaths = ({ skipped }: ChangeRecord): string[] =>
  [...(skipped ?? [])].flatMap(([path, { why }]) => (why === "excluded" || why === "unkept" ? [] : decodePath(path)));

/** Returns undefined if the checkpoints have nothing of what `record` deleted. */
function toTrashItem({ turnId, seq, changes }: ChangeRecord, snapshot: WorkspaceSnapshot): TrashItem | undefined {
  const deleted = [...changes].filter(([, { before, after }]) => before && !after);
  const [path, { before } = {}] = deleted.toSorted(([a], [b]) => a.length - b.length)[0] ?? [];
  if (!path || !before || !turnId || isExcluded(before)) return undefined;
  const files = deleted.map(([, change]) => change.before).filter((version) => !isDirectory(version));
  if (files.length && !files.some(snapshot.hasContent)) return undefined;
  return { id: turnId, path: decodePath(path) + (isDirectory(before) ? "/" : ""), deletedAt: seq };
}

/** Lists the latest deletions that can be restored, newest first. */
export async function listTrash(checkpoints: Checkpoints): Promise<TrashItem[]> {
  const [snapshot, records] = await Promise.all([checkpoints.getSnapshot(), checkpoints.listRecords(TRASH_CHAT_ID)]);
  const restores = records.filter((record) => !isDeletion(record) && !listOccupiedPaths(record).length);
  const restoredIds = new Set(restores.map(({ turnId }) => turnId));
  return records
    .filter((record) => isDeletion(record) && !restoredIds.has(record.turnId))
    .flatMap((record) => toTrashItem(record, snapshot) ?? [])
    .reverse()
    .slice(0, MAX_LISTED_ITEMS);
}

/** Returns the restored path. Never overwrites: if a path is in use, the rest is restored and the item stays listed. */
export async function restoreFromTrash(checkpoints: Checkpoints, id: string): Promise<string> {
  const item = (await listTrash(checkpoints)).find((candidate) => candidate.id === id);
  if (!item) throw new AppError("trash_item_not_found");
  const restore = await checkpoints.restore(
    { chatId: TRASH_CHAT_ID, turnId: id, seq: Date.now() },
    (records) => records.filter((record) => record.turnId === id && isDeletion(record)),
    { kind: "all" },
  );
  const [path] = listOccupiedPaths(restore);
  if (path) throw new AppError("trash_path_in_use", { path });
  const [lostPath] = [...(restore.skipped ?? [])].find(([, { why }]) => why === "unkept") ?? [];
  if (lostPath) throw new AppError("trash_content_missing", { path: decodePath(lostPath) });
  return item.path;
}
