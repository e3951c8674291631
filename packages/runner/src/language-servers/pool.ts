// Keeps one language server running for each project, and tracks the files that each must read again.
import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RunnerConfig } from "@glassbox/runner-protocol";
import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { readSourceText } from "../projects/lookup.ts";
import type { LanguageClient } from "./client.ts";
import type { Environment, ServerDefinition, ServerLaunch } from "./definitions/definition.ts";
import { findServerDefinition, getLanguageId, type ServerSettings } from "./definitions/index.ts";
import { createExecutableFinder } from "./executables.ts";
import { readChangeTimes } from "./source-files.ts";

const MAX_SERVER_COUNT = 5;
const IDLE_TIMEOUT_MS = 10 * 60_000;
/** Beyond this many documents, restarting a server is faster than updating it. */
export const MAX_DOCUMENT_COUNT = 400;
/** File timestamps can lag the clock by a kernel tick. */
const TIMESTAMP_LAG_MS = 50;

/** The server that is responsible for a file. */
export interface ServerTarget {
  /** Equal for the files that share a process. */
  key: string;
  definition: ServerDefinition;
  launch: ServerLaunch;
  isInstalled: boolean;
}

/** Exclusive use of a server that has the current content of every file. */
export interface ServerSession {
  client: LanguageClient;
  definition: ServerDefinition;
  isColdStart: boolean;
  /** Results by query. The pool clears it when one of the server's files changes. */
  resultCache: Map<string, Promise<unknown>>;
  /** Gives the server the file's current text, and returns it. Undefined if it is missing, ignored or too long. */
  openFile(path: string): Promise<string | undefined>;
  /** Gives the server `text` instead of the file's, until `openFile` or the next session. */
  overrideFile(path: string, text: string): Promise<void>;
}

/** Every path is relative to the workspace root. */
export interface LanguageServerPool {
  setEnvironment(env: Environment): void;
  /** Waits for `setEnvironment` if a server has the extension of `path`. `isQuery` includes the query-only servers. */
  findTarget(path: string, settings: ServerSettings | undefined, isQuery?: boolean): Promise<ServerTarget | undefined>;
  /** Runs one task at a time for each server. `rescans` also finds the changes that `invalidatePath` has not reported. */
  withSession<Result>(
    target: ServerTarget,
    task: (session: ServerSession) => Promise<Result>,
    options?: { rescans?: boolean },
  ): Promise<Result>;
  invalidatePath(path: string): void;
  countServers(): number;
  /** Stops every server. A later session starts a new one. */
  close(): void;
}

interface PoolEntry {
  client: LanguageClient;
  definition: ServerDefinition;
  /** The modification time of the launch's `dependencyDirectory`. */
  installTimeMs: number | undefined;
  stalePaths: Set<string>;
  startedAt: number;
  changeTimes: Map<string, number>;
  resultCache: ServerSession["resultCache"];
}

const isConfigFile = ({ configFileName }: ServerDefinition, path: string): boolean =>
  configFileName?.test(basename(path)) ?? false;

const isRelevantFile = (definition: ServerDefinition, path: string): boolean =>
  isConfigFile(definition, path) || getLanguageId(definition, path) !== undefined;

/** A restart would discard the result, so a slow query that opens many documents could never be retried with success. */
const hasCurrentResult = ({ resultCache, stalePaths }: PoolEntry): boolean => resultCache.size > 0 && !stalePaths.size;

function isReusable(entry: PoolEntry): boolean {
  const { client, definition, stalePaths } = entry;
  return (
    client.isRunning() &&
    (stalePaths.size + client.countDocuments() < MAX_DOCUMENT_COUNT || hasCurrentResult(entry)) &&
    !stalePaths.values().some((path) => isConfigFile(definition, path))
  );
}

