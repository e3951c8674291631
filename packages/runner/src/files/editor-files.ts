// The file operations of the page's editor. A user's input is applied literally, without the checks that a model's gets.
import { join, parse } from "node:path";
import { AppError, isAppError, type TextFormat } from "@glassbox/protocol";
import type { ChangeResult, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";

import { type ResolvedPath, resolvePath } from "../paths/resolve.ts";

import { analyzeBytes, computeVersion, recordEncoding } from "../text/analyze.ts";
import { parseEncodingName } from "../text/encoding.ts";
import { MAX_FILE_BYTES, readBytes } from "../text/open-file.ts";
import { spliceBytes } from "../text/splice.ts";
import { decodeTextFile, detectLineTerminator, type LoadedFile, loadTextFile, stripBom } from "../text/text-file.ts";
import { applyChanges, planCreation } from "./change.ts";
import { commitWrites } from "./commit.ts";
import { isImage } from "./read.ts";
import { receivePart } from "./upload-parts.ts";

const MAX_EDITABLE_BYTES = 4 * 1024 * 1024;
const COMPOUND_EXTENSION = /(?<=.)\.(tar|d|min|test|spec|module|stories)\.\w+$/i;

function detectFormat(rawText: string, encoding: string): TextFormat {
  const lineEnding = rawText.match(/\r?\n/)?.[0] === "\r\n" ? "\r\n" : detectLineTerminator(rawText);
  return { encoding, lineEnding, hasBom: stripBom(rawText) !== rawText };
}

const applyFormat = (text: string, { lineEnding, hasBom }: TextFormat): string =>
  (hasBom ? "\ufeff" : "") + text.replaceAll("\n", lineEnding);

export function openText(root: string, { path, encoding: encodingName }: RpcParams["openText"]): RpcResult<"openText"> {
  const location = resolvePath(root, path, { onlySandboxRules: true });
  const { bytes, stats } = readBytes(location);
  if (stats.size > MAX_EDITABLE_BYTES || isImage(bytes)) return null;
  const { version, encoding: detected, alternativeEncodings } = analyzeBytes(location, bytes);
  const encoding = encodingName ? analyzeBytes(location, bytes, encodingName).encoding : detected;
  if (!detected || !encoding) return null;
  const { text, rawText } = decodeTextFile(location.path, bytes, encoding);
  const possibleEncodings = alternativeEncodings.length ? [detected, ...alternativeEncodings] : undefined;
  return { path: location.path, text, version, encoding, possibleEncodings, format: detectFormat(rawText, encoding) };
}

function replaceContent(file: LoadedFile, text: string): Buffer {
  try {
    return spliceBytes(file, [{ start: 0, end: file.text.length, text }]);
  } catch (error) {
    // That error tells a model which tools to call. A user chooses the encoding in the editor.
    if (!isAppError(error, "encoding_uncertain")) throw error;
    throw new AppError("editor_encoding_uncertain", { path: file.path }, { cause: error });
  }
}

export function saveText(
  root: string,
  { path, content, version: openedVersion, encoding, format }: RpcParams["saveText"],
): ChangeResult {
  const location = resolvePath(root, path, { forWrite: true, onlySandboxRules: true });
  // If the file was deleted after it was opened, saving overwrites nothing.
  if (!lstatIfExists(location.absolute)) {
    const encodingName = encoding ?? format?.encoding;
    const options = { encoding: encodingName && parseEncodingName(encodingName) };
    return applyChanges(root, [planCreation(location, format ? applyFormat(content, format) : content, options)]);
  }
  const file = loadTextFile(location, encoding);
  if (file.version !== openedVersion) throw new AppError("file_changed_since_opened", { path });
  const after = replaceContent(file, content);
  const version = computeVersion(after);
  recordEncoding(location, version, file);
  const notes = commitWrites(root, [{ location, before: file, after }]);
  return { files: [{ path: file.path, kind: "changed", version, added: 0, removed: 0, hunks: [], cut: true }], notes };
}

/** Adds a numeric suffix to `path` if it exists in either Unicode normalization form, or is in `reservedPaths`. */
function findFreeLocation(root: string, path: string, reservedPaths: Set<string>): ResolvedPath {
  const { base, ext: lastExtension } = parse(path);
  const ext = base.match(COMPOUND_EXTENSION)?.[0] ?? lastExtension;
  const options = { forWrite: true, noFollow: true, onlySandboxRules: true, hasExactName: true };
  for (let suffix = 1; ; suffix++) {
    const candidate = suffix > 1 ? `${path.slice(0, path.length - ext.length)}-${suffix}${ext}` : path;
    const location = resolvePath(root, candidate, options);
    const { dir, base: name } = parse(location.absolute);
    const spellings = [...new Set([name, name.normalize("NFC"), name.normalize("NFD")])];
    if (spellings.some((spelling) => lstatIfExists(join(dir, spelling)))) continue;
    // Some file systems are case-insensitive.
    const key = location.absolute.normalize().toLowerCase();
    if (reservedPaths.has(key)) continue;
    reservedPaths.add(key);
    return location;
  }
}

export function addFiles(root: string, { files }: RpcParams["addFiles"]): RpcResult<"addFiles"> {
  const reservedPaths = new Set<string>();
  const writes = files.flatMap((file) => {
    const { path } = file;
    const after = receivePart(file);
    if (after && after.length > MAX_FILE_BYTES) throw new AppError("uploaded_file_too_large", { path });
    return after ? { location: findFreeLocation(root, path, reservedPaths), after } : [];
  });
  commitWrites(root, writes);
  return { files: writes.map(({ location: { path } }) => ({ path })) };
}
