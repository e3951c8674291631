// The Language Server Protocol client: the handshake, the open documents and their diagnostics.
import { EventEmitter, once } from "node:events";
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { AppError } from "@glassbox/protocol";
import { tryOrDefault } from "@glassbox/system";
import pTimeout from "p-timeout";
import { raceSignal } from "race-signal";
import { z } from "zod";
import { openConnection, type ServerConnection } from "./connection.ts";
import type { ServerDefinition, ServerLaunch } from "./definitions/definition.ts";
import { getLanguageId } from "./definitions/index.ts";
import { DiagnosticReport, type LspDiagnostic, PublishedDiagnostics, Severity } from "./messages.ts";

const CAPABILITIES = {
  workspace: {
    configuration: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename", "delete"] },
  },
  textDocument: {
    diagnostic: { dynamicRegistration: true },
    publishDiagnostics: { versionSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
  experimental: { serverStatusNotification: true },
};

const DIAGNOSTIC_METHOD = "textDocument/diagnostic";
const FileEvent = { created: 1, changed: 2, deleted: 3 };
/** A server may publish nothing if a file's diagnostics are unchanged. */
const PUBLICATION_TIMEOUT_MS = 5000;
const FIRST_PUBLICATION_TIMEOUT_MS = 30_000;
/** A server that could not load its project is not started again for this long. */
const RESTART_DELAY_MS = 60_000;
const READINESS_TIMEOUT_MS = 10 * 60_000;

const InitializeResult = z.object({
  capabilities: z.object({ diagnosticProvider: z.unknown().optional() }).optional(),
});

/** Every path is absolute. A method rejects with an `AppError` if the server fails. */
export interface LanguageClient extends Pick<ServerConnection, "stop"> {
  /** Sets the content that the server uses for `path`. Undefined means that the file was deleted. */
  setDocument(path: string, text: string | undefined): Promise<void>;
  /** Makes the server read `path` from the disk. */
  closeDocument(path: string): Promise<void>;
  /** Reports that the file of an open document has been written. */
  notifySaved(path: string): Promise<void>;
  /** Returns the errors and warnings of a document that has been set. */
  getDiagnostics(path: string): Promise<LspDiagnostic[]>;
  /** Sends the request `textDocument/${method}`. */
  queryDocument(method: string, path: string, params?: object): Promise<unknown>;
  countDocuments(): number;
  isRunning(): boolean;
}

interface OpenDocument {
  text: string;
  version: number;
  /** The last that the server published, and the client's version at that time. */
  publication?: { diagnostics: LspDiagnostic[]; version: number };
}

const toUri = (path: string): string => pathToFileURL(path).href;

/** Returns the value at the dotted path `section` of `settings`. */
const selectSection = (settings: unknown, section = ""): unknown =>
  (section.match(/[^.]+/g) ?? []).reduce((value, key) => (value as Record<string, unknown> | null)?.[key], settings);

export function startLanguageClient(definition: ServerDefinition, launch: ServerLaunch): LanguageClient {
  const connection = openConnection(definition.name, launch);
  const { sendRequest, sendNotification, signal } = connection;
  const workspaceFolders = [{ uri: toUri(launch.directory), name: basename(launch.directory) }];
  const documents = new Map<string, OpenDocument>();
  /** Emits a document's path. */
  const publications = new EventEmitter();
  const readiness = Promise.withResolvers<Record<string, unknown>>();
  let supportsPull = false;
  /** Shared by all documents, so that it also tells whether any has changed since a publication. */
  let version = 0;
  let validatedVersion = 0;
  let publicationTimeoutMs = FIRST_PUBLICATION_TIMEOUT_MS;

  connection.onRequest(() => null);
  connection.onRequest("workspace/workspaceFolders", () => workspaceFolders);
  connection.onRequest("workspace/configuration", ({ items }: { items: { section?: string }[] }) =>
    items.map(({ section }) => selectSection(launch.settings, section) ?? null),
  );
  connection.onRequest("client/registerCapability", ({ registrations }: { registrations: { method: string }[] }) => {
    supportsPull ||= registrations.some(({ method }) => method === DIAGNOSTIC_METHOD);
    // The registration can arrive while a query waits for a publication, which the server then never sends.
    if (supportsPull) for (const path of documents.keys()) publications.emit(path);
  });
  connection.onNotification("textDocument/publishDiagnostics", (params: unknown) => {
    const { uri, version: documentVersion, diagnostics } = PublishedDiagnostics.parse(params);
    const path = tryOrDefault(() => fileURLToPath(uri), "");
    const document = documents.get(path);
    if (!document || (documentVersion ?? document.version) < document.version) return;
    document.publication = { diagnostics, version: document.version };
    publications.emit(path);
  });
  if (!definition.readiness) readiness.resolve({});
  else
    connection.onNotification(definition.readiness.method, (params: Record<string, unknown>) => {
      if (definition.readiness?.isReady(params)) readiness.resolve(params);
    });

  async function initializeServer(): Promise<void> {
    const result = await sendRequest("initialize", {
      processId: null,
      rootUri: toUri(launch.directory),
      workspaceFolders,
      capabilities: CAPABILITIES,
      initializationOptions: launch.initializationOptions,
    });
    supportsPull ||= Boolean(InitializeResult.parse(result).capabilities?.diagnosticProvider);
    await sendNotification("initialized", {});
    using _timer = setTimeout(connection.stop, READINESS_TIMEOUT_MS);
    const status = await raceSignal(readiness.promise, signal, { translateError: ({ reason }) => reason });
    if ((await definition.isProjectLoaded?.(sendRequest, launch.directory, status)) === false)
      throw new AppError("language_server_project_not_loaded", { name: definition.name });
  }
  const initialized = initializeServer();
  initialized.catch(() => setTimeout(connection.stop, RESTART_DELAY_MS).unref());

  const sendFileEvent = (uri: string, type: number): Promise<void> =>
    sendNotification("workspace/didChangeWatchedFiles", { changes: [{ uri, type }] });

  async function sendText(path: string, document: OpenDocument, text: string): Promise<void> {
    Object.assign(document, { text, version: ++version });
    const textDocument = { uri: toUri(path), version };
    await sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
  }

  async function closeDocument(path: string, fileEvent: number): Promise<void> {
    await initialized;
    const uri = toUri(path);
    version++;
    if (documents.delete(path)) await sendNotification("textDocument/didClose", { textDocument: { uri } });
    await sendFileEvent(uri, fileEvent);
  }

  async function waitForPublication(path: string, document: OpenDocument): Promise<void> {
    // A server need not check a file again when another has changed.
    if (document.version < version) await sendText(path, document, document.text);
    if (supportsPull || document.publication?.version === document.version) return;
    const published = once(publications, path, { signal });
    await pTimeout(published, { milliseconds: publicationTimeoutMs, message: false }).catch(() => {});
    publicationTimeoutMs = PUBLICATION_TIMEOUT_MS;
    publications.removeAllListeners(path);
    signal.throwIfAborted();
  }

  async function fetchDiagnostics(path: string): Promise<LspDiagnostic[]> {
    const uri = toUri(path);
    const document = documents.get(path);
    if (!document || (await definition.isChecked?.(sendRequest, uri)) === false) return [];
    if (!supportsPull && !definition.publishDiagnostics) await waitForPublication(path, document);
    if (supportsPull)
      return DiagnosticReport.parse(await sendRequest(DIAGNOSTIC_METHOD, { textDocument: { uri } })).items;
    if (definition.publishDiagnostics) {
      // Until a document has been checked, the checks of others see its earlier declarations.
      for (const [otherPath, other] of documents)
        if (otherPath !== path && other.version > validatedVersion)
          await definition.publishDiagnostics(sendRequest, toUri(otherPath));
      validatedVersion = version;
      await definition.publishDiagnostics(sendRequest, uri);
    }
    return document.publication?.diagnostics ?? [];
  }

  return {
    stop: connection.stop,
    isRunning: () => !signal.aborted,
    countDocuments: () => documents.size,
    closeDocument: (path) => closeDocument(path, FileEvent.changed),

    async setDocument(path, text) {
      await initialized;
      const uri = toUri(path);
      const document = documents.get(path);
      if (text === undefined) return closeDocument(path, FileEvent.deleted);
      if (document) return text === document.text ? undefined : sendText(path, document, text);
      documents.set(path, { text, version: ++version });
      const textDocument = { uri, version, text, languageId: getLanguageId(definition, path) };
      await sendFileEvent(uri, FileEvent.created);
      await sendNotification("textDocument/didOpen", { textDocument });
    },

    async notifySaved(path) {
      if (!documents.has(path)) return;
      await sendFileEvent(toUri(path), FileEvent.changed);
      await sendNotification("textDocument/didSave", { textDocument: { uri: toUri(path) } });
    },

    async getDiagnostics(path) {
      await initialized;
      return (await fetchDiagnostics(path))
        .map((item) => ({ ...item, severity: definition.getSeverity?.(item) ?? item.severity ?? Severity.error }))
        .filter(({ severity }) => severity <= Severity.warning);
    },

    async queryDocument(method, path, params) {
      await initialized;
      return sendRequest(`textDocument/${method}`, { textDocument: { uri: toUri(path) }, ...params });
    },
  };
}
