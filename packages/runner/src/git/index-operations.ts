// The handlers of the operations on a repository's index.
import { lstatSync } from "node:fs";
import { type GitIndexOperation, type RunnerApi, toPathBuffer } from "@glassbox/runner-protocol";
import { tryOrDefault } from "@glassbox/system";
import { createBlobConverter, MODES } from "./blobs.ts";
import { findHookAdditions, type HookChange, listUnreviewedFiles } from "./hook-additions.ts";
import {
  copyIndex,
  type EntryUpdates,
  type GitEntry,
  isSameEntry,
  openRepository,
  type Repository,
} from "./repository.ts";
import { applyReviewedChanges } from "./reviewed-changes.ts";
import { listWorktreeChanges } from "./worktree-changes.ts";

/** Git's mode for a path that one side of a diff lacks. */
const ABSENT_MODE = "000000";

const parseRawDiff = (output: string): { path: string; before: GitEntry; after: GitEntry }[] =>
  Array.from(
    output.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g),
    ([, oldMode = "", mode = "", oldOid = "", oid = "", path = ""]) => ({
      path,
      before: { mode: oldMode, oid: oldOid },
      after: { mode, oid },
    }),
  );

/** Returns the differences between the reviewed `tree` and `commit`. */
async function listHookChanges({ run }: Repository, tree: string, commit: string): Promise<HookChange[]> {
  const output = await run(["diff-tree", "-r", "-z", "--no-renames", tree, commit]);
  return parseRawDiff(output).map(({ path, before, after }) => ({ path, reviewed: before, committed: after }));
}

async function writeEntries(
  { run }: Repository,
  indexFile: string,
  changes: HookChange[],
  side: "reviewed" | "committed",
): Promise<void> {
  const input = changes.map((change) => `${change[side].mode} ${change[side].oid}\t${change.path}\0`).join("");
  if (input) await run(["update-index", "-z", "--index-info"], { input, indexFile });
}

export function createGitIndexOperations(root: string): Pick<RunnerApi, GitIndexOperation> {
  return {
    async beginCommit({ git, indexes }) {
      const repository = await openRepository(root, git);
      const { head, run } = repository;
      await Promise.all(Object.values(indexes).map((indexFile) => copyIndex(repository, indexFile)));
      await run(["read-tree", ...(head ? ["--reset", "-i", head] : ["--empty"])], { indexFile: indexes.commit });
      return { head };
    },

    applyReviewedChanges: async (params) => applyReviewedChanges(await openRepository(root, params.git), params),
    listWorktreeChanges: async (params) => listWorktreeChanges(await openRepository(root, params.git), params),
    listUnreviewedFiles: async ({ git, indexes }) =>
      listUnreviewedFiles(await openRepository(root, git), indexes.commit),

    async removeHookAdditions({ git, indexes, head: previousHead, tree, unreviewedFiles }) {
      const repository = await openRepository(root, git);
      const { head, run } = repository;
      if (!head || head === previousHead) return null;
      const additions = await findHookAdditions(
        repository,
        await listHookChanges(repository, tree, head),
        unreviewedFiles,
      );
      if (!additions.length) return null;
      const reason = ["-m", "glassbox: remove unreviewed changes"];
      await run(["update-ref", ...reason, ...(previousHead ? ["HEAD", previousHead] : ["-d", "HEAD"]), head]);
      await run(["read-tree", "--reset", "-i", head], { indexFile: indexes.commit });
      await writeEntries(repository, indexes.commit, additions, "reviewed");
      return { commit: head, paths: additions.map(({ path }) => path) };
    },

    async finishCommit({ git, indexes, head: previousHead, tree }) {
      const repository = await openRepository(root, git);
      const { head } = repository;
      if (!head || head === previousHead) return { isCommitted: false, hookPaths: [] };
      const hookChanges = await listHookChanges(repository, tree, head);
      await writeEntries(repository, indexes.next, hookChanges, "committed");
      return { isCommitted: true, hookPaths: hookChanges.map(({ path }) => path) };
    },

    async listIndexChanges({ git, pathspecs, kind }) {
      const { head, run } = await openRepository(root, git);
      if (!head) return [];
      const output = await run([
        "diff-index",
        "--cached",
        "-z",
        "--relative",
        "--no-renames",
        head,
        "--",
        ...pathspecs,
      ]);
      return parseRawDiff(output).flatMap(({ path, before: { mode: headMode }, after: { mode } }) => {
        const stats = tryOrDefault(() => lstatSync(toPathBuffer(root, path)));
        if (!stats || mode === headMode) return [];
        if (kind === "removal") return mode === ABSENT_MODE ? path : [];
        return stats.isFile() && mode === (stats.mode & 0o100 ? MODES.file : MODES.executable) ? path : [];
      });
    },

    async listStagedPaths({ git }) {
      const repository = await openRepository(root, git);
      const [head, index] = await Promise.all([repository.readHeadEntries(), repository.readIndexEntries()]);
      return [...new Set([...head.keys(), ...index.keys()])].filter(
        (path) => !isSameEntry(head.get(path), index.get(path)),
      );
    },

    async unstageVersions({ git, files }) {
      const repository = await openRepository(root, git);
      const [head, index] = await Promise.all([repository.readHeadEntries(), repository.readIndexEntries()]);
      const convertBlob = await createBlobConverter(
        repository,
        files.map(({ path }) => path),
      );
      const updates: EntryUpdates = [];
      for (const { path, versions } of files) {
        const staged = index.get(path);
        const blobs = await Array.fromAsync(versions, (version) => convertBlob(path, version, head.get(path)));
        // A version whose content is unknown is assumed to be the staged one.
        const isStaged = blobs.some((blob) =>
          blob && staged ? (blob.oid ?? staged.oid) === staged.oid : !blob && !staged,
        );
        if (isStaged) updates.push([path, head.get(path) ?? null]);
      }
      await repository.updateIndex(updates);
      return null;
    },
  };
}
