import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { AskUser, ExternalTool } from "@glassbox/agent";
import type { McpServerStatus } from "@glassbox/protocol";
import { openStore } from "@glassbox/store";
import { createTempDirectory, type TestDirectory } from "@glassbox/testing";
import { expect, onTestFinished, vi } from "vitest";
import { handleMessage, type JsonRpcMessage } from "./handbook-server.fixture.ts";
import { createMcpRegistry, type McpRegistry } from "./registry.ts";
import type { ExternalToolResult } from "./tool-result.ts";

export const HANDBOOK_PATH = `${import.meta.dirname}/handbook-server.fixture.ts`;
export const POLLING = { timeout: 40_000, interval: 20 };

export interface TestRegistry {
  home: TestDirectory;
  registry: McpRegistry;
  getStatus(): Promise<McpServerStatus | undefined>;
  waitForState(state: McpServerStatus["state"]): Promise<void>;
  /** Waits for the first server to be ready, and calls its tool whose name ends in `name`, as a turn of its own. */
  callTool(name: string, input?: Record<string, unknown>, askUser?: AskUser): Promise<ExternalToolResult>;
}

export const createHandbookConfig = (env: Record<string, string> = {}): object => ({
  command: process.execPath,
  args: [HANDBOOK_PATH],
  env,
});
export const listNames = (tools: ExternalTool[]): string[] => tools.map(({ name }) => name);

export async function createTestRegistry(config: object): Promise<TestRegistry> {
  const home = createTempDirectory();
  home.writeFiles({ "config.json": JSON.stringify(config) });
  const logError = vi.fn();
  const store = await openStore(home.resolvePath("glassbox.db"));
  const registry = createMcpRegistry({ home: home.root, store, openSandbox: vi.fn(), logError });
  onTestFinished(async () => {
    await registry[Symbol.asyncDispose]();
    await store[Symbol.asyncDispose]();
    home.remove();
    expect(logError).not.toHaveBeenCalled();
  });
  const getStatus: TestRegistry["getStatus"] = async () => (await registry.listServers()).servers[0];
  const waitForState: TestRegistry["waitForState"] = (state) =>
    vi.waitFor(async () => expect(await getStatus()).toMatchObject({ state }), POLLING);
  return {
    home,
    registry,
    getStatus,
    waitForState,
    async callTool(name, input = {}, askUser = undefined) {
      await waitForState("ready");
      const tool = (await registry.getTools()).find((candidate) => candidate.name.endsWith(name));
      if (!tool) throw new Error(`No tool's name ends in ${name}.`);
      return tool.call(input, new AbortController().signal, askUser);
    },
  };
}

/** Starts a server on loopback. `message` is the body of a POST request. */
export async function startHttpServer(
  handleRequest: (request: IncomingMessage, response: ServerResponse, message?: JsonRpcMessage) => unknown,
): Promise<{ server: Server; url: string }> {
  const server = createServer(async (request, response) =>
    handleRequest(request, response, request.method === "POST" ? ((await json(request)) as JsonRpcMessage) : undefined),
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

export function sendHandbookResponse(response: ServerResponse, message: JsonRpcMessage | undefined): void {
  const body = message && handleMessage(message);
  response.writeHead(body ? 200 : message ? 202 : 405, { "content-type": "application/json" }).end(body);
}
