// Wires the runner's services to the RPC operations.
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { decodePath, encodePath, type RunnerApi, type RunnerConfig } from "@glassbox/runner-protocol";
import { createWorkerClient, listOpenFiles } from "@glassbox/system";
import { compareVersions } from "./checkpoints/compare.ts";
import { createRestorer } from "./checkpoints/restorer.ts";
import { createScanner } from "./checkpoints/scanner.ts";
import { findCandidateFiles } from "./code/candidates.ts";
import { createIndexableFileLister, listFilesWithSecrets, readChunks } from "./code/files.ts";
import { createCommandService } from "./commands/command-service.ts";
import { createHardLinkBreaker } from "./commands/hard-links.ts";
import { createRepositorySearch, omitTrackedRepositories } from "./commands/repository-search.ts";
import { readSavedOutput } from "./commands/saved-output.ts";
import { createUnprotectedPathIndex } from "./commands/unprotected-path-index.ts";
import { createUnprotectedPathMonitor } from "./commands/unprotected-path-monitor.ts";
import { createWriteHistory } from "./commands/write-history.ts";
import { createGitFactsReader } from "./context/git-facts.ts";
import { createDiagnosticsService } from "./diagnostics/diagnostics.ts";
import { withSystemErrorTranslation } from "./file-errors.ts";
import { createFileOperations } from "./file-operations.ts";
import { createFileLister } from "./files/file-list.ts";
import { startStaging } from "./files/staging.ts";
import { createWideFileIndex } from "./files/wide-files.ts";
import { createGitIndexOperations } from "./git/index-operations.ts";
import { applyLineChange } from "./git/line-selection.ts";
import { createLanguageServerPool } from "./language-servers/pool.ts";
import { mergeContents } from "./merge/merge-contents.ts";
import { createTransactionOperations } from "./merge/transaction.ts";
import type { ParseWorkerMethods } from "./parse-worker.ts";
import { setIgnoreRules } from "./paths/ignored.ts";
import { resolveDirectory } from "./paths/resolve.ts";
import { createBaselineStore } from "./projects/baselines.ts";
import { withSecretMasking } from "./secrets/masked-operations.ts";
import type { Masker } from "./secrets/masker.ts";
import { createSecretFileLister, createSecretRegistry } from "./secrets/secret-registry.ts";

export interface RunnerInstance {
  workspace: RunnerApi;
  /** Kills every command, and stops the watchers, the language servers and the worker thread. */
  close(): void;
}

