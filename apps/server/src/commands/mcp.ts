import type { AppEvents } from "../app-events.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { McpMessageContent } from "../mcp/message-content.ts";
import type { McpRegistry } from "../mcp/registry.ts";
import type { McpSettings } from "../mcp/server-settings.ts";
import { type CommandDefinitions, getAllFields } from "./definition.ts";

interface McpCommandDependencies {
  registry: Pick<McpRegistry, "listServers" | "decideServer" | "attachServers">;
  settings: McpSettings;
  content: Pick<McpMessageContent, "listResources">;
  checkouts: Pick<CheckoutService, "resolveId">;
  events: AppEvents;
}

export function createMcpCommands({
  registry,
  settings,
  content,
  checkouts,
  events,
}: McpCommandDependencies): CommandDefinitions<"mcp"> {
  /** Returns a handler that also updates the subscribers of `mcp.list`. */
  function notifyAfter<Command, Result>(
    handle: (command: Command) => Promise<Result>,
  ): (command: Command) => Promise<Result> {
    return (command) => handle(command).finally(() => events.emit("queries"));
  }

  return {
    "mcp.list": {
      role: "owner",
      handle: (command) => (command.retry ? notifyAfter(registry.listServers) : registry.listServers)(command),
    },
    "mcp.save": { role: "owner", getAuditFields: ({ name }) => ({ name }), handle: notifyAfter(settings.saveServer) },
    "mcp.remove": { role: "owner", getAuditFields: getAllFields, handle: notifyAfter(settings.removeServer) },
    "mcp.decide": { role: "owner", getAuditFields: getAllFields, handle: notifyAfter(registry.decideServer) },
    "mcp.signIn": { role: "owner", getAuditFields: getAllFields, handle: settings.startSignIn },
    "mcp.finishSignIn": { role: "owner", handle: notifyAfter(settings.finishSignIn) },
    "mcp.signOut": { role: "owner", getAuditFields: getAllFields, handle: notifyAfter(settings.signOut) },
    "mcp.attach": {
      role: "owner",
      getAuditFields: ({ sessionChatId, servers }) => ({ sessionChatId, names: Object.keys(servers) }),
      handle: registry.attachServers,
    },
    "mcp.resources": {
      role: "editor",
      handle: async (ref) => content.listResources(ref.workspaceId, await checkouts.resolveId(ref)),
    },
  };
}
