// Changes many paths as one unit. All new content is staged first, so a full disk fails before any path has changed.
// The commit then only renames, and does not yield to any other operation.
import fs, { type Stats } from "node:fs";
import { join, relative } from "node:path";
import {
  CHANGED_CONCURRENTLY,
  type Entry,
  encodePath,
  getParentPath,
  listAncestors,
  type PathChange,
  type RpcResult,
  type RunnerApi,
  toFileEntry,
  toPathBuffer,
} from "@glassbox/runner-protocol";
import { getErrnoCode } from "@glassbox/system";
import { copyMetadata } from "../files/metadata.ts";
import { createStagingDirectory } from "../files/staging.ts";
import { createErrnoError, resolveWithoutLinks, toAbsolutePath } from "../paths/encoded.ts";
import { assertOutsideHiddenMounts } from "../paths/ignored.ts";
import { executeStep, getSignature, ROLLBACK_LOG_NAME, revertSteps, type Step } from "./rollback-log.ts";

type TransactionOperations = Pick<
  RunnerApi,
  "beginTransaction" | "stageChunks" | "commitTransaction" | "discardTransaction"
>;

interface Transaction {
  /** Sorted, so a directory precedes its content. */
  changes: Map<string, PathChange>;
  /** The prefix of the temporary names of each file or link, relative to the root. */
  tempPrefixes: Map<string, string>;
  /** Staging directories by the directory that contains them. The first has the rollback log, and is recovered first. */
  stagingPaths: Map<string, string>;
  resources: DisposableStack;
  /** The path that is being processed, which a failure reports. */
  currentPath: string;
}

const isLeaf = (entry: Entry | null): boolean => entry?.kind === "file" || entry?.kind === "link";

function hasState(path: Buffer, stats: Stats | undefined, expected: Entry | null): boolean {
  if (!stats || !expected) return !stats && !expected;
  if (stats.isSymbolicLink()) return expected.kind === "link" && fs.readlinkSync(path, "latin1") === expected.content;
  const { identity, mode } = toFileEntry(stats);
  return stats.isFile() && identity === expected.identity && mode === expected.mode;
}

