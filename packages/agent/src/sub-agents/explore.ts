// The built-in sub-agent. It has only read-only tools, and its parent's checkout, mode and model.
import { AppError } from "@glassbox/protocol";
import { buildSubAgentPrompt } from "../context/prompt.ts";
import { createRequestPrefix } from "../context/request-prefix.ts";
import { createStateReader } from "../state/chat-state.ts";
import { ADD_DEPENDENCIES_TOOL_NAME } from "../tools/add-dependencies.ts";
import { HOOK_TOOL_NAME } from "../tools/hook.ts";
import { createToolRegistry } from "../tools/registry.ts";
import type { TurnContext } from "../turn.ts";
import { createDiagnosticsTracker } from "../verification/diagnostics.ts";
import { createNestedLog } from "./nested-log.ts";
import { getInheritedContext, runNestedTurn } from "./nested-turn.ts";

const TOOL_NAMES = ["read_file", "list_files", "search_text", "search_code"];
const MAX_REQUESTS = 18;

function createExploreContext(parent: TurnContext, callId: string): TurnContext {
  const log = createNestedLog(parent.log, callId, parent.signal);
  const getState = createStateReader(log.events);
  const automatic = [HOOK_TOOL_NAME, ADD_DEPENDENCIES_TOOL_NAME].flatMap(
    (name) => parent.tools.find(name, { isFromModel: false }) ?? [],
  );
  const offered = parent.tools.offered.filter(({ name }) => TOOL_NAMES.includes(name));
  const tools = createToolRegistry(offered, automatic);
  const systemPrompt = buildSubAgentPrompt(parent.getState().contextItems.current.values());
  const prefix = createRequestPrefix(systemPrompt, tools.definitions);
  return {
    ...parent,
    ...getInheritedContext(parent, { callId, name: "Explore", maxRequests: MAX_REQUESTS }),
    log,
    getState,
    tools,
    diagnostics: createDiagnosticsTracker({ ...parent, getState }),
    loadProjectContext: async () => {},
    getRequestPrefix: () => prefix,
  };
}

/** Runs the sub-agent on `task` inside the call `callId`, and returns its answer. Throws if it gives none. */
export async function runExploreAgent(parent: TurnContext, callId: string, task: string): Promise<string> {
  const turn = createExploreContext(parent, callId);
  await turn.log.append({ type: "message.sent", text: task });
  const answer = await runNestedTurn(turn);
  if (answer instanceof AppError) throw answer;
  return answer;
}
