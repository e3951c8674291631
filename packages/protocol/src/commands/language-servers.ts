import { z } from "zod";
import {
  type EditorDiagnostic,
  InstallableServerName,
  type InstallProgress,
  type LanguageServerStatus,
  type SymbolLocation,
  TextPosition,
} from "../language-servers.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS, Path } from "./fields.ts";

/** `content` is the editor's text, which need not be saved. */
const DOCUMENT_FIELDS = { ...CHECKOUT_FIELDS, path: Path, content: z.string() };

export const LANGUAGE_SERVERS_COMMANDS = {
  /** Returns null if no language server handles `path`. */
  "languageServers.find": defineCommand({ ...CHECKOUT_FIELDS, path: Path }).returns<LanguageServerStatus | null>(),
  /** Lists the servers that have been installed into the sandbox's home. */
  "languageServers.installed": defineCommand(CHECKOUT_FIELDS).returns<InstallableServerName[]>(),
  /** Installs the server into the sandbox's home. */
  "languageServers.install": defineCommand({ ...CHECKOUT_FIELDS, name: InstallableServerName }).returns<null>(),
  /** Returns null unless the server is being installed. */
  "languageServers.progress": defineCommand({
    ...CHECKOUT_FIELDS,
    name: InstallableServerName,
  }).returns<InstallProgress | null>(),
  "languageServers.diagnostics": defineCommand(DOCUMENT_FIELDS).returns<EditorDiagnostic[]>(),
  "languageServers.definitions": defineCommand({ ...DOCUMENT_FIELDS, position: TextPosition }).returns<
    SymbolLocation[]
  >(),
};
