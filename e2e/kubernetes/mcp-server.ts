// A workspace's MCP server, named `book`.
import { readFileSync } from "node:fs";
import type { McpServerStatus } from "@glassbox/protocol";
import type { Session } from "../support/chat-session.ts";
import { REPOSITORY_ROOT } from "../support/test-env.ts";

/** Returns the workspace's files for the server, whose script begins with `prelude`. */
export const buildServerFiles = (prelude = ""): Record<string, string> => ({
  ".mcp.json": JSON.stringify({ book: { command: "node", args: [`\${workspaceFolder}/server.mts`] } }),
  "server.mts": prelude + readFileSync(`${REPOSITORY_ROOT}apps/server/src/mcp/handbook-server.fixture.ts`),
});

export const getServerStatus = async ({ sendCommand, workspaceId }: Session): Promise<McpServerStatus | undefined> =>
  (await sendCommand({ type: "mcp.list", workspaceId, wait: true })).result.servers[0];

export async function decideServer(session: Session, approved: boolean): Promise<void> {
  const { sendCommand, workspaceId } = session;
  const fingerprint = (await getServerStatus(session))?.approval?.fingerprint ?? "";
  await sendCommand({ type: "mcp.decide", workspaceId, name: "book", fingerprint, approved });
}
