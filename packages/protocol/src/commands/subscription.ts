import { z } from "zod";
import { InstallableServerName } from "../language-servers.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS, Id } from "./fields.ts";

/** The read-only commands that a client can subscribe to. Their results do not depend on the caller. */
export const SubscriptionQuery = z.discriminatedUnion("type", [
  z.object({ type: z.literal("processes.list"), ...CHECKOUT_FIELDS }),
  z.object({ type: z.literal("previews.list"), ...CHECKOUT_FIELDS }),
  z.object({ type: z.literal("files.revision"), ...CHECKOUT_FIELDS }),
  z.object({ type: z.literal("terminals.list"), chatId: Id }),
  z.object({ type: z.literal("mcp.list"), workspaceId: Id.optional() }),
  z.object({ type: z.literal("languageServers.progress"), ...CHECKOUT_FIELDS, name: InstallableServerName }),
  z.object({ type: z.literal("embeddings.status") }),
]);
export type SubscriptionQuery = z.infer<typeof SubscriptionQuery>;

export const SUBSCRIPTION_COMMANDS = {
  /**
   * Sends a `subscription` message with the response to `query`, and another whenever that changes. The client
   * chooses `subscriptionId`; reusing one replaces that subscription. A subscription ends with its connection, or with
   * one failed response when the user may no longer run `query`.
   */
  "subscription.start": defineCommand({ subscriptionId: Id, query: SubscriptionQuery }).returns<null>(),
  "subscription.stop": defineCommand({ subscriptionId: Id }).returns<null>(),
};
