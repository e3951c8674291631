import { Readable, Writable } from "node:stream";
import {
  client,
  type NewSessionRequest,
  ndJsonStream,
  PROTOCOL_VERSION,
  type StopReason,
} from "@agentclientprotocol/sdk";
import type { CliResult, TestEnv } from "./test-env.ts";

export interface Editor {
  sessionId: string;
  /** The text that the agent has sent. */
  readText(): string;
  sendPrompt(text: string): Promise<StopReason>;
  setMode(modeId: string): Promise<unknown>;
  /** Resolves once the agent has replayed the chat. */
  loadSession(chatId: string): Promise<unknown>;
  /** Closes the agent's standard input, and waits for it to exit. */
  disconnect(): Promise<CliResult>;
  kill(): Promise<CliResult>;
}

/** Runs `glassbox acp` with the SDK's client, whose user never answers a permission request. */
export async function startEditor(testEnv: TestEnv): Promise<Editor> {
  const { child, exited, stop } = testEnv.spawnCli(["acp", "--port", "0"]);
  // The test environment has set the stream to produce strings.
  const chunks = Readable.toWeb(child.stdout) as ReadableStream<string>;
  const output = chunks.pipeThrough(new TextEncoderStream());
  let text = "";
  const { agent } = client()
    .onNotification("session/update", ({ params: { update } }) => {
      if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") text += update.content.text;
    })
    .onRequest("session/request_permission", () => new Promise(() => {}))
    .connect(ndJsonStream(Writable.toWeb(child.stdin), output));
  await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION });
  const sessionParams: NewSessionRequest = { cwd: testEnv.workspace.root, mcpServers: [] };
  const { sessionId } = await agent.request("session/new", sessionParams);
  return {
    sessionId,
    readText: () => text,
    sendPrompt: async (prompt) =>
      (await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text: prompt }] })).stopReason,
    setMode: (modeId) => agent.request("session/set_mode", { sessionId, modeId }),
    loadSession: (chatId) => agent.request("session/load", { ...sessionParams, sessionId: chatId }),
    kill: () => stop("SIGKILL"),
    disconnect() {
      child.stdin.end();
      return exited;
    },
  };
}
