// A program that serves a TypeScript older than 7 over the subset of the Language Server Protocol that Glassbox
// uses. Unlike tsserver it does not depend on file watchers, so it never reports on stale content.
// Its argument is the directory of the `typescript` package.
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type TypeScript from "typescript-6";
import { createMessageConnection } from "vscode-jsonrpc/node";
import type { Location, LspDiagnostic, Position, Range, TextEdit } from "../language-servers/messages.ts";

const ERROR_SEVERITY = 1;
const HINT_SEVERITY = 4;

interface DocumentParams {
  textDocument: { uri: string; text?: string };
  contentChanges?: { text: string }[];
}

interface PositionParams extends DocumentParams {
  position: Position;
}

type SpanFinder<Span> = (
  service: TypeScript.LanguageService,
  file: string,
  offset: number,
) => readonly Span[] | undefined;

const ts: typeof TypeScript = createRequire(import.meta.url)(process.argv[2] ?? "");
const registry = ts.createDocumentRegistry(ts.sys.useCaseSensitiveFileNames);
const openDocuments = new Map<string, { text: string; version: number }>();
const parsedConfigs = new Map<string, TypeScript.ParsedCommandLine | undefined>();
const servicesByConfigPath = new Map<string, TypeScript.LanguageService>();
/** The projects whose imports have been resolved since a file was last created or deleted. */
const resolvedConfigPaths = new Set<string>();
let projectVersion = 0;

function getConfig(configPath: string): TypeScript.ParsedCommandLine | undefined {
  return parsedConfigs.getOrInsertComputed(configPath, () => {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
    return ts.getParsedCommandLineOfConfigFile(configPath, { noEmit: true }, host);
  });
}

/** Returns the nearest tsconfig that includes `file`, following project references. */
function findConfigPath(file: string, directory = dirname(file)): string | undefined {
  const nearestPath = ts.findConfigFile(directory, ts.sys.fileExists);
  if (!nearestPath) return undefined;
  const candidates = new Set([nearestPath]);
  for (const configPath of candidates) {
    const { fileNames = [], projectReferences = [] } = getConfig(configPath) ?? {};
    if (fileNames.includes(file)) return configPath;
    for (const reference of projectReferences) candidates.add(ts.resolveProjectReferencePath(reference));
  }
  return dirname(nearestPath) === "/" ? undefined : findConfigPath(file, dirname(dirname(nearestPath)));
}

