// Decides what a commit of reviewed changes contains: HEAD, plus exactly those changes.
import { lstatSync } from "node:fs";
import type { CommitStatus } from "@glassbox/protocol";
import {
  decodePath,
  listAncestors,
  type ReviewedChange,
  type RpcParams,
  type RpcResult,
  toPathBuffer,
} from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { type BlobVersion, createBlobConverter, MODES } from "./blobs.ts";
import { applyReviewedLines } from "./line-selection.ts";
import {
  type EntryUpdates,
  type GitEntry,
  isSameEntry,
  type Repository,
  SUBMODULE_MODE,
  splitRecords,
} from "./repository.ts";

/** A path's new entry, with the content of a blob that may not be stored yet. Null removes the path. */
type NewEntry = (GitEntry & { content?: string }) | null;

interface PendingChange {
  committed: NewEntry;
  /** Differs from `committed` if the user has staged other changes to the file. */
  staged: NewEntry;
}

const isText = (blob: Omit<BlobVersion, "oid">): boolean => blob.mode !== MODES.link && !blob.content?.includes("\0");

/** Returns `existing` with the change from the first of `versions` to the last, whose `oid` must be set. */
async function applyVersions(
  repository: Repository,
  existing: GitEntry | undefined,
  versions: (BlobVersion | null)[],
): Promise<NewEntry | "untracked" | "conflict"> {
  const [base, target] = [versions[0], versions.at(-1)];
  if (!target?.oid) return null;
  const replacement = { ...target, oid: target.oid };
  if (!existing) return base ? "untracked" : replacement;
  const keepsMode = base?.mode === target.mode && (existing.mode === MODES.link) === (target.mode === MODES.link);
  const mode = keepsMode ? existing.mode : target.mode;
  // Without both contents no lines were shown, so the change is the replacement of the whole file.
  const hasDiff = target.content !== undefined && (!base || base.content !== undefined);
  if (versions.some((version) => version?.oid === existing.oid)) return { ...replacement, mode };
  // The replacement would include what a user had changed before.
  if (!hasDiff) return base?.oid ? "conflict" : { ...replacement, mode };
  if (base?.oid === target.oid) return { oid: existing.oid, mode };

  const existingBlob = { mode: existing.mode, content: await repository.readBlob(existing.oid) };
  if (![existingBlob, target, base ?? target].every(isText)) return "conflict";
  const content = applyReviewedLines(
    existingBlob.content,
    versions.map((version) => version?.content ?? ""),
  );
  return content === undefined ? "conflict" : { mode, content, oid: repository.computeBlobId(content) };
}

/** Removes the intermediate versions that lie between two equal versions. */
function removeCycles(versions: (BlobVersion | null)[]): (BlobVersion | null)[] {
  const oids = versions.map((version) => version?.oid);
  return versions.filter((_, index) => !oids.slice(0, index).some((oid) => oid && oids.includes(oid, index + 1)));
}

const listPaths = ({ path, from }: ReviewedChange): string[] => (from === undefined ? [path] : [path, from]);

