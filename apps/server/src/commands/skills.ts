import type { CheckoutRef } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { listOuterHookEntries } from "../checkouts/outer-hooks.ts";
import type { McpMessageContent } from "../mcp/message-content.ts";
import { selectAgentModel } from "../settings/agent-models.ts";
import type { ModelRegistry } from "../settings/models.ts";
import type { CommandDefinitions } from "./definition.ts";

export function createSkillsCommands(
  checkouts: Pick<CheckoutService, "resolveId" | "openByRef">,
  mcp: Pick<McpMessageContent, "listPrompts">,
  models: Pick<ModelRegistry, "getSettings" | "selectModel">,
): CommandDefinitions<"skills"> {
  const openWorkspace = async (ref: CheckoutRef): Promise<SandboxClient> =>
    (await checkouts.openByRef(ref)).sandbox.client;
  return {
    "skills.list": {
      // Skills are files of the workspace, which a viewer may not read.
      role: "editor",
      async handle(ref) {
        const { listSkills } = await import("@glassbox/agent");
        const skills = await listSkills(await openWorkspace(ref));
        const summaries = skills
          .filter(({ isModelOnly }) => !isModelOnly)
          .map(({ name, description, isBuiltIn }) => ({ name, description, isBuiltIn }));
        return [...summaries, ...(await mcp.listPrompts(ref.workspaceId, await checkouts.resolveId(ref)))];
      },
    },
    "skills.sources": {
      role: "editor",
      async handle(ref) {
        const { listContextSources } = await import("@glassbox/agent");
        const { root, sandbox } = await checkouts.openByRef(ref);
        const settings = await models.getSettings();
        // The list is also shown before a model is configured.
        const chatModel = await models.selectModel().catch(() => undefined);
        const hasModel = (name: string): boolean => Boolean(chatModel && selectAgentModel(name, settings, chatModel));
        return [...(await listContextSources(sandbox.client, hasModel)), ...listOuterHookEntries(root)];
      },
    },
  };
}