export function createRunnerApi(config: RunnerConfig): RunnerInstance {
  const { root, ripgrepPath, outputDirectory, programDirectory } = config;
  const staging = startStaging(root, config.cacheDirectory);
  const parseWorker = createWorkerClient<ParseWorkerMethods>(join(programDirectory, "parse-worker.cjs"), config);
  const languageServers = createLanguageServerPool(config);
  const diagnostics = createDiagnosticsService(config, languageServers);
  const unprotectedPaths = createUnprotectedPathIndex(root);
  const scanner = createScanner(root, outputDirectory, unprotectedPaths);
  const secrets = createSecretRegistry(root, createSecretFileLister(config, scanner));
  const commands = createCommandService(config, secrets, unprotectedPaths.listWorktreeRoots);
  const breakHardLinks = createHardLinkBreaker(
    root,
    scanner.listExcludedDirectories,
    unprotectedPaths.listHardLinkedFiles,
    config.overlayPaths,
  );
  const writeHistory = createWriteHistory();
  const unprotectedPathMonitor = createUnprotectedPathMonitor(
    root,
    outputDirectory,
    scanner.listExcludedDirectories,
    writeHistory,
  );
  const searchRepositories = createRepositorySearch();
  const wideFiles = createWideFileIndex(root, scanner);
  const fileSource = {
    root,
    ripgrepPath,
    listCachedFiles: createFileLister(config, scanner, unprotectedPaths.listWorktreeRoots),
  };
  const listIndexableFiles = createIndexableFileLister(fileSource);
  const baselines = createBaselineStore(config.cacheDirectory);
  const fileOperations = createFileOperations(config, {
    diagnostics,
    languageServers,
    secrets,
    parseWorker,
    searchSource: { root, ripgrepPath, wideFiles, scanner },
    fileSource,
    baselines,
    readGitFacts: createGitFactsReader(root, scanner, unprotectedPaths.listWorktreeRoots),
    beforeWrite: scanner.trackPaths,
  });
  let lastScan = Promise.resolve();

  async function loadMasker(paths: string[] = []): Promise<Masker> {
    await secrets.ensureScanned();
    secrets.trackPaths(paths);
    return secrets.getMasker();
  }

  const protectHardLinks: typeof breakHardLinks = async (isNewTurn, options) => {
    const { sharedFiles, copiedFiles } = await breakHardLinks(isNewTurn, options);
    return { sharedFiles, copiedFiles: copiedFiles.length ? copiedFiles.map((await loadMasker()).mask) : [] };
  };

  const workspace: RunnerApi = {
    ...withSecretMasking(
      root,
      {
        ...fileOperations,
        diffFiles: async (params) => compareVersions(secrets, params),
        async getDiagnostics(params, options) {
          // The scan's result is sent first, so that the host stores it while the files are parsed.
          await lastScan.then(() => setImmediate());
          return fileOperations.getDiagnostics(params, options);
        },
      },
      secrets,
    ),

    async scanFiles(params) {
      const scan = scanner.scan(params);
      lastScan = Promise.allSettled([scan]).then(() => {});
      const result = await scan;
      for (const { path } of result?.entries ?? []) languageServers.invalidatePath(decodePath(path));
      if (result) wideFiles.observeScan(params, result);
      return result;
    },
    verifyFiles: () => scanner.verify().then(() => null),
    findOpenFiles: async () => [...(await listOpenFiles(root))],
    applyLineChange: async (params) => applyLineChange(params),
    restoreFiles: createRestorer(root),
    mergeContents: async (params) => mergeContents(params),
    ...createTransactionOperations(root),

    listIndexableFiles: async (params) => listIndexableFiles(params, await loadMasker()),
    listFilesWithSecrets: async (_params, options) => listFilesWithSecrets(fileSource, await loadMasker(), options),
    async findCandidateFiles(params, options) {
      // The worker starts while ripgrep runs. The `chunkFiles` that follows reports a failure.
      parseWorker.runTask((worker) => worker.chunkFiles([], [])).catch(() => {});
      return findCandidateFiles(fileSource, params, await loadMasker(), options);
    },
    async chunkFiles({ paths }, options) {
      const masker = await loadMasker(paths);
      const { files, cleanHashes } = await parseWorker.runTask(
        (worker) => worker.chunkFiles(paths, masker.secrets),
        options?.signal,
      );
      for (const hash of cleanHashes) secrets.cleanHashes.set(hash, true);
      return files;
    },
    readChunks: async (params) => readChunks(root, params, await loadMasker(params.chunks.map(({ path }) => path))),

    ...commands.operations,
    openTerminal: (params, options) =>
      commands.operations.openTerminal(params, options).finally(unprotectedPathMonitor.activate),
    ...createGitIndexOperations(root),
    ...withSystemErrorTranslation<"runCommand" | "resolveDirectory" | "prepareWorkspace">({
      runCommand: commands.operations.runCommand,
      resolveDirectory: ({ cwd }) => resolveDirectory(root, cwd).path,
      async prepareWorkspace({ isNewTurn }, options) {
        const hardLinks = await protectHardLinks(isNewTurn, options);
        const excludedDirectories = scanner.listExcludedDirectories().map((directory) => join(root, directory));
        // The host's git cannot see into an overlay, so a repository there needs no protection.
        const hostDirectories = excludedDirectories.filter((directory) => !config.overlayPaths?.includes(directory));
        const excluded = searchRepositories(hostDirectories, isNewTurn);
        unprotectedPathMonitor.activate();
        return {
          worktreeRoots: [...unprotectedPaths.listWorktreeRoots(), ...excluded.worktreeRoots],
          bareRepositories: [
            ...(await omitTrackedRepositories(unprotectedPaths.listBareRepositories())),
            ...excluded.bareRepositories,
          ],
          ignoreFiles: unprotectedPaths.listIgnoreFiles(),
          ...hardLinks,
        };
      },
    }),
    async waitForUnprotectedPaths() {
      const { worktreeRoots, bareRepositories, ignoreFiles, hardLinkedFiles } =
        await unprotectedPathMonitor.waitForUnprotectedPaths();
      for (const path of hardLinkedFiles) unprotectedPaths.onHardLink(encodePath(path));
      return {
        worktreeRoots,
        ignoreFiles,
        bareRepositories: await omitTrackedRepositories(bareRepositories),
        ...(hardLinkedFiles.length ? await protectHardLinks(false) : { sharedFiles: [], copiedFiles: [] }),
      };
    },
    async selectCommandPaths({ paths }) {
      const isOutside =
        commands.hasForegroundCommand() && (await Promise.all(paths.map(writeHistory.isCreatedOutside)));
      return isOutside ? paths.filter((_, index) => !isOutside[index]) : [];
    },
    readOutput: (params, options) => readSavedOutput(outputDirectory, params, options),

    async setLanguageServerEnvironment({ env }) {
      languageServers.setEnvironment(env);
      return null;
    },
    countLanguageServers: async () => languageServers.countServers(),

    async setIgnoreRules(params) {
      // The scanner has neither examined nor watched the paths that the previous rules hid.
      scanner.invalidate();
      return setIgnoreRules(config, params);
    },
    findKnownSecrets: secrets.findKnownSecrets,
    scanSecrets: () => secrets.scan().then(() => null),
    syncSecrets: async (params) => secrets.mergeSecrets(params),
  };

  return {
    workspace,
    close() {
      commands.killAll();
      scanner.close();
      languageServers.close();
      staging[Symbol.dispose]();
      baselines.flush();
      void parseWorker.close();
    },
  };
}
