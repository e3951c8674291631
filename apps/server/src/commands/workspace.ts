import { filterWorkspaces } from "../auth/authorization.ts";
import { listDirectories } from "../checkouts/directories.ts";
import type { WorkspaceService } from "../checkouts/workspace-service.ts";
import type { McpRegistry } from "../mcp/registry.ts";
import { type CommandDefinitions, getAllFields } from "./definition.ts";

export function createWorkspaceCommands(
  workspaces: Pick<WorkspaceService, "list" | "add" | "remove">,
  mcp: Pick<McpRegistry, "stopWorkspaceServers">,
): CommandDefinitions<"workspace"> {
  return {
    "workspace.list": {
      role: "viewer",
      handle: async (_, { user }) => filterWorkspaces(user, await workspaces.list()),
    },
    "workspace.add": {
      role: "owner",
      getAuditFields: getAllFields,
      handle: ({ path, create }) => workspaces.add(path, create),
    },
    "workspace.remove": {
      role: "owner",
      getAuditFields: getAllFields,
      async handle({ workspaceId }) {
        await workspaces.remove(workspaceId);
        await mcp.stopWorkspaceServers(workspaceId);
      },
    },
    "workspace.browse": { role: "owner", handle: ({ path }) => listDirectories(path) },
  };
}
