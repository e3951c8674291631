// Moves changes between an isolated chat and its workspace. The base is the last tree that both had: a merge advances it
// to the chat's tree, and an update to the workspace's.
import { hash, randomUUID } from "node:crypto";
import { AppError, type MergePreview, type MergeReport, type MergeStatus } from "@glassbox/protocol";
import { CONFLICT_MARKERS, decodePath } from "@glassbox/runner-protocol";
import { type ChangeSet, getChunkHashes, isDirectoryChange, isExcluded } from "../changes.ts";
import { maskPaths } from "../runner.ts";
import { createByProductFilter } from "./by-products.ts";
import type { MergeEndpoint } from "./endpoint.ts";
import { type MergePlan, planMerge } from "./plan.ts";
import { buildReport } from "./report.ts";
import type { MergeOperation } from "./store.ts";
import {
  combineStores,
  diffTrees,
  getLeaf,
  getStableContentKey,
  isEquivalent,
  omitExcludedContent,
  patchTree,
  readContent,
  type Tree,
} from "./trees.ts";

const MAX_UNMERGED_PATHS = 20;
/** An edit to an installed package is never merged, so it is not work that waits for a merge. */
const INSTALLED_PATH = /(^|\/)(node_modules|site-packages)\//;
const MARKER_PATTERN = new RegExp(
  `(^|[\\r\\n\\xbf\\xfe\\xff])(${CONFLICT_MARKERS.start}|${CONFLICT_MARKERS.end})[\\r\\n]`,
);

type OperationKind = MergeOperation["kind"];

/** Calls must not overlap, for one chat or for one workspace. */
export interface Merger {
  /** Uses the latest checkpoints where the files cannot be scanned. */
  getStatus(): Promise<MergeStatus>;
  /** Describes what `merge` would do. */
  preview(): Promise<MergePreview>;
  /** Changes nothing if there is a conflict. Throws if `fingerprint` is given, and is not the current preview's. */
  merge(fingerprint?: string): Promise<MergeReport>;
  /** Like `merge`, where `chat` is a sub-agent's checkout. Writes conflicts into `workspace`, which is its parent's. */
  mergeSubAgent(): Promise<MergeReport>;
  /** Brings the workspace's changes into the chat, conflicts included. */
  update(): Promise<MergeReport>;
  /** Reverts the last merge or update, keeping later edits. Changes nothing if those conflict. */
  undo(): Promise<MergeReport & { undone: OperationKind }>;
}

interface MergerDependencies {
  chatId: string;
  chat: MergeEndpoint;
  workspace: MergeEndpoint;
}

interface PreparedMerge {
  plan: MergePlan;
  report: MergeReport;
}

