// Wraps a runner on a remote machine, so that each operation sees the host's files, and returns only once its own
// changes have reached the host.
import { relative } from "node:path";
import { type AppError, prependNotices } from "@glassbox/protocol";
import type { RpcOperation, RpcOptions, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import type { RunnerClient } from "../runners/client.ts";
import { createAccessTable } from "./access-table.ts";
import type { RemoteMount } from "./backend.ts";
import type { FileSync } from "./file-sync.ts";
import { type GitCall, runWithGitSync } from "./git-sync.ts";
import { selectLinkedPaths } from "./host-paths.ts";

/** These read no file, or wait indefinitely. They do not keep a machine from being idle. */
const PASSIVE_OPERATIONS = new Set<RpcOperation>([
  ...(["listProcesses", "countLanguageServers", "waitForUnprotectedPaths", "syncSecrets", "setIgnoreRules"] as const),
  ...(["watchStdout", "writeStdin", "watchTerminal", "readTerminal", "writeTerminal", "resizeTerminal"] as const),
  ...(["printToTerminal", "replyToTerminal", "sampleTerminalActivity"] as const),
]);
const PROCESS_OPERATIONS = new Set<RpcOperation>(["runCommand", "openTerminal", "closeTerminal", "stopProcess"]);
const FILE_CHANGE_OPERATIONS = new Set<RpcOperation>([
  ...(["writeFile", "editFile", "applyPatch", "moveFile", "deleteFile", "addRoute", "renameSymbol"] as const),
  ...(["saveText", "addFiles", "createEntry", "renameEntry", "deleteEntry"] as const),
  ...(["restoreFiles", "commitTransaction", "finishFormatting", "declarePackages", "commitScaffold"] as const),
]);
/** A write through `mmap` has no event, so all files are compared after a command that ran for this long. */
const FULL_SCAN_COMMAND_MS = 1000;

export interface SyncedRunnerOptions {
  files: FileSync;
  grantMounts: RemoteMount[];
  /** Marks the machine as busy until the result is disposed. */
  beginActivity(): Disposable;
  /** For the runner in the `git` container, returns the call that it is serving. */
  getGitCall?(): GitCall;
  isMain: boolean;
}

/** Maps each string in `value` that is an absolute path, or an option that ends with one. */
function mapPaths<Value>(value: Value, mapPath: (path: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
    typeof item === "string" ? item.replace(/(?<=^|^[\w.-]+=)\/.*/, mapPath) : item,
  );
}

/** Of a git call, only these parameters have paths. Others have file content. */
const GIT_PATH_PARAMETERS = ["argv", "env", "git", "indexes"];

function translateParams<Params extends object>(params: Params, names: string[], files: FileSync): Params {
  const entries = Object.entries(params).filter(([name, value]) => value && names.includes(name));
  return entries.length ? { ...params, ...mapPaths(Object.fromEntries(entries), files.trees.toRemotePath) } : params;
}

/** A command reports `notices` in its output. Any other operation fails with the first. */
function reportNotices<Result>(operation: RpcOperation, result: Result, notices: AppError[]): Result {
  if (operation === "runCommand") {
    const output = result as RpcResult<"runCommand">;
    return prependNotices(notices, output) as Result;
  }
  if (notices[0] && !PROCESS_OPERATIONS.has(operation)) throw notices[0];
  return result;
}

/** For a command that wrote to another copy. The main runner's has changed only now, and checkpoints attribute by time. */
export function extendActivity({ activity }: RpcResult<"runCommand">): void {
  if (activity) Object.assign(activity, { end: Math.max(activity.end, Date.now()), idleSpans: [], writeFreeSpans: [] });
}

export function createSyncedRunner(runner: RunnerClient, options: SyncedRunnerOptions): RunnerClient {
  const { files, grantMounts, beginActivity, getGitCall, isMain } = options;
  let hasPulledSinceScan = false;

  async function applyMounts(): Promise<void> {
    const openPaths = await runner.invoke("findOpenFiles", {});
    // This stores the last writes to the files that are about to be hidden.
    await files.flushChanges();
    await files.setMounts(runner.mounts, openPaths);
  }

  /** A sync would revert a change to a protected path, so its operation fails as it does under a read-only mount. */
  async function restoreFiles(
    params: RpcParams["restoreFiles"],
    invokeOptions?: RpcOptions,
  ): Promise<RpcResult<"restoreFiles">> {
    const { isWritable } = createAccessTable(files.trees.getCheckout().paths.root, runner.mounts);
    const { allowed = [], denied = [] } = Object.groupBy(params.operations, ({ path, from = path }) =>
      isWritable(path) && isWritable(from) ? "allowed" : "denied",
    );
    const failures = await invokeOperation("restoreFiles", { ...params, operations: allowed }, invokeOptions);
    return [...failures, ...denied.map(({ path }): [string, string] => [path, "EROFS"])];
  }

  const invokeGitOperation =
    (call: GitCall): RunnerClient["invoke"] =>
    async (operation, params, invokeOptions) => {
      const { result, notices } = await runWithGitSync(files, call, () =>
        runner.invoke(operation, translateParams(params, GIT_PATH_PARAMETERS, files), invokeOptions),
      );
      if (operation === "runCommand") extendActivity(result as RpcResult<"runCommand">);
      return reportNotices(operation, result, notices);
    };

  const invokeOperation: RunnerClient["invoke"] = async (operation, params, invokeOptions) => {
    const isProcessOperation = PROCESS_OPERATIONS.has(operation);
    const isWrite = isMain && !invokeOptions?.dryRun && (isProcessOperation || FILE_CHANGE_OPERATIONS.has(operation));
    using _write = isWrite ? files.beginWrite() : undefined;
    if (isMain && isProcessOperation && files.hasRetainedFiles()) await applyMounts();
    await files.pushChanges(isProcessOperation);
    const startedAt = performance.now();
    const call = runner.invoke(operation, translateParams(params, ["env"], files), invokeOptions);
    if (isMain && operation === "scanFiles") {
      // No operation has fetched what a background process or an MCP server wrote during a step.
      const page = (await call) as RpcResult<"scanFiles">;
      if (page?.entries.length && !hasPulledSinceScan) await files.flushChanges();
      hasPulledSinceScan = false;
    }
    if (!isWrite) return call;
    const result = await call.catch(async (error: unknown) => {
      await Promise.allSettled([files.flushChanges()]);
      throw error;
    });
    const notices = await files.pullChanges(performance.now() - startedAt > FULL_SCAN_COMMAND_MS);
    hasPulledSinceScan = true;
    return reportNotices(
      operation,
      result,
      operation === "runCommand" ? [...files.takeNotices(), ...notices] : notices,
    );
  };

  return {
    ...runner,
    async invoke(operation, params, invokeOptions) {
      if (operation === "writeTerminal") files.recordTerminalInput();
      if (PASSIVE_OPERATIONS.has(operation)) return runner.invoke(operation, params, invokeOptions);
      using _activity = beginActivity();
      if (operation === "restoreFiles")
        return (await restoreFiles(params as RpcParams["restoreFiles"], invokeOptions)) as never;
      return await (getGitCall ? invokeGitOperation(getGitCall()) : invokeOperation)(operation, params, invokeOptions);
    },

    async ensureMounts(mounts) {
      const mountCount = runner.mounts.length;
      await runner.ensureMounts(mounts);
      if (runner.mounts.length > mountCount) await applyMounts();
      return true;
    },

    configure(homeDirectory, setup) {
      const links = selectLinkedPaths(files.trees.listExternalPaths(), grantMounts).map(({ path, remotePath }) => [
        relative(homeDirectory, path),
        remotePath,
      ]);
      // The containers share one localhost, on which the main runner forwards the ports.
      return runner.configure(homeDirectory, {
        ...setup,
        ports: isMain ? setup.ports : setup.ports && [],
        links: Object.fromEntries(links),
      });
    },
  };
}
