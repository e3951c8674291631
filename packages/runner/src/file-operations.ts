// The handlers of the operations on workspace files. They see real content: api.ts adds the masking of secrets.
import type { ChangeAuthor, FileOperations, RpcOptions, RunnerConfig } from "@glassbox/runner-protocol";
import type { WorkerClient } from "@glassbox/system";
import { listAgentDefinitions } from "./context/agent-files.ts";
import { describeEnvironment } from "./context/environment.ts";
import type { GitFactsReader } from "./context/git-facts.ts";
import { readHookSettings } from "./context/hook-settings.ts";
import { buildRepositoryMap } from "./context/repository-map.ts";
import { findRules, mayHaveNestedRules } from "./context/rules.ts";
import { listSkills } from "./context/skills.ts";
import { listContextSources } from "./context/source-entries.ts";
import type { DiagnosticsService } from "./diagnostics/diagnostics.ts";
import { omitIgnoredContent } from "./diagnostics/ignored-content.ts";
import { createDocumentReader } from "./documents/document-reader.ts";
import { withSystemErrorTranslation } from "./file-errors.ts";
import { listArchiveFiles, packFiles } from "./files/archive.ts";
import type { ChangeOptions } from "./files/change.ts";
import { createEntry, deleteEntry, renameEntry } from "./files/editor-entries.ts";
import { addFiles, openText, saveText } from "./files/editor-files.ts";
import { type FileSource, listFiles, listVisibleFiles } from "./files/list.ts";
import { deleteFile, moveFile } from "./files/move.ts";
import { applyPatch } from "./files/patch.ts";
import { readFile } from "./files/read.ts";
import { findText, type SearchSource, searchText } from "./files/search.ts";
import { findFileNames, selectTreePaths } from "./files/tree.ts";
import { editFile, writeFile } from "./files/write.ts";
import { createLanguageServerOperations } from "./language-servers/operations.ts";
import type { LanguageServerPool } from "./language-servers/pool.ts";
import type { ParseWorkerMethods } from "./parse-worker.ts";
import type { BaselineStore } from "./projects/baselines.ts";
import { findChecks } from "./projects/checks.ts";
import { findFixers } from "./projects/fixers.ts";
import { createFormattingTracker } from "./projects/formatting.ts";
import { declarePackages, inspectPackages } from "./projects/packages.ts";
import { beginScaffold, commitScaffold } from "./projects/scaffold.ts";
import { addRoute } from "./routes/add-route.ts";
import type { SecretRegistry } from "./secrets/secret-registry.ts";

interface FileOperationDependencies {
  diagnostics: DiagnosticsService;
  languageServers: LanguageServerPool;
  secrets: SecretRegistry;
  parseWorker: WorkerClient<ParseWorkerMethods>;
  searchSource: SearchSource;
  fileSource: FileSource;
  baselines: BaselineStore;
  readGitFacts: GitFactsReader;
  /** Called with the paths that a tool is about to create, replace or remove. */
  beforeWrite(paths: string[]): void;
}

