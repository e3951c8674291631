// Connects a scheduled turn to the agent. The agent package contains LangChain, which is slow to load, so it is
// imported only when a turn runs.
import type { CheckoutAccess, ExternalTool, ModelProvider, TurnInput, TurnLog } from "@glassbox/agent";
import { createExternalChangeDetector, type ExternalChangeDetector } from "@glassbox/checkpoints";
import {
  type EventBody,
  getCheckoutId,
  getPendingApprovals,
  type Recording,
  type StoredEvent,
} from "@glassbox/protocol";
import type { ImageRepository, SecretRepository } from "@glassbox/store";
import type { AppEvents } from "../app-events.ts";
import type { Checkout } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { LogError } from "../logger.ts";
import type { McpRegistry } from "../mcp/registry.ts";
import type { SubAgentCheckouts } from "../merges/sub-agent-checkouts.ts";
import type { ChatRef, TypedSecrets } from "../secrets/typed-secrets.ts";
import { selectAgentModel } from "../settings/agent-models.ts";
import type { ModelRegistry } from "../settings/models.ts";
import type { UsageLimiter } from "../settings/usage-limiter.ts";
import { createCheckoutAccess } from "./checkout-access.ts";
import type { RequestTraces } from "./request-traces.ts";
import type { TurnChangeSummarizer } from "./turn-changes.ts";
import type { ScheduledTurn, TurnExecutor } from "./turn-scheduler.ts";

/** Both methods start the checkout's sandbox in the background. */
export interface TurnExecutorFactory {
  /** Throws if no model is configured, unless the turn only runs a user's shell command. */
  prepareLive(chat: ChatRef, isCommandOnly?: boolean): Promise<TurnExecutor>;
  /** The executor takes the model's responses from `recording`. `paced` reproduces their timing. */
  prepareReplay(workspace: { id: string; path: string }, recording: Recording, paced: boolean): Promise<TurnExecutor>;
}

interface TurnExecutorDependencies {
  checkouts: Pick<CheckoutService, "prepareTurn">;
  subAgentCheckouts: Pick<SubAgentCheckouts, "create">;
  models: Pick<ModelRegistry, "selectModel" | "getCheapModel" | "getSettings">;
  usageLimiter: Pick<UsageLimiter, "getStatus">;
  mcp: Pick<McpRegistry, "getTools">;
  images: ImageRepository;
  secrets: Pick<SecretRepository, "listByChat">;
  typedSecrets: Pick<TypedSecrets, "maskText">;
  traces: Pick<RequestTraces, "save">;
  summarizeChanges: TurnChangeSummarizer;
  events: AppEvents;
  logError: LogError;
}

