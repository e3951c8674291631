// A sub-agent that edits works in a temporary copy of its parent's checkout, which is merged back as one step.
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import type { CheckoutAccess, SubAgentCheckout } from "@glassbox/agent";
import { createMerger, withLinkMapping, withStepRecord } from "@glassbox/checkpoints";
import { AppError, type ChangedPaths, type ErrorInfo, isAppError, toErrorInfo } from "@glassbox/protocol";
import pLimit, { type LimitFunction } from "p-limit";
import type { Checkout } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { IsolatedCheckouts } from "../checkouts/isolated-checkouts.ts";
import {
  getCheckoutDirectory,
  getRootPath,
  listCheckoutIds,
  readManifest,
  type TurnRef,
} from "../checkouts/manifests.ts";
import type { LogError } from "../logger.ts";
import { createLinkMapping } from "./link-mapping.ts";

/** A merge is planned again if a file changes between its plan and its transaction. */
const MAX_MERGE_ATTEMPTS = 3;

export interface SubAgentCheckouts {
  create(
    parent: Checkout,
    turn: TurnRef,
    createAccess: (checkout: Checkout) => CheckoutAccess,
  ): Promise<SubAgentCheckout>;
  /**
   * Merges the checkouts that a crash of `turn` left into the checkout `parentId`, as steps at `seq`. No model is there
   * to resolve a conflict, so such a checkout's files are saved instead, and the result says where.
   */
  recover(parentId: string, turn: TurnRef, seq: number): Promise<ErrorInfo | undefined>;
}

interface SubAgentCheckoutsDependencies {
  home: string;
  checkouts: Pick<CheckoutService, "open">;
  isolatedCheckouts: Pick<IsolatedCheckouts, "createTemporary" | "remove">;
  logError: LogError;
}

interface MergeRequest {
  parent: Checkout;
  checkout: Checkout;
  turn: TurnRef;
  getSeq(): number;
  writesConflicts: boolean;
}

type MergeResult = Awaited<ReturnType<SubAgentCheckout["merge"]>>;

export function createSubAgentCheckouts(dependencies: SubAgentCheckoutsDependencies): SubAgentCheckouts {
  const { home, checkouts, isolatedCheckouts, logError } = dependencies;
  const mutexesByParent = new WeakMap<Checkout, LimitFunction>();
  const recoveryMutex = pLimit(1);

  async function mergeOnce({ parent, checkout, turn, getSeq, writesConflicts }: MergeRequest): Promise<MergeResult> {
    let changed: ChangedPaths | undefined;
    const target = withStepRecord(await parent.checkpoints.getMergeEndpoint(), async (paths, task) => {
      const execute = (): Promise<{ paths: string[] }> => task().then(() => ({ paths }));
      ({ changed } = await parent.checkpoints.runWithCheckpoint({ ...turn, seq: getSeq() }, "tool", execute, {
        paths,
      }));
    });
    const merger = createMerger({
      chatId: checkout.id,
      chat: withLinkMapping(await checkout.checkpoints.getMergeEndpoint(), createLinkMapping(home, checkout.id)),
      workspace: parent.origin ? withLinkMapping(target, createLinkMapping(home, parent.id)) : target,
    });
    const report = await (writesConflicts ? merger.mergeSubAgent() : merger.merge());
    return { report, changed };
  }

  function mergeWithRetries(request: MergeRequest): Promise<MergeResult> {
    return mutexesByParent.getOrInsertComputed(request.parent, () => pLimit(1))(async () => {
      for (let attempt = 1; ; attempt++)
        try {
          return await mergeOnce(request);
        } catch (error) {
          if (attempt === MAX_MERGE_ATTEMPTS || !isAppError(error, "merge_outdated")) throw error;
        }
    });
  }

  async function saveFiles(id: string, root: string): Promise<string> {
    const directory = join(home, "unmerged");
    const path = join(directory, id);
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await rename(root, path);
    return path;
  }

  /** Returns whether every change of the checkout `id` is now in its parent. */
  async function mergeAbandoned(id: string, parentId: string, turn: TurnRef, seq: number): Promise<boolean> {
    const [parent, checkout] = [await checkouts.open(parentId), await checkouts.open(id)];
    const { report } = await mergeWithRetries({ parent, checkout, turn, getSeq: () => seq, writesConflicts: false });
    return !report.conflictCount && !report.skipped.some(({ reason }) => reason === "large" || reason === "open");
  }

  const recoverCheckouts: SubAgentCheckouts["recover"] = async (parentId, turn, seq) => {
    const paths: string[] = [];
    for (const id of listCheckoutIds(home)) {
      const directory = getCheckoutDirectory(home, id);
      const manifest = readManifest(directory);
      if (manifest?.parentTurn?.turnId !== turn.turnId || manifest.parentTurn.chatId !== turn.chatId) continue;
      try {
        const isMerged = await mergeAbandoned(id, parentId, turn, seq).catch((error: unknown) =>
          logError(error, "merge a sub-agent's changes after a crash"),
        );
        if (!isMerged) paths.push(await saveFiles(id, getRootPath(directory, manifest)));
        await isolatedCheckouts.remove(id);
      } catch (error) {
        logError(error, "save a sub-agent's files after a crash");
      }
    }
    return paths.length ? toErrorInfo(new AppError("agent_files_saved", { paths })) : undefined;
  };

  return {
    recover: (...args) => recoveryMutex(recoverCheckouts, ...args),

    async create(parent, turn, createAccess) {
      const checkout = await isolatedCheckouts.createTemporary(parent, turn);
      return {
        access: createAccess(checkout),
        merge: (getSeq) => mergeWithRetries({ parent, checkout, turn, getSeq, writesConflicts: true }),
        saveFiles: () => saveFiles(checkout.id, checkout.root),
        [Symbol.asyncDispose]: () => checkout[Symbol.asyncDispose](),
      };
    },
  };
}