export function createTransactionOperations(root: string): TransactionOperations {
  let active: Transaction | undefined;

  function discardTransaction(): void {
    const resources = active?.resources;
    active = undefined;
    resources?.dispose();
  }

  function runPhase(task: (transaction: Transaction) => void): RpcResult<"commitTransaction"> {
    const transaction = active;
    // The runner that began the transaction has stopped.
    if (!transaction) return { path: "", code: "ECANCELED" };
    try {
      task(transaction);
      return null;
    } catch (error) {
      discardTransaction();
      return { path: transaction.currentPath, code: getErrnoCode(error) ?? "EIO" };
    }
  }

  /** Uses the nearest directory that the transaction keeps, because a rename works only within a mount. */
  function getStagingPath({ changes, stagingPaths, resources }: Transaction, path: string): string {
    const parents = listAncestors(path).flatMap(
      (parent) => (!changes.has(parent) && toAbsolutePath(root, parent)) || [],
    );
    const [parent = root] = parents;
    return stagingPaths.getOrInsertComputed(parent, () => {
      resolveWithoutLinks(root, encodePath(join(relative(root, parent), "name")));
      return resources.use(createStagingDirectory(root, parent)).path;
    });
  }

  function prepareTempPaths(transaction: Transaction): void {
    for (const [index, { path, before, after }] of [...transaction.changes.values()].entries()) {
      transaction.currentPath = path;
      assertOutsideHiddenMounts(root, path);
      const stagingPath = getStagingPath(transaction, path);
      if (!isLeaf(before) && !isLeaf(after)) continue;
      const prefix = encodePath(`${relative(root, stagingPath)}/${index}`);
      transaction.tempPrefixes.set(path, prefix);
      if (after?.kind === "link")
        fs.symlinkSync(Buffer.from(after.content ?? "", "latin1"), toPathBuffer(root, `${prefix}.new`));
    }
  }

  /** Gives the staged file its mode, and the metadata of the file that it replaces. Returns false if that fails. */
  function finishStagedFile({ path, before }: PathChange, mode: number, staged: string): boolean {
    const stagedPath = toAbsolutePath(root, staged) as string;
    const existingPath = before?.kind === "file" && toAbsolutePath(root, path);
    const descriptor = fs.openSync(stagedPath, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW);
    try {
      const hasMetadata = !existingPath || copyMetadata(existingPath, stagedPath, descriptor) !== "failed";
      fs.fchmodSync(descriptor, mode);
      return hasMetadata;
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** Returns the steps in a safe order: remove from the leaves up, create from the root down, and then set modes. */
  function buildSteps(transaction: Transaction): Step[] {
    const [removals, creations, modes]: [Step[], Step[], Step[]] = [[], [], []];
    for (const change of transaction.changes.values()) {
      const { path, before, after } = change;
      transaction.currentPath = path;
      const prefix = transaction.tempPrefixes.get(path);
      const [staged, backup] = [`${prefix}.new`, `${prefix}.old`];
      if (after?.kind === "file" && !finishStagedFile(change, after.mode, staged)) {
        const { nlink, mode } = fs.lstatSync(resolveWithoutLinks(root, path));
        // A hard link can lead outside the checkout, and a read-only file cannot be opened for writing.
        if (nlink === 1 && mode & 0o200) {
          creations.push({ kind: "overwrite", path, staged, backup });
          if (after.mode !== before?.mode)
            modes.push({ kind: "chmod", path, mode: after.mode, previousMode: mode & 0o7777 });
          continue;
        }
      }
      if (isLeaf(before) && !isLeaf(after)) removals.push({ kind: "remove", path, backup });
      if (before?.kind === "folder" && after?.kind !== "folder")
        removals.push({ kind: "rmdir", path, mode: before.mode });
      if (isLeaf(after)) {
        if (isLeaf(before)) creations.push({ kind: "remove", path, backup });
        const signature = getSignature(fs.lstatSync(toPathBuffer(root, staged)));
        creations.push({ kind: "create", path, staged, signature });
      } else if (after) {
        if (before?.kind !== "folder") creations.push({ kind: "mkdir", path });
        const previousMode = before?.kind === "folder" ? before.mode : 0o700;
        modes.push({ kind: "chmod", path, mode: after.mode, previousMode });
      }
    }
    return [...removals.reverse(), ...creations, ...modes.reverse()];
  }

  /** Throws if someone has changed the path since the host planned `step`. */
  function verifyStep({ changes }: Transaction, step: Step, path: Buffer): void {
    if (step.kind === "rmdir" || step.kind === "chmod") return;
    const expected = "backup" in step ? (changes.get(step.path)?.before ?? null) : null;
    if (!hasState(path, fs.lstatSync(path, { throwIfNoEntry: false }), expected))
      throw createErrnoError(CHANGED_CONCURRENTLY, `${step.path} changed after the transaction was planned.`);
  }

  function commitSteps(transaction: Transaction): void {
    const steps = buildSteps(transaction);
    const [stagingPath] = transaction.stagingPaths.values();
    if (!stagingPath) return;
    const logPath = join(stagingPath, ROLLBACK_LOG_NAME);
    fs.writeFileSync(logPath, JSON.stringify(steps), { flag: "wx", flush: true });
    // Each directory is resolved once, which shortens the time in which a kill leaves the files to be rolled back.
    const resolvedParents = new Map<string, Buffer>();
    function resolvePath(path: string): Buffer {
      resolvedParents.getOrInsertComputed(getParentPath(path), () => resolveWithoutLinks(root, path));
      return toPathBuffer(root, path);
    }
    let startedCount = 0;
    try {
      for (const step of steps) {
        transaction.currentPath = step.path;
        verifyStep(transaction, step, resolvePath(step.path));
        startedCount++;
        executeStep(step, resolvePath);
      }
    } catch (error) {
      // If the rollback fails too, the rollback log and the backups stay for the next runner.
      active = undefined;
      revertSteps(root, steps.slice(0, startedCount));
      active = transaction;
      fs.unlinkSync(logPath);
      throw error;
    }
    fs.unlinkSync(logPath);
    discardTransaction();
  }

  return {
    async beginTransaction({ changes }) {
      discardTransaction();
      active = {
        changes: new Map(changes.toSorted((a, b) => (a.path < b.path ? -1 : 1)).map((change) => [change.path, change])),
        tempPrefixes: new Map(),
        stagingPaths: new Map(),
        resources: new DisposableStack(),
        currentPath: "",
      };
      return runPhase(prepareTempPaths);
    },

    stageChunks: async ({ chunks }) =>
      runPhase((transaction) => {
        for (const { path, data } of chunks) {
          transaction.currentPath = path;
          const stagedPath = toPathBuffer(root, `${transaction.tempPrefixes.get(path)}.new`);
          fs.appendFileSync(stagedPath, Buffer.from(data, "base64"), { mode: 0o600 });
        }
      }),

    commitTransaction: async () => runPhase(commitSteps),

    async discardTransaction() {
      discardTransaction();
      return null;
    },
  };
}
