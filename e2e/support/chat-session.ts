// A server with a connected owner, for tests that run several turns. Each costs much less than a `glassbox run`.
import type { TurnOptions } from "@glassbox/protocol";
import type { ScriptEntry } from "@glassbox/testing";
import { connectClient, type TestClient } from "./client.ts";
import type { GlassboxServer, TestEnv } from "./test-env.ts";

export interface Session extends TestClient {
  server: GlassboxServer;
  workspaceId: string;
  /** Runs one turn, in a new isolated chat unless `chat` has an id. Returns the results of this turn's steps. */
  runTurn(
    chat: string | (TurnOptions & { chatId?: string }),
    ...script: ScriptEntry[]
  ): Promise<{ chatId: string; results: string[] }>;
  /** Runs one turn in a new chat that is not isolated, and returns the results of its steps. */
  runToolCalls(...script: ScriptEntry[]): Promise<string[]>;
}

export async function startSession(testEnv: TestEnv, args?: string[]): Promise<Session> {
  const server = await testEnv.startServer(args);
  const client = await connectClient(server.origin);
  const { sendCommand, overview } = client;
  const workspaceId = overview.startWorkspaceId;
  const runTurn: Session["runTurn"] = async (chat, ...script) => {
    testEnv.model.enqueueResponses(...script);
    const { chatId, ...options } = typeof chat === "string" ? { chatId: chat } : chat;
    const { result, message } = await (chatId
      ? sendCommand({ type: "chat.send", chatId, text: "Go.", options })
      : sendCommand({ type: "chat.start", workspaceId, text: "Go.", options: { isolated: true, ...options } }));
    if (message) throw new Error(`The turn was rejected: ${message}`);
    await sendCommand({ type: "chat.wait", ...result });
    return { chatId: result.chatId, results: testEnv.model.getToolResults().slice(-script.length) };
  };
  const runToolCalls: Session["runToolCalls"] = async (...script) =>
    (await runTurn({ isolated: false }, ...script)).results;
  return { ...client, server, workspaceId, runTurn, runToolCalls };
}