export function createLanguageServerPool(config: RunnerConfig): LanguageServerPool {
  const { root, programDirectory, isSandboxed } = config;
  const entries = new LRUCache<string, PoolEntry>({
    max: MAX_SERVER_COUNT,
    ttl: IDLE_TIMEOUT_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: ({ client }) => client.stop(),
  });
  const locks = new Map<string, LimitFunction>();
  const findExecutable = createExecutableFinder();
  const configured = Promise.withResolvers<void>();
  let environment: Environment = {};

  async function rescanFiles(entry: PoolEntry): Promise<void> {
    const { definition, stalePaths, startedAt, changeTimes: previousTimes } = entry;
    entry.changeTimes = await readChangeTimes(config, (path) => isRelevantFile(definition, path));
    for (const [path, timestamp] of entry.changeTimes) {
      const previousTime = previousTimes.get(path);
      const isNew = previousTimes.size > 0 || timestamp > startedAt - TIMESTAMP_LAG_MS;
      if (previousTime === undefined ? isNew : previousTime !== timestamp) stalePaths.add(path);
    }
    for (const path of previousTimes.keys()) if (!entry.changeTimes.has(path)) stalePaths.add(path);
  }

  async function openSession({ key, definition, launch }: ServerTarget, rescans?: boolean): Promise<ServerSession> {
    const { dependencyDirectory = "" } = launch;
    const installTimeMs = statSync(dependencyDirectory, { throwIfNoEntry: false })?.mtimeMs;
    const cached = entries.get(key);
    if (cached && rescans) await rescanFiles(cached);
    let entry = cached;
    if (!entry || entry.installTimeMs !== installTimeMs || !isReusable(entry)) {
      const { startLanguageClient } = await import("./client.ts");
      const changeTimes = rescans
        ? await readChangeTimes(config, (path) => isRelevantFile(definition, path))
        : new Map();
      const client = startLanguageClient(definition, launch);
      entry = {
        client,
        definition,
        installTimeMs,
        stalePaths: new Set(),
        startedAt: Date.now(),
        changeTimes,
        resultCache: new Map(),
      };
      entries.set(key, entry);
    }
    const { client, stalePaths, resultCache } = entry;
    if (stalePaths.size) resultCache.clear();

    async function openFile(path: string): Promise<string | undefined> {
      stalePaths.delete(path);
      const text = readSourceText(root, path);
      const absolutePath = join(root, path);
      // If an ignored or long file were reported as deleted, its importers would get errors and a rename would skip it.
      if (text === undefined && existsSync(absolutePath)) await client.closeDocument(absolutePath);
      else await client.setDocument(absolutePath, text);
      return text;
    }
    function overrideFile(path: string, text: string): Promise<void> {
      stalePaths.add(path);
      return client.setDocument(join(root, path), text);
    }

    for (const path of [...stalePaths]) {
      await openFile(path);
      await client.notifySaved(join(root, path));
    }
    return { client, definition, isColdStart: entry !== cached, resultCache, openFile, overrideFile };
  }

  return {
    setEnvironment(env) {
      const nextEnvironment = { ...process.env, ...env };
      if (!isDeepStrictEqual(environment, nextEnvironment)) entries.clear();
      environment = nextEnvironment;
      configured.resolve();
    },

    async findTarget(path, settings, isQuery) {
      // A server runs the project's own programs, such as its TypeScript or a build script.
      const definition = isSandboxed ? findServerDefinition(path, settings, isQuery) : undefined;
      if (!definition) return undefined;
      await configured.promise;
      const spec = definition.resolveLaunch({ root, path, env: environment, programDirectory });
      if (!spec) return undefined;
      const launch = { ...spec, env: { ...environment, ...spec.env } };
      const executable = await findExecutable(launch, definition.probeArgs);
      if (executable) launch.command = launch.command.with(0, executable);
      return { key: JSON.stringify([definition.name, spec]), definition, launch, isInstalled: Boolean(executable) };
    },

    withSession(target, task, { rescans } = {}) {
      const lock = locks.getOrInsertComputed(target.key, () => pLimit(1));
      return lock(async () => task(await openSession(target, rescans)));
    },

    invalidatePath(path) {
      for (const { definition, stalePaths } of entries.values())
        if (isRelevantFile(definition, path)) stalePaths.add(path);
    },

    countServers: () => entries.size,
    close: () => entries.clear(),
  };
}
