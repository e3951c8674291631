// Runs an agent that the project defines. One that can change files gets its own checkout, which is merged back.
import { AppError, type ChangedPaths, canAffectChecks, toErrorInfo } from "@glassbox/protocol";
import { buildDefinedAgentPrompt } from "../context/prompt.ts";
import { evaluatePermission } from "../permissions/evaluate.ts";
import type { CheckpointedResult } from "../tool-calls/checkpoint.ts";
import { toFailedResult } from "../tool-calls/pipeline.ts";
import { createErrorResult, type Tool, type ToolResult } from "../tools/tool.ts";
import type { CheckoutAccess, SubAgentCheckout, SubAgentScope, TurnContext, TurnInput } from "../turn.ts";
import type { AgentDefinition } from "./definition.ts";
import { formatMergeReport } from "./merge-report.ts";
import { createNestedLog } from "./nested-log.ts";
import { getInheritedContext, runNestedTurn } from "./nested-turn.ts";

const DEFAULT_MAX_REQUESTS = 50;
/** A sub-agent has no user to question, and starts no further sub-agent. */
const PARENT_ONLY_TOOLS = ["ask_user", "explore", "run_agent"];

export interface DefinedAgentCall {
  parent: TurnContext;
  parentInput: TurnInput;
  createContext(input: TurnInput, scope: SubAgentScope): Promise<TurnContext>;
  agent: AgentDefinition;
  callId: string;
  task: string;
}

function isReadOnly({ permissions }: TurnContext): boolean {
  return evaluatePermission({ kind: "change" }, permissions.getPolicy()).action === "deny";
}

function isToolListed({ tools = ["*"], disallowedTools }: AgentDefinition, name: string): boolean {
  const matchesName = (entry: string): boolean =>
    entry.endsWith("*") ? name.startsWith(entry.slice(0, -1)) : entry === name;
  return tools.some(matchesName) && !disallowedTools.some(matchesName) && !PARENT_ONLY_TOOLS.includes(name);
}

/** A commit would be removed with the checkout, and a change to a shared ref could not be undone. */
function createReadOnlyGitTool(gitTool: Tool): Tool {
  return {
    ...gitTool,
    async prepare(input, context) {
      const prepared = await gitTool.prepare(input, context);
      if (prepared.permission.kind === "git" && !prepared.permission.isReadOnly) throw new AppError("agent_git_denied");
      return prepared;
    },
  };
}

/** In plan mode, no tool of the sub-agent can write. It stays in that mode, even if its parent leaves it. */
async function runInCheckout(
  call: DefinedAgentCall,
  checkout: CheckoutAccess,
  isPlanMode: boolean,
): Promise<ToolResult> {
  const { parent, parentInput, agent, callId, task } = call;
  const log = createNestedLog(parent.log, callId, parent.signal);
  const model = agent.model ? await parent.models.findAgentModel?.(agent.model, parent.getState()) : undefined;
  // The parent's absolute paths do not exist in another checkout.
  await log.append({ type: "message.sent", text: task.replaceAll(`${parent.root}/`, "") });
  const input: TurnInput = {
    ...parentInput,
    ...checkout,
    log,
    // The parent runs the checks, on the merged files.
    settings: { ...parentInput.settings, checksAtEnd: false },
    countOtherTurns: () => 0,
    getExternalTools: async () =>
      (await parentInput.getExternalTools()).filter(({ name }) => isToolListed(agent, name)),
  };
  const context = await call.createContext(input, {
    basePrompt: buildDefinedAgentPrompt(agent, isPlanMode),
    isPrivate: parent.getState().isPrivate,
    permissions: {
      ...parent.permissions,
      getPolicy: () => ({ ...parent.permissions.getPolicy(), ...(isPlanMode && { mode: "plan" }) }),
    },
    getHooks: () => parent.getHooks(agent.hooks),
    adaptTool(tool) {
      if (!isToolListed(agent, tool.name) && !tool.deferredTools) return undefined;
      return tool.name === "git" ? createReadOnlyGitTool(tool) : tool;
    },
  });
  if (!context.tools.offered.length) throw new AppError("agent_has_no_tools", { name: agent.name });
  const { name, maxRequests = DEFAULT_MAX_REQUESTS } = agent;
  const answer = await runNestedTurn({
    ...context,
    ...getInheritedContext(parent, { callId, name, maxRequests, modelId: model?.id }),
  });
  if (answer instanceof AppError) return createErrorResult(answer);
  const notice =
    agent.model && !model ? `\n\n[${new AppError("agent_model_unavailable", { model: agent.model }).message}]` : "";
  return { text: answer.replaceAll(`${checkout.root}/`, "") + notice, details: { kind: "outside" } };
}

/** Adds the outcome of the merge to the sub-agent's `result`. Files that cannot be merged are saved for the user. */
async function mergeChanges(
  parent: TurnContext,
  checkout: SubAgentCheckout,
  result: ToolResult,
): Promise<CheckpointedResult> {
  let merged: CheckpointedResult = result;
  try {
    if (isReadOnly(parent)) throw new AppError("denied_in_plan_mode");
    const { report, changed } = await checkout.merge(() => parent.log.events.at(-1)?.seq ?? 0);
    merged = { ...result, text: `${result.text}\n\n${formatMergeReport(report)}`, ...describeChanges(changed) };
    const paths = report.skipped
      .filter(({ reason }) => reason === "large" || reason === "open")
      .map(({ path }) => path);
    if (paths.length) throw new AppError("agent_files_not_mergeable", { paths });
    return merged;
  } catch (cause) {
    parent.reportError(cause, "merge a sub-agent's changes");
    const path = await checkout.saveFiles();
    const failure = createErrorResult(new AppError("agent_merge_failed", { path, reason: toErrorInfo(cause) }));
    return { ...merged, ...failure, text: `${failure.text}\n\n${merged.text}` };
  }
}

function describeChanges(changed: ChangedPaths | undefined): Pick<CheckpointedResult, "changed" | "changesCode"> {
  return changed?.count ? { changed, changesCode: canAffectChecks(changed) } : {};
}

export async function runDefinedAgent(call: DefinedAgentCall): Promise<CheckpointedResult> {
  const { parent, parentInput, agent } = call;
  const isPlanMode = agent.isPlanMode || isReadOnly(parent);
  // An MCP tool does not run in the checkout.
  const canWrite = parent.tools.offered.some(
    ({ name, checkpoint }) => checkpoint !== "none" && !name.includes("__") && isToolListed(agent, name),
  );
  if (isPlanMode || !canWrite) return runInCheckout(call, parentInput, isPlanMode);
  await using checkout = await parentInput.createSubAgentCheckout();
  // As with the parent's own edits, Stop or a failure keeps what was done.
  const result = await runInCheckout(call, checkout.access, false).catch((error: unknown) =>
    toFailedResult(parent, { name: "run_agent" }, error),
  );
  return await mergeChanges(parent, checkout, result);
}
