// One feature's run at one size: a fresh server, with a client for each interface.
import assert from "node:assert";
import { mockCommand, mockText, type ScriptEntry } from "@glassbox/testing";
import type { BrowserContext, Page } from "@playwright/test";
import { startEditor } from "../../support/editor.ts";
import { getComposer } from "../../support/fixtures.ts";
import { createRange } from "../../support/range.ts";
import type { TestEnv } from "../../support/test-env.ts";
import { type Clients, startServerWithClients, waitForText } from "../clients.ts";
import { NO_OP_SCRIPT } from "../timing.ts";

/** `API` is the REST API where it has a route, and else the socket. */
export const INTERFACES = ["API", "CLI", "ACP", "Page"] as const;
export type InterfaceName = (typeof INTERFACES)[number];

const FINAL_TEXT = "The end.";

export interface Feature {
  usualSize: number;
  /** What the size counts. */
  unit: string;
  /** Runs before the server starts. `resources` is disposed after `run`. */
  prepare?(testEnv: TestEnv, size: number, resources: DisposableStack): unknown;
  run(session: Session, size: number): Promise<unknown>;
}

interface Turn {
  /** The user's message. */
  text?: string;
  script?: ScriptEntry[];
  /** The last entry of `script` is repeated while its tool result matches. */
  retryPattern?: RegExp;
  /** Must match the body of the turn's last model request. */
  expected: RegExp;
}

export interface Session extends Clients {
  measure<Result>(operation: string, interfaceName: InterfaceName, action: () => Promise<Result>): Promise<Result>;
  /** Times `action` until an element that matches `selector` contains `text`. */
  measurePage(operation: string, action: () => Promise<unknown>, selector: string, text?: string): Promise<void>;
  /** Times one turn in a new chat through each interface. `buildTurn` is called before each. */
  measureTurns(operation: string, buildTurn: (interfaceName: InterfaceName) => Turn): Promise<void>;
  /** Opens `route` in the session's one page. */
  openPage(route?: string): Promise<Page>;
}

/** Returns `count` files. */
export const generateFiles = (
  count: number,
  buildFile: (index: number) => [path: string, content: string],
): Record<string, string> => Object.fromEntries(createRange(count).map(buildFile));

export const generateLines = (count: number, buildLine: (index: number) => string): string =>
  createRange(count)
    .map((index) => `${buildLine(index)}\n`)
    .join("");

export async function startSession(
  testEnv: TestEnv,
  browserContext: BrowserContext,
  recordDuration: (operation: string, interfaceName: InterfaceName, durationMs: number) => void,
): Promise<Session> {
  const clients = await startServerWithClients(testEnv);
  const { model } = testEnv;
  // The sandbox's start and the first checkpoint belong to no feature.
  await clients.runTurn([mockCommand(NO_OP_SCRIPT)]);
  const page = await browserContext.newPage();

  const measure: Session["measure"] = async (operation, interfaceName, action) => {
    const startedAt = performance.now();
    const result = await action();
    recordDuration(operation, interfaceName, performance.now() - startedAt);
    return result;
  };

  async function openPage(route = "/"): Promise<Page> {
    const isSignedIn = page.url().startsWith(clients.origin);
    await page.goto(isSignedIn ? clients.origin + route : clients.link.replace("/#", `${route}#`));
    await waitForText(page, "textarea");
    return page;
  }

  /** Each prepares its client, and returns the action to time. */
  const turnStarters: Record<InterfaceName, (text: string) => Promise<() => Promise<unknown>>> = {
    API: async (text) => () => clients.requestRoute("/api/chats", { text, wait: true }),
    CLI: async (text) => () => clients.runCli("run", text),
    async ACP(text) {
      const editor = await startEditor(testEnv);
      return () => editor.sendPrompt(text);
    },
    async Page(text) {
      await getComposer(await openPage()).fill(text);
      return async () => {
        await page.keyboard.press("Enter");
        await waitForText(page, "main", FINAL_TEXT);
        await waitForText(page, "main", "Finished");
      };
    },
  };

  return {
    ...clients,
    measure,
    openPage,

    measurePage: (operation, action, selector, text) =>
      measure(operation, "Page", async () => {
        await action();
        await waitForText(page, selector, text);
      }),

    async measureTurns(operation, buildTurn) {
      for (const interfaceName of INTERFACES) {
        const { text = "Go.", script = [], retryPattern, expected } = buildTurn(interfaceName);
        const runTurn = await turnStarters[interfaceName](text);
        model.requests.length = 0;
        const finishOrRetry: ScriptEntry = (request) => {
          const lastEntry = script.at(-1);
          if (!lastEntry || !retryPattern?.test(model.getToolResults().at(-1) ?? "")) return mockText(FINAL_TEXT);
          model.enqueueResponses(finishOrRetry);
          return typeof lastEntry === "function" ? lastEntry(request) : lastEntry;
        };
        model.enqueueResponses(...script, finishOrRetry);
        await measure(operation, interfaceName, runTurn);
        const lastMessages = JSON.stringify(model.getRequest().messages.slice(-3)).slice(-2000);
        assert(expected.test(model.getRequest().raw), `${interfaceName}: ${expected} does not match ${lastMessages}`);
      }
    },
  };
}
