// Runs the real loop in-process, against the mock model server, a log in memory and a fake workspace.
import type { ModelSettings } from "@glassbox/model";
import {
  type Actor,
  type ApprovalDecision,
  type ApprovalRequestedEvent,
  buildTurnEndEvents,
  EMPTY_VIEW,
  type EventBody,
  formatTurnReport,
  ProjectSettings,
  reduceView,
  type TurnOptions,
  type TurnResult,
} from "@glassbox/protocol";
import {
  createFakeWorkspace,
  type FakeWorkspace,
  type MockResponse,
  type ModelServer,
  mockToolCall,
  startModelServer,
} from "@glassbox/testing";
import { expect, onTestFinished } from "vitest";
import { createLiveProvider } from "../providers/live.ts";
import type { ModelProvider, UsageStatus } from "../providers/provider.ts";
import { runTurn } from "../run-turn.ts";
import type { ExternalTool } from "../tools/external.ts";
import type { ChangeClaim } from "../tools/tool.ts";
import type { TurnInput } from "../turn.ts";
import { createMemoryLog, type MemoryLog } from "./memory-log.fixture.ts";

const USER: Actor = { kind: "person", id: "user", name: "Ada" };

export interface TestChatOptions {
  isFirstCheckpointPending?: boolean;
  /** Default: a new server. */
  model?: ModelServer;
  modelSettings?: Partial<ModelSettings>;
  /** Replaces the live provider. */
  provider?: ModelProvider;
  settings?: Partial<ProjectSettings>;
  commandRules?: string[];
  externalTools?: ExternalTool[];
  createSubAgentCheckout?: TurnInput["createSubAgentCheckout"];
  getUsageStatus?(): Promise<UsageStatus>;
}

export interface TestChat {
  model: ModelServer;
  workspace: FakeWorkspace;
  /** Replaced by `restart`. */
  log: MemoryLog;
  /** What was passed to `logError`. The test fails unless it leaves this empty. */
  loggedErrors: { error: unknown; operation: string }[];
  /** What each checkpointed call claimed. */
  claims: ChangeClaim[];
  appendUserEvent(body: EventBody): Promise<void>;
  /** Sends `message`, unless it is null, and runs a turn to its end. */
  runTurn(options?: TurnOptions, message?: string | null): Promise<TurnResult>;
  /** Runs the loop from the end of the log, and appends `run.finished`. */
  continueTurn(options?: TurnOptions): Promise<TurnResult>;
  /** Abandons the running turn, as a crash would, and resumes it from its log. */
  restart(): Promise<TurnResult>;
  stop(): void;
  /** Waits for the approval request after the one that the previous call returned. */
  waitForApproval(): Promise<ApprovalRequestedEvent>;
  answerApproval(request: ApprovalRequestedEvent, verdict: ApprovalDecision, note?: string): Promise<void>;
}

export function mockRead(path: string): MockResponse {
  return mockToolCall("read_file", { path });
}

export function mockWrite(path: string, content: string): MockResponse {
  return mockToolCall("write_file", { path, content });
}

export function matchEach(...patterns: RegExp[]): unknown[] {
  return patterns.map((pattern) => expect.stringMatching(pattern));
}

/** Returns the report that the command line prints for the chat's last turn. */
export function formatLastReport({ log }: TestChat): string {
  const item = reduceView(EMPTY_VIEW, log.events).items.at(-1);
  return item?.kind === "turnEnd" && item.report ? formatTurnReport(item.report, 0).join("\n") : "";
}

function createFakeCheckpointer({ files }: FakeWorkspace, claims: ChangeClaim[]): TurnInput["runWithCheckpoint"] {
  return async (_seq, _source, execute) => {
    const snapshot = new Map(files);
    const result = await execute();
    claims.push(result);
    const paths = [...files.keys()].filter((path) => files.get(path) !== snapshot.get(path));
    return { result, changed: { paths, count: paths.length } };
  };
}

export async function createTestChat(chatOptions: TestChatOptions = {}): Promise<TestChat> {
  const { modelSettings, settings = {}, commandRules = [], externalTools = [], getUsageStatus } = chatOptions;
  const model = chatOptions.model ?? (await startModelServer());
  const workspace = createFakeWorkspace();
  const selectModel = async (): Promise<ModelSettings> => ({
    baseUrl: model.baseUrl,
    model: "small",
    ...modelSettings,
  });
  let controller = new AbortController();
  let lastApprovalSeq = 0;

  const chat: TestChat = {
    model,
    workspace,
    log: createMemoryLog(),
    loggedErrors: [],
    claims: [],
    async appendUserEvent(body) {
      await chat.log.append(body, USER);
    },
    async runTurn(options = {}, message = "Go.") {
      if (message !== null) await chat.appendUserEvent({ type: "message.sent", text: message });
      await chat.appendUserEvent({ type: "run.started", options });
      return chat.continueTurn(options);
    },
    async continueTurn(options = {}) {
      const { log } = chat;
      controller = new AbortController();
      const input: TurnInput = {
        log,
        options,
        root: "/workspace",
        workspace: workspace.client,
        createSubAgentCheckout:
          chatOptions.createSubAgentCheckout ??
          (() => Promise.reject(new Error("The test has no createSubAgentCheckout."))),
        settings: ProjectSettings.parse(settings),
        signal: controller.signal,
        runWithCheckpoint: createFakeCheckpointer(workspace, chat.claims),
        isFirstCheckpointPending: () => chatOptions.isFirstCheckpointPending ?? false,
        acquireSlot: async () => {},
        getCommandRules: () => commandRules,
        countOtherTurns: () => 0,
        getExternalTools: async () => externalTools,
        searchCode: async () => ({ found: [], notes: [] }),
        logError: (error, operation) => void chat.loggedErrors.push({ error, operation }),
      };
      const result = await runTurn(input, chatOptions.provider ?? createLiveProvider({ selectModel, getUsageStatus }));
      for (const body of buildTurnEndEvents(log.events, result)) await log.append(body);
      return result;
    },
    restart() {
      chat.log = createMemoryLog(chat.log.events);
      return chat.continueTurn(chat.log.filterEvents("run.started").at(-1)?.options);
    },
    stop: () => controller.abort(),
    async waitForApproval() {
      const signal = AbortSignal.timeout(10_000);
      const request = await chat.log.next(lastApprovalSeq, (event) => event.type === "approval.requested", signal);
      lastApprovalSeq = request.seq;
      return request;
    },
    answerApproval: ({ callId, seq }, verdict, note) =>
      chat.appendUserEvent({ type: "approval.answered", callId, question: seq, verdict, note }),
  };
  onTestFinished(() => {
    chat.stop();
    model.close();
    expect(model.validationErrors).toEqual([]);
    expect(chat.loggedErrors).toEqual([]);
  });
  await chat.appendUserEvent({ type: "chat.created", workspaceId: "workspace", title: "Test" });
  return chat;
}
