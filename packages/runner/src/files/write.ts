import { AppError } from "@glassbox/protocol";
import type { ChangeResult, FileReadState, RpcParams } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { isNotebookPath } from "../documents/notebook.ts";
import { planReplacement } from "../edits/replacement.ts";
import { type ResolvedPath, resolvePath } from "../paths/resolve.ts";
import { ensureFinalNewline } from "../text/edit.ts";
import { parseEncodingName } from "../text/encoding.ts";
import { convertCrlfToLf, loadTextFile, stripBom } from "../text/text-file.ts";
import {
  applyChanges,
  type ChangeOptions,
  type CreationOptions,
  type PlannedChange,
  planCreation,
  planEditsOnKnownText,
  planModification,
} from "./change.ts";
import { assertFullyRead } from "./read-state.ts";

/** Plans to give a file `content`. An existing file keeps its encoding, line endings and final newline. */
export function planOverwrite(
  location: ResolvedPath,
  content: string,
  readState: FileReadState,
  options: CreationOptions,
): PlannedChange {
  if (!lstatIfExists(location.absolute)) return planCreation(location, content, options);
  const file = loadTextFile(location, options.encoding);
  assertFullyRead(readState, file);
  const body = stripBom(convertCrlfToLf(content));
  const text = file.text.endsWith("\n") ? ensureFinalNewline(body) : body.replace(/\n$/, "");
  const edit = { start: 0, end: file.text.length, text: file.text ? text : content };
  const change = planModification(file, { edits: [edit], notes: [] });
  // No `base` means that the caller supplied the whole content.
  return { ...change, summary: { ...change.summary, base: undefined } };
}

export function writeFile(
  root: string,
  { path, content, readState, encoding: encodingName }: RpcParams["writeFile"],
  options: ChangeOptions,
): ChangeResult {
  if (path.endsWith("/")) throw new AppError("path_has_trailing_slash", { path });
  const encoding = encodingName ? parseEncodingName(encodingName) : undefined;
  const change = planOverwrite(resolvePath(root, path, { forWrite: true }), content, readState, { encoding });
  return applyChanges(root, [change], options);
}

export async function editFile(
  root: string,
  params: RpcParams["editFile"],
  options: ChangeOptions,
): Promise<ChangeResult> {
  // Loaded first, because nothing may be awaited between reading the file and writing it.
  const notebookEdit = isNotebookPath(params.path) ? await import("../documents/notebook-edit.ts") : undefined;
  const file = loadTextFile(resolvePath(root, params.path, { forWrite: true }), params.encoding);
  const cellChange = notebookEdit?.planNotebookEdit(file, params);
  if (cellChange) return applyChanges(root, [cellChange], options);
  const countOccurrences = (text = ""): number => text.split(params.oldText).length - 1;
  // Formatting can create more occurrences, and `replaceAll` must replace those too.
  const usesCurrentText =
    params.replaceAll && countOccurrences(file.text) > countOccurrences(options.getUnformattedText?.(file));
  const change = usesCurrentText
    ? planModification(file, planReplacement(file, params))
    : planEditsOnKnownText(file, (knownFile) => planReplacement(knownFile, params), options);
  return applyChanges(root, [change], options);
}
