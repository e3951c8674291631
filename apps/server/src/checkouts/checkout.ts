import { join } from "node:path";
import { type CheckpointRunner, type Checkpoints, createCheckpoints } from "@glassbox/checkpoints";
import type { CheckoutOrigin } from "@glassbox/protocol";
import { decodePath, encodePath } from "@glassbox/runner-protocol";
import type { Sandbox } from "@glassbox/sandbox";
import { createSearchIndex, type Embedder, type IndexClient, type SearchIndex } from "@glassbox/search";
import { listOpenFiles, readAttributes, writeAttributes } from "@glassbox/system";
import pTimeout from "p-timeout";
import type { LogError } from "../logger.ts";
import { listCommitDifferences, switchHead } from "./git-heads.ts";

const FLUSH_TIMEOUT_MS = 2000;

/** One working copy of a workspace. Its runner and its databases are opened on first use. */
export interface Checkout extends AsyncDisposable {
  /** The result of `getCheckoutId`. */
  id: string;
  workspaceId: string;
  /** The real path of the checkout's directory. */
  root: string;
  /** Undefined for the workspace's own directory. */
  origin?: CheckoutOrigin;
  sandbox: Sandbox;
  checkpoints: Checkpoints;
  searchIndex: SearchIndex;
}

interface CheckoutOptions extends Pick<Checkout, "id" | "workspaceId" | "root" | "origin" | "sandbox"> {
  /** The directory that contains the checkout's databases. */
  databaseDirectory: string;
  source?: AsyncDisposable;
  checkpointQuotaBytes: number;
  indexClient: IndexClient;
  /** Rejects if the checkout's directory must not be given to a sandbox. */
  validateDirectory(): Promise<unknown>;
  getEmbedder(): Promise<Embedder | undefined>;
  /** Whether tool calls are running. Background indexing pauses for them. */
  isBusy(): boolean;
  logError: LogError;
}

export const getDatabasePath = (directory: string, checkoutId: string): string => join(directory, `${checkoutId}.db`);

/** The checkout owns `options.sandbox` and `options.source`, and disposes of them. */
export function createCheckout(options: CheckoutOptions): Checkout {
  const { id, workspaceId, root, origin, sandbox, databaseDirectory, indexClient, getEmbedder, isBusy, logError } =
    options;
  const runner: Sandbox["runner"] & CheckpointRunner = {
    ...sandbox.runner,
    listOpenFiles: async () =>
      (await listOpenFiles(root)).union(new Set(sandbox.runner.isRemote ? await sandbox.runner.findOpenFiles({}) : [])),
    listCommitDifferences: async (directory, from, to) =>
      (await listCommitDifferences(sandbox.client, decodePath(directory) || ".", from, to)).map(encodePath),
    switchHead: (directory, ...heads) => switchHead(sandbox.client, decodePath(directory) || ".", ...heads),
    readAttributes: (path) => readAttributes(join(root, decodePath(path))),
    writeAttributes: (path, attributes) => writeAttributes(join(root, decodePath(path)), attributes),
  };
  let isValidated = false;

  /** Validates only once, because this runs several times for each step. A running runner checks its own root. */
  async function getRunner(): Promise<typeof runner> {
    if (!isValidated) await options.validateDirectory();
    isValidated = true;
    return runner;
  }

  const databasePath = getDatabasePath(databaseDirectory, id);
  const checkpoints = createCheckpoints({
    databasePath,
    quotaBytes: options.checkpointQuotaBytes,
    getRunner,
    logError,
  });
  const searchIndex = createSearchIndex({
    callIndex: indexClient.createCaller(join(databaseDirectory, `${id}.index.db`)),
    snapshots: checkpoints,
    getRunner,
    getEmbedder,
    isBusy,
  });
  return {
    id,
    workspaceId,
    root,
    origin,
    sandbox,
    checkpoints,
    searchIndex,
    async [Symbol.asyncDispose]() {
      await pTimeout(checkpoints.flush(), { milliseconds: FLUSH_TIMEOUT_MS }).catch((error: unknown) =>
        logError(error, "take a checkpoint at shutdown"),
      );
      // Concurrent, because a running checkpoint ends only when its runner stops.
      await Promise.all([checkpoints[Symbol.asyncDispose](), sandbox[Symbol.asyncDispose]()]);
      await options.source?.[Symbol.asyncDispose]();
    },
  };
}
