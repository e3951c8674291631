// Clients of a running server for benchmarks. Each one throws if its request fails.
import assert from "node:assert";
import type { SendCommand } from "@glassbox/protocol";
import type { Page } from "@playwright/test";
import { connectClient } from "../support/client.ts";
import { OWNER_TOKEN, type TestEnv } from "../support/test-env.ts";
import { createTurnRunner, type RunTurn } from "./timing.ts";

const PAGE_EXCERPT_LENGTH = 600;

export interface Clients {
  testEnv: TestEnv;
  origin: string;
  /** The owner's sign-in link. */
  link: string;
  workspaceId: string;
  runTurn: RunTurn;
  sendCommand: SendCommand;
  /** Sends a POST request if `body` is set, and returns the response's body. */
  requestRoute(route: string, body?: object): Promise<Buffer>;
  /** Returns the command's standard output. */
  runCli(...args: string[]): Promise<string>;
}

export async function startServerWithClients(testEnv: TestEnv): Promise<Clients> {
  const { origin, link } = await testEnv.startServer();
  const client = await connectClient(origin, { auth: { token: OWNER_TOKEN }, transports: ["websocket"] });
  return {
    testEnv,
    origin,
    link,
    workspaceId: client.overview.startWorkspaceId,
    runTurn: await createTurnRunner(testEnv, origin),

    async sendCommand(command) {
      const response = await client.sendCommand(command);
      assert(response.ok, `${command.type} failed: ${response.message}`);
      return response.result;
    },

    async requestRoute(route, body) {
      const headers = { authorization: `Bearer ${OWNER_TOKEN}`, "content-type": "application/json" };
      const method = body ? "POST" : "GET";
      const response = await fetch(origin + route, { method, headers, body: JSON.stringify(body) });
      const bytes = Buffer.from(await response.arrayBuffer());
      if (!response.ok) throw new Error(`${method} ${route} returned status ${response.status}: ${bytes}`);
      return bytes;
    },

    async runCli(...args) {
      const { code, stdout, stderr } = await testEnv.runCli(...args);
      assert(!code, `glassbox ${args[0]} exited with code ${code}:\n${stderr || stdout}`);
      return stdout;
    },
  };
}

/** Waits until an element that matches `selector` contains `text`. Unlike a locator, it checks in every frame. */
export async function waitForText(page: Page, selector: string, text = ""): Promise<void> {
  await page
    .waitForFunction(
      (expected) =>
        [...document.querySelectorAll(expected.selector)].some(({ textContent }) =>
          textContent.includes(expected.text),
        ),
      { selector, text },
    )
    .catch(async (cause: unknown) => {
      const pageText = (await page.innerText("body")).slice(-PAGE_EXCERPT_LENGTH);
      throw new Error(`No ${selector} contains "${text}". The page ends with: ${JSON.stringify(pageText)}`, { cause });
    });
}
