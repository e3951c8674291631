// Gives a turn, or one of its sub-agents, the operations of a checkout.
import type { CheckoutAccess } from "@glassbox/agent";
import { isUserCommand, type StoredEvent } from "@glassbox/protocol";
import type { SecretRepository } from "@glassbox/store";
import type { Checkout } from "../checkouts/checkout.ts";
import { createResolvingClient } from "../secrets/resolving-client.ts";
import type { ScheduledTurn } from "./turn-scheduler.ts";

function hasUserCommand(events: readonly StoredEvent[], command: string): boolean {
  const input = JSON.stringify({ command });
  return events.some((event) => event.type === "call.added" && isUserCommand(event) && event.call.arguments === input);
}

export function createCheckoutAccess(
  { root, sandbox, searchIndex, checkpoints }: Checkout,
  { id: turnId, log }: ScheduledTurn,
  secrets: Pick<SecretRepository, "listByChat">,
): CheckoutAccess {
  return {
    root,
    workspace: createResolvingClient(sandbox.client, {
      list: () => secrets.listByChat(log.id),
      isUserScript: (script) => hasUserCommand(log.events, script),
    }),
    searchCode: searchIndex.search,
    // The read-only container of a pod can lack installed packages.
    isFirstCheckpointPending: () => !sandbox.client.isRemote && checkpoints.isFirstScanPending(),
    runWithCheckpoint: (seq, kind, task, writes) =>
      checkpoints.runWithCheckpoint({ chatId: log.id, turnId, seq }, kind, task, writes, (synced) =>
        log.addPendingSync(synced),
      ),
  };
}
