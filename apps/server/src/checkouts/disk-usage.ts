// Measures and cleans up the disk space that isolated checkouts take.
import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { CheckoutUsage, User } from "@glassbox/protocol";
import type { ChatRepository } from "@glassbox/store";
import { isProcessAlive, tryOrDefault } from "@glassbox/system";
import pLimit from "p-limit";
import { canViewChat } from "../auth/authorization.ts";
import type { CheckoutService } from "./checkout-service.ts";
import type { IsolatedCheckouts } from "./isolated-checkouts.ts";
import {
  getCheckoutDirectory,
  getSandboxStateRoot,
  getSharedCacheDirectory,
  listCheckoutIds,
  readManifest,
} from "./manifests.ts";
import { removeTree } from "./tree-removal.ts";

const CONCURRENCY = 4;
/** Download caches, relative to a sandbox's state directory. */
const CACHE_PATHS = ["home/.cache", "home/.npm", "pnpm-store"];

export interface CheckoutDiskUsage {
  /** Lists the checkouts, the largest first. */
  list(user: User): Promise<CheckoutUsage[]>;
  /** Removes the checkouts that have no chat, and the download caches of those that are not in use. */
  clean(): Promise<{ freedBytes: number }>;
}

interface DiskUsageDependencies {
  home: string;
  chats: Pick<ChatRepository, "get">;
  checkouts: Pick<CheckoutService, "find">;
  isolatedCheckouts: Pick<IsolatedCheckouts, "remove">;
}

function measureBytes(paths: string[]): Promise<number> {
  const existingPaths = paths.filter((path) => existsSync(path));
  const { promise, resolve } = Promise.withResolvers<number>();
  if (!existingPaths.length) return Promise.resolve(0);
  // `du` fails if it cannot read a directory, such as the work directory of an overlay, but still prints the total.
  execFile("du", ["-skc", ...existingPaths], (_error, stdout) =>
    resolve(Number(stdout.match(/(\d+)\t[^\t]*$/)?.[1] ?? 0) * 1024),
  );
  return promise;
}

export function createCheckoutDiskUsage(dependencies: DiskUsageDependencies): CheckoutDiskUsage {
  const { home, chats, checkouts, isolatedCheckouts } = dependencies;

  const getStateDirectory = (id: string): string => join(getSandboxStateRoot(home), id);
  const measureCheckout = (id: string): Promise<number> =>
    measureBytes([getCheckoutDirectory(home, id), getStateDirectory(id)]);

  /** Omits the checkouts that are being created, and scratch ones, since neither has a chat. */
  async function listCheckouts() {
    const entries = await Array.fromAsync(listCheckoutIds(home), async (id) => {
      const manifest = readManifest(getCheckoutDirectory(home, id));
      const chat = await chats.get(id);
      const { ownerPid, parentTurn } = manifest ?? {};
      const awaitsRecovery = parentTurn && (await chats.get(parentTurn.chatId))?.running;
      const isPending = !chat && (checkouts.find(id) || awaitsRecovery || (ownerPid && isProcessAlive(ownerPid)));
      return isPending ? [] : [{ id, chat, workspaceId: manifest?.workspaceId ?? "" }];
    });
    return entries.flat();
  }

  return {
    async list(user) {
      const usages = await pLimit(CONCURRENCY).map(await listCheckouts(), async ({ id, chat, workspaceId }) => ({
        chatId: id,
        workspaceId,
        title: chat && canViewChat(user, chat) ? chat.title : null,
        bytes: await measureCheckout(id),
        orphaned: !chat,
      }));
      return usages.sort((a, b) => b.bytes - a.bytes);
    },

    async clean() {
      let freedBytes = 0;
      async function removeCaches(paths: string[]): Promise<void> {
        freedBytes += await measureBytes(paths);
        await Promise.all(paths.map(removeTree));
      }
      const entries = await listCheckouts();
      for (const { id, chat } of entries) {
        if (!chat) {
          freedBytes += await measureCheckout(id);
          await isolatedCheckouts.remove(id);
        } else if (!chat.running && !checkouts.find(id))
          await removeCaches(CACHE_PATHS.map((path) => join(getStateDirectory(id), path)));
      }
      const idleIds = new Set(entries.flatMap(({ id, chat }) => (chat?.running || checkouts.find(id) ? [] : id)));
      if (idleIds.isSupersetOf(new Set(listCheckoutIds(home)))) {
        const ids = tryOrDefault(() => readdirSync(getSandboxStateRoot(home)), []);
        await removeCaches(ids.map((id) => getSharedCacheDirectory(home, id)).filter((path) => existsSync(path)));
      }
      return { freedBytes };
    },
  };
}
