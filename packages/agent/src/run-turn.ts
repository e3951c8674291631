// The package's entry point: builds a turn's context from what the server provides, and runs the loop on it.
import { setImmediate } from "node:timers/promises";
import { isUnexpectedError, type TurnResult } from "@glassbox/protocol";
import { raceSignal } from "race-signal";
import { createProjectContextLoader } from "./context/project-context.ts";
import { buildSystemPrompt } from "./context/prompt.ts";
import { createRequestPrefix, type RequestPrefix } from "./context/request-prefix.ts";
import { runLoop } from "./loop.ts";
import { isAllowed } from "./permissions/evaluate.ts";
import { loadProjectDefinitions } from "./project-definitions.ts";
import type { ModelProvider } from "./providers/provider.ts";
import { createImageLoader } from "./requests/images.ts";
import { createStateReader } from "./state/chat-state.ts";
import { runDefinedAgent } from "./sub-agents/defined-agent.ts";
import { runExploreAgent } from "./sub-agents/explore.ts";
import { createTools } from "./tools/index.ts";
import type { SubAgentScope, TurnContext, TurnInput, TurnPermissions } from "./turn.ts";
import { captureTurnResult, type ErrorReporter } from "./turn-result.ts";
import { createDiagnosticsTracker } from "./verification/diagnostics.ts";

async function createTurnContext(
  input: TurnInput,
  models: ModelProvider,
  reportError: ErrorReporter,
  scope?: SubAgentScope,
): Promise<TurnContext> {
  const { log, root, workspace, settings, options, countOtherTurns, signal } = input;
  const getState = createStateReader(log.events);
  if (scope) getState().isPrivate = scope.isPrivate;
  const { agents, getHooks } = scope
    ? { ...scope, agents: [] }
    : loadProjectDefinitions(workspace, signal, reportError);
  const permissions: TurnPermissions = scope?.permissions ?? {
    getPolicy: () => ({
      mode: getState().mode,
      commandRules: input.getCommandRules(),
      approvedHooks: getState().approvedHooks.scripts,
    }),
    isUnattended: options.unattended ?? false,
  };
  const { loadProjectContext, skipNestedRules } = createProjectContextLoader({
    workspace,
    log,
    getState,
    countOtherTurns,
    signal,
    reportError,
  });
  // Both can be slow on a cold start, so they overlap.
  const [externalTools] = await Promise.all([raceSignal(input.getExternalTools(), signal), loadProjectContext()]);

  const tools = createTools({
    workspace,
    log,
    getState,
    settings,
    externalTools,
    commandEnv: models.commandEnv,
    searchCode: input.searchCode,
    isFirstCheckpointPending: input.isFirstCheckpointPending,
    root,
    agents: await agents,
    adaptTool: scope?.adaptTool,
    runSubAgent: (callId, task) => runExploreAgent(turn, callId, task),
    runDefinedAgent: (agent, callId, task) =>
      runDefinedAgent({
        parent: turn,
        parentInput: input,
        agent,
        callId,
        task,
        createContext: (agentInput, agentScope) => createTurnContext(agentInput, models, reportError, agentScope),
      }),
    skipNestedRules,
    warmTypeServer(path) {
      if (!isAllowed({ kind: "warmTypeServer" }, permissions.getPolicy())) return;
      // The runner first serves what the next request waits for.
      setImmediate()
        .then(() => workspace.warmTypeServer({ path, servers: settings.languageServers }, { signal }))
        .catch((error: unknown) => reportError(error, "warmTypeServer"));
    },
  });

  let prefix: RequestPrefix | undefined;
  function getRequestPrefix(): RequestPrefix {
    const { contextItems } = getState();
    // Items can join the system prompt until the chat's first request.
    if (prefix?.toolDefinitions !== tools.definitions || !contextItems.isPromptFrozen()) {
      const systemPrompt = buildSystemPrompt(
        contextItems.getPromptItems(),
        settings.templates,
        models.instructions,
        scope?.basePrompt,
      );
      prefix = createRequestPrefix(systemPrompt, tools.definitions);
    }
    return prefix;
  }

  const { maxSteps, tokenBudget, contextWindow } = options;
  const turn: TurnContext = {
    log,
    getState,
    models,
    tools,
    permissions,
    limits: { maxSteps, tokenBudget, contextWindow, getUsage: () => getState().usage },
    diagnostics: createDiagnosticsTracker({ workspace, settings, getState, signal, reportError }),
    workspace,
    root,
    getHooks,
    settings,
    runWithCheckpoint: input.runWithCheckpoint,
    acquireSlot: input.acquireSlot,
    loadProjectContext,
    getRequestPrefix,
    loadImageUrl: createImageLoader(log),
    reportError,
    signal,
  };
  return turn;
}

/** Continues the chat from the end of `input.log` until the turn ends. Never rejects. The caller appends `run.finished`. */
export function runTurn(input: TurnInput, models: ModelProvider): Promise<TurnResult> {
  const { signal } = input;
  function reportError(error: unknown, operation: string): void {
    if (!signal.aborted && isUnexpectedError(error)) input.logError(error, operation);
  }
  return captureTurnResult(
    async () => runLoop(await createTurnContext(input, models, reportError)).finally(input.log.flush),
    signal,
    reportError,
  );
}
