import { AppError } from "@glassbox/protocol";
import type { SecretRepository } from "@glassbox/store";
import type { AppEvents } from "../app-events.ts";
import { canRunUnsandboxed } from "../auth/authorization.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { createResolvingClient } from "../secrets/resolving-client.ts";
import type { CommandDefinitions } from "./definition.ts";
import { USER_EDIT_STEP } from "./files.ts";

const START_TIMEOUT_MS = 60_000;

export function createProcessesCommands(
  checkouts: Pick<CheckoutService, "find" | "resolveId" | "openByRef">,
  secrets: Pick<SecretRepository, "listByChat">,
  events: AppEvents,
): CommandDefinitions<"processes"> {
  return {
    "processes.list": {
      role: "viewer",
      handle: async (ref) => checkouts.find(await checkouts.resolveId(ref))?.sandbox.listProcesses() ?? [],
    },
    "processes.start": {
      role: "editor",
      idempotency: "memory",
      rateLimit: "message",
      getAuditFields: ({ workspaceId, chatId }) => ({ workspaceId, chatId }),
      async handle({ command, cwd, ...ref }, { user }) {
        const { sandbox, checkpoints } = await checkouts.openByRef(ref);
        const allowUnsandboxed = !(await sandbox.client.isSandboxed());
        if (allowUnsandboxed && !canRunUnsandboxed(user)) throw new AppError("process_requires_owner");
        const client = createResolvingClient(sandbox.client, {
          list: async () => (ref.chatId ? secrets.listByChat(ref.chatId) : []),
          isUserScript: () => false,
        });
        const spec = { argv: ["bash", "-c", command], title: command, cwd, timeoutMs: START_TIMEOUT_MS };
        // The record keeps what the process writes from being attributed to a step of the agent.
        const { result } = await checkpoints.runWithCheckpoint(USER_EDIT_STEP, "command", async () => {
          const { id, startedAt, running, exitCode, head, omitted, tail } = await client.executeCommand(
            { ...spec, background: true, policy: "workspace", allowUnsandboxed },
            // The process's card in the page offers a grant for each denied host.
            { requestHostAccess: async () => false, skipOutputFile: true },
          );
          const output = [head, tail].join(omitted ? "\n…\n" : "");
          return { startedAt, processId: running ? id : undefined, state: { running, exitCode, output } };
        });
        events.emit("queries");
        return result.state;
      },
    },
    "processes.stop": {
      role: "editor",
      async handle({ processId, ...ref }) {
        const { sandbox } = await checkouts.openByRef(ref);
        await sandbox.client.stopProcess({ id: processId });
        events.emit("queries");
      },
    },
  };
}