function createService(configPath: string): TypeScript.LanguageService {
  const readFile = (path: string): string | undefined => openDocuments.get(path)?.text ?? ts.sys.readFile(path);
  const host = {
    ...ts.sys,
    readFile,
    hasInvalidatedResolutions: () => !resolvedConfigPaths.has(configPath),
    fileExists: (path: string) => openDocuments.has(path) || ts.sys.fileExists(path),
    directoryExists: (path: string) =>
      ts.sys.directoryExists(path) || openDocuments.keys().some((file) => file.startsWith(`${path}/`)),
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCurrentDirectory: () => dirname(configPath),
    getProjectVersion: () => String(projectVersion),
    getCompilationSettings: () => getConfig(configPath)?.options ?? {},
    getScriptFileNames: () => getConfig(configPath)?.fileNames ?? [],
    getProjectReferences: () => getConfig(configPath)?.projectReferences,
    useSourceOfProjectReferenceRedirect: () => true,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptVersion: (path: string) =>
      String(openDocuments.get(path)?.version ?? statSync(path, { throwIfNoEntry: false })?.mtimeMs),
    getScriptSnapshot(path: string) {
      const text = readFile(path);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
  };
  return ts.createLanguageService(host, registry);
}

function loadService(file: string): TypeScript.LanguageService | undefined {
  const configPath = findConfigPath(file);
  if (!configPath) return undefined;
  const service = servicesByConfigPath.getOrInsertComputed(configPath, createService);
  service.getProgram();
  resolvedConfigPaths.add(configPath);
  return service;
}

function toRange(
  source: TypeScript.SourceFile | undefined,
  { start = 0, length = 0 }: Partial<TypeScript.TextSpan>,
): Range {
  const toPosition = (offset: number): Position =>
    source?.getLineAndCharacterOfPosition(offset) ?? { line: 0, character: 0 };
  return { start: toPosition(start), end: toPosition(start + length) };
}

function getDiagnostics(file: string): LspDiagnostic[] {
  const service = loadService(file);
  const diagnostics = service
    ? [...service.getSyntacticDiagnostics(file), ...service.getSemanticDiagnostics(file)]
    : [];
  return diagnostics.map(({ category, file: source, start, length, messageText }) => ({
    severity: category === ts.DiagnosticCategory.Error ? ERROR_SEVERITY : HINT_SEVERITY,
    range: toRange(source, { start, length }),
    message: ts.flattenDiagnosticMessageText(messageText, "\n"),
  }));
}

const getPath = ({ textDocument }: DocumentParams): string => fileURLToPath(textDocument.uri);

/** Returns the spans that `findSpans` gives in the projects of `projectFiles`, once each. */
function querySpans<Span extends TypeScript.DocumentSpan>(
  params: PositionParams,
  projectFiles: Iterable<string>,
  findSpans: SpanFinder<Span>,
): (Span & Location)[] {
  const file = getPath(params);
  const spans = new Map<string, Span & Location>();
  for (const service of new Set(Array.from(projectFiles, loadService))) {
    const program = service?.getProgram();
    const offset = program
      ?.getSourceFile(file)
      ?.getPositionOfLineAndCharacter(params.position.line, params.position.character);
    if (!service || offset === undefined) continue;
    for (const span of findSpans(service, file, offset) ?? []) {
      const range = toRange(program?.getSourceFile(span.fileName), span.textSpan);
      spans.set(`${span.textSpan.start} ${span.fileName}`, { ...span, uri: pathToFileURL(span.fileName).href, range });
    }
  }
  return [...spans.values()];
}

function getRenameEdits(params: PositionParams & { newName: string }): { changes: Record<string, TextEdit[]> } {
  const spans = querySpans(params, openDocuments.keys(), (service, file, offset) =>
    service.getRenameInfo(file, offset, { allowRenameOfImportPath: false }).canRename
      ? service.findRenameLocations(file, offset, false, false, { providePrefixAndSuffixTextForRename: true })
      : undefined,
  );
  const changes: Record<string, TextEdit[]> = {};
  for (const { uri, range, prefixText = "", suffixText = "" } of spans)
    changes[uri] = [...(changes[uri] ?? []), { range, newText: prefixText + params.newName + suffixText }];
  return { changes };
}

function updateDocument(params: DocumentParams): void {
  const text = params.contentChanges?.[0]?.text ?? params.textDocument.text;
  projectVersion++;
  if (text === undefined) openDocuments.delete(getPath(params));
  else openDocuments.set(getPath(params), { text, version: projectVersion });
}

const connection = createMessageConnection(process.stdin, process.stdout);
for (const event of ["didOpen", "didChange", "didClose"])
  connection.onNotification(`textDocument/${event}`, updateDocument);
connection.onNotification("workspace/didChangeWatchedFiles", () => {
  projectVersion++;
  parsedConfigs.clear();
  resolvedConfigPaths.clear();
});
connection.onRequest("initialize", () => ({ capabilities: { diagnosticProvider: {} } }));
connection.onRequest("custom/projectInfo", (params: DocumentParams) => ({
  configFilePath: findConfigPath(getPath(params)) ?? "",
}));
connection.onRequest("textDocument/diagnostic", (params: DocumentParams) => ({
  items: getDiagnostics(getPath(params)),
}));
connection.onRequest("textDocument/definition", (params: PositionParams) =>
  querySpans(params, [getPath(params)], (service, file, offset) => service.getDefinitionAtPosition(file, offset)),
);
connection.onRequest("textDocument/references", (params: PositionParams) =>
  querySpans(params, openDocuments.keys(), (service, file, offset) => service.getReferencesAtPosition(file, offset)),
);
connection.onRequest("textDocument/rename", getRenameEdits);
connection.onClose(() => process.exit());
connection.listen();
