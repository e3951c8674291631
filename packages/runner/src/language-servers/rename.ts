// Renames a symbol in every file, as one change that is written completely or not at all.
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { AppError } from "@glassbox/protocol";
import type { ChangeResult, RenamePlan } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { applyChanges, type ChangeOptions, type PlannedChange, planModification } from "../files/change.ts";
import { planRename } from "../files/patch.ts";
import { resolvePath } from "../paths/resolve.ts";
import { readSourceText } from "../projects/lookup.ts";
import { splitIntoMinimalEdits } from "../text/edit.ts";
import { convertCrlfToLf, loadTextFile } from "../text/text-file.ts";
import { type TextEdit, WorkspaceEdit } from "./messages.ts";
import type { ServerSession } from "./pool.ts";
import { createOffsetMapper, isProjectFile, resolveUri } from "./positions.ts";
import { findMentions, type SearchConfig } from "./source-files.ts";
import type { ResolvedSymbol } from "./symbols.ts";

const MAX_LISTED_MENTIONS = 10;

type FilePlan = RenamePlan["files"][number];

interface FileEdit {
  edits: TextEdit[];
  destination?: string;
}

/** Returns the edits by the path that each file has now. Throws if they are not all to the project's own files. */
function groupEdits(root: string, workspaceEdit: WorkspaceEdit, symbol: string): Map<string, FileEdit> {
  const fileEdits = new Map<string, FileEdit>();
  const error = new AppError("symbol_not_renamable", { symbol });

  function toProjectPath(uri: string): string {
    const file = resolveUri(root, uri);
    if (!isProjectFile(file) || lstatIfExists(join(root, file.path))?.isDirectory()) throw error;
    return file.path;
  }
  function getFileEdit(uri: string): FileEdit {
    const path = toProjectPath(uri);
    const movedFile = fileEdits.values().find(({ destination }) => destination === path);
    return movedFile ?? fileEdits.getOrInsert(path, { edits: [] });
  }

  const { changes, documentChanges = [] } = workspaceEdit ?? {};
  for (const change of documentChanges) {
    if ("edits" in change) getFileEdit(change.textDocument.uri).edits.push(...change.edits);
    else if (change.kind === "rename") getFileEdit(change.oldUri).destination = toProjectPath(change.newUri);
    else throw error;
  }
  if (!documentChanges.length) for (const [uri, edits] of Object.entries(changes ?? {})) getFileEdit(uri).edits = edits;
  if (!fileEdits.size) throw error;
  return fileEdits;
}

/** Includes `edits`, so that it also detects a plan whose text was masked as a secret on its way to another runner. */
const computeChecksum = (text: string, edits: FilePlan["edits"]): number => crc32(JSON.stringify([text, edits]));

function createFilePlan(root: string, path: string, fileEdit: FileEdit, serverText: string | undefined): FilePlan {
  const file = loadTextFile(resolvePath(root, path, { forWrite: true }));
  if (file.text !== serverText) throw new AppError("symbol_rename_outdated", { path });
  const toOffset = createOffsetMapper(file.text);
  const edits = fileEdit.edits
    .map(({ range, newText }) => ({ start: toOffset(range.start), end: toOffset(range.end), text: newText }))
    .sort((a, b) => a.start - b.start)
    .flatMap((edit) =>
      edit.text.includes("\n") ? splitIntoMinimalEdits(file.text, { ...edit, text: convertCrlfToLf(edit.text) }) : edit,
    );
  if (edits.some(({ start }, index) => start < (edits[index - 1]?.end ?? 0)))
    throw new AppError("symbol_rename_outdated", { path });
  const tuples = edits.map(({ start, end, text }): FilePlan["edits"][number] => [start, end, text]);
  return { path, destination: fileEdit.destination, edits: tuples, checksum: computeChecksum(file.text, tuples) };
}

function toPlannedChange(root: string, { path, destination, edits, checksum }: FilePlan): PlannedChange {
  const file = loadTextFile(resolvePath(root, path, { forWrite: true }));
  if (computeChecksum(file.text, edits) !== checksum) throw new AppError("symbol_rename_outdated", { path });
  const change = planModification(file, {
    edits: edits.map(([start, end, text]) => ({ start, end, text })),
    notes: [],
  });
  return destination ? planRename(file, change, resolvePath(root, destination, { forWrite: true })) : change;
}

/** Changes no file, so it may finish after its caller's timeout. */
export async function requestRenamePlan(
  root: string,
  session: ServerSession,
  symbol: ResolvedSymbol,
  newName: string,
): Promise<RenamePlan> {
  const { path, position } = symbol;
  if (symbol.definitions.some(({ uri }) => !isProjectFile(resolveUri(root, uri))))
    throw new AppError("symbol_not_renamable", { symbol: symbol.name });
  const serverTexts = new Map<string, string | undefined>();
  let fileEdits = new Map<string, FileEdit>();
  // Positions are reliable only in a text that the server got from the client, which knows the file's encoding.
  for (
    let newPaths = [path];
    newPaths.length;
    newPaths = [...fileEdits.keys()].filter((key) => !serverTexts.has(key))
  ) {
    for (const newPath of newPaths) serverTexts.set(newPath, await session.openFile(newPath));
    const response = await session.client.queryDocument("rename", join(root, path), { position, newName });
    fileEdits = groupEdits(root, WorkspaceEdit.parse(response), symbol.name);
  }
  const files = [...fileEdits].map(([key, fileEdit]) => createFilePlan(root, key, fileEdit, serverTexts.get(key)));
  return { oldName: symbol.name, definitionPath: path, files };
}

export async function applyRenamePlan(
  config: SearchConfig,
  { oldName, definitionPath, files }: RenamePlan,
  options: ChangeOptions,
): Promise<ChangeResult> {
  const { root } = config;
  const changes = files.map((file) => toPlannedChange(root, file));
  const result = applyChanges(root, changes, options);
  if (options.dryRun) return result;

  const mentions = (await findMentions(config, [oldName], definitionPath))
    .values()
    .filter((mention) => readSourceText(root, mention) !== undefined)
    .take(MAX_LISTED_MENTIONS)
    .toArray();
  if (mentions.length) result.notes.push(`The word ${oldName} remains in: ${mentions.join(", ")}.`);
  return result;
}
