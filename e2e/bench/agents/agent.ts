// The interface through which the comparison drives each coding agent.
import type { MockResponse } from "@glassbox/testing";
import type { TestEnv } from "../../support/test-env.ts";

/** Large enough that no agent compacts its history during a scenario. */
export const CONTEXT_WINDOW_TOKENS = 10_000_000;

export interface AgentChat {
  /** Resolves when the turn ends. `onText` receives the response text as it streams. */
  sendMessage(text: string, onText?: (text: string) => void): Promise<void>;
  /** Returns the chat's path in the agent's web page. */
  getPagePath(): string;
}

export interface RunningAgent {
  /** Resolves when the chat can accept a message. */
  createChat(): Promise<AgentChat>;
  /** The `performance.now()` timestamp of the first response to an authenticated request. */
  readyAt: number;
  getPids(): number[];
  /** Undefined if the agent has no limit on a chat's tokens. */
  removeUsageLimits?(): Promise<void>;
  /** Undefined if the agent has no web page. */
  page?: { url: string; headers?: Record<string, string> };
  stop(): Promise<unknown>;
}

/** The `mock…` methods build a call of the agent's own tool for each operation. */
export interface Agent {
  start(testEnv: TestEnv): Promise<RunningAgent>;
  mockRead(path: string): MockResponse;
  mockWrite(path: string, content: string): MockResponse;
  mockEdit(path: string, oldText: string, newText: string): MockResponse;
  mockSearch(pattern: string): MockResponse;
  mockCommand(command: string): MockResponse;
}
