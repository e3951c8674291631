import {
  EditorDiagnostic,
  FileMatches,
  LanguageServerStatus,
  ProjectSettings,
  SymbolLocation,
  TextPosition,
} from "@glassbox/protocol";
import { z } from "zod";
import { defineOperation, NoParams } from "./definition.ts";
import { ChangeResult } from "./files.ts";

/** The `languageServers` of `config.json`. */
export const ServerSelection = z.object({ servers: ProjectSettings.shape.languageServers.optional() });

const FileQuery = ServerSelection.extend({ path: z.string() });
/** The server gets `content` instead of the file's text. */
const DocumentQuery = FileQuery.extend({ content: z.string() });
/** `symbol` is text on `line` that ends with the symbol's name. After `waitMs`, it fails with `language_server_busy`. */
const SymbolQuery = FileQuery.extend({ line: z.int(), symbol: z.string(), waitMs: z.int().positive().optional() });

/** The edits of a rename. They apply only to a file whose text still matches `checksum`. */
const RenamePlan = z.object({
  oldName: z.string(),
  definitionPath: z.string(),
  files: z.array(
    z.object({
      path: z.string(),
      destination: z.string().optional(),
      /** Start offset, end offset and new text. Masking would treat an object with those fields as a search match. */
      edits: z.array(z.tuple([z.int(), z.int(), z.string()])),
      checksum: z.int(),
    }),
  ),
});
export type RenamePlan = z.infer<typeof RenamePlan>;

/** Longer than the runner's own limit, whose error is more specific. */
const QUERY_TIMEOUT_MS = 100_000;

export const LANGUAGE_SERVER_GROUP = {
  findLanguageServer: defineOperation({ params: FileQuery, result: LanguageServerStatus.nullable() }),
  /** Starts the server for `path` in the background. */
  warmTypeServer: defineOperation({ params: FileQuery, result: z.null() }),
  getDocumentDiagnostics: defineOperation({
    params: DocumentQuery,
    result: z.array(EditorDiagnostic),
    timeoutMs: QUERY_TIMEOUT_MS,
  }),
  findDefinitions: defineOperation({
    params: DocumentQuery.extend({ position: TextPosition }),
    result: z.array(SymbolLocation),
    timeoutMs: QUERY_TIMEOUT_MS,
  }),
  /** `files` has the lines that refer to the symbol, up to a limit. `referenceCount` counts all of them. */
  findReferences: defineOperation({
    params: SymbolQuery,
    result: z.object({ definitions: z.array(SymbolLocation), files: z.array(FileMatches), referenceCount: z.int() }),
    timeoutMs: QUERY_TIMEOUT_MS,
  }),
  /** A dry run returns its `plan`, which another runner can apply without starting a server. */
  renameSymbol: defineOperation({
    params: SymbolQuery.extend({ newName: z.string(), authorId: z.string().optional(), plan: RenamePlan.optional() }),
    result: ChangeResult.extend({ plan: RenamePlan.optional() }),
    timeoutMs: QUERY_TIMEOUT_MS,
  }),
};

export const LANGUAGE_SERVER_HOST_GROUP = {
  /** No server starts before the first call. A different `env` restarts the servers. */
  setLanguageServerEnvironment: defineOperation({
    params: z.object({ env: z.record(z.string(), z.string()) }),
    result: z.null(),
  }),
  countLanguageServers: defineOperation({ params: NoParams, result: z.int() }),
};
