import { AppError, toErrorInfo } from "@glassbox/protocol";
import type { ChangeResult, FileReadState, RpcParams } from "@glassbox/runner-protocol";
import { isWithin, lstatIfExists } from "@glassbox/system";
import { planHunks } from "../edits/hunks.ts";
import { type FilePatch, type PatchHunk, parseFilePatches } from "../edits/patch-parser.ts";
import { type ResolvedPath, type ResolveOptions, resolvePath } from "../paths/resolve.ts";
import { normalizeConfusables } from "../paths/similar-names.ts";
import { applyEdits } from "../text/edit.ts";
import { type LoadedFile, loadTextFile } from "../text/text-file.ts";
import {
  applyChanges,
  type ChangeOptions,
  type PlannedChange,
  planEditsOnKnownText,
  summarizeDeletion,
} from "./change.ts";
import { assertUnchangedSinceRead } from "./read-state.ts";
import { planOverwrite } from "./write.ts";

type ResolvedPatch = Omit<FilePatch, "from" | "to"> & { from?: ResolvedPath; to?: ResolvedPath };

function resolvePatchPaths(root: string, patch: FilePatch): ResolvedPatch {
  const resolveSide = (path: string | undefined, options?: ResolveOptions): ResolvedPath | undefined =>
    path ? resolvePath(root, path, { forWrite: true, ...options }) : undefined;
  if (patch.from === patch.to) return { ...patch, from: resolveSide(patch.from), to: resolveSide(patch.to) };
  const from = resolveSide(patch.from, { noFollow: true });
  const to = resolveSide(patch.to, { excludedPath: from?.absolute });
  // A plain diff names two files, such as a.orig and a, and applies to the one that exists.
  const target = from && to && !patch.isRename && resolveSide(lstatIfExists(to.absolute) ? patch.to : patch.from);
  if (target) return { ...patch, from: target, to: target };
  if (from && lstatIfExists(from.absolute)?.isSymbolicLink())
    throw new AppError("patch_on_symlink", { path: from.path });
  return { ...patch, from, to };
}

const listPathKeys = ({ from, to }: ResolvedPatch): string[] =>
  [from, to].flatMap((location) => (location ? [normalizeConfusables(location.absolute)] : []));

const areOverlapping = (first: ResolvedPatch, second: ResolvedPatch): boolean =>
  listPathKeys(first).some((a) => listPathKeys(second).some((b) => isWithin(a, b) || isWithin(b, a)));

const isModification = ({ from, to }: ResolvedPatch): boolean => from !== undefined && from.absolute === to?.absolute;

/** Merges sections that modify the same file, and a deletion followed by a creation. Throws for any other overlap. */
function mergePatches(patches: ResolvedPatch[]): ResolvedPatch[] {
  const merged: ResolvedPatch[] = [];
  for (const patch of patches) {
    const earlier = merged.find((candidate) => areOverlapping(candidate, patch));
    if (!earlier) merged.push(patch);
    else if (isModification(earlier) && isModification(patch) && earlier.from?.path === patch.from?.path)
      earlier.hunks.push(...patch.hunks);
    else if (!earlier.to && !patch.from && earlier.from?.path === patch.to?.path)
      merged[merged.indexOf(earlier)] = patch;
    else throw new AppError("patch_conflicting_sections", { path: (patch.to ?? patch.from)?.path ?? "" });
  }
  return merged;
}

function planDeletion(file: LoadedFile, hunks: PatchHunk[], readState: FileReadState): PlannedChange {
  if (!hunks.length) assertUnchangedSinceRead(readState, file);
  else if (applyEdits(file.text, planHunks(file, hunks).edits).trim())
    throw new AppError("patch_incomplete_deletion", { path: file.path });
  const writes = [{ location: file.location, before: file }];
  return { summary: summarizeDeletion(file.path, file.text), writes, notes: [] };
}

/** Turns `change`, a modification of `file`, into a move to `destination`. */
export function planRename(file: LoadedFile, change: PlannedChange, destination: ResolvedPath): PlannedChange {
  if (lstatIfExists(destination.absolute)) throw new AppError("move_destination_exists", { path: destination.path });
  return {
    summary: { ...change.summary, kind: "moved", from: file.path, path: destination.path },
    writes: [
      { location: destination, after: change.writes[0]?.after ?? file.bytes, movedFrom: file },
      { location: file.location, before: file },
    ],
    notes: change.notes,
  };
}

function planFilePatch(patch: ResolvedPatch, readState: FileReadState, options: ChangeOptions): PlannedChange {
  const { from, to, hunks, isExecutable } = patch;
  if (!from) {
    if (!to) throw new AppError("patch_missing_path");
    const content = applyEdits("", planHunks({ path: to.path, text: "" }, hunks).edits);
    return planOverwrite(to, content, readState, { mode: isExecutable ? 0o755 : undefined });
  }
  const file = loadTextFile(from);
  if (!to) return planDeletion(file, hunks, readState);
  const change = planEditsOnKnownText(file, (knownFile) => planHunks(knownFile, hunks), options);
  if (!isModification(patch)) return planRename(file, change, to);
  if (!change.writes.length) change.notes.push(`The patch changes nothing in ${file.path}.`);
  return change;
}

export function applyPatch(
  root: string,
  { patch, readState }: RpcParams["applyPatch"],
  options: ChangeOptions,
): ChangeResult {
  try {
    const patches = mergePatches(parseFilePatches(patch).map((filePatch) => resolvePatchPaths(root, filePatch)));
    const changes = patches.map((filePatch) => planFilePatch(filePatch, readState, options));
    return applyChanges(root, changes, options);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    throw new AppError("patch_rejected", { reason: toErrorInfo(error) }, { cause: error });
  }
}
