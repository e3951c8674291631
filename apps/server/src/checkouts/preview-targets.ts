import { AppError } from "@glassbox/protocol";
import type { ChatRepository } from "@glassbox/store";
import { canViewChat, isWorkspaceMember } from "../auth/authorization.ts";
import type { PreviewTargets } from "../transports/previews/previews.ts";
import type { CheckoutService } from "./checkout-service.ts";
import type { GrantService } from "./grants.ts";

interface PreviewTargetsDependencies {
  checkouts: Pick<CheckoutService, "find">;
  chats: Pick<ChatRepository, "get">;
  grants: Pick<GrantService, "getCached">;
}

/** None of the methods opens a checkout: one that this process has not used has no servers. */
export function createPreviewTargets({ checkouts, chats, grants }: PreviewTargetsDependencies): PreviewTargets {
  return {
    async canAccess(user, checkoutId) {
      if (!checkouts.find(checkoutId)?.origin) return isWorkspaceMember(user, checkoutId);
      const chat = await chats.get(checkoutId);
      return chat !== undefined && canViewChat(user, chat);
    },

    listServers: async (checkoutId) => checkouts.find(checkoutId)?.sandbox.servers.listServers() ?? [],

    async isListening(checkoutId, port) {
      const processes = (await checkouts.find(checkoutId)?.sandbox.servers.listProcesses()) ?? [];
      return processes.some(({ ports }) => ports.includes(port));
    },

    async connect(checkoutId, port) {
      const checkout = checkouts.find(checkoutId);
      if (!checkout) throw new AppError("preview_server_not_running");
      return checkout.sandbox.servers.connect(port);
    },

    listAllowedHosts(checkoutId) {
      const checkout = checkouts.find(checkoutId);
      const workspaceGrants = checkout ? grants.getCached(checkout.workspaceId) : [];
      return workspaceGrants.flatMap(({ kind, value }) => (kind === "host" ? value : []));
    },
  };
}