export function createTurnExecutorFactory(dependencies: TurnExecutorDependencies): TurnExecutorFactory {
  const {
    checkouts,
    models,
    usageLimiter,
    mcp,
    images,
    secrets,
    typedSecrets,
    traces,
    summarizeChanges,
    events,
    logError,
  } = dependencies;

  const runningTurnsByCheckout = new Map<string, Set<ScheduledTurn>>();

  /** A turn holds no slot while it waits for a user. */
  function createTurnLog(
    { id: turnId, log, slot }: ScheduledTurn,
    onToolActivity: (hasStarted: boolean) => void,
    externalChanges: ExternalChangeDetector,
  ): TurnLog {
    const writer = log.openWriter();

    async function stageEvent(body: EventBody): Promise<StoredEvent> {
      if (body.type.startsWith("tool.")) onToolActivity(body.type === "tool.started");
      if (body.type === "approval.requested") slot.release();
      const mayEndApproval = body.type === "tool.finished" && getPendingApprovals(writer.events).length > 0;
      const event = await writer.stage({ body, actor: { kind: "agent" }, turnId });
      if (mayEndApproval || body.type === "approval.requested") {
        await writer.flush();
        events.emit("chat", log.id);
      }
      await externalChanges.observeEvent(event);
      return event;
    }

    return {
      events: writer.events,
      stage: stageEvent,
      flush: writer.flush,
      async append(body) {
        const event = await stageEvent(body);
        await writer.flush();
        return event;
      },
      async next(afterSeq, predicate, signal) {
        const event = await log.waitForEvent(afterSeq, predicate, signal);
        await slot.acquire();
        return event;
      },
      stream: (delta) => log.streamDelta(delta),
      saveRequestTrace(seq, request, subAgentCallId) {
        // The event `seq` is committed while the request is in flight. If that fails, so does the turn's next event.
        const saved = writer.waitForCommit().then(
          () => traces.save(log.id, seq, request, subAgentCallId),
          () => undefined,
        );
        return (responseBody) => void saved.then((saveResponse) => saveResponse?.(responseBody));
      },
      saveImage: (image) => images.save(log.id, image),
      getImage: (imageId) => images.get(log.id, imageId),
    };
  }

  async function createExecutor(
    checkoutId: string,
    loadProvider: () => Promise<ModelProvider>,
    externalTools: Promise<ExternalTool[]>,
  ): Promise<TurnExecutor> {
    const { checkout, projectSettings, grantsDescription, getCommandRules, onToolActivity } =
      await checkouts.prepareTurn(checkoutId);
    // The agent loads while the runner starts. The turn reports a failure to load it.
    checkout.sandbox.firstSpawn.then(() => import("@glassbox/agent")).catch(() => {});
    const externalChanges = createExternalChangeDetector(checkout, logError);
    return {
      grantsDescription,
      async execute(turn) {
        const runningTurns = runningTurnsByCheckout.getOrInsertComputed(checkoutId, () => new Set()).add(turn);
        using cleanup = new DisposableStack();
        cleanup.defer(() => {
          runningTurns.delete(turn);
          if (!runningTurns.size) runningTurnsByCheckout.delete(checkoutId);
        });
        const { runTurn } = await import("@glassbox/agent");
        const createAccess = (target: Checkout): CheckoutAccess => createCheckoutAccess(target, turn, secrets);
        const input: TurnInput = {
          log: createTurnLog(turn, onToolActivity, externalChanges),
          options: turn.options,
          signal: turn.signal,
          acquireSlot: turn.slot.acquire,
          ...createAccess(checkout),
          createSubAgentCheckout: () =>
            dependencies.subAgentCheckouts.create(checkout, { chatId: turn.log.id, turnId: turn.id }, createAccess),
          settings: projectSettings,
          getCommandRules,
          countOtherTurns: () => runningTurns.size - 1,
          getExternalTools: () => externalTools,
          logError,
        };
        const result = await runTurn(input, await loadProvider());
        const outdatedThrough = await externalChanges.findLastOutdatedSeq(turn.log.events);
        return { ...result, outdatedThrough, ...(await summarizeChanges(checkoutId, turn.log)) };
      },
    };
  }

  return {
    async prepareLive(chat, isCommandOnly) {
      if (!isCommandOnly) await models.selectModel();
      const { instructions } = await models.getSettings();
      const { selectModel, getCheapModel } = models;
      const source = { selectModel, getCheapModel, getUsageStatus: usageLimiter.getStatus };
      // Not awaited, so that MCP servers start while the agent loads.
      const externalTools = mcp.getTools(chat.workspaceId, chat).catch((error: unknown) => {
        logError(error, "list MCP tools");
        return [];
      });
      const loadProvider = async (): Promise<ModelProvider> =>
        (await import("@glassbox/agent")).createLiveProvider({
          ...source,
          findAgentModel: async (name, { mode, modelId }) =>
            selectAgentModel(name, await models.getSettings(), await selectModel(mode, modelId)),
          instructions: instructions && (await typedSecrets.maskText(chat, instructions)),
        });
      return createExecutor(getCheckoutId(chat), loadProvider, externalTools);
    },

    async prepareReplay({ id, path }, recording, paced) {
      const provider = (await import("@glassbox/agent")).createReplayProvider(recording, path, paced);
      return createExecutor(id, async () => provider, Promise.resolve([]));
    },
  };
}