export function createMerger({ chatId, chat, workspace }: MergerDependencies): Merger {
  const { store } = chat;
  const content = combineStores(chat.content, workspace.content);
  const getTarget = (kind: OperationKind): MergeEndpoint => (kind === "merge" ? workspace : chat);

  /** Scans both sides, and settles an operation that a crash left pending. Returns the completed operations. */
  async function loadOperations(): Promise<MergeOperation[]> {
    await Promise.all([chat.scan(), workspace.scan()]);
    const operations = await store.listOperations();
    const pending = operations.find(({ isPending }) => isPending);
    if (!pending) return operations;
    // The transaction changed all paths or none, but a user may have edited some since.
    const tree = await getTarget(pending.kind).getTreeWith(pending.changes.keys());
    const countPaths = (side: "before" | "after"): number =>
      [...pending.changes].filter(([path, change]) => isEquivalent(tree.get(path) ?? null, change[side])).length;
    if (countPaths("after") > countPaths("before")) await store.completeOperation(pending);
    else await store.deleteOperation(pending.id);
    return loadOperations();
  }

  async function listToolPaths(): Promise<Set<string>> {
    const records = await chat.listRecords();
    return new Set(records.flatMap(({ source, changes }) => (source === "tool" ? [...changes.keys()] : [])));
  }

  const findLastOperation = (operations: MergeOperation[]): MergeOperation | undefined =>
    operations.findLast((operation) => operation.chatId === chatId && !operation.isPending && operation.changes.size);

  /** Returns the chat's paths that still have what an update wrote for a conflict. */
  async function listUnresolvedPaths(operations: MergeOperation[], base: Tree, tree: Tree): Promise<string[]> {
    const isChanged = (path: string): boolean =>
      getLeaf(tree, path) !== null && !isEquivalent(getLeaf(base, path), getLeaf(tree, path));
    const paths = operations.flatMap(({ copyPaths }) => copyPaths).filter(isChanged);
    for (const path of new Set(operations.flatMap(({ markedPaths }) => markedPaths).filter(isChanged))) {
      // Without its NUL bytes, a marker in UTF-16 or UTF-32 is ASCII.
      const text = (await readContent(content, getLeaf(tree, path))).toString("latin1").replaceAll("\0", "");
      if (MARKER_PATTERN.test(text)) paths.push(path);
    }
    return paths;
  }

  async function planInto(
    kind: OperationKind,
    base: Tree,
    source: Tree,
    isByProduct: (path: string) => Promise<boolean>,
    writesConflicts = false,
  ): Promise<MergePlan> {
    const endpoint = getTarget(kind);
    const { mergeContents } = await chat.getRunner();
    const isSubAgent = kind === "merge" && writesConflicts;
    const endMarker = isSubAgent ? CONFLICT_MARKERS.subAgentEnd : undefined;
    return planMerge({
      base,
      source,
      target: await endpoint.getTreeWith(diffTrees(base, source).keys()),
      store: content,
      mergeContents: (params) => mergeContents({ ...params, endMarker }),
      sourceName: isSubAgent ? "sub-agent" : undefined,
      isByProduct,
      openPaths: await (await endpoint.getRunner()).listOpenFiles(),
      writesConflicts,
    });
  }

  /** A merge needs the source's content to write a file, and the target's to be undone. */
  async function storeLargeFiles(changes: ChangeSet, isByProduct: (path: string) => Promise<boolean>): Promise<void> {
    const paths: string[] = [];
    for (const path of changes.keys()) if (!(await isByProduct(path))) paths.push(path);
    await Promise.all([chat.storeLargeFiles(paths), workspace.storeLargeFiles(paths)]);
  }

  async function prepareMerge(kind: OperationKind, writesConflicts = kind === "update"): Promise<PreparedMerge> {
    const operations = await loadOperations();
    const base = await store.loadBase();
    const toolPaths = await listToolPaths();
    const isByProduct = createByProductFilter(chat.getTree(), content, toolPaths);
    await storeLargeFiles(diffTrees(base, (kind === "merge" ? chat : workspace).getTree()), isByProduct);
    const chatTree = omitExcludedContent(chat.getTree(), toolPaths);
    const workspaceTree = omitExcludedContent(workspace.getTree());
    const plan = await planInto(kind, base, kind === "merge" ? chatTree : workspaceTree, isByProduct, writesConflicts);
    for (const path of await listUnresolvedPaths(operations, base, chatTree))
      plan.conflicts.getOrInsert(path, "unresolved");

    // By-products are omitted, so that a server that writes a log does not outdate every preview.
    const states: unknown[] = [];
    for (const tree of [chatTree, workspaceTree])
      for (const [path, { after }] of diffTrees(base, tree))
        if (!(await isByProduct(path)))
          states.push([tree === chatTree, path, after?.mode, after && getStableContentKey(after)]);
    const fingerprint = hash("sha256", JSON.stringify(states.map(String).sort()), "base64url");
    return { plan, report: await buildReport(chat.getRunner, plan, fingerprint) };
  }

  async function applyPlan(
    plan: MergePlan,
    fields: Pick<MergeOperation, "kind" | "baseChanges" | "undoneId">,
  ): Promise<void> {
    const { changes, conflicts, copyPaths, newChunks } = plan;
    if (!changes.size && !fields.baseChanges.size && !fields.undoneId) return;
    const markedPaths = [...conflicts].flatMap(([path, kind]) => (kind === "text" ? path : []));
    const operation = { ...fields, id: randomUUID(), chatId, changes, markedPaths, copyPaths, isPending: true };
    const source = { readChunk: async (chunkHash: string) => newChunks.get(chunkHash) ?? content.readChunk(chunkHash) };
    // The chat's database must have the base's content, even where the chat's file will differ from it.
    const baseVersions = [...fields.baseChanges.values()].map(({ after }) => after).filter(content.hasContent);
    await chat.importChunks(baseVersions.flatMap(getChunkHashes), content);
    await store.saveOperation(operation);
    // After a failure the operation stays pending, because a runner that stops cannot report how far it got.
    if (changes.size) await getTarget(fields.kind).applyChanges(`merge:${chatId}`, changes, source);
    await store.completeOperation(operation);
  }

  return {
    async preview() {
      const { report } = await prepareMerge("merge");
      return { ...report, undoable: findLastOperation(await store.listOperations())?.kind ?? null };
    },

    async getStatus() {
      const operations = await loadOperations().catch(() => store.listOperations());
      const workspaceTree = workspace.getTree();
      const toolPaths = [...(await listToolPaths())].filter((path) => !INSTALLED_PATH.test(path));
      const chatTree = omitExcludedContent(chat.getTree(), new Set(toolPaths));
      const paths = [...diffTrees(await store.loadBase(), chatTree)]
        .filter(
          ([path, change]) =>
            !isDirectoryChange(change) && !isEquivalent(workspaceTree.get(path) ?? null, change.after),
        )
        .map(([path]) => decodePath(path))
        .sort();
      const maskedPaths = await maskPaths(chat.getRunner, paths.slice(0, MAX_UNMERGED_PATHS)).catch(() => []);
      return {
        unmerged: { paths: maskedPaths, count: paths.length },
        undoable: findLastOperation(operations)?.kind ?? null,
      };
    },

    async merge(fingerprint) {
      const { plan, report } = await prepareMerge("merge");
      if (plan.conflicts.size) return report;
      if (fingerprint !== undefined && fingerprint !== report.fingerprint) throw new AppError("merge_outdated");
      await applyPlan(plan, { kind: "merge", baseChanges: plan.sourceChanges });
      return report;
    },

    async mergeSubAgent() {
      const { plan, report } = await prepareMerge("merge", true);
      await applyPlan(plan, { kind: "merge", baseChanges: plan.sourceChanges });
      return report;
    },

    async update() {
      const { plan, report } = await prepareMerge("update");
      // If the base advanced at a skipped path, the next merge would revert the workspace's change to it.
      const renameOrigins = [...plan.renames].flatMap(([from, to]) => (plan.skipped.has(to) ? from : []));
      const baseChanges = new Map(plan.sourceChanges);
      for (const path of [...plan.skipped.keys(), ...renameOrigins]) baseChanges.delete(path);
      await applyPlan(plan, { kind: "update", baseChanges });
      return report;
    },

    async undo() {
      const operations = await loadOperations();
      const operation = findLastOperation(operations);
      if (!operation) throw new AppError("no_merge_to_undo");
      const { id, kind, changes } = operation;
      await getTarget(kind).storeLargeFiles([...changes.keys()]);
      // Without its excluded directories, so that files that the operation wrote in one are reverted too.
      const tree = new Map([...getTarget(kind).getTree()].filter(([, entry]) => !isExcluded(entry)));
      const plan = await planInto(
        kind,
        patchTree(tree, changes, "after"),
        patchTree(tree, changes, "before"),
        async () => false,
      );
      const report = { ...(await buildReport(chat.getRunner, plan, "")), undone: kind };
      if (plan.conflicts.size) return report;
      // Later operations changed no file, but they too moved the base.
      const baseChanges: ChangeSet = new Map();
      for (const later of operations.slice(operations.indexOf(operation)))
        for (const [path, { before, after }] of later.baseChanges)
          baseChanges.getOrInsert(path, { before: after, after: before });
      await applyPlan(plan, { kind, baseChanges, undoneId: id });
      return report;
    },
  };
}
