import type { CheckoutRef } from "@glassbox/protocol";
import { useCallback } from "react";
import { sendCommand } from "../connection/socket.ts";
import { useServerState } from "../connection/state.ts";
import { useSubscription } from "../connection/subscriptions.ts";
import { useQuery } from "../connection/use-action.ts";
import { listStartCommands, type StartCommand, selectAppCommands } from "../processes/start-commands.ts";

const SCRIPT_NAMES = ["dev", "start"];

async function findPackageScript(checkout: CheckoutRef): Promise<StartCommand[]> {
  try {
    const file = await sendCommand({ type: "files.open", ...checkout, path: "package.json" });
    const { scripts } = JSON.parse(file?.text ?? "");
    const name = SCRIPT_NAMES.find((candidate) => scripts?.[candidate]);
    return name ? [{ command: `npm run ${name}`, ports: [] }] : [];
  } catch {
    // The workspace has no valid package.json.
    return [];
  }
}

/**
 * Returns the commands of the app that are not running. If the open chat has started none, as when another chat or a
 * terminal ran the app, that is the project's own script.
 */
export function useStoppedCommands({ workspaceId, chatId }: CheckoutRef): StartCommand[] {
  const items = useServerState(({ view }) => view.items);
  const revision = useServerState(({ view }) => view.lastFileChangeSeq);
  const { result: processes } = useSubscription({ type: "processes.list", workspaceId, chatId });
  const chatCommands = selectAppCommands(listStartCommands(items));
  const needsScript = !chatCommands.length;
  const loadScripts = useCallback(
    async () => (needsScript ? findPackageScript({ workspaceId, chatId }) : []),
    [needsScript, workspaceId, chatId],
  );
  const { result: scripts = [] } = useQuery(loadScripts, revision);
  if (!processes) return [];
  return (needsScript ? scripts : chatCommands).filter(
    ({ command, ports, processId }) =>
      !processes.some(
        (process) =>
          process.running &&
          (process.id === processId ||
            (ports.length ? process.ports.some((port) => ports.includes(port)) : process.title === command)),
      ),
  );
}
