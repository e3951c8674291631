// Drives pi in its RPC mode, in which each chat is one process, and the minimal loop in the same way.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { mockToolCall } from "@glassbox/testing";
import type { TestEnv } from "../../support/test-env.ts";
import { type Agent, type AgentChat, CONTEXT_WINDOW_TOKENS } from "./agent.ts";
import { killPeer, type PeerProcess, resolvePeerPath, spawnPeer } from "./peer-process.ts";

const FLAGS = "--mode rpc --provider mock --model m --tools read,write,edit,bash,grep".split(" ");
const ENV = { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" };

/** Resolves when `child` has answered its first request. */
async function connectChat(child: PeerProcess): Promise<AgentChat> {
  const lines = createInterface({ input: child.stdout });
  const sendRequest = (request: object): boolean => child.stdin.write(`${JSON.stringify(request)}\n`);
  sendRequest({ type: "get_state" });
  await once(lines, "line");
  return {
    sendMessage: (message, onText) =>
      new Promise((resolve) => {
        lines.removeAllListeners("line").on("line", (line) => {
          const { type, assistantMessageEvent } = JSON.parse(line);
          if (assistantMessageEvent?.type === "text_delta") onText?.(assistantMessageEvent.delta);
          if (type === "agent_settled") resolve();
        });
        sendRequest({ type: "prompt", message });
      }),
    getPagePath: () => "",
  };
}

/** `prepareArguments` returns the arguments with which Node serves one chat. */
function defineRpcAgent(prepareArguments: (testEnv: TestEnv) => string[]): Agent {
  return {
    mockRead: (path) => mockToolCall("read", { path }),
    mockWrite: (path, content) => mockToolCall("write", { path, content }),
    mockEdit: (path, oldText, newText) => mockToolCall("edit", { path, edits: [{ oldText, newText }] }),
    mockSearch: (pattern) => mockToolCall("grep", { pattern }),
    mockCommand: (command) => mockToolCall("bash", { command }),

    async start(testEnv) {
      const args = prepareArguments(testEnv);
      const children: PeerProcess[] = [];

      function spawnChat(): Promise<AgentChat> {
        const child = spawnPeer(testEnv, process.execPath, args, ENV);
        children.push(child);
        return connectChat(child);
      }

      // Startup time is that of the first process, which then serves the first chat.
      const unusedChats = [await spawnChat()];
      return {
        readyAt: performance.now(),
        createChat: async () => unusedChats.pop() ?? spawnChat(),
        getPids: () => children.map(({ pid = 0 }) => pid),
        stop: () => Promise.all(children.map(killPeer)),
      };
    },
  };
}

export const pi = defineRpcAgent(({ model, tempDir }) => {
  const models = [{ id: "m", contextWindow: CONTEXT_WINDOW_TOKENS, maxTokens: 32_000 }];
  const mock = { baseUrl: model.baseUrl, api: "openai-completions", apiKey: "x", models };
  tempDir.writeFiles({ "home/.pi/agent/models.json": JSON.stringify({ providers: { mock } }) });
  return [resolvePeerPath("@earendil-works/pi-coding-agent/dist/bundle/cli.js"), ...FLAGS];
});

/** The types are stripped here, because loading Node's type stripper would add to the loop's launch time. */
const MINIMAL_LOOP_FILES = Object.fromEntries(
  ["minimal-loop", "minimal-tools", "durable-tools"].map((name) => {
    const source = stripTypeScriptTypes(readFileSync(join(import.meta.dirname, `${name}.ts`), "utf8"));
    return [`${name}.mjs`, source.replaceAll('.ts"', '.mjs"')];
  }),
);

const defineMinimalLoop = (...args: string[]): Agent =>
  defineRpcAgent(({ model, tempDir }) => {
    tempDir.writeFiles(MINIMAL_LOOP_FILES);
    return [tempDir.resolvePath("minimal-loop.mjs"), model.baseUrl, ...args];
  });

export const minimalLoop = defineMinimalLoop();
export const durableLoop = defineMinimalLoop("durable");