export async function applyReviewedChanges(
  repository: Repository,
  { changes, startedAt, indexes }: RpcParams["applyReviewedChanges"],
): Promise<RpcResult<"applyReviewedChanges">> {
  const { root, prefix, head, run } = repository;
  const statPath = (path: string) => tryOrDefault(() => lstatSync(toPathBuffer(root, path), { throwIfNoEntry: false }));
  // Git rejects a path below a symbolic link.
  const isReachable = (path: string): boolean =>
    !listAncestors(path).some((parent) => statPath(parent)?.isSymbolicLink());
  const paths = changes.map(({ path }) => path).filter(isReachable);
  const [headEntries, indexEntries, convertBlob, ignoredOutput, statusOutput, fileModeOutput, logOutput] =
    await Promise.all([
      repository.readHeadEntries(),
      repository.readIndexEntries(),
      createBlobConverter(repository, paths),
      run(["check-ignore", "-z", "--stdin", "--no-index"], {
        input: paths.map((path) => `./${path}\0`).join(""),
        allowNoMatch: true,
      }),
      run(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules", "--", "."]),
      run(["config", "--bool", "--default=true", "core.filemode"]),
      head
        ? run([
            "log",
            `--max-age=${Math.floor(startedAt / 1000)}`,
            "--format=",
            "--name-only",
            "--relative",
            "--no-renames",
            "--no-show-signature",
            "-z",
            head,
          ])
        : "",
    ]);
  const ignoredPaths = new Set(splitRecords(ignoredOutput).map((path) => path.slice("./".length)));
  const dirtyPaths = new Set(splitRecords(statusOutput).map((record) => record.slice("XY ".length + prefix.length)));
  const recentlyCommittedPaths = new Set(splitRecords(logOutput));
  const tracksExecutableBit = fileModeOutput.trim() === "true";

  const isInNestedRepository = (path: string): boolean =>
    listAncestors(path).some(
      (parent) => headEntries.get(parent)?.mode === SUBMODULE_MODE || statPath(`${parent}/.git`),
    );

  const findEntry = (entries: Map<string, GitEntry>, change: ReviewedChange): GitEntry | undefined =>
    listPaths(change)
      .map((path) => entries.get(path))
      .find(Boolean);

  async function convertVersions(change: ReviewedChange): Promise<(BlobVersion | null)[]> {
    const blobs: (BlobVersion | null)[] = [];
    for (const version of change.versions) {
      const blob = await convertBlob(change.path, version, findEntry(headEntries, change));
      blobs.push(blob?.mode === MODES.executable && !tracksExecutableBit ? { ...blob, mode: MODES.file } : blob);
    }
    const target = blobs.at(-1);
    if (target)
      target.oid ??= (await run(["hash-object", ...(indexes ? ["-w"] : []), "--", decodePath(change.path)])).trim();
    return blobs;
  }

  async function planChange(change: ReviewedChange): Promise<PendingChange | Exclude<CommitStatus, "pending">> {
    const { path, from, isOutdated } = change;
    const target = change.versions.at(-1);
    if (listPaths(change).some(isInNestedRepository)) return "nestedRepository";
    if (ignoredPaths.has(path) && !headEntries.has(path) && !indexEntries.has(path)) return "ignored";
    if (target && (!isReachable(path) || (isOutdated && target.base64 === undefined))) return "outdated";
    const versions = await convertVersions(change);
    const [headEntry, indexEntry] = [findEntry(headEntries, change), findEntry(indexEntries, change)];
    // An intermediate version can equal HEAD because it was committed, or because `git stash` hid the user's lines.
    const wasCommitted = listPaths(change).some((name) => recentlyCommittedPaths.has(name));
    // The deletion of an untracked file also matches HEAD, but no commit contains it.
    if (versions[0] && !target && !headEntry && !wasCommitted) return "untracked";
    const candidates = wasCommitted ? removeCycles(versions) : [versions[0] ?? null, versions.at(-1) ?? null];
    const setMode = <Entry extends NewEntry | string>(entry: Entry): Entry =>
      change.usesIndexMode && indexEntry && entry && typeof entry === "object"
        ? { ...entry, mode: indexEntry.mode }
        : entry;
    const committed = setMode(
      versions.length ? await applyVersions(repository, headEntry, candidates) : (headEntry ?? "untracked"),
    );
    const removesOldPath = from !== undefined && headEntries.has(from);
    if (typeof committed !== "string" && isSameEntry(committed, headEntries.get(path)) && !removesOldPath)
      return "committed";
    if (isOutdated) return "outdated";
    // The working tree matches HEAD, so applying the change would overwrite a later commit or another branch's file.
    if (headEntries.has(path) && !dirtyPaths.has(path) && !removesOldPath)
      return wasCommitted ? "superseded" : "outdated";
    if (typeof committed === "string") return committed;
    if (!versions.length) return { committed, staged: indexEntry ?? committed };
    const staged = isSameEntry(indexEntry, headEntry)
      ? committed
      : await applyVersions(repository, indexEntry, versions);
    if (staged === "conflict") return staged;
    return { committed, staged: staged === "untracked" ? committed : setMode(staged) };
  }

  const statuses: CommitStatus[] = [];
  const updates: Record<keyof PendingChange, EntryUpdates> = { committed: [], staged: [] };
  const newBlobs = new Map<string, string>();
  for (const change of changes) {
    const plan = await planChange(change);
    statuses.push(typeof plan === "string" ? plan : "pending");
    if (typeof plan === "string") continue;
    for (const name of ["committed", "staged"] as const) {
      const entry = plan[name];
      updates[name].push([change.path, entry]);
      if (change.from !== undefined) updates[name].push([change.from, null]);
      if (entry?.content !== undefined) newBlobs.set(entry.oid, entry.content);
    }
  }
  if (!indexes) return { statuses };
  await repository.writeBlobs([...newBlobs.values()]);
  await repository.updateIndex(updates.committed, indexes.commit);
  await repository.updateIndex(updates.staged, indexes.next);
  return { statuses, tree: (await run(["write-tree"], { indexFile: indexes.commit })).trim() };
}
