import { readdirSync, realpathSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import {
  type FileKind,
  findSecrets,
  getFileKind,
  MASK_PATTERN,
  parseFileSecrets,
  type RpcParams,
  type RunnerConfig,
  SCANNED_FILE_GLOBS,
  type Secret,
  type SecretMatch,
} from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { LRUCache } from "lru-cache";
import type { ChangeSource } from "../files/changed-paths.ts";
import { createFileLister, type FileLister } from "../files/file-list.ts";
import { listIgnoreFiles } from "../paths/ignored.ts";
import { loadTextFile } from "../text/text-file.ts";
import { createMasker, type Masker } from "./masker.ts";
import { createSecretSet } from "./secret-set.ts";

const MAX_FILE_BYTES = 1024 * 1024;
/** A scan reads every .env and key file, but only this many other configuration files: those nearest to the root. */
const MAX_SCANNED_CONFIG_COUNT = 400;
/** A larger JSON or XML file is data, and is read only when an operation names it. */
const MAX_SCANNED_CONFIG_BYTES = 64 * 1024;
const MIN_SCAN_INTERVAL_MS = 1000;
/** Background scans take at most this fraction of the time. */
const MAX_SCAN_DUTY_CYCLE = 1 / 30;
const MAX_CLEAN_HASH_COUNT = 100_000;

/** The `hashChunk` of UTF-8 texts in which `detectSecrets` finds nothing. They can still contain a known secret. */
export type CleanHashes = LRUCache<string, true>;

/** The secrets of a workspace. A secret stays registered after its file is changed or deleted. */
export interface SecretRegistry {
  /**
   * Reads the configuration files among `paths`, and watches the .env and key files, even if they do not exist yet.
   * `directory` defaults to the root.
   */
  trackPaths(paths: string[], directory?: string): void;
  /** Like `trackPaths`, but reads a file of any kind. */
  registerFile(path: string, directory?: string): void;
  /** Registers the secrets in `text`, which is a version of the file at `path`, or a part of one. */
  addSecretsFromText(path: string, text: string): void;
  /** Registers secrets from the host, and returns all those that did not come from its variables. */
  mergeSecrets(params: RpcParams["syncSecrets"]): Secret[];
  findKnownSecrets(params: RpcParams["findKnownSecrets"]): Promise<SecretMatch[]>;
  /** Searches the whole workspace for files that can contain secrets. */
  scan(): Promise<void>;
  /** Waits for the latest `scan`, or starts the first one. */
  ensureScanned(): Promise<void>;
  /** Starts a rate-limited background scan. Call it after a command, which may have created a file anywhere. */
  scanIfDue(): void;
  /** Reads the watched files that have changed, and new .env and key files in the root or in `directory`. */
  refreshFiles(directory?: string): void;
  /** Calls `refreshFiles`, and returns a masker for every registered secret. */
  getMasker(directory?: string): Masker;
  /** Detection would take most of the time of a zip, and indexing has usually run it on the same content. */
  cleanHashes: CleanHashes;
}

const isSecretFile = (kind: FileKind): boolean => kind === "env" || kind === "key";

/** Lists the files that can contain secrets, even ignored ones. */
export function createSecretFileLister(config: RunnerConfig, scanner: ChangeSource): FileLister {
  const changeSource: ChangeSource = {
    addChangeListener: scanner.addChangeListener,
    // The scanner does not watch the directories that ignore files hide, which can contain secrets.
    listUnscannedPaths: async () => (listIgnoreFiles(config.root).length ? undefined : scanner.listUnscannedPaths()),
  };
  return createFileLister(config, changeSource, () => [], SCANNED_FILE_GLOBS);
}

export function createSecretRegistry(root: string, listCandidateFiles: FileLister): SecretRegistry {
  /** The stat signature of each file when it was last read, by absolute path. */
  const statSignatures = new Map<string, string>();
  const watchedPaths = new Set<string>();
  const kindsByPath = new Map<string, FileKind>();
  const fileSecrets = createSecretSet();
  /** These come from this runner's variables, and are not shared with other runners. */
  const variableSecrets = createSecretSet();
  let cached: { masker: Masker; lists: Secret[][] } | undefined;
  let latestScan: Promise<void> | undefined;
  let hasScanned = false;
  let nextScanAt = 0;

  const getKind = (path: string): FileKind =>
    kindsByPath.getOrInsertComputed(path, () => getFileKind(relative(root, path)));

  function readIfChanged(path: string, maxBytes = MAX_FILE_BYTES): void {
    // A file that cannot be read as text here cannot be displayed either.
    tryOrDefault(() => {
      const stats = statSync(path, { throwIfNoEntry: false });
      const signature = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
      if (signature === statSignatures.get(path) || !stats?.isFile() || stats.size > maxBytes) return;
      statSignatures.set(path, signature);
      const { text } = loadTextFile({ absolute: realpathSync(path), path });
      fileSecrets.add(parseFileSecrets(relative(root, path), text), "file");
    });
  }

  function trackPaths(paths: string[], directory = root): void {
    for (const path of paths.map((name) => resolve(directory, name))) {
      const kind = getKind(path);
      if (isSecretFile(kind)) watchedPaths.add(path);
      if (kind !== "other") readIfChanged(path);
    }
  }

  function refreshFiles(directory = root): void {
    for (const parent of new Set([root, directory]))
      for (const name of tryOrDefault(() => readdirSync(parent)) ?? [])
        if (isSecretFile(getKind(`${parent}/${name}`))) watchedPaths.add(`${parent}/${name}`);
    for (const path of watchedPaths) readIfChanged(path);
  }

  function getMasker(directory?: string): Masker {
    refreshFiles(directory);
    const lists = [fileSecrets.list(), variableSecrets.list()];
    if (!cached || cached.lists.some((list, index) => list !== lists[index]))
      cached = { masker: createMasker(lists.flat()), lists };
    return cached.masker;
  }

  /** .env and key files come first, so that a value in several files is named as it is there. */
  function readScannedFiles(names: string[]): void {
    const paths = names
      .map((name) => ({ name, depth: name.split("/").length }))
      .sort((a, b) => a.depth - b.depth || (a.name < b.name ? -1 : 1))
      .map(({ name }) => `${root}/${name}`);
    trackPaths(paths.filter((path) => isSecretFile(getKind(path))));
    const configPaths = [
      ...paths.filter((path) => getKind(path).startsWith("config")),
      ...paths.filter((path) => getKind(path) === "table"),
    ].slice(0, MAX_SCANNED_CONFIG_COUNT);
    // ripgrep skips .git, whose configuration has the remotes' URLs.
    for (const path of [resolve(root, ".git/config"), ...configPaths]) readIfChanged(path, MAX_SCANNED_CONFIG_BYTES);
  }

  async function scanWorkspace(): Promise<void> {
    const startedAt = performance.now();
    nextScanAt = Infinity;
    let names: string[] = [];
    try {
      names = [...(await listCandidateFiles())];
    } finally {
      readScannedFiles(names);
      hasScanned = true;
      nextScanAt = startedAt + MIN_SCAN_INTERVAL_MS + (performance.now() - startedAt) / MAX_SCAN_DUTY_CYCLE;
    }
  }

  const scan = (): Promise<void> => (latestScan = scanWorkspace());
  const ensureScanned = (): Promise<void> => latestScan ?? scan();

  return {
    trackPaths,
    refreshFiles,
    getMasker,
    scan,
    ensureScanned,
    cleanHashes: new LRUCache({ maxSize: MAX_CLEAN_HASH_COUNT, sizeCalculation: () => 1 }),

    registerFile(path, directory = root) {
      trackPaths([path], directory);
      readIfChanged(resolve(directory, path));
    },

    addSecretsFromText: (path, text) => fileSecrets.add(parseFileSecrets(path, text), "version"),

    mergeSecrets({ secrets, variables, replacesScan }) {
      if (replacesScan) latestScan ??= Promise.resolve();
      fileSecrets.merge(secrets);
      variableSecrets.merge(findSecrets(Object.entries(variables)));
      refreshFiles();
      return fileSecrets.list();
    },

    async findKnownSecrets({ text, allowsStale }) {
      if (!(allowsStale && hasScanned)) await ensureScanned();
      return getMasker()
        .findKnownSpans(text)
        .map(({ start, end, mask }) => ({ name: mask.replace(MASK_PATTERN, "$1"), start, end }));
    },

    scanIfDue() {
      // A failed background scan keeps what it found. The scan at the start of the next turn reports the error.
      if (performance.now() > nextScanAt) scanWorkspace().catch(() => {});
    },
  };
}