export function createFileOperations(config: RunnerConfig, dependencies: FileOperationDependencies): FileOperations {
  const { diagnostics, languageServers, secrets, parseWorker, searchSource, fileSource, beforeWrite } = dependencies;
  const { root, outputDirectory } = config;
  const readDocument = createDocumentReader(config.programDirectory, secrets);
  const formatting = createFormattingTracker(root, dependencies.baselines);

  function createChangeOptions({ authorId, formattedVersions }: ChangeAuthor, { dryRun }: RpcOptions): ChangeOptions {
    function recordChange(path: string, previousText: string | undefined, movedFrom?: string, text?: string): void {
      formatting.recordChange(path, previousText, movedFrom, text);
      if (authorId) diagnostics.recordChange(authorId, path, previousText, movedFrom);
    }
    return {
      dryRun,
      beforeWrite: dryRun ? undefined : beforeWrite,
      onChange: dryRun ? undefined : recordChange,
      getUnformattedText: (file) =>
        formattedVersions?.includes(file.version) ? formatting.getUnformattedText(file) : undefined,
    };
  }

  return withSystemErrorTranslation<keyof FileOperations>({
    async readFile(params, options) {
      const content = await readFile(config, params, options, readDocument);
      return content.kind === "page" ? { ...content, mayHaveRules: mayHaveNestedRules(root, content.path) } : content;
    },
    writeFile: (params, options) => writeFile(root, params, createChangeOptions(params, options)),
    editFile: (params, options) => editFile(root, params, createChangeOptions(params, options)),
    applyPatch: (params, options) => applyPatch(root, params, createChangeOptions(params, options)),
    moveFile: (params, options) => moveFile(root, params, createChangeOptions(params, options)),
    deleteFile: (params, options) => deleteFile(root, params, createChangeOptions(params, options)),
    addRoute: (params, options) => addRoute(root, params, createChangeOptions(params, options)),
    listFiles: (params, options) => listFiles(fileSource, params, options),
    searchText: (params, options) => searchText(searchSource, params, options),

    openText: (params) => openText(root, params),
    saveText: (params) => saveText(root, params),
    addFiles: (params) => addFiles(root, params),
    async listTreeFiles({ includeIgnored, ...params }, { signal }) {
      const files = await listVisibleFiles(fileSource, { includeIgnored, onlySandboxRules: true, signal });
      return selectTreePaths(files, params);
    },
    async findFiles({ query, limit, scope }, { signal }) {
      const options = { includeIgnored: scope === "all", onlySandboxRules: scope !== "model", signal };
      const paths = findFileNames(await listVisibleFiles(fileSource, options), query, limit);
      // A match inside a masked name would confirm a guess at its secret.
      const { mask } = secrets.getMasker();
      return paths.filter((path) => mask(path) === path);
    },
    findText: (params, options) => findText(searchSource, params, options),
    createEntry: (params) => createEntry(root, params),
    renameEntry: (params) => renameEntry(root, params),
    deleteEntry: (params, options) => deleteEntry(root, params, options),
    async listArchiveFiles(params) {
      const [listing] = await Promise.all([listArchiveFiles(fileSource, params), secrets.scan()]);
      return listing;
    },
    async packFiles(params, { dryRun }) {
      if (params.rescansSecrets) await secrets.scan();
      return packFiles(root, params, secrets.getMasker(), secrets.cleanHashes, dryRun);
    },

    async getDiagnostics(params, options) {
      const result = await diagnostics.getDiagnostics(params, options);
      return { ...result, problems: await omitIgnoredContent(config, result.problems) };
    },
    ...createLanguageServerOperations(config, languageServers, createChangeOptions),
    findChecks: (params) => findChecks(root, params),
    findFixers: (params) => findFixers(root, params),
    beginFormatting: formatting.beginFormatting,
    finishFormatting: formatting.finishFormatting,
    inspectPackages: (params) => inspectPackages(root, params),
    declarePackages: (params, options) => declarePackages(root, params, createChangeOptions({}, options)),
    beginScaffold: (params) => beginScaffold(root, outputDirectory, params),
    commitScaffold: (params) => commitScaffold(root, outputDirectory, params),

    buildRepositoryMap: () => buildRepositoryMap({ ...fileSource, scanner: searchSource.scanner }),
    describeEnvironment: () => describeEnvironment(root, dependencies.readGitFacts),
    findRules: (params) => findRules(config, params),
    listSkills: (params) => listSkills(config, params),
    listAgentDefinitions: () => listAgentDefinitions(config),
    readHookSettings: async () => readHookSettings(config.root),
    listContextSources: () => listContextSources(config),
    convertToMarkdown: (params, { signal }) =>
      parseWorker.runTask((worker) => worker.convertToMarkdown(params), signal),
    // The masking that applies to every result does the work.
    maskTexts: ({ texts }) => texts,
  });
}
