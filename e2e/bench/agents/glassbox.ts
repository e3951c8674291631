// Drives Glassbox over its socket, as its page does.
import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChatEvent, MessageReceipt } from "@glassbox/protocol";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { connectClient, type TestClient } from "../../support/client.ts";
import { OWNER_TOKEN } from "../../support/test-env.ts";
import { type Agent, type AgentChat, CONTEXT_WINDOW_TOKENS } from "./agent.ts";

const RATE_LIMIT_DELAY_MS = 5000;

function createAgentChat({ socket, overview, sendCommand }: TestClient): AgentChat {
  let chatId: string | undefined;

  /** Waits and retries when rate limited, because a scenario sends messages faster than a user can. */
  async function submitMessage(text: string): Promise<MessageReceipt> {
    for (;;) {
      const response = await sendCommand(
        chatId
          ? { type: "chat.send", chatId, text }
          : { type: "chat.start", workspaceId: overview.startWorkspaceId, text },
      );
      if (response.ok) return response.result;
      if (response.category !== "rate_limited") throw new Error(response.message);
      await sleep(RATE_LIMIT_DELAY_MS);
    }
  }

  return {
    async sendMessage(text, onText) {
      const turnEnd = Promise.withResolvers<void>();
      socket.off("events").on("events", ({ events }: { events: ChatEvent[] }) => {
        for (const event of events) {
          if (event.type === "text.delta") onText?.(event.text);
          if (event.type !== "run.finished") continue;
          if (event.outcome === "done") turnEnd.resolve();
          else turnEnd.reject(new Error(event.reason));
        }
      });
      const receipt = await submitMessage(text);
      if (!chatId) {
        chatId = receipt.chatId;
        await sendCommand({ type: "chat.watch", chatId, after: 0 });
      }
      await turnEnd.promise;
    },
    getPagePath: () => `/chats/${chatId}`,
  };
}

export const glassbox: Agent = {
  mockRead: (path) => mockToolCall("read_file", { path }),
  mockWrite: (path, content) => mockToolCall("write_file", { path, content }),
  mockEdit: (path, oldText, newText) => mockToolCall("edit_file", { path, old_text: oldText, new_text: newText }),
  mockSearch: (pattern) => mockToolCall("search_text", { pattern }),
  mockCommand,

  async start(testEnv) {
    testEnv.model.routes["/v1/models"] = () => ({ data: [{ id: "small", context_length: CONTEXT_WINDOW_TOKENS }] });
    // A rustup on PATH would create this in the empty HOME, and a new toolchain directory restarts the sandbox.
    testEnv.tempDir.writeFiles({ "home/.rustup/settings.toml": "" });
    const server = await testEnv.startServer();
    await fetch(`${server.origin}/api/workspaces`, { headers: { authorization: `Bearer ${OWNER_TOKEN}` } });
    const clients: TestClient[] = [];
    return {
      readyAt: performance.now(),
      async createChat() {
        const client = await connectClient(server.origin, { auth: { token: OWNER_TOKEN }, transports: ["websocket"] });
        clients.push(client);
        return createAgentChat(client);
      },
      async removeUsageLimits() {
        const noLimits = { steps: null, chatTokens: null, chatCost: null, dayTokens: null, dayCost: null };
        assert((await clients[0]?.sendCommand({ type: "settings.save", ceilings: noLimits }))?.ok);
      },
      getPids: () => [server.child.pid ?? 0],
      page: { url: server.link },
      async stop() {
        await server.stop();
        for (const { socket } of clients) socket.close();
      },
    };
  },
};
