// Wraps the file operations, so that secrets are masked in every result and error, and restored in every write.
import { AppError, fromErrorInfo, getErrorMessage } from "@glassbox/protocol";
import type { FileOperations, RpcOperation, RpcOptions, RpcParams, RunnerApi } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { parseFilePatches } from "../edits/patch-parser.ts";
import type { Masker } from "./masker.ts";
import type { SecretRegistry } from "./secret-registry.ts";
import { createRowMasker } from "./table-rows.ts";
import { createMaskResolver, type MaskResolver, unmaskText } from "./unmask.ts";

type MaskedOperations = FileOperations & Pick<RunnerApi, "diffFiles">;

type ParamUnmaskers = {
  [Name in RpcOperation]?: (params: RpcParams[Name], resolveMasks: MaskResolver) => RpcParams[Name];
};

/** A search match with such text may be part of a secret that only the rest of its file reveals. */
const POSSIBLE_SECRET_PART = /\[\.{3}\]|[A-Za-z\d+/]{40}/;

/** These change no file, so they cannot remove a secret before the search that precedes the masking of their result. */
const SHORT_QUERIES = new Set<string>([
  "readFile",
  "findRules",
  "getDiagnostics",
  "warmTypeServer",
] satisfies RpcOperation[]);

function unmaskContent<Params extends { path: string; content: string }>(
  params: Params,
  resolveMasks: MaskResolver,
): Params {
  return { ...params, content: unmaskText(params.content, resolveMasks(params.path, params.content)) };
}

const PARAM_UNMASKERS: ParamUnmaskers = {
  writeFile: unmaskContent,
  saveText: unmaskContent,
  editFile(params, resolveMasks) {
    const { path, oldText, newText } = params;
    const replacements = resolveMasks(path, `${oldText}\n${newText}`);
    return { ...params, oldText: unmaskText(oldText, replacements), newText: unmaskText(newText, replacements) };
  },
  applyPatch(params, resolveMasks) {
    if (!params.patch.includes("[secret:")) return params;
    const replacements = parseFilePatches(params.patch).flatMap(({ from, to, hunks }) => {
      const text = hunks.flatMap(({ oldLines, newLines }) => [...oldLines, ...newLines]).join("\n");
      return resolveMasks(from ?? to ?? "", text);
    });
    return { ...params, patch: unmaskText(params.patch, replacements) };
  },
};

const isLineArray = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === "string" && !item.includes("\n"));

/** Masks every string in a JSON value, except in binary content. A search match keeps valid offsets. */
function maskValue(value: unknown, masker: Masker): unknown {
  if (typeof value === "string") return masker.mask(value);
  // Lines are masked together, which is faster, and finds a secret that only the line above identifies.
  if (isLineArray(value)) return masker.mask(value.join("\n")).split("\n");
  if (Array.isArray(value)) return value.map((item) => maskValue(item, masker));
  if (!value || typeof value !== "object" || "base64" in value || Buffer.isBuffer(value)) return value;
  const masked = Object.fromEntries(Object.entries(value).map(([key, field]) => [key, maskValue(field, masker)]));
  const { text, start, end } = value as Record<string, unknown>;
  if (typeof text !== "string" || typeof start !== "number" || typeof end !== "number") return masked;
  return { ...masked, start: masker.mapOffset(text, start, "start"), end: masker.mapOffset(text, end, "end") };
}

/** An error can quote file content in its message, its parameters and its stack. `cause` never leaves the runner. */
function maskError(cause: unknown, masker: Masker): Error {
  const message = masker.mask(getErrorMessage(cause));
  if (cause instanceof AppError) {
    const params = maskValue(cause.params, masker) as AppError["params"];
    return fromErrorInfo({ code: cause.code, params, message }, { cause });
  }
  const error = new Error(message, { cause });
  if (cause instanceof Error && cause.stack) error.stack = masker.mask(cause.stack);
  return error;
}

/** Lists the files that an operation's parameters, result or error name. */
function listFiles(value: unknown): { path: string; lines?: unknown; hits?: { text: string }[] }[] {
  if (!value || typeof value !== "object") return [];
  const files = "files" in value && Array.isArray(value.files) ? value.files : [value];
  return files.filter((file) => typeof file?.path === "string");
}

/** Masks the rows of tables in a result of a read or a search, in place. */
function maskTableRows(root: string, result: unknown): void {
  for (const file of listFiles(result)) {
    const maskRows = createRowMasker(root, [file.path]);
    if (isLineArray(file.lines)) file.lines = maskRows(file.lines.join("\n")).split("\n");
    for (const hit of file.hits ?? []) hit.text = maskRows(hit.text);
  }
}

const listPatchPaths = ({ patch }: RpcParams["applyPatch"]): string[] =>
  tryOrDefault(() => parseFilePatches(patch))?.flatMap(({ from }) => from ?? []) ?? [];

export function withSecretMasking(
  root: string,
  operations: MaskedOperations,
  secrets: SecretRegistry,
): MaskedOperations {
  const resolveMasks = createMaskResolver(root, secrets);

  function registerFiles(value: unknown): void {
    for (const { path, hits } of listFiles(value))
      if (hits?.every(({ text }) => !POSSIBLE_SECRET_PART.test(text))) secrets.trackPaths([path]);
      else secrets.registerFile(path);
  }

  const entries = Object.entries(operations).map(([name, operation]) => [
    name,
    async (params: never, options?: RpcOptions): Promise<unknown> => {
      await secrets.ensureScanned();
      // The operation can remove a secret from a file, and still report it in a diff.
      if (!SHORT_QUERIES.has(name)) secrets.refreshFiles();
      registerFiles(params);
      if (name === "applyPatch") secrets.trackPaths(listPatchPaths(params));
      try {
        const unmaskedParams = PARAM_UNMASKERS[name as RpcOperation]?.(params, resolveMasks) ?? params;
        const result: unknown = await operation(unmaskedParams as never, options);
        registerFiles(result);
        const masked = maskValue(result, secrets.getMasker());
        maskTableRows(root, masked);
        return masked;
      } catch (error) {
        if (error instanceof AppError) registerFiles(error.params);
        throw maskError(error, secrets.getMasker());
      }
    },
  ]);
  return Object.fromEntries(entries);
}
