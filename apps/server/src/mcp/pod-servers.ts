// With a cluster, each isolated chat runs the commands of its workspace's `.mcp.json` in its own pod.
import { isDeepStrictEqual } from "node:util";
import type { ExternalTool } from "@glassbox/agent";
import type { McpServerStatus } from "@glassbox/protocol";
import { raceSignal } from "race-signal";
import type { Checkout } from "../checkouts/checkout.ts";
import type { McpConnection } from "./connection.ts";
import type { ActiveServer, ServerEntry } from "./server-entries.ts";

/** A turn waits this long for a server in a pod, which starts only with that turn, and after an install. */
export const POD_STARTUP_WAIT_MS = 60_000;

export const listPodEntries = (workspaceEntries: ServerEntry[], podChatId: string): ServerEntry[] =>
  workspaceEntries.flatMap((entry) =>
    entry.launch && "command" in entry.launch.config ? { ...entry, podChatId } : [],
  );

/** False if the entry has changed or lost its approval, or if the server has ended, as it does with its pod. */
export const isPodServerCurrent = (
  { name, launch, connection }: ActiveServer,
  workspaceEntries: ServerEntry[],
): boolean =>
  workspaceEntries.some((entry) => entry.name === name && isDeepStrictEqual(entry.launch, launch)) &&
  !(connection?.wasReady() && connection.getStatus().state === "failed");

export type OpenPod = (chatId: string) => Promise<Pick<Checkout, "root" | "sandbox">>;

/** A server's process alone does not keep its pod from being idle, so its handshake and its calls run through this. */
export async function runWithActivePod<Result>(pod: ReturnType<OpenPod>, task: () => Promise<Result>): Promise<Result> {
  using _activity = (await pod).sandbox.beginActivity?.();
  return await task();
}

/** A pod can be replaced during a turn, so each call gets the chat's current connection from `getConnection`. */
export const createPodTool = (
  tool: ExternalTool,
  openPod: () => ReturnType<OpenPod>,
  getConnection: () => Promise<McpConnection | undefined>,
): ExternalTool => ({
  ...tool,
  call: (input, signal, askUser) =>
    runWithActivePod(openPod(), async () => {
      const connection = await raceSignal(getConnection(), signal);
      return (connection?.listTools().find(({ name }) => name === tool.name) ?? tool).call(input, signal, askUser);
    }),
});

/** Replaces the failure of a server that lacks a local sandbox with its status in the newest of `podServers`. */
export function applyPodStatus(status: McpServerStatus, podServers: ActiveServer[]): McpServerStatus {
  if (status.error?.code !== "mcp_sandbox_required") return status;
  const [connection] = podServers
    .flatMap((server) => (server.name === status.name && server.connection) || [])
    .sort((a, b) => b.startedAt - a.startedAt);
  return { ...status, state: "standby", error: undefined, ...connection?.getStatus() };
}
